// The order that barriers and events give to the commands of a queue.

#include <utility>

#include "complain.hpp"
#include "faults/hooks.hpp"
#include "order/queue_order.hpp"

namespace fault_layer {
namespace {

Scopes scopes_of(const Dependency& dependency) {
  Scopes scopes{first_scope(dependency.source), second_scope(dependency.destination)};
  faults::weaken_dependency(dependency, scopes);
  return scopes;
}

struct Gate {
  NodeId node;
  Stages stages;
};

}  // namespace

NodeId QueueOrder::add_command(Action action, Stages stages, std::vector<NodeId> predecessors) {
  lanes_.collect_gates(stages, predecessors);
  if (commands_wait_for_ != no_node) predecessors.push_back(commands_wait_for_);
  const NodeId node = graph_.add(std::move(action), std::move(predecessors));
  lanes_.add_work(node, stages);
  return node;
}

NodeId QueueOrder::add_between_scopes(const SharedWork& transitions, std::vector<NodeId> predecessors) {
  if (!transitions) return graph_.add({}, std::move(predecessors));
  // [synchronization-image-barrier-layout-transition-order]: transitions keep their submission order.
  predecessors.push_back(latest_transition_);
  latest_transition_ = add_command(transitions, stageless, predecessors);
  if (!faults::transitions_finish_late()) return latest_transition_;
  predecessors.pop_back();
  return graph_.add({}, std::move(predecessors));
}

void QueueOrder::add(const SharedWork& work) {
  ++position_.work;
  add_command(work, work->stages, {});
}

void QueueOrder::add(const SecondaryEdge& /*edge*/) { cross(Boundary::secondary); }

// G2. All first scopes are read before any gate is added, so the structs of a command do not chain (N4).
void QueueOrder::add(const Barrier& barrier) {
  ++position_.barrier;
  std::vector<Gate> gates;
  Stages superseded = 0;
  for (const Dependency& dependency : barrier.dependencies) {
    Scopes scopes = scopes_of(dependency);
    faults::weaken_barrier(dependency, gates.size(), family_, scopes);
    std::vector<NodeId> predecessors;
    lanes_.collect_first_scope(scopes, predecessors);
    gates.push_back({add_between_scopes(dependency.transitions, std::move(predecessors)), scopes.second});
    // The stageless lane is left alone: it may hold this very command's transitions.
    if (scopes.chains) superseded |= scopes.first & scopes.second & ~stageless;
  }
  lanes_.clear(superseded);
  for (const Gate& gate : gates) lanes_.add_gate(gate.node, gate.stages);
}

// G12: the change follows the earlier work in its stages, and holds back nothing (N9).
void QueueOrder::add(const SetEvent& set) {
  std::vector<NodeId> predecessors;
  Stages named = 0;
  for (const Dependency& dependency : set.dependencies) {
    Scopes scopes = scopes_of(dependency);
    faults::weaken_set(static_cast<size_t>(&dependency - set.dependencies.data()), scopes);
    std::vector<NodeId> earlier;
    lanes_.collect_first_scope(scopes, earlier);
    predecessors.push_back(add_between_scopes(dependency.transitions, std::move(earlier)));
    named |= named_stages(dependency.source);
  }

  Event& event = *set.event;
  const EventChange change{set.event, !faults::hides_set(set, position_)};
  const NodeId signal = add_command(change, stageless, std::move(predecessors));
  event.last_change = faults::shows_early(change) ? graph_.add(change, {}) : signal;
  ++position_.event_set;
  // N10: setting a signalled event creates no dependency, so waits keep the older signal.
  event.history.set_while_set = event.ends_up_set;
  if (std::exchange(event.ends_up_set, true)) return;
  event.signal = signal;
  event.set_by_host = false;
  event.history.note_set(position_, named, set.api);
}

void QueueOrder::add(const ResetEvent& reset) {
  Event& event = *reset.event;
  event.ends_up_set = false;
  const bool lost = faults::loses_device_reset(event);
  event.history.note_reset(position_, reset.api);
  if (lost) return;
  std::vector<NodeId> predecessors;
  lanes_.collect_first_scope({.first = first_scope(reset.source)}, predecessors);
  const EventChange change{reset.event, false};
  const NodeId unsignal = add_command(change, stageless, std::move(predecessors));
  event.last_change = faults::shows_early(change) ? graph_.add(change, {}) : unsignal;
}

// G10, G11: the first scope of a wait holds the signals of its events and nothing else.
void QueueOrder::add(const WaitEvents& wait) {
  faults::EventWait site{
      .api = wait.api, .family = family_, .position = position_, .resubmitted = resubmitted_};
  for (const WaitGroup& group : wait.groups) {
    site.count += group.events.size();
    for (const std::shared_ptr<Event>& event : group.events) site.names_host_event |= event->set_by_host;
  }

  std::vector<Gate> gates;
  for (const WaitGroup& group : wait.groups) {
    site.destination = 0;
    for (const Dependency& dependency : group.dependencies)
      site.destination |= named_stages(dependency.destination);

    std::vector<NodeId> signals;
    for (const std::shared_ptr<Event>& event : group.events) {
      if (!event->ends_up_set) abort_with("a submitted wait names an event that nothing has set (V1, V7)");
      if (!faults::ignores_event(*event, site)) signals.push_back(event->signal);
      if (faults::hangs_on(*event))
        signals.push_back(graph_.add(SemaphoreWait{std::make_shared<Semaphore>(), 1}, {}));
      if (faults::wait_consumes_event()) {
        event->last_change = add_command(EventChange{event, false}, stageless, {event->signal});
      }
      ++event->history.waits_since_set;
      ++site.index;
    }
    const NodeId waited = graph_.add({}, std::move(signals));
    lanes_.add_work(waited, stageless);

    // vkCmdSetEvent2 has already run the transitions that its wait repeats.
    const bool runs_transitions = wait.api == Api::sync1 || group.events.front()->set_by_host;
    for (const Dependency& dependency : group.dependencies) {
      const SharedWork transitions = runs_transitions ? dependency.transitions : nullptr;
      const NodeId node = faults::wait_transitions_start_early()
                              ? graph_.add({}, {add_between_scopes(transitions, {}), waited})
                              : add_between_scopes(transitions, {waited});
      gates.push_back({node, scopes_of(dependency).second});
    }
  }
  for (const Gate& gate : gates) lanes_.add_gate(gate.node, gate.stages);
}

}  // namespace fault_layer
