// The order of batches, semaphores, fences and binds. That of commands is in command_order.cpp.

#include "order/queue_order.hpp"

#include <utility>

#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

void append(std::vector<NodeId>& nodes, const std::vector<NodeId>& more) {
  nodes.insert(nodes.end(), more.begin(), more.end());
}

}  // namespace

void QueueOrder::submit(const SubmitCall& call) {
  cross(Boundary::call);
  const NodeId call_begin = graph_.next();
  NodeId first_batch_end = call_begin;
  for (const SubmitBatch& batch : call.batches) {
    const bool first = &batch == call.batches.data();
    if (!first) cross(Boundary::batch);
    const NodeId batch_begin = graph_.next();
    add_commands(batch);
    add_signals(batch, batch_begin);
    if (first) first_batch_end = graph_.next();
  }

  if (call.fence) {
    // G20: a fence follows all earlier commands and signals of the queue, even with no batch of its own.
    const NodeId reached_end = call.fence_scope.reach == Reach::batch ? first_batch_end : graph_.next();
    call.fence->signal = graph_.add(
        FenceSignal{call.fence},
        signal_predecessors(call.fence_scope, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, call_begin, reached_end));
    latest_signals_.push_back(call.fence->signal);
  }
  end_call(call_begin, false);
}

void QueueOrder::add_commands(const SubmitBatch& batch) {
  batch_waits_.clear();
  for (const SemaphoreUse& wait : batch.waits) {
    // G16: a wait holds back its own stages only, in this batch and in all later ones.
    const NodeId node = graph_.add(SemaphoreWait{wait.semaphore, wait.value}, {});
    batch_waits_.push_back(node);
    lanes_.add_work(node, stageless);
    if (batch.waits_hold_later_batches) lanes_.add_gate(node, second_scope(wait.stages));
  }
  commands_wait_for_ = batch.waits_hold_later_batches ? no_node : graph_.add({}, batch_waits_);

  for (Recording* const& recording : batch.recordings) {
    if (&recording != batch.recordings.data()) cross(Boundary::command_buffer);
    resubmitted_ = recording->times_submitted++ > 0;
    for (const Command& command : recording->commands) {
      std::visit([this](const auto& alternative) { add(alternative); }, command);
    }
  }
}

void QueueOrder::add_signals(const SubmitBatch& batch, NodeId batch_begin) {
  const NodeId batch_end = graph_.next();
  // N13: the signals of one batch have no order among themselves.
  std::vector<NodeId> signals;
  for (const SemaphoreUse& signal : batch.signals) {
    std::vector<NodeId> predecessors =
        signal_predecessors(batch.signal_scope, signal.stages, batch_begin, batch_end);
    // G19 is ambiguous for narrow masks. Keeping this order is legal under either reading.
    append(predecessors, batch_waits_);
    signals.push_back(graph_.add(SemaphoreSignal{signal.semaphore, signal.value}, std::move(predecessors)));
  }
  append(latest_signals_, signals);
}

std::vector<NodeId> QueueOrder::signal_predecessors(SignalScope scope, StageMask source, NodeId own_begin,
                                                    NodeId own_end) {
  std::vector<NodeId> predecessors;
  if (scope.reach == Reach::queue) {
    lanes_.collect_first_scope({.first = first_scope(source)}, predecessors);  // G15
  } else if (scope.reach != Reach::nothing) {
    predecessors = graph_.unfinished_between(own_begin, own_end);
  }
  // G18, for narrow masks too, as that is legal under either reading.
  if (latest_signals_.size() > 1) latest_signals_ = {graph_.add({}, latest_signals_)};
  if (scope.follows_earlier_signals) append(predecessors, latest_signals_);
  return predecessors;
}

// Binds never enter the lanes: nothing but their own semaphores and fence orders them, against each other
// or against commands (N15 to N18).
void QueueOrder::bind(BindCall call) {
  const NodeId call_begin = graph_.next();
  std::vector<NodeId> before_fence;
  for (BindBatch& batch : call.batches) {
    std::vector<NodeId> waits;
    waits.reserve(batch.waits.size());
    for (const SemaphoreUse& wait : batch.waits) {
      waits.push_back(graph_.add(SemaphoreWait{wait.semaphore, wait.value}, {}));
    }
    const NodeId waited = graph_.add({}, std::move(waits));
    const NodeId bound = graph_.add(std::make_shared<const Binds>(std::move(batch.binds)),
                                    {batch.binds_follow_waits ? waited : no_node});  // G23
    if (batch.fence_follows_binds) append(before_fence, {waited, bound});            // G25
    for (const SemaphoreUse& signal : batch.signals) {
      const bool follows = static_cast<size_t>(&signal - batch.signals.data()) < batch.signals_behind_binds;
      const NodeId signalled = graph_.add(SemaphoreSignal{signal.semaphore, signal.value},
                                          {waited, follows ? bound : no_node});  // G24
      if (batch.fence_follows_signals) before_fence.push_back(signalled);
    }
  }
  if (call.fence) call.fence->signal = graph_.add(FenceSignal{call.fence}, std::move(before_fence));
  end_call(call_begin, true);
}

void QueueOrder::end_call(NodeId call_begin, bool binds) {
  while (!call_ends_.empty() && call_ends_.front().fence->signalled) call_ends_.pop_front();
  const auto fence = std::make_shared<Fence>();
  fence->signal = graph_.add(FenceSignal{fence}, graph_.unfinished_between(call_begin, graph_.next()));
  call_ends_.push_back({fence, binds});
}

// G8: a boundary neither adds nor cuts a dependency. It is counted for the faults that depend on one.
void QueueOrder::cross(Boundary boundary) {
  switch (boundary) {
    case Boundary::secondary:
      ++position_.secondary_edge;
      break;
    case Boundary::command_buffer:
      ++position_.command_buffer;
      break;
    case Boundary::batch:
      ++position_.batch;
      break;
    case Boundary::call:
      ++position_.call;
      break;
  }
  if (faults::scopes_stop_at(boundary)) lanes_.hide_work_from_named_stages();
}

}  // namespace fault_layer
