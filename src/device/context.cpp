#include "device/context.hpp"

namespace vksynctest {

Context::Context(const DriverOptions& options)
    : instance_(options),
      physical_(instance_.choose(options.device)),
      memory_(physical_.handle.getMemoryProperties()) {
  const DeviceInfo& info = physical_.info;
  const std::vector<float> priorities(options.queues_per_family, 1.0F);
  std::vector<vk::DeviceQueueCreateInfo> queues;
  const QueueCounts counts = count_queues(options);
  for (const FamilyId id : info.families.ids()) {
    if (counts[id] != 0)
      queues.push_back(
          {.queueFamilyIndex = id.index(), .queueCount = counts[id], .pQueuePriorities = priorities.data()});
  }

  void* features = nullptr;
  const auto enable = [&](auto& feature) { feature.pNext = std::exchange(features, &feature); };
  vk::PhysicalDeviceTimelineSemaphoreFeatures timeline{.timelineSemaphore = VK_TRUE};
  vk::PhysicalDeviceSynchronization2Features synchronization2{.synchronization2 = VK_TRUE};
  vk::PhysicalDeviceDynamicRenderingFeatures dynamic_rendering{.dynamicRendering = VK_TRUE};
  if (info.features.has(Feature::timeline_semaphore)) enable(timeline);
  if (info.features.has(Feature::synchronization2)) enable(synchronization2);
  if (info.features.has(Feature::dynamic_rendering)) enable(dynamic_rendering);
  if (physical_.portability) enable(*physical_.portability);

  device_ = physical_.handle.createDeviceUnique({.pNext = features,
                                                 .queueCreateInfoCount = count_of(queues),
                                                 .pQueueCreateInfos = queues.data(),
                                                 .enabledExtensionCount = count_of(physical_.extensions),
                                                 .ppEnabledExtensionNames = physical_.extensions.data(),
                                                 .pEnabledFeatures = &physical_.features});
  VULKAN_HPP_DEFAULT_DISPATCHER.init(*device_);
  for (const std::uint32_t count : counts) {
    const FamilyId id = queues_.add(std::vector<SharedQueue>(count));
    for (std::uint32_t index = 0; index < count; ++index)
      queues_[id][index].handle = device_->getQueue(id.index(), index);
  }
  pipelines_.emplace(*device_);
  if (!info.features.has(Feature::sparse_binding)) return;
  const vk::UniqueBuffer probe =
      device_->createBufferUnique({.flags = vk::BufferCreateFlagBits::eSparseBinding,
                                   .size = 1,
                                   .usage = vk::BufferUsageFlagBits::eStorageBuffer});
  physical_.info.page_bytes = device_->getBufferMemoryRequirements(*probe).alignment;
}

QueueCounts Context::count_queues(const DriverOptions& options) const {
  const DeviceInfo& info = physical_.info;
  QueueCounts counts;
  for (const QueueFamily& family : info.families)
    counts.add(options.only_for.empty() ? std::min(family.count, options.queues_per_family) : 0);
  count_in(counts,
           {first_queue({Capability::graphics, Capability::compute}), first_queue(Capability::sparse)});
  for (const Requirements* requirements : options.only_for) {
    try {
      for (const QueueChoice& choice : choose_queues(*requirements, info)) count_in(counts, choice);
    } catch (const Unsupported&) {
      continue;
    }
  }
  return counts;
}

void Context::wait_idle() {
  std::vector<std::unique_lock<std::mutex>> locks;
  for (std::vector<SharedQueue>& family : queues_) {
    for (SharedQueue& queue : family) locks.emplace_back(queue.mutex);
  }
  device_->waitIdle();
}

QueueSlot Context::first_queue(Capabilities any) const {
  for (const FamilyId id : physical_.info.families.ids()) {
    if (physical_.info.families[id].capabilities.meets(any)) return {id};
  }
  return {};
}

}  // namespace vksynctest
