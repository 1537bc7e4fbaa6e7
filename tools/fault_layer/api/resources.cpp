// Creates resources for the one real family, and keeps destroyed objects alive for work that is held back.

#include <algorithm>
#include <optional>

#include "api/intercepts.hpp"
#include "api/mip_tails.hpp"
#include "api/objects.hpp"
#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

template <typename Info>
Info for_real_family(Info info) {
  info.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
  info.queueFamilyIndexCount = 0;
  info.pQueueFamilyIndices = nullptr;
  return info;
}

VKAPI_ATTR VkResult VKAPI_CALL create_buffer(VkDevice handle, const VkBufferCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkBuffer* buffer) {
  Device& device = device_of(handle);
  VkBufferCreateInfo real = for_real_family(*info);
  real.usage |= VK_BUFFER_USAGE_TRANSFER_DST_BIT;  // So that the layer may discard the contents.
  const VkResult result = device.driver.CreateBuffer(handle, &real, allocator, buffer);
  if (result != VK_SUCCESS) return result;

  VkMemoryRequirements requirements{};
  device.driver.GetBufferMemoryRequirements(handle, *buffer, &requirements);
  const std::lock_guard held(device.resources.mutex);
  device.resources.buffers[*buffer] = {
      .size = requirements.size, .created_size = info->size, .page_size = requirements.alignment};
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL create_image(VkDevice handle, const VkImageCreateInfo* info,
                                            const VkAllocationCallbacks* allocator, VkImage* image) {
  Device& device = device_of(handle);
  VkImageCreateInfo real = for_real_family(*info);
  real.usage |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;  // So that the layer may discard the contents.
  const VkResult result = device.driver.CreateImage(handle, &real, allocator, image);
  if (result != VK_SUCCESS) return result;

  const ImageFacts facts{info->flags, info->format, info->extent,
                         sparse_layout(device.driver, *image, *info)};
  const std::lock_guard held(device.resources.mutex);
  device.resources.images[*image] = facts;
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL allocate_memory(VkDevice handle, const VkMemoryAllocateInfo* info,
                                               const VkAllocationCallbacks* allocator,
                                               VkDeviceMemory* memory) {
  Device& device = device_of(handle);
  const VkResult result = device.driver.AllocateMemory(handle, info, allocator, memory);
  if (result != VK_SUCCESS) return result;
  const std::lock_guard held(device.resources.mutex);
  device.resources.allocation_sizes[*memory] = info->allocationSize;
  return VK_SUCCESS;
}

template <typename Handle, auto Destroy>
VKAPI_ATTR void VKAPI_CALL destroy(VkDevice handle, Handle object, const VkAllocationCallbacks* allocator) {
  Device& device = device_of(handle);
  const auto callbacks = allocator != nullptr ? std::optional(*allocator) : std::nullopt;
  const Scheduler::Lock lock = device.scheduler->lock();
  device.scheduler->destroy_when_unused([&driver = device.driver, object, callbacks] {
    (driver.*Destroy)(driver.device, object, callbacks ? &*callbacks : nullptr);
  });
}

template <typename Handle, auto Destroy, auto Table>
VKAPI_ATTR void VKAPI_CALL forget_and_destroy(VkDevice handle, Handle object,
                                              const VkAllocationCallbacks* allocator) {
  Resources& resources = device_of(handle).resources;
  {
    const std::lock_guard held(resources.mutex);
    (resources.*Table).erase(object);
  }
  destroy<Handle, Destroy>(handle, object, allocator);
}

VKAPI_ATTR void VKAPI_CALL free_memory(VkDevice handle, VkDeviceMemory memory,
                                       const VkAllocationCallbacks* allocator) {
  faults::drop_shadow(memory);
  forget_and_destroy<VkDeviceMemory, &Driver::FreeMemory, &Resources::allocation_sizes>(handle, memory,
                                                                                        allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL map_memory(VkDevice handle, VkDeviceMemory memory, VkDeviceSize offset,
                                          VkDeviceSize size, VkMemoryMapFlags flags, void** data) {
  Device& device = device_of(handle);
  const VkResult result = device.driver.MapMemory(handle, memory, offset, size, flags, data);
  if (result != VK_SUCCESS) return result;
  const std::lock_guard held(device.resources.mutex);
  *data = faults::shadow_mapping(memory, *data,
                                 std::min(size, device.resources.allocation_sizes.at(memory) - offset));
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL unmap_memory(VkDevice handle, VkDeviceMemory memory) {
  faults::drop_shadow(memory);
  device_of(handle).driver.UnmapMemory(handle, memory);
}

// Descriptor sets cannot outlive these calls, so work that may use them runs first.
template <auto Release, typename... Arguments>
VKAPI_ATTR VkResult VKAPI_CALL release_descriptor_sets(VkDevice handle, Arguments... arguments) {
  Device& device = device_of(handle);
  Scheduler::Lock lock = device.scheduler->lock();
  device.scheduler->run_all_that_can(lock);
  return (device.driver.*Release)(handle, arguments...);
}

}  // namespace

Intercepts resource_intercepts() {
  return {
      {"vkCreateBuffer", create_buffer},
      {"vkCreateImage", create_image},
      {"vkAllocateMemory", allocate_memory},
      {"vkDestroyBuffer", forget_and_destroy<VkBuffer, &Driver::DestroyBuffer, &Resources::buffers>},
      {"vkDestroyImage", forget_and_destroy<VkImage, &Driver::DestroyImage, &Resources::images>},
      {"vkFreeMemory", free_memory},
      {"vkMapMemory", map_memory},
      {"vkUnmapMemory", unmap_memory},
      {"vkDestroyBufferView", destroy<VkBufferView, &Driver::DestroyBufferView>},
      {"vkDestroyDescriptorPool", destroy<VkDescriptorPool, &Driver::DestroyDescriptorPool>},
      {"vkDestroyDescriptorSetLayout", destroy<VkDescriptorSetLayout, &Driver::DestroyDescriptorSetLayout>},
      {"vkDestroyFramebuffer", destroy<VkFramebuffer, &Driver::DestroyFramebuffer>},
      {"vkDestroyImageView", destroy<VkImageView, &Driver::DestroyImageView>},
      {"vkDestroyPipeline", destroy<VkPipeline, &Driver::DestroyPipeline>},
      {"vkDestroyPipelineLayout", destroy<VkPipelineLayout, &Driver::DestroyPipelineLayout>},
      {"vkDestroyRenderPass", destroy<VkRenderPass, &Driver::DestroyRenderPass>},
      {"vkDestroySampler", destroy<VkSampler, &Driver::DestroySampler>},
      {"vkResetDescriptorPool",
       release_descriptor_sets<&Driver::ResetDescriptorPool, VkDescriptorPool, VkDescriptorPoolResetFlags>},
      {"vkFreeDescriptorSets", release_descriptor_sets<&Driver::FreeDescriptorSets, VkDescriptorPool,
                                                       uint32_t, const VkDescriptorSet*>}};
}

}  // namespace fault_layer
