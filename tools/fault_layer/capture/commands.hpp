#pragma once

// A command buffer as the layer keeps it. Submitted work shares these values, so resetting a command
// buffer too early, as a fault may lead an application to do, is harmless.

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "driver.hpp"
#include "order/stages.hpp"
#include "order/sync_objects.hpp"

namespace fault_layer {

// Records a captured call into a real command buffer.
using Call = std::function<void(const Driver&, VkCommandBuffer)>;

// The unit that the scheduler moves: a transfer, a dispatch, a layout transition or a whole render pass.
struct Work {
  Stages stages = 0;
  // With the state that it needs, since any other work may run just before it.
  std::vector<std::shared_ptr<const Call>> calls;
};
using SharedWork = std::shared_ptr<const Work>;

// A whole sync1 command, or one barrier struct of a sync2 command (G2).
struct Dependency {
  StageMask source = 0;
  StageMask destination = 0;
  VkAccessFlags2 source_access = 0;
  VkAccessFlags2 destination_access = 0;
  bool has_global_barrier = false;
  bool has_buffer_barrier = false;
  bool has_image_barrier = false;
  VkDeviceSize largest_buffer_offset = 0;
  // Layout transitions and ownership transfers, which run between the two scopes. May be null.
  SharedWork transitions;
};

// What a dependency orders.
struct Scopes {
  Stages first = 0;
  Stages second = 0;
  // G4: the first scope takes in the earlier dependencies whose second scope it meets.
  bool chains = true;
};

struct Barrier {
  std::vector<Dependency> dependencies;
};

struct SetEvent {
  Api api = Api::sync1;
  std::shared_ptr<Event> event;
  std::vector<Dependency> dependencies;
};

struct ResetEvent {
  Api api = Api::sync1;
  std::shared_ptr<Event> event;
  StageMask source = 0;
};

// Sync1 has one group for all its events, sync2 a group for each.
struct WaitGroup {
  std::vector<std::shared_ptr<Event>> events;
  std::vector<Dependency> dependencies;
};

struct WaitEvents {
  Api api = Api::sync1;
  std::vector<WaitGroup> groups;
};

// The start or end of a secondary command buffer, whose commands are pasted in (G8).
struct SecondaryEdge {};

using Command = std::variant<SharedWork, Barrier, SetEvent, ResetEvent, WaitEvents, SecondaryEdge>;

struct Recording {
  std::vector<Command> commands;
  uint64_t times_submitted = 0;
};

}  // namespace fault_layer
