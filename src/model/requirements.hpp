#pragma once

#include <vector>

#include "model/lifetimes.hpp"
#include "model/lowering.hpp"

namespace vksynctest {

enum class Feature : std::uint16_t {
  events = 1 << 0,
  synchronization2 = 1 << 1,
  timeline_semaphore = 1 << 2,
  sparse_binding = 1 << 3,
  sparse_residency_buffer = 1 << 4,
  sparse_residency_image_2d = 1 << 5,
  sparse_residency_image_3d = 1 << 6,
  sparse_residency_aliased = 1 << 7,
  shader_resource_residency = 1 << 8,
  geometry_shader = 1 << 9,
  tessellation_shader = 1 << 10,
  vertex_stores = 1 << 11,
  fragment_stores = 1 << 12,
  indirect_first_instance = 1 << 13,
  dynamic_rendering = 1 << 14,
};
using Features = Flags<Feature>;
// Vulkan's own names for them.
std::span<const Named<Feature>> names_of(Feature);

struct QueueNeeds {
  bool used = false;
  Capabilities all;
  Capabilities without;
  bool graphics_or_compute = false;
};

// What a device must offer to run a scenario.
struct Requirements {
  Features features;
  Table<QueueId, QueueNeeds> queues;
  // These queues must be of different families.
  std::vector<Handover> handovers;
  std::uint64_t timeline_difference = 0;
  std::uint64_t least_page_bytes = 0;
  // Whether a queue's binds could go to another queue without two queues waiting on one semaphore (V15).
  bool binds_may_move = true;
};

// Checks that no queue is declared to be without what its steps need (V13, V14, V26).
Requirements find_requirements(const Scenario& scenario, const Lowering& lowering,
                               const ObjectTable<Lifetime>& lifetimes, Faults& faults);

}  // namespace vksynctest
