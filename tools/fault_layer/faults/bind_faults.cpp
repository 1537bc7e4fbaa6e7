// Faults in when a bind happens.

#include <algorithm>

#include "complain.hpp"
#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

bool only_unbinds_buffers(const Binds& binds) {
  return !binds.buffers.empty() &&
         std::all_of(binds.buffers.begin(), binds.buffers.end(),
                     [](const BufferBind& bind) { return bind.range.memory == VK_NULL_HANDLE; });
}

bool ignores_wait(const BindCall& call, const BindBatch& batch, const SemaphoreUse& wait) {
  return active("bind-wait-ignored") || (active("bind-binary-wait-ignored") && !wait.semaphore->timeline) ||
         (active("bind-later-batch-wait-ignored") && &batch != call.batches.data()) ||
         (active("bind-wait-ignored-on-sparse-family") && call.family == Family::sparse) ||
         (active("empty-bind-wait-ignored") && batch.binds.empty());
}

void tamper_with_waits(const BindCall& call, BindBatch& batch) {
  if (active("bind-first-wait-only") && batch.waits.size() > 1) batch.waits.resize(1);
  std::erase_if(batch.waits, [&](const SemaphoreUse& wait) { return ignores_wait(call, batch, wait); });
  bool after_binary = false;
  for (SemaphoreUse& wait : batch.waits) {
    Semaphore& semaphore = *wait.semaphore;
    if (active("bind-wait-after-binary-ignored") && semaphore.timeline && after_binary) wait.value = 0;
    after_binary = after_binary || !semaphore.timeline;
    if (active("bind-wait-leaves-signal") && !semaphore.timeline) --semaphore.binary_waits;
    if (active("bind-wait-32-bit")) wait.value &= UINT32_MAX;
  }
  // The signals still wait, so no gate shows these: only a reader of the old page does.
  if (active("bind-before-its-wait") ||
      (active("unbind-before-its-wait") && only_unbinds_buffers(batch.binds)) ||
      (active("image-bind-before-its-wait") && !batch.binds.blocks.empty())) {
    batch.binds_follow_waits = false;
  }
  if (active("hang-on-bind")) batch.waits.push_back(endless_wait());
}

void tamper_with_signals(const BindCall& call, BindBatch& batch) {
  for (const SemaphoreUse& signal : batch.signals)
    signal.semaphore->last_bind_signal = {call.queue, signal.value};
  if (active("bind-signal-early")) batch.signals_behind_binds = 0;
  if (active("bind-later-signals-early")) batch.signals_behind_binds = 1;
  if (active("bind-fence-before-semaphores")) batch.fence_follows_signals = false;
  if (active("bind-fence-early") ||
      (active("bind-fence-covers-last-batch-only") && &batch != &call.batches.back())) {
    batch.fence_follows_binds = false;
    batch.fence_follows_signals = false;
  }
}

}  // namespace

void tamper_with_bind_order(BindCall& call) {
  if (active("hang-on-empty-bind-call") && call.batches.empty()) call.fence = nullptr;
  for (BindBatch& batch : call.batches) {
    if (active("crash-on-unbind") && only_unbinds_buffers(batch.binds))
      abort_with("crash-on-unbind: aborting on purpose");
    tamper_with_waits(call, batch);
    tamper_with_signals(call, batch);
  }
}

bool loses_device(const BindCall& /*call*/) { return active("device-lost-on-bind"); }

}  // namespace fault_layer::faults
