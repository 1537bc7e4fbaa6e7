// The host's side of fences.

#include <algorithm>

#include "api/intercepts.hpp"
#include "api/objects.hpp"
#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

VKAPI_ATTR VkResult VKAPI_CALL create_fence(VkDevice /*device*/, const VkFenceCreateInfo* info,
                                            const VkAllocationCallbacks* /*allocator*/, VkFence* fence) {
  const bool signalled =
      (info->flags & VK_FENCE_CREATE_SIGNALED_BIT) != 0 && !faults::ignores_signalled_flag();
  *fence = new_handle<VkFence>(Fence{.signalled = signalled});
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL destroy_fence(VkDevice /*device*/, VkFence fence,
                                         const VkAllocationCallbacks* /*allocator*/) {
  delete_handle(fence);
}

VKAPI_ATTR VkResult VKAPI_CALL reset_fences(VkDevice device, uint32_t count, const VkFence* fences) {
  const Scheduler::Lock lock = device_of(device).scheduler->lock();
  for (VkFence fence : std::span(fences, faults::fences_to_reset(count))) *object_of(fence) = {};
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL wait(VkDevice device, uint32_t count, const VkFence* handles, VkBool32 all,
                                    uint64_t timeout_ns) {
  std::vector<std::shared_ptr<Fence>> fences;
  for (VkFence fence : std::span(handles, faults::fences_to_watch(count, all == VK_TRUE)))
    fences.push_back(object_of(fence));
  Scheduler& scheduler = *device_of(device).scheduler;
  Scheduler::Lock lock = scheduler.lock();
  return wait_for_fences(scheduler, lock, fences, all == VK_TRUE && !faults::waits_for_any_fence(),
                         timeout_ns);
}

VKAPI_ATTR VkResult VKAPI_CALL get_fence_status(VkDevice device, VkFence fence) {
  const VkResult result = wait(device, 1, &fence, VK_TRUE, 0);
  return result == VK_TIMEOUT ? VK_NOT_READY : result;
}

}  // namespace

VkResult wait_for_fences(Scheduler& scheduler, Scheduler::Lock& lock,
                         std::span<const std::shared_ptr<Fence>> fences, bool needs_all,
                         uint64_t timeout_ns) {
  const auto reached = [&] {
    const auto signalled = [](const std::shared_ptr<Fence>& fence) { return fence->signalled; };
    return needs_all ? std::all_of(fences.begin(), fences.end(), signalled)
                     : std::any_of(fences.begin(), fences.end(), signalled);
  };
  const auto signals = [&] {
    std::vector<NodeId> nodes;
    for (const std::shared_ptr<Fence>& fence : fences) nodes.push_back(fence->signal);
    return nodes;
  };
  return scheduler.wait(lock, {reached, signals, needs_all}, timeout_ns);
}

Intercepts fence_intercepts() {
  return {{"vkCreateFence", create_fence},
          {"vkDestroyFence", destroy_fence},
          {"vkResetFences", reset_fences},
          {"vkWaitForFences", wait},
          {"vkGetFenceStatus", get_fence_status}};
}

}  // namespace fault_layer
