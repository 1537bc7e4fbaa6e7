#include "scenario/scenario.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace vksynctest {

std::uint64_t ImageShape::pages_per_layer(std::uint32_t level) const {
  if (!in_blocks || level == mips) return 1;
  return std::uint64_t{size[0] >> level} * (size[1] >> level) * (volume ? size[2] >> level : 1);
}

std::uint64_t ImageShape::first_page(std::uint32_t level) const {
  std::uint64_t page = 0;
  for (std::uint32_t earlier = 0; earlier < level; ++earlier) page += pages_per_layer(earlier) * layers;
  return page;
}

bool ImageShape::starts_subresource(std::uint64_t page) const {
  std::uint32_t level = 0;
  while (level + 1 < levels() && page >= first_page(level + 1)) ++level;
  return (page - first_page(level)) % pages_per_layer(level) == 0;
}

Range Resource::opaque_part() const {
  return {image->in_blocks ? image->first_page(image->mips) * page_span : 0, size};
}

StepId Scenario::original_of(StepId step) const {
  if (!steps[step].batch) return step;
  const Batch& batch = batches[steps[step].batch];
  return batch.resubmits ? batches[batch.resubmits].commands[step.index() - batch.commands.first] : step;
}

void Scenario::for_each_object(StepId step, const std::function<void(ObjectId)>& visit) const {
  const auto visit_all = [&](const auto& ids) {
    for (const auto& id : ids) visit(id);
  };
  const auto visit_points = [&](const std::vector<SemaphorePoint>& points) {
    for (const SemaphorePoint& point : points) visit(point.semaphore);
  };
  match(
      steps[step].action, [&](const Touch& touch) { visit(touch.region.resource); },
      [&](const Copy& copy) {
        visit_all(std::array{copy.from.resource, copy.to.resource});
      },
      [&](const ChangeEvent& change) { visit(change.event); },
      [&](const Barrier& barrier) {
        visit_all(barrier.events);
        for (const BarrierEntry& entry : barrier.entries) {
          if (entry.region) visit(entry.region->resource);
        }
      },
      [&](const QueueCall& call) {
        if (call.fence) visit(call.fence);
        for (const BatchId id : call.batches) {
          visit_points(batches[id].waits);
          visit_points(batches[id].signals);
          ResourceId resource;
          MemoryId memory;
          for (const Bind& bind : batches[id].binds) {
            if (bind.region.resource != resource) visit(resource = bind.region.resource);
            if (bind.memory && bind.memory != memory) visit(memory = bind.memory);
          }
        }
      },
      [&](const Signal& signal) { visit(signal.point.semaphore); },
      [&](const Wait& wait) {
        visit_all(wait.fences);
        visit_points(wait.semaphores);
        visit_all(wait.events);
      },
      [&](const Status& status) { visit_all(status.objects); },
      [&](const ResetFences& reset) { visit_all(reset.fences); },
      [&](const Lifecycle& lifecycle) { visit(lifecycle.object); }, [](Boundary) {}, [](const WaitIdle&) {},
      [](const Threads&) {});
}

const Declaration& Scenario::declaration(ObjectId object) const {
  return *match(
      object, [&](EventId id) -> const Declaration* { return &events[id]; },
      [&](SemaphoreId id) -> const Declaration* { return &semaphores[id]; },
      [&](FenceId id) -> const Declaration* { return &fences[id]; },
      [&](MemoryId id) -> const Declaration* { return &memories[id]; },
      [&](ResourceId id) -> const Declaration* { return &resources[id]; });
}

std::string_view Scenario::kind_of(ObjectId object) const {
  return match(
      object, [](EventId) { return "event"; }, [](SemaphoreId) { return "semaphore"; },
      [](FenceId) { return "fence"; }, [](MemoryId) { return "memory"; },
      [&](ResourceId id) { return resources[id].image ? "image" : "buffer"; });
}

std::string Scenario::describe(ObjectId object) const {
  return fmt::format("{} {}", kind_of(object), in_quotes(declaration(object).name));
}

std::string Scenario::describe(Region region) const { return describe(region.resource, region.range); }

std::string Scenario::describe(ObjectId object, Range range) const {
  const auto* resource = std::get_if<ResourceId>(&object);
  if (resource != nullptr && range == resources[*resource].whole()) return describe(object);
  const Range pages = pages_of(range);
  const auto bytes = fmt::format("bytes {} to {} of ", range.begin % page_span, (range.end - 1) % page_span);
  if (resource != nullptr && !resources[*resource].paged()) return bytes + describe(object);
  if (pages.size() > 1)
    return fmt::format("pages {} to {} of {}", pages.begin, pages.end - 1, describe(object));
  const bool whole_page = range.end % page_span == 0;
  return fmt::format("{}page {} of {}", whole_page ? "" : bytes, pages.begin, describe(object));
}

}  // namespace vksynctest
