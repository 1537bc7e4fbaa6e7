#include "stress/traits.hpp"

#include "base/overloaded.hpp"

namespace vksynctest {
namespace {

class Survey {
 public:
  explicit Survey(const Scenario& declared) : declared_(declared) {}

  void add(const std::vector<DraftStep>& steps) {
    for (const DraftStep& step : steps) {
      add(step.action);
      for (const auto& thread : step.threads) add(thread);
      const auto* call = std::get_if<QueueCall>(&step.action);
      note(Trait::no_batch, call != nullptr && step.batches.empty());
      for (const DraftBatch& batch : step.batches) {
        add(batch, &batch != step.batches.data());
        for (const SemaphorePoint& signal : batch.signals)
          note(Trait::fence_after_timeline, call->fence && declared_.semaphores[signal.semaphore].timeline);
      }
    }
  }

  Traits traits;

 private:
  void note(Trait trait, bool holds = true) {
    if (holds) traits.kinds |= trait;
  }

  void add(const Touch& touch) {
    const Resource& resource = declared_.resources[touch.region.resource];
    if (resource.image) note(resource.sparse.empty() ? Trait::image : Trait::sparse_image);
    const bool views_sparse =
        !resource.image && !resource.sparse.empty() && touch.with->method == Method::sampled;
    note(Trait::sparse_texel_buffer, views_sparse);
    if (!views_sparse && touch.with->write != Access::transfer_write) traits.stages |= touch.with->stage;
  }

  void add(const Action& action) {
    match(
        action, [&](const Write& write) { add(static_cast<const Touch&>(write)); },
        [&](const Read& read) { add(static_cast<const Touch&>(read)); },
        [&](const Barrier& barrier) {
          note(Trait::wait_for_one_event, barrier.events.size() == 1);
          note(Trait::wait_for_several_events, barrier.events.size() > 1);
        },
        [&](const ChangeEvent& change) {
          note(change.stage == Stage::host ? Trait::host_event : change.set ? Trait::set : Trait::reset);
        },
        [&](const QueueCall& call) {
          note(Trait::bind_call, call.binds);
          note(Trait::fence, static_cast<bool>(call.fence));
        },
        [&](Boundary) { note(Trait::boundary); }, [&](const Lifecycle&) { note(Trait::lifecycle); },
        [&](const WaitIdle&) { note(Trait::idle); }, [](const auto&) {});
  }

  void add(const DraftBatch& batch, bool is_later) {
    for (const Action& command : batch.commands) add(command);
    for (const Bind& bind : batch.binds) note(bind.memory ? Trait::bind : Trait::unbind);
    for (const SemaphorePoint& wait : batch.waits) {
      const bool timeline = declared_.semaphores[wait.semaphore].timeline;
      note(timeline ? Trait::timeline_wait : Trait::binary_wait);
      note(Trait::binary_wait_in_later_batch, !timeline && is_later);
    }
    note(Trait::several_signals, batch.signals.size() > 1);
  }

  const Scenario& declared_;
};

}  // namespace

Traits traits_of(const Draft& draft) {
  Survey survey(draft.declarations);
  survey.add(draft.steps);
  return survey.traits;
}

}  // namespace vksynctest
