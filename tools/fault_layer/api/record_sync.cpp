// Captures barriers and event commands, in one form for sync1 and sync2.

#include <algorithm>

#include "api/intercepts.hpp"
#include "api/objects.hpp"
#include "capture/transitions.hpp"
#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

// Builds one dependency from barrier structs of either API, whose members have the same names.
class DependencyBuilder {
 public:
  DependencyBuilder(VkCommandBuffer handle, StageMask source, StageMask destination)
      : dependency_{source, destination},
        transitions_(command_buffer_of(handle).device.resources, recorder_of(handle).family()) {}

  template <typename Struct>
  void add(const Struct& barrier) {
    dependency_.source_access |= barrier.srcAccessMask;
    dependency_.destination_access |= barrier.dstAccessMask;
    if constexpr (requires { barrier.buffer; }) {
      dependency_.has_buffer_barrier = true;
      dependency_.largest_buffer_offset = std::max(dependency_.largest_buffer_offset, barrier.offset);
      transitions_.add(VkBufferMemoryBarrier{.srcQueueFamilyIndex = barrier.srcQueueFamilyIndex,
                                             .dstQueueFamilyIndex = barrier.dstQueueFamilyIndex,
                                             .buffer = barrier.buffer,
                                             .offset = barrier.offset,
                                             .size = barrier.size});
    } else if constexpr (requires { barrier.image; }) {
      dependency_.has_image_barrier = true;
      transitions_.add(VkImageMemoryBarrier{.oldLayout = barrier.oldLayout,
                                            .newLayout = barrier.newLayout,
                                            .srcQueueFamilyIndex = barrier.srcQueueFamilyIndex,
                                            .dstQueueFamilyIndex = barrier.dstQueueFamilyIndex,
                                            .image = barrier.image,
                                            .subresourceRange = barrier.subresourceRange});
    } else {
      dependency_.has_global_barrier = true;
    }
  }

  Dependency finish() {
    dependency_.transitions = transitions_.finish();
    return dependency_;
  }

 private:
  Dependency dependency_;
  Transitions transitions_;
};

// G2: sync1 has one dependency for a command, even with no structs.
std::vector<Dependency> dependencies_of(VkCommandBuffer handle, StageMask source, StageMask destination,
                                        std::span<const VkMemoryBarrier> globals,
                                        std::span<const VkBufferMemoryBarrier> buffers,
                                        std::span<const VkImageMemoryBarrier> images) {
  DependencyBuilder builder(handle, source, destination);
  for (const VkMemoryBarrier& barrier : globals) builder.add(barrier);
  for (const VkBufferMemoryBarrier& barrier : buffers) builder.add(barrier);
  for (const VkImageMemoryBarrier& barrier : images) builder.add(barrier);
  return {builder.finish()};
}

// G2: sync2 has one for each struct.
std::vector<Dependency> dependencies_of(VkCommandBuffer handle, const VkDependencyInfo& info) {
  std::vector<Dependency> dependencies;
  const auto add_each = [&](const auto* barriers, uint32_t count) {
    for (const auto& barrier : std::span(barriers, count)) {
      DependencyBuilder builder(handle, barrier.srcStageMask, barrier.dstStageMask);
      builder.add(barrier);
      dependencies.push_back(builder.finish());
    }
  };
  add_each(info.pMemoryBarriers, info.memoryBarrierCount);
  add_each(info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount);
  add_each(info.pImageMemoryBarriers, info.imageMemoryBarrierCount);
  return dependencies;
}

void record_wait(VkCommandBuffer handle, WaitEvents wait) {
  faults::crash_on_recorded_wait(recorder_of(handle).recording());
  recorder_of(handle).add_event_command(std::move(wait));
}

VKAPI_ATTR void VKAPI_CALL pipeline_barrier(VkCommandBuffer handle, VkPipelineStageFlags source,
                                            VkPipelineStageFlags destination, VkDependencyFlags /*flags*/,
                                            uint32_t global_count, const VkMemoryBarrier* globals,
                                            uint32_t buffer_count, const VkBufferMemoryBarrier* buffers,
                                            uint32_t image_count, const VkImageMemoryBarrier* images) {
  recorder_of(handle).add_barrier({dependencies_of(handle, source, destination, {globals, global_count},
                                                   {buffers, buffer_count}, {images, image_count})});
}

VKAPI_ATTR void VKAPI_CALL pipeline_barrier2(VkCommandBuffer handle, const VkDependencyInfo* info) {
  recorder_of(handle).add_barrier({dependencies_of(handle, *info)});
}

VKAPI_ATTR void VKAPI_CALL set_event(VkCommandBuffer handle, VkEvent event, VkPipelineStageFlags source) {
  recorder_of(handle).add_event_command(
      SetEvent{Api::sync1, object_of(event), {Dependency{.source = source}}});
}

VKAPI_ATTR void VKAPI_CALL set_event2(VkCommandBuffer handle, VkEvent event, const VkDependencyInfo* info) {
  recorder_of(handle).add_event_command(
      SetEvent{Api::sync2, object_of(event), dependencies_of(handle, *info)});
}

template <Api Form, typename Mask>
VKAPI_ATTR void VKAPI_CALL reset_event(VkCommandBuffer handle, VkEvent event, Mask source) {
  recorder_of(handle).add_event_command(ResetEvent{Form, object_of(event), source});
}

VKAPI_ATTR void VKAPI_CALL wait_events(VkCommandBuffer handle, uint32_t count, const VkEvent* events,
                                       VkPipelineStageFlags source, VkPipelineStageFlags destination,
                                       uint32_t global_count, const VkMemoryBarrier* globals,
                                       uint32_t buffer_count, const VkBufferMemoryBarrier* buffers,
                                       uint32_t image_count, const VkImageMemoryBarrier* images) {
  WaitGroup group{.dependencies = dependencies_of(handle, source, destination, {globals, global_count},
                                                  {buffers, buffer_count}, {images, image_count})};
  for (VkEvent event : std::span(events, count)) group.events.push_back(object_of(event));
  record_wait(handle, {Api::sync1, {std::move(group)}});
}

VKAPI_ATTR void VKAPI_CALL wait_events2(VkCommandBuffer handle, uint32_t count, const VkEvent* events,
                                        const VkDependencyInfo* infos) {
  WaitEvents wait{Api::sync2};
  for (uint32_t i = 0; i < count; ++i)
    wait.groups.push_back({{object_of(events[i])}, dependencies_of(handle, infos[i])});
  record_wait(handle, std::move(wait));
}

}  // namespace

Intercepts record_sync_intercepts() {
  return {{"vkCmdPipelineBarrier", pipeline_barrier},
          {"vkCmdPipelineBarrier2", pipeline_barrier2},
          {"vkCmdSetEvent", set_event},
          {"vkCmdSetEvent2", set_event2},
          {"vkCmdResetEvent", reset_event<Api::sync1, VkPipelineStageFlags>},
          {"vkCmdResetEvent2", reset_event<Api::sync2, VkPipelineStageFlags2>},
          {"vkCmdWaitEvents", wait_events},
          {"vkCmdWaitEvents2", wait_events2}};
}

}  // namespace fault_layer
