// Devices, and the queues that the layer makes for them.

#include <map>
#include <mutex>

#include "api/intercepts.hpp"
#include "api/objects.hpp"
#include "complain.hpp"
#include "faults/selection.hpp"

namespace fault_layer {
namespace {

std::mutex devices_mutex;
// Plain pointers, so that a process that exits with a live device does not call into an unloaded driver.
std::map<void*, Device*> devices;

bool is_offered(const VkDeviceQueueCreateInfo& request) {
  return request.queueFamilyIndex < families.size() &&
         request.queueCount <= families[request.queueFamilyIndex].queue_count;
}

VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkDevice* handle) {
  constexpr VkStructureType loader_type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
  auto* chain = find_layer_info<VkLayerDeviceCreateInfo>(info->pNext, loader_type, VK_LAYER_LINK_INFO);
  const auto* callback =
      find_layer_info<VkLayerDeviceCreateInfo>(info->pNext, loader_type, VK_LOADER_DATA_CALLBACK);
  if (chain == nullptr || callback == nullptr) return VK_ERROR_INITIALIZATION_FAILED;
  const VkLayerDeviceLink next = *chain->u.pLayerInfo;
  chain->u.pLayerInfo = next.pNext;

  const std::span requests(info->pQueueCreateInfos, info->queueCreateInfoCount);
  for (const VkDeviceQueueCreateInfo& request : requests) {
    if (is_offered(request)) continue;
    complain("vkCreateDevice asks for queues that are not offered");
    return VK_ERROR_INITIALIZATION_FAILED;
  }

  const float priority = 1;
  const VkDeviceQueueCreateInfo real_queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = real_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
  VkDeviceCreateInfo real_info = *info;
  real_info.queueCreateInfoCount = 1;
  real_info.pQueueCreateInfos = &real_queue;
  const auto create = reinterpret_cast<PFN_vkCreateDevice>(
      next.pfnNextGetInstanceProcAddr(instance_of(physical_device), "vkCreateDevice"));
  const VkResult result = create(physical_device, &real_info, allocator, handle);
  if (result != VK_SUCCESS) return result;

  auto device = std::make_unique<Device>(*handle, next.pfnNextGetDeviceProcAddr,
                                         callback->u.pfnSetDeviceLoaderData, faults::seed());
  for (const VkDeviceQueueCreateInfo& request : requests) {
    for (uint32_t index = 0; index < request.queueCount; ++index) {
      device->queues.emplace_back(*device, static_cast<Family>(request.queueFamilyIndex), index);
    }
  }
  const std::lock_guard held(devices_mutex);
  devices[dispatch_key(*handle)] = device.release();
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
  const std::unique_ptr<Device> device(&device_of(handle));
  device->scheduler.reset();
  {
    const std::lock_guard held(devices_mutex);
    devices.erase(dispatch_key(handle));
  }
  device->driver.DestroyDevice(handle, allocator);
}

VKAPI_ATTR void VKAPI_CALL get_queue(VkDevice device, uint32_t family, uint32_t index, VkQueue* handle) {
  *handle = VK_NULL_HANDLE;
  for (Queue& queue : device_of(device).queues) {
    if (queue.family == static_cast<Family>(family) && queue.index == index) {
      *handle = reinterpret_cast<VkQueue>(&queue.handle);
    }
  }
}

VKAPI_ATTR void VKAPI_CALL get_queue2(VkDevice device, const VkDeviceQueueInfo2* info, VkQueue* handle) {
  get_queue(device, info->queueFamilyIndex, info->queueIndex, handle);
}

// A name or tag may be for one of the layer's own handles, which the driver must not see.
VKAPI_ATTR VkResult VKAPI_CALL ignore_annotation(VkDevice /*device*/, const void* /*info*/) {
  return VK_SUCCESS;
}

}  // namespace

Queue::Queue(Device& owner, Family queue_family, uint32_t queue_index)
    : handle{dispatch_key(owner.driver.device), this},
      device(owner),
      family(queue_family),
      index(queue_index),
      order(owner.scheduler->graph(), queue_family, owner.queues_made++) {}

Device& device_of(VkDevice handle) {
  const std::lock_guard held(devices_mutex);
  return *devices.at(dispatch_key(handle));
}

Intercepts device_intercepts() {
  return {{"vkCreateDevice", create_device},
          {"vkDestroyDevice", destroy_device},
          {"vkGetDeviceQueue", get_queue},
          {"vkGetDeviceQueue2", get_queue2},
          {"vkSetDebugUtilsObjectNameEXT", ignore_annotation},
          {"vkSetDebugUtilsObjectTagEXT", ignore_annotation}};
}

}  // namespace fault_layer
