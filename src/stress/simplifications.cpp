#include <algorithm>

#include "base/vectors.hpp"
#include "stress/draft_lists.hpp"
#include "stress/edits.hpp"
#include "stress/traits.hpp"

namespace vksynctest {
namespace {

// Walks a draft, counts the simplifications that it offers, and applies one of them.
class Simplifier {
 public:
  Simplifier(Draft& draft, std::size_t wanted) : draft_(draft), wanted_(wanted) {}

  bool run() {
    for_each_list_of<DraftStep>(draft_, [&](auto& steps) { join_steps(steps); });
    for_each_list_of<DraftBatch>(draft_, [&](auto& batches) { join_batches(batches); });
    for_each_action(draft_, [&](Action& action) { simplify_action(action); });
    for_each_list_of<SemaphorePoint>(draft_, [&](auto& points) {
      for (SemaphorePoint& point : points) make(point.stage, Stages(Stage::all_commands));
    });
    Scenario& declared = draft_.declarations;
    for (Queue& queue : declared.queues) {
      if (offer(!(queue.needs | queue.without).empty())) queue.needs = queue.without = {};
    }
    for (const ResourceId id : declared.resources.ids()) simplify_resource(id);
    for (const SemaphoreId id : declared.semaphores.ids()) replace_by_idle(id);
    for (const Stage stage : traits_of(draft_).stages - Stage::host) move_to_transfer(stage);
    for (Event& event : declared.events) make(event.device_only, false);
    make(declared.api, std::optional(Api::sync1));
    make(declared.rendering, Rendering::render_pass);
    return offered_ > wanted_;
  }

 private:
  bool offer(bool applies) { return applies && offered_++ == wanted_; }

  template <typename T>
  void make(T& value, const T& plainer) {
    if (offer(value != plainer)) value = plainer;
  }

  void join_steps(std::vector<DraftStep>& steps) {
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const auto at = steps.begin() + static_cast<std::ptrdiff_t>(index);
      if (offer(std::holds_alternative<Threads>(at->action))) {
        std::vector<DraftStep> in_turn;
        for (const auto& thread : at->threads) append(in_turn, thread);
        steps.insert(steps.erase(at), in_turn.begin(), in_turn.end());
        return;
      }
      auto* call = std::get_if<QueueCall>(&at->action);
      if (call != nullptr &&
          std::ranges::all_of(at->batches, [](const DraftBatch& batch) { return batch.binds.empty(); }))
        make(call->binds, false);
      const auto* before = index == 0 ? nullptr : std::get_if<QueueCall>(&at[-1].action);
      if (offer(call != nullptr && before != nullptr && !before->fence && call->binds == before->binds &&
                call->queue == before->queue)) {
        at->batches.insert(at->batches.begin(), at[-1].batches.begin(), at[-1].batches.end());
        steps.erase(at - 1);
        return;
      }
    }
  }

  // A semaphore between the two gives way to a barrier, which is plainer.
  void join_batches(std::vector<DraftBatch>& batches) {
    for (std::size_t index = 1; index < batches.size(); ++index) {
      DraftBatch& first = batches[index - 1];
      const DraftBatch& second = batches[index];
      if (!offer(!first.name && !first.resubmits && !second.name && !second.resubmits)) continue;
      if (!second.waits.empty() && !first.commands.empty())
        first.commands.emplace_back(Barrier{.dst_stage = Stage::all_commands, .entries = {{}}});
      for (const SemaphorePoint& wait : second.waits) {
        const auto is_its_signal = [&](const SemaphorePoint& signal) {
          return signal.semaphore == wait.semaphore && signal.value == wait.value;
        };
        if (std::erase_if(first.signals, is_its_signal) == 0) first.waits.push_back(wait);
      }
      append(first.commands, second.commands);
      append(first.binds, second.binds);
      append(first.signals, second.signals);
      batches.erase(batches.begin() + static_cast<std::ptrdiff_t>(index));
      return;
    }
  }

  // What the failure does not need would set it apart from the same failure in another scenario.
  void simplify_resource(ResourceId id) {
    const Resource& resource = draft_.declarations.resources[id];
    const bool is_plain = resource.sparse.empty() && !resource.exclusive;
    if (offer(!is_plain || resource.image)) return replace_resource(id, {.size = default_buffer_bytes});
    if (offer(!is_plain && resource.image))
      replace_resource(id, {.size = page_span, .image = ImageShape{.size = {4, 4, 1}}});
  }

