// Faults of the semaphores and the fence of vkQueueSubmit.

#include <algorithm>
#include <utility>

#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

bool ignores_wait(const SubmitCall& call, const SubmitBatch& batch, const SemaphoreUse& wait) {
  const Semaphore& semaphore = *wait.semaphore;
  const bool signal_submitted =
      semaphore.scheduled_value >= wait.value || semaphore.signal_reaching(wait.value) != no_node;
  const bool narrow = (second_scope(wait.stages) & stageless) == 0;
  return (active("binary-wait-ignored") && !semaphore.timeline) ||
         (active("timeline-wait-ignored") && semaphore.timeline) ||
         (active("wait-before-signal-ignored") && !signal_submitted && &batch == call.batches.data()) ||
         (active("submit2-narrow-wait-ignored") && call.api == Api::sync2 && narrow) ||
         (active("later-batch-wait-ignored") && &batch != call.batches.data()) ||
         (active("empty-batch-wait-ignored") && batch.recordings.empty()) ||
         (active("transfer-family-wait-ignored") && call.family == Family::transfer) ||
         strikes_once_in(rare_period, "semaphore-wait-ignored-rarely");
}

// Shortcuts that look sound: each takes a wait for satisfied by something else.
bool elides_wait(const SubmitCall& call, const SemaphoreUse& wait) {
  Semaphore& semaphore = *wait.semaphore;
  const QueueValue own{call.queue, wait.value};
  const QueueValue previous = std::exchange(semaphore.last_submitted_wait, own);
  return (active("repeated-wait-elided") && previous.queue == own.queue && previous.value >= own.value) ||
         (active("own-queue-bind-wait-ignored") && semaphore.last_bind_signal == own) ||
         (active("timeline-wait-signed") && wait.value > INT64_MAX && semaphore.scheduled_value <= INT64_MAX);
}

void keep_first_values(std::vector<SemaphoreUse>& waits) {
  for (SemaphoreUse& wait : waits) {
    const auto same = [&](const SemaphoreUse& other) { return other.semaphore == wait.semaphore; };
    wait.value = std::find_if(waits.begin(), waits.end(), same)->value;
  }
}

void keep_first_stages(std::vector<SemaphoreUse>& uses) {
  for (SemaphoreUse& use : uses) use.stages = uses.front().stages;
}

bool hangs_on_wait(const SubmitBatch& batch, const SemaphoreUse& wait) {
  if (wait.semaphore->timeline) return active("hang-on-wait-for-zero") && wait.value == 0;
  const bool signals_again =
      std::any_of(batch.signals.begin(), batch.signals.end(),
                  [&](const SemaphoreUse& signal) { return signal.semaphore == wait.semaphore; });
  return (active("hang-on-empty-binary-wait") && batch.recordings.empty()) ||
         (active("hang-on-binary-relay") && signals_again);
}

void tamper_with_waits(const SubmitCall& call, SubmitBatch& batch) {
  if (active("first-semaphore-wait-only") && batch.waits.size() > 1) batch.waits.resize(1);
  if (active("wait-holds-own-batch-only")) batch.waits_hold_later_batches = false;
  if (active("repeated-wait-keeps-first-value")) keep_first_values(batch.waits);
  if (active("first-wait-stages-for-all")) keep_first_stages(batch.waits);
  std::erase_if(batch.waits, [&](const SemaphoreUse& wait) {
    return ignores_wait(call, batch, wait) || elides_wait(call, wait);
  });
  for (SemaphoreUse& wait : batch.waits) {
    if (hangs_on_wait(batch, wait)) wait = endless_wait();
    if (!wait.semaphore->timeline) continue;
    if (active("timeline-wait-32-bit")) wait.value &= UINT32_MAX;
    if (active("timeline-wait-one-short") && wait.value > 1) --wait.value;
  }
}

void tamper_with_signals(SubmitBatch& batch) {
  if (active("signal-early")) batch.signal_scope = {Reach::nothing, false};
  if (active("signal-covers-own-batch-only")) batch.signal_scope = {Reach::batch, false};
  if (active("signals-out-of-order")) batch.signal_scope.follows_earlier_signals = false;
  if (active("first-signal-stages-for-all")) keep_first_stages(batch.signals);
  if (active("second-signal-lost") && batch.signals.size() > 1) batch.signals.resize(1);
}

void tamper_with_fence(SubmitCall& call) {
  if (active("fence-early") || (active("empty-submit-fence-early") && call.batches.empty()) ||
      (call.fence && strikes_once_in(rare_period, "fence-early-rarely"))) {
    call.fence_scope = {Reach::nothing, false};
  }
  if (active("fence-covers-own-call-only")) call.fence_scope = {Reach::call, false};
  if (active("fence-covers-first-batch-only") && call.batches.size() > 1)
    call.fence_scope = {Reach::batch, false};
  if (active("fence-before-semaphores")) call.fence_scope.follows_earlier_signals = false;
}

}  // namespace

SemaphoreUse endless_wait() { return {std::make_shared<Semaphore>(), 1}; }

void tamper_with_submit(SubmitCall& call) {
  for (SubmitBatch& batch : call.batches) {
    tamper_with_waits(call, batch);
    tamper_with_signals(batch);
  }
  tamper_with_fence(call);
}

bool loses_device(const SubmitCall& /*call*/) {
  return strikes_once_in(1'000, "device-lost-after-1000-submits");
}

}  // namespace fault_layer::faults
