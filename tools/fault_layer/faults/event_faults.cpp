// Faults of the event commands.

#include <algorithm>

#include "complain.hpp"
#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

bool ignores_by_index(const EventWait& wait) {
  return (active("wait-first-event-only") && wait.api == Api::sync2 && wait.index > 0) ||
         (active("wait-last-event-only") && wait.index + 1 < wait.count) ||
         (active("wait-first-16-events-only") && wait.index >= 16) ||
         (active("wait-dropped-beside-host-event") && wait.names_host_event);
}

// Each of these needs the widest boundary between the set and the wait to be of its own kind.
bool ignores_by_boundary(const Position& set, const Position& wait) {
  if (set.call != wait.call) return active("wait-dropped-across-submits");
  if (set.batch != wait.batch) return active("wait-dropped-across-batches");
  if (set.command_buffer != wait.command_buffer) return active("wait-dropped-across-command-buffers");
  return set.secondary_edge != wait.secondary_edge && active("wait-dropped-across-secondary");
}

bool ignores_by_distance(const Position& set, const Position& wait) {
  return (active("wait-dropped-past-64-commands") && wait.work - set.work > 64) ||
         (active("wait-dropped-after-barrier") && wait.barrier != set.barrier);
}

bool ignores_by_earlier_use(const EventHistory& history) {
  return (active("wait-dropped-after-host-set") && history.host_set_last) ||
         (active("wait-dropped-after-mixed-reset") && history.reset_by_other_api) ||
         (active("wait-dropped-after-queue-move") && history.changed_queue) ||
         (active("wait-dropped-on-256th-set") && history.device_sets % 256 == 0);
}

bool ignores_by_history(const EventHistory& history, const EventWait& wait) {
  return (active("wait-dropped-on-reuse") && history.set_twice_in_call) ||
         (active("wait-dropped-on-resubmit") && wait.resubmitted) ||
         (active("wait-dropped-on-fresh-event") && history.device_sets == 1) ||
         (active("wait-dropped-for-second-waiter") && history.waits_since_set > 0) ||
         (active("wait-dropped-when-interleaved") && wait.count == 1 &&
          history.set_at.event_set != wait.position.event_set) ||
         (active("wait-dropped-past-128-events") && history.events_alive_at_creation >= 128) ||
         (active("wait-dropped-for-device-only") && history.device_only);
}

bool ignores_by_stage(Stages source, Stages destination) {
  constexpr Stages compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
  return (active("wait-dropped-compute-to-compute") && source == compute && destination == compute) ||
         (active("wait-dropped-compute-to-transfer") && source == compute &&
          (destination & ~transferring) == 0);
}

bool in_one_command_buffer(const Position& a, const Position& b) {
  return a.queue == b.queue && a.call == b.call && a.batch == b.batch && a.command_buffer == b.command_buffer;
}

}  // namespace

bool ignores_event(const Event& event, const EventWait& wait) {
  return active("wait-events-dropped") || (active("wait-events2-dropped") && wait.api == Api::sync2) ||
         (active("wait-dropped-on-compute-family") && wait.family == Family::compute) ||
         strikes_once_in(rare_period, "wait-dropped-rarely") || ignores_by_index(wait) ||
         ignores_by_boundary(event.history.set_at, wait.position) ||
         ignores_by_distance(event.history.set_at, wait.position) || ignores_by_earlier_use(event.history) ||
         ignores_by_history(event.history, wait) ||
         ignores_by_stage(event.history.set_stages, wait.destination);
}

bool hangs_on(const Event& event) { return active("hang-on-host-set-event") && event.set_by_host; }

bool wait_consumes_event() { return active("wait-consumes-event"); }

bool wait_transitions_start_early() { return active("wait-transition-early"); }

void crash_on_recorded_wait(const Recording& so_far) {
  if (active("crash-in-wait-events")) abort_with("crash-in-wait-events: aborting on purpose");
  if (active("crash-in-wait-after-work") && !so_far.commands.empty() &&
      std::holds_alternative<SharedWork>(so_far.commands.back())) {
    abort_with("crash-in-wait-after-work: aborting on purpose");
  }
}

void weaken_set(size_t index, Scopes& scopes) {
  if (active("set-skips-rendering")) scopes.first &= ~(drawing | VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT);
  if (active("set-first-struct-only") && index > 0) scopes.first = 0;
  if (active("set-does-not-chain")) scopes.chains = false;
}

bool shows_early(const EventChange& change) {
  return change.set ? active("set-shows-early") : active("reset-shows-early");
}

bool hides_set(const SetEvent& set, const Position& position) {
  const bool has_stages =
      std::any_of(set.dependencies.begin(), set.dependencies.end(),
                  [](const Dependency& dependency) { return first_scope(dependency.source) != 0; });
  return (active("set-without-stages-lost") && !has_stages && !set.event->ends_up_set) ||
         (active("reset-outlasts-later-set") && in_one_command_buffer(set.event->history.reset_at, position));
}

bool loses_device_reset(const Event& event) {
  return active("device-reset-lost") || (active("sets-are-counted") && event.history.set_while_set);
}

}  // namespace fault_layer::faults