  void replace_resource(ResourceId id, Resource plain) {
    Resource& resource = draft_.declarations.resources[id];
    const bool changes_kind = resource.image && !plain.image;
    plain.name = changes_kind ? "buffer_for_" + resource.name : resource.name;
    resource = std::move(plain);
    const auto widen = [&](Region& region) {
      if (region.resource == id) region.range = resource.whole();
    };
    const auto move_touch = [&](Touch& touch) {
      widen(touch.region);
      if (touch.region.resource == id && changes_kind) touch.with = find_operation("copy");
    };
    for_each_list_of<Bind>(draft_, [&](auto& binds) {
      std::erase_if(binds, [&](const Bind& bind) { return bind.region.resource == id; });
    });
    for_each_list_of<BarrierEntry>(draft_, [&](auto& entries) {
      for (BarrierEntry& entry : entries) {
        if (entry.region && entry.region->resource == id)
          entry = {.src_stage = entry.src_stage, .dst_stage = entry.dst_stage, .event = entry.event};
      }
    });
    for_each_action(draft_, [&](Action& action) {
      match(
          action, [&](Write& write) { move_touch(write); }, [&](Read& read) { move_touch(read); },
          [&](Copy& copy) {
            widen(copy.from);
            widen(copy.to);
          },
          [](auto&) {});
    });
  }

  // Where a failure needs a narrow mask, an access can only become plainer along with it.
  void move_to_transfer(Stage stage) {
    if (!offer(true)) return;
    const auto move_mask = [&](Stages& mask) {
      if (mask.has(stage)) mask = (mask - stage) | Stage::copy;
    };
    const auto move_touch = [&](Touch& touch) {
      if (touch.with->stage == stage) touch.with = find_operation("copy");
    };
    for_each_action(draft_, [&](Action& action) {
      match(
          action, [&](Write& write) { move_touch(write); }, [&](Read& read) { move_touch(read); },
          [&](ChangeEvent& change) { move_mask(change.stage); },
          [&](Barrier& barrier) {
            if (barrier.src_stage) move_mask(*barrier.src_stage);
            move_mask(barrier.dst_stage);
          },
          [](auto&) {});
    });
    for_each_list_of<SemaphorePoint>(draft_, [&](auto& points) {
      for (SemaphorePoint& point : points) move_mask(point.stage);
    });
  }

  void replace_by_idle(SemaphoreId id) {
    const auto signals = [&](const DraftStep& step) {
      return std::ranges::any_of(step.batches, [&](const DraftBatch& batch) {
        return std::ranges::count(batch.signals, id, &SemaphorePoint::semaphore) != 0;
      });
    };
    if (!offer(std::ranges::any_of(draft_.steps, signals))) return;
    for (DraftStep& step : std::exchange(draft_.steps, {})) {
      if (signals(draft_.steps.emplace_back(std::move(step)))) draft_.steps.push_back({WaitIdle{}});
    }
    erase_mentions(draft_, [&](ObjectId object) { return object == ObjectId(id); });
  }

  void simplify_touch(Touch& touch, bool writes) {
    const Resource& resource = draft_.declarations.resources[touch.region.resource];
    make(touch.slow, false);
    if (touch.with->method != Method::host)
      make(touch.with, find_operation(writes && !resource.image ? "fill" : "copy"));
    if (!resource.paged() && !touch.with->takes_parameters()) make(touch.region.range, resource.whole());
  }

  void simplify_barrier(Barrier& barrier) {
    make(barrier.src_stage, {});
    make(barrier.dst_stage,
         barrier.dst_stage.has(Stage::host) ? barrier.dst_stage : Stages(Stage::all_commands));
    for (BarrierEntry& entry : barrier.entries) {
      if (offer(entry.src_access || entry.dst_access)) entry.src_access = entry.dst_access = std::nullopt;
      if (offer(entry.src_stage || entry.dst_stage)) entry.src_stage = entry.dst_stage = std::nullopt;
      if (!entry.transition && !entry.handover) make(entry.region, {});
      make(entry.event, {});
    }
  }

  void simplify_action(Action& action) {
    // A command buffer that has to be there need hold no more than this.
    if (offer(std::holds_alternative<Boundary>(action))) action = Barrier{.dst_stage = Stage::all_commands};
    if (offer(std::holds_alternative<Wait>(action))) action = WaitIdle{};
    match(
        action, [&](Write& write) { simplify_touch(write, true); },
        [&](Read& read) { simplify_touch(read, false); }, [&](Copy& copy) { make(copy.slow, false); },
        [&](ChangeEvent& change) {
          make(change.in_sync1, false);
          if (change.stage != Stage::host) make(change.stage, Stages(Stage::all_commands));
        },
        [&](Barrier& barrier) { simplify_barrier(barrier); },
        [&](QueueCall& call) { make(call.queue, QueueId(0)); },
        [&](WaitIdle& idle) {
          if (idle.queue) make(idle.queue, QueueId(0));
        },
        [&](Wait& wait) { make(wait.poll, false); }, [](auto&) {});
  }

  Draft& draft_;
  std::size_t wanted_;
  std::size_t offered_ = 0;
};

}  // namespace

bool simplify(Draft& draft, std::size_t number) { return Simplifier(draft, number).run(); }

}  // namespace vksynctest
