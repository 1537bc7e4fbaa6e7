#pragma once

// Events, semaphores and fences exist in the layer only. The scheduler's lock guards their state.

#include <cstdint>
#include <map>

#include "order/stages.hpp"

namespace fault_layer {

// Names a node of the graph. Ids grow in the order of submission.
using NodeId = uint64_t;
inline constexpr NodeId no_node = 0;

// Tells the queues of a device apart.
using QueueId = uint32_t;
inline constexpr QueueId no_queue = UINT32_MAX;

enum class Api { sync1, sync2 };

enum class Boundary { secondary, command_buffer, batch, call };

// Where a command sits on its queue. Each number counts the things of its kind before the command.
struct Position {
  QueueId queue = no_queue;
  uint64_t call = 0;
  uint64_t batch = 0;
  uint64_t command_buffer = 0;
  uint64_t secondary_edge = 0;
  uint64_t event_set = 0;
  uint64_t work = 0;
  uint64_t barrier = 0;
};

// What the sly faults need to know of an event's past.
struct EventHistory {
  bool device_only = false;
  uint64_t events_alive_at_creation = 0;
  uint64_t device_sets = 0;
  uint64_t waits_since_set = 0;
  bool set_twice_in_call = false;
  bool changed_queue = false;
  bool set_while_set = false;
  bool host_set_last = false;
  bool reset_by_other_api = false;
  Position set_at;
  Position reset_at;
  Stages set_stages = 0;
  Api set_api = Api::sync1;

  void note_set(const Position& position, Stages stages, Api api) {
    changed_queue = device_sets > 0 && set_at.queue != position.queue;
    set_twice_in_call = device_sets > 0 && set_at.call == position.call;
    ++device_sets;
    waits_since_set = 0;
    set_at = position;
    set_stages = stages;
    set_api = api;
  }

  void note_reset(const Position& position, Api api) {
    reset_by_other_api = device_sets > 0 && api != set_api;
    set_while_set = false;
    reset_at = position;
  }

  void note_host_change(bool set) {
    host_set_last = set;
    if (!set) reset_by_other_api = set_while_set = false;
  }
};

struct Event {
  bool host_sees_set = false;
  // The state once all that was submitted has run. Valid usage orders the changes of an event (V9), so a
  // wait can be paired with its set when it is submitted.
  bool ends_up_set = false;
  bool set_by_host = false;
  NodeId signal = no_node;
  NodeId last_change = no_node;
  EventHistory history;
};

// A semaphore's value as one queue named it.
struct QueueValue {
  QueueId queue = no_queue;
  uint64_t value = 0;

  bool operator==(const QueueValue&) const = default;
};

// A binary semaphore is a counter too: its nth wait takes its nth signal (V15).
struct Semaphore {
  bool timeline = false;
  // Runs ahead of `host_value` while the work before a signal is being replayed.
  uint64_t scheduled_value = 0;
  uint64_t host_value = 0;
  uint64_t value_at_last_host_wait = 0;
  uint64_t binary_signals = 0;
  uint64_t binary_waits = 0;
  std::map<uint64_t, NodeId> pending_signals;
  // Only faults read these.
  QueueValue last_submitted_wait;
  QueueValue last_bind_signal;

  // The pending signal that will be the first to reach `value`, since signals only count up (V17).
  NodeId signal_reaching(uint64_t value) const {
    if (scheduled_value >= value) return no_node;
    const auto found = pending_signals.lower_bound(value);
    return found == pending_signals.end() ? no_node : found->second;
  }
};

struct Fence {
  bool signalled = false;
  NodeId signal = no_node;
};

}  // namespace fault_layer
