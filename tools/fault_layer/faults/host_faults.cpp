// Faults of the calls that the host makes on events, fences and semaphores.

#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {

bool new_event_inherits_state() { return active("new-event-inherits-state"); }

bool hides_host_change(bool set) {
  return set ? active("host-set-not-shown") : active("host-reset-not-shown");
}

bool ignores_signalled_flag() { return active("fence-created-unsignalled"); }

uint32_t fences_to_reset(uint32_t count) {
  if (active("fence-reset-lost")) return 0;
  return active("first-fence-reset-only") ? 1 : count;
}

uint32_t fences_to_watch(uint32_t count, bool needs_all) {
  return active("wait-any-fence-takes-first") && !needs_all ? 1 : count;
}

bool waits_for_any_fence() { return active("wait-all-fences-takes-any"); }

uint64_t reported_counter(const Semaphore& semaphore) {
  if (active("counter-stale-until-wait")) return semaphore.value_at_last_host_wait;
  if (active("counter-32-bit")) return semaphore.host_value & UINT32_MAX;
  if (active("counter-shows-pending-signal") && !semaphore.pending_signals.empty()) {
    return semaphore.pending_signals.rbegin()->first;
  }
  return semaphore.host_value;
}

bool defers_host_signal() { return active("host-signal-late"); }

void tamper_with_host_wait(std::vector<SemaphoreUse>& values, bool& needs_all) {
  if (active("wait-all-semaphores-takes-any")) needs_all = false;
  for (SemaphoreUse& use : values) {
    if (active("host-wait-32-bit")) use.value &= UINT32_MAX;
  }
}

bool idle_skips_call(bool binds) { return binds ? active("idle-skips-binds") : active("idle-skips-submits"); }

bool device_idle_skips(bool first_queue) { return active("device-idle-first-queue-only") && !first_queue; }

bool runs_only_in_host_waits() { return active("no-progress-without-wait"); }

bool blocks_in_queue_calls() { return active("legal-blocking-submit"); }

}  // namespace fault_layer::faults
