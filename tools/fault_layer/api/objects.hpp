#pragma once

// The objects behind the handles that the layer gives out.

#include <atomic>
#include <deque>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "capture/recorder.hpp"
#include "driver.hpp"
#include "order/queue_order.hpp"
#include "resources.hpp"
#include "run/scheduler.hpp"

namespace fault_layer {

struct Device;

// The loader keeps its dispatch table in the first word of a dispatchable handle.
template <typename Handle>
void* dispatch_key(Handle handle) {
  return *reinterpret_cast<void**>(handle);
}

template <typename Object>
struct Dispatchable {
  void* loader_data;
  Object* object;
};

struct Queue {
  Queue(Device& owner, Family queue_family, uint32_t queue_index);

  Dispatchable<Queue> handle;
  Device& device;
  Family family;
  uint32_t index;
  QueueOrder order;
};

struct CommandBuffer {
  CommandBuffer(Device& owner, Family family);

  Dispatchable<CommandBuffer> handle;
  Device& device;
  Recorder recorder;
};

struct CommandPool {
  Family family;
  std::unordered_map<VkCommandBuffer, std::unique_ptr<CommandBuffer>> command_buffers;
};

struct Device {
  Device(VkDevice real, PFN_vkGetDeviceProcAddr next, PFN_vkSetDeviceLoaderData set_loader_data,
         uint64_t seed)
      : driver(real, next), scheduler(std::make_unique<Scheduler>(driver, set_loader_data, seed)) {}

  Driver driver;
  Resources resources;
  // Ends before the real device does.
  std::unique_ptr<Scheduler> scheduler;
  QueueId queues_made = 0;
  std::deque<Queue> queues;
  std::atomic<uint64_t> events_alive = 0;
  std::atomic<bool> last_destroyed_event_was_set = false;
};

Device& device_of(VkDevice handle);
inline Queue& queue_of(VkQueue handle) { return *reinterpret_cast<Dispatchable<Queue>*>(handle)->object; }
inline CommandBuffer& command_buffer_of(VkCommandBuffer handle) {
  return *reinterpret_cast<Dispatchable<CommandBuffer>*>(handle)->object;
}
inline Recorder& recorder_of(VkCommandBuffer handle) { return command_buffer_of(handle).recorder; }

// The handle of an event, semaphore or fence owns one reference, and each pending use owns another.
template <typename Handle, typename Object>
Handle new_handle(Object object) {
  return reinterpret_cast<Handle>(new std::shared_ptr<Object>(std::make_shared<Object>(std::move(object))));
}

inline std::shared_ptr<Event>& object_of(VkEvent handle) {
  return *reinterpret_cast<std::shared_ptr<Event>*>(handle);
}
inline std::shared_ptr<Semaphore>& object_of(VkSemaphore handle) {
  return *reinterpret_cast<std::shared_ptr<Semaphore>*>(handle);
}
inline std::shared_ptr<Fence>& object_of(VkFence handle) {
  return *reinterpret_cast<std::shared_ptr<Fence>*>(handle);
}

template <typename Handle>
void delete_handle(Handle handle) {
  if (handle != VK_NULL_HANDLE) delete &object_of(handle);
}

template <typename Struct>
const Struct* find_in_chain(const void* chain, VkStructureType type) {
  const auto* link = static_cast<const VkBaseInStructure*>(chain);
  while (link != nullptr && link->sType != type) link = link->pNext;
  return reinterpret_cast<const Struct*>(link);
}

// Host waits that more than one call shares.
VkResult wait_for_fences(Scheduler& scheduler, Scheduler::Lock& lock,
                         std::span<const std::shared_ptr<Fence>> fences, bool needs_all, uint64_t timeout_ns);
VkResult wait_for_values(Scheduler& scheduler, Scheduler::Lock& lock, std::span<const SemaphoreUse> values,
                         bool needs_all, uint64_t timeout_ns);

}  // namespace fault_layer
