// Command pools and command buffers, which the driver never sees.

#include "api/intercepts.hpp"
#include "api/objects.hpp"
#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

CommandPool* pool_of(VkCommandPool handle) { return reinterpret_cast<CommandPool*>(handle); }

VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice /*device*/, const VkCommandPoolCreateInfo* info,
                                           const VkAllocationCallbacks* /*allocator*/, VkCommandPool* pool) {
  *pool = reinterpret_cast<VkCommandPool>(new CommandPool{static_cast<Family>(info->queueFamilyIndex)});
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL destroy_pool(VkDevice /*device*/, VkCommandPool pool,
                                        const VkAllocationCallbacks* /*allocator*/) {
  delete pool_of(pool);
}

VKAPI_ATTR VkResult VKAPI_CALL reset_pool(VkDevice /*device*/, VkCommandPool pool,
                                          VkCommandPoolResetFlags /*flags*/) {
  for (auto& [handle, command_buffer] : pool_of(pool)->command_buffers) command_buffer->recorder.reset();
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL trim_pool(VkDevice /*device*/, VkCommandPool pool,
                                     VkCommandPoolTrimFlags /*flags*/) {
  pool_of(pool)->command_buffers.rehash(0);
}

VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkCommandBufferAllocateInfo* info,
                                        VkCommandBuffer* handles) {
  CommandPool& pool = *pool_of(info->commandPool);
  for (VkCommandBuffer& handle : std::span(handles, info->commandBufferCount)) {
    auto command_buffer = std::make_unique<CommandBuffer>(device_of(device), pool.family);
    handle = reinterpret_cast<VkCommandBuffer>(&command_buffer->handle);
    pool.command_buffers.emplace(handle, std::move(command_buffer));
  }
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL free_buffers(VkDevice /*device*/, VkCommandPool pool, uint32_t count,
                                        const VkCommandBuffer* handles) {
  for (VkCommandBuffer handle : std::span(handles, count)) pool_of(pool)->command_buffers.erase(handle);
}

VKAPI_ATTR VkResult VKAPI_CALL begin(VkCommandBuffer handle, const VkCommandBufferBeginInfo* /*info*/) {
  recorder_of(handle).reset();
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL end(VkCommandBuffer handle) {
  faults::tamper_with_recording(recorder_of(handle).recording());
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL reset(VkCommandBuffer handle, VkCommandBufferResetFlags /*flags*/) {
  recorder_of(handle).reset();
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL execute_commands(VkCommandBuffer handle, uint32_t count,
                                            const VkCommandBuffer* secondaries) {
  for (VkCommandBuffer secondary : std::span(secondaries, count)) {
    recorder_of(handle).paste_secondary(recorder_of(secondary).recording());
  }
}

}  // namespace

CommandBuffer::CommandBuffer(Device& owner, Family family)
    : handle{dispatch_key(owner.driver.device), this}, device(owner), recorder(family) {}

Intercepts command_pool_intercepts() {
  return {{"vkCreateCommandPool", create_pool},   {"vkDestroyCommandPool", destroy_pool},
          {"vkResetCommandPool", reset_pool},     {"vkTrimCommandPool", trim_pool},
          {"vkAllocateCommandBuffers", allocate}, {"vkFreeCommandBuffers", free_buffers},
          {"vkBeginCommandBuffer", begin},        {"vkEndCommandBuffer", end},
          {"vkResetCommandBuffer", reset},        {"vkCmdExecuteCommands", execute_commands}};
}

}  // namespace fault_layer
