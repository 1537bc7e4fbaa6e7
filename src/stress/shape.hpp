#pragma once

#include <vector>

#include "device/device_info.hpp"
#include "stress/coverage.hpp"
#include "stress/random.hpp"

namespace vksynctest {

inline constexpr std::uint32_t most_generated_queues = 4;

enum class Focus : std::uint8_t { everything, events, sparse };

// The kind of resource that a strand works on.
enum class Material : std::uint8_t {
  buffer,
  mapped_buffer,
  parameter_buffer,
  image,
  sparse_buffer,
  sparse_image,
  opaque_image
};

enum class Engines : std::uint8_t { transfer, up_to_compute, all };

// What one scenario is made of. Each leaves most features out, as a feature that is always there hides the
// faults of the others: one full barrier covers for every broken event near it.
struct Shape {
  Api api = Api::sync1;
  Rendering rendering = Rendering::render_pass;
  // The first can compute.
  std::vector<Capabilities> queues;
  std::vector<Material> materials;
  std::vector<Primitive> primitives;
  std::vector<Crossing> crossings;
  Engines engines = Engines::transfer;
  std::uint64_t strands = 1;
  std::uint64_t accesses_per_strand = 2;
  std::uint64_t most_pages = 8;
  // The strands move in step, so that their sets, waits and binds bunch up.
  bool lockstep = false;
  // Each set or signal directly follows its access, so that it covers none of the later strands'.
  bool eager = false;
  bool has_decoys = false;
  // In percent: that neighbouring waits or binds join, that a producer is slow, and that the host samples.
  std::uint64_t merging = 0;
  std::uint64_t slowness = 0;
  std::uint64_t sampling = 0;
  bool timelines = false;
  bool high_values = false;
  bool device_only_events = false;
  bool resubmits = false;
};

// Whether the device has what the focus is about.
bool can_focus(const DeviceInfo& device, Focus focus);
Shape draw_shape(Random& random, const DeviceInfo& device, Focus focus);

}  // namespace vksynctest
