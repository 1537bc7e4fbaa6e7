#include "stress/shape.hpp"

#include <algorithm>

namespace vksynctest {
namespace {

constexpr std::uint64_t usual_accesses = 13;

template <typename T>
std::vector<T> some_of(Random& random, std::vector<T> all) {
  random.shuffle(all);
  const std::uint64_t most = random.pick<std::uint64_t>({1, 2, 3, all.size()});
  all.resize(std::min<std::uint64_t>(all.size(), most));
  return all;
}

std::vector<Capabilities> draw_queues(Random& random, const DeviceInfo& device, bool binds) {
  std::vector<Capabilities> offered;
  for (const QueueFamily& family : device.families) {
    if (!family.capabilities.empty())
      offered.insert(offered.end(), std::min(family.count, 2U), family.capabilities);
  }
  std::vector<Capabilities> queues;
  const auto take = [&](auto wanted) {
    const auto found = std::ranges::find_if(offered, wanted);
    if (found == offered.end()) return;
    queues.push_back(*found);
    offered.erase(found);
  };
  if (random.percent(30)) random.shuffle(offered);
  take([](Capabilities capabilities) { return capabilities.has(Capability::compute); });
  const auto can_bind = [](Capabilities capabilities) { return capabilities.has(Capability::sparse); };
  if (binds && std::ranges::none_of(queues, can_bind)) take(can_bind);
  random.shuffle(offered);
  const std::uint64_t count = random.percent(50) ? 1 : random.between(2, most_generated_queues);
  while (queues.size() < count && !offered.empty()) take([](Capabilities) { return true; });
  return queues;
}

std::vector<Material> draw_materials(Random& random, const DeviceInfo& device, bool sparse) {
  using enum Material;
  if (!sparse)
    return some_of<Material>(random, {buffer, buffer, buffer, mapped_buffer, parameter_buffer, image, image});
  if (random.percent(85))
    return random.percent(80) ? std::vector{sparse_buffer} : std::vector{sparse_buffer, buffer};
  const bool has_blocks = device.features.has(Feature::sparse_residency_image_2d);
  const Material sparse_kind = has_blocks && random.percent(80) ? sparse_image : opaque_image;
  return random.percent(70) ? std::vector{sparse_kind} : std::vector{sparse_kind, sparse_buffer};
}

std::vector<Primitive> draw_primitives(Random& random, const DeviceInfo& device, Focus focus, bool sparse) {
  using enum Primitive;
  const bool has_events = device.features.has(Feature::events);
  std::vector<Primitive> all{barrier, barrier, binary, empty_batch, fence, idle, ownership};
  if (device.features.has(Feature::timeline_semaphore))
    all.insert(all.end(), {timeline, timeline, gate, host_timeline, threads});
  if (has_events) all.insert(all.end(), {event, event});
  const bool about_events = has_events && !sparse && (focus == Focus::events || random.percent(40));
  std::vector<Primitive> chosen =
      about_events && random.percent(70) ? std::vector<Primitive>() : some_of(random, all);
  if (about_events) {
    chosen.insert(chosen.end(), chosen.size() + 2, event);
    if (random.percent(40)) chosen.push_back(random.pick({second_wait, event_reset}));
  }
  if (!sparse && random.percent(5)) chosen.insert(chosen.end(), chosen.size(), chain);
  if (sparse) chosen.insert(chosen.end(), chosen.size(), bind);
  return chosen;
}

// Most scenarios have some fifty steps. A few are tiny, wide or long.
void draw_size(Random& random, Shape& shape, bool sparse) {
  const std::uint64_t draw = random.below(1000);
  const bool images = std::ranges::count(shape.materials, Material::sparse_image) != 0;
  shape.strands = random.between(1, 4);
  shape.accesses_per_strand = std::max<std::uint64_t>(2, (images ? 6 : usual_accesses) / shape.strands);
  if (draw < 100) {
    shape.accesses_per_strand = 2;
  } else if (draw < 125 && !images) {
    shape.strands = draw < 106 && !sparse ? random.between(130, 300) : random.between(9, 40);
    shape.accesses_per_strand = 2;
    shape.lockstep = true;
    // Only strands that all do the same make one long list of events, barriers or binds.
    if (random.percent(60)) {
      shape.primitives = {random.pick(shape.primitives)};
      shape.crossings = {Crossing::nothing};
      shape.merging = 100;
    }
  } else if (draw < 130 && !images) {
    shape.accesses_per_strand = random.between(50, 300);
  } else if (draw < 150 && sparse) {
    // Each bind can cost the process a mapping, of which Linux allows some 65,000.
    shape.most_pages = random.pick<std::uint64_t>({80, 400, 1500});
    shape.strands = 1;
    shape.accesses_per_strand = 3;
  }
  if (shape.strands * shape.accesses_per_strand > 100 || shape.most_pages > 8)
    shape.engines = Engines::transfer;
}

}  // namespace

bool can_focus(const DeviceInfo& device, Focus focus) {
  const auto computes = [](const QueueFamily& family) {
    return family.capabilities.has(Capability::compute);
  };
  if (std::ranges::none_of(device.families, computes)) return false;
  return focus == Focus::everything ||
         device.features.has(focus == Focus::events ? Feature::events : Feature::sparse_binding);
}

Shape draw_shape(Random& random, const DeviceInfo& device, Focus focus) {
  using enum Crossing;
  const bool sparse =
      focus == Focus::sparse ||
      (focus == Focus::everything && device.features.has(Feature::sparse_binding) && random.percent(30));
  Shape shape{
      .api = device.features.has(Feature::synchronization2) && random.percent(50) ? Api::sync2 : Api::sync1,
      .queues = draw_queues(random, device, sparse),
      .materials = draw_materials(random, device, sparse),
      .primitives = draw_primitives(random, device, focus, sparse),
      .crossings =
          some_of<Crossing>(random, {nothing, nothing, nothing, secondary, command_buffer, batch, submit}),
      // A CPU driver takes a hundred times longer over a shader than over a transfer; a GPU hides faults
      // behind transfers.
      .engines = random.percent(device.is_cpu ? 70 : 15)
                     ? Engines::transfer
                     : random.pick({Engines::up_to_compute, Engines::all}),
      .lockstep = random.percent(40),
      .eager = random.percent(40),
      .has_decoys = random.percent(20),
      .merging = random.pick<std::uint64_t>({0, 50, 100}),
      .slowness = device.is_cpu ? random.pick<std::uint64_t>({0, 0, 0, 10})
                                : random.pick<std::uint64_t>({0, 50, 100}),
      .sampling = random.pick<std::uint64_t>({0, 0, 30}),
      .timelines = device.features.has(Feature::timeline_semaphore),
      .high_values = random.percent(25)};
  shape.device_only_events = shape.api == Api::sync2 && random.percent(30);
  shape.resubmits = !sparse && device.features.has(Feature::events) && random.percent(4);
  draw_size(random, shape, sparse);
  if (shape.engines == Engines::all && device.features.has(Feature::dynamic_rendering) && random.percent(50))
    shape.rendering = Rendering::dynamic;
  return shape;
}

}  // namespace vksynctest
