#include "device/sync_commands.hpp"

#include <algorithm>

#include "model/scopes.hpp"

namespace vksynctest {
namespace {

template <typename Struct>
Struct& add_struct(std::vector<Struct>& structs, const Dependency& dependency) {
  Struct& added = structs.emplace_back();
  using Mask = decltype(added.srcAccessMask);
  added.srcAccessMask = Mask(static_cast<typename Mask::MaskType>(dependency.src_access.bits()));
  added.dstAccessMask = Mask(static_cast<typename Mask::MaskType>(dependency.dst_access.bits()));
  if constexpr (requires { added.srcStageMask; }) {
    added.srcStageMask = stages2(dependency.src_stage);
    added.dstStageMask = stages2(dependency.dst_stage);
  }
  return added;
}

}  // namespace

// Without `layouts`, an image that keeps its layout is given as general, which sync2 then ignores.
template <typename AnyStructs>
void SyncCommands::fill(AnyStructs& structs, const DependencyGroup& group,
                        std::span<const Layout> layouts) const {
  structs.global.clear();
  structs.buffers.clear();
  structs.images.clear();
  std::size_t images_seen = 0;
  for (const Dependency& dependency : group.dependencies) {
    const auto add_ranged = [&](auto& list) -> auto& {
      auto& added = add_struct(list, dependency);
      const auto& handover = dependency.handover;
      added.srcQueueFamilyIndex =
          handover ? shop_.queues[handover->from].work.family.index() : VK_QUEUE_FAMILY_IGNORED;
      added.dstQueueFamilyIndex =
          handover ? shop_.queues[handover->to].work.family.index() : VK_QUEUE_FAMILY_IGNORED;
      return added;
    };
    if (!dependency.region) {
      const bool has_accesses = !(dependency.src_access | dependency.dst_access).empty();
      if (has_accesses || shop_.plan.api() == Api::sync2) add_struct(structs.global, dependency);
    } else if (const Image* image = shop_.objects.image(dependency.region->resource)) {
      const Layout kept = layouts.empty() ? Layout::general : layouts[images_seen++];
      const Transition transition = dependency.transition.value_or(Transition{kept, kept});
      for (const vk::ImageSubresourceRange& range : image->subresources(dependency.region->range)) {
        auto& added = add_ranged(structs.images);
        added.oldLayout = static_cast<vk::ImageLayout>(transition.from);
        added.newLayout = static_cast<vk::ImageLayout>(transition.to);
        added.image = image->handle();
        added.subresourceRange = range;
      }
    } else {
      auto& added = add_ranged(structs.buffers);
      const Range bytes = shop_.bytes(*dependency.region);
      added.buffer = shop_.buffer(dependency.region->resource);
      added.offset = bytes.begin;
      added.size = bytes.size();
    }
  }
}

std::span<const vk::DependencyInfo> SyncCommands::dependency_infos(StepId id) {
  const std::vector<DependencyGroup>& groups = shop_.plan.lowering.groups[id];
  structs2_.resize(std::max(structs2_.size(), groups.size()));
  infos_.clear();
  for (const DependencyGroup& group : groups) {
    Structs2& structs = structs2_[infos_.size()];
    // A set and its wait must agree, and only a barrier's layouts are known where it stands.
    fill(structs, group,
         shop_.scenario.steps[id].site.op == Op::barrier ? std::span(shop_.plan.data.layouts[id])
                                                         : std::span<const Layout>());
    infos_.push_back({.memoryBarrierCount = count_of(structs.global),
                      .pMemoryBarriers = structs.global.data(),
                      .bufferMemoryBarrierCount = count_of(structs.buffers),
                      .pBufferMemoryBarriers = structs.buffers.data(),
                      .imageMemoryBarrierCount = count_of(structs.images),
                      .pImageMemoryBarriers = structs.images.data()});
  }
  return infos_;
}

void SyncCommands::record_change(StepId id, vk::CommandBuffer commands) {
  const ChangeEvent& change = *shop_.scenario.steps[id].as<ChangeEvent>();
  const vk::Event event = shop_.objects.event(change.event);
  if (const auto& emptied = shop_.options.left_out.emptied_sets; std::ranges::binary_search(emptied, id)) {
    return shop_.plan.api() == Api::sync2 ? commands.setEvent2(event, vk::DependencyInfo())
                                          : commands.setEvent(event, stages1(Stage::top_of_pipe));
  }
  if (shop_.plan.api() == Api::sync2 && !change.in_sync1) {
    return change.set ? commands.setEvent2(event, dependency_infos(id)[0])
                      : commands.resetEvent2(event, stages2(change.stage));
  }
  const vk::PipelineStageFlags stages = stages1(for_api(change.stage, Api::sync1));
  change.set ? commands.setEvent(event, stages) : commands.resetEvent(event, stages);
}

void SyncCommands::record_barrier(StepId id, vk::CommandBuffer commands) {
  events_.clear();
  for (const EventId event : shop_.scenario.steps[id].as<Barrier>()->events)
    events_.push_back(shop_.objects.event(event));
  if (shop_.plan.api() == Api::sync2) {
    const auto infos = dependency_infos(id);
    return events_.empty() ? commands.pipelineBarrier2(infos[0])
                           : commands.waitEvents2(count_of(events_), events_.data(), infos.data());
  }
  const DependencyGroup& group = shop_.plan.lowering.groups[id][0];
  fill(structs1_, group, shop_.plan.data.layouts[id]);
  const vk::PipelineStageFlags src = stages1(group.dependencies[0].src_stage);
  const vk::PipelineStageFlags dst = stages1(group.dependencies[0].dst_stage);
  if (events_.empty())
    return commands.pipelineBarrier(src, dst, {}, structs1_.global, structs1_.buffers, structs1_.images);
  commands.waitEvents(events_, src, dst, structs1_.global, structs1_.buffers, structs1_.images);
}

}  // namespace vksynctest
