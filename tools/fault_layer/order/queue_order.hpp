#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "capture/calls.hpp"
#include "order/graph.hpp"
#include "order/lanes.hpp"

namespace fault_layer {

// A fence of the layer's own behind all that one queue call added. Waiting for idle waits for these (G21).
struct CallEnd {
  std::shared_ptr<Fence> fence;
  bool binds = false;
};

// Adds the calls made on one queue to the graph, with the edges that the specification guarantees.
class QueueOrder {
 public:
  QueueOrder(Graph& graph, Family family, QueueId id)
      : graph_(graph), lanes_(graph), family_(family), position_{.queue = id} {}

  QueueId id() const { return position_.queue; }
  void submit(const SubmitCall& call);
  void bind(BindCall call);
  const std::deque<CallEnd>& call_ends() const { return call_ends_; }

 private:
  void add_commands(const SubmitBatch& batch);
  void add_signals(const SubmitBatch& batch, NodeId batch_begin);
  std::vector<NodeId> signal_predecessors(SignalScope scope, StageMask source, NodeId own_begin,
                                          NodeId own_end);
  void end_call(NodeId call_begin, bool binds);
  void cross(Boundary boundary);

  void add(const SharedWork& work);
  void add(const Barrier& barrier);
  void add(const SetEvent& set);
  void add(const ResetEvent& reset);
  void add(const WaitEvents& wait);
  void add(const SecondaryEdge& edge);
  NodeId add_between_scopes(const SharedWork& transitions, std::vector<NodeId> predecessors);
  NodeId add_command(Action action, Stages stages, std::vector<NodeId> predecessors);

  Graph& graph_;
  Lanes lanes_;
  Family family_;
  Position position_;
  bool resubmitted_ = false;
  std::vector<NodeId> batch_waits_;
  // Stands in for gates when the waits of a batch do not reach later batches.
  NodeId commands_wait_for_ = no_node;
  std::vector<NodeId> latest_signals_;
  NodeId latest_transition_ = no_node;
  std::deque<CallEnd> call_ends_;
};

}  // namespace fault_layer
