// The host's side of events (G13).

#include "api/intercepts.hpp"
#include "api/objects.hpp"
#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

VKAPI_ATTR VkResult VKAPI_CALL create_event(VkDevice handle, const VkEventCreateInfo* info,
                                            const VkAllocationCallbacks* /*allocator*/, VkEvent* event) {
  Device& device = device_of(handle);
  *event = new_handle<VkEvent>(
      Event{.host_sees_set = faults::new_event_inherits_state() && device.last_destroyed_event_was_set,
            .history = {.device_only = (info->flags & VK_EVENT_CREATE_DEVICE_ONLY_BIT) != 0,
                        .events_alive_at_creation = device.events_alive++}});
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL destroy_event(VkDevice handle, VkEvent event,
                                         const VkAllocationCallbacks* /*allocator*/) {
  if (event == VK_NULL_HANDLE) return;
  Device& device = device_of(handle);
  const Scheduler::Lock lock = device.scheduler->lock();
  --device.events_alive;
  device.last_destroyed_event_was_set = object_of(event)->host_sees_set;
  delete_handle(event);
}

VKAPI_ATTR VkResult VKAPI_CALL get_event_status(VkDevice device, VkEvent handle) {
  Scheduler& scheduler = *device_of(device).scheduler;
  Scheduler::Lock lock = scheduler.lock();
  const Event& event = *object_of(handle);
  scheduler.poll(lock, {event.last_change});
  if (scheduler.lost()) return VK_ERROR_DEVICE_LOST;
  return event.host_sees_set ? VK_EVENT_SET : VK_EVENT_RESET;
}

template <bool Set>
VKAPI_ATTR VkResult VKAPI_CALL change_event(VkDevice device, VkEvent handle) {
  const Scheduler::Lock lock = device_of(device).scheduler->lock();
  Event& event = *object_of(handle);
  if (!faults::hides_host_change(Set)) event.host_sees_set = Set;
  if (Set && !event.ends_up_set) {
    event.set_by_host = true;
    event.signal = no_node;
  }
  event.ends_up_set = Set;
  event.history.note_host_change(Set);
  return VK_SUCCESS;
}

}  // namespace

Intercepts event_intercepts() {
  return {{"vkCreateEvent", create_event},
          {"vkDestroyEvent", destroy_event},
          {"vkGetEventStatus", get_event_status},
          {"vkSetEvent", change_event<true>},
          {"vkResetEvent", change_event<false>}};
}

}  // namespace fault_layer
