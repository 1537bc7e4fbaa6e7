// Submits, sparse binds and waits for idle.

#include "api/intercepts.hpp"
#include "api/mip_tails.hpp"
#include "api/objects.hpp"
#include "complain.hpp"
#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

std::shared_ptr<Fence> fence_or_null(VkFence fence) {
  return fence == VK_NULL_HANDLE ? nullptr : object_of(fence);
}

std::vector<SemaphoreUse> uses_of(std::span<const VkSemaphore> semaphores, std::span<const uint64_t> values) {
  std::vector<SemaphoreUse> uses;
  for (size_t i = 0; i < semaphores.size(); ++i)
    uses.push_back({object_of(semaphores[i]), i < values.size() ? values[i] : 0});
  return uses;
}

std::vector<SemaphoreUse> uses_of(std::span<const VkSemaphoreSubmitInfo> infos) {
  std::vector<SemaphoreUse> uses;
  for (const VkSemaphoreSubmitInfo& info : infos)
    uses.push_back({object_of(info.semaphore), info.value, info.stageMask});
  return uses;
}

// VkSubmitInfo and VkBindSparseInfo name their semaphores in the same way.
template <typename Batch, typename Info>
Batch with_semaphores_of(const Info& info) {
  const auto* chained = find_in_chain<VkTimelineSemaphoreSubmitInfo>(
      info.pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
  const VkTimelineSemaphoreSubmitInfo values =
      chained != nullptr ? *chained : VkTimelineSemaphoreSubmitInfo{};
  const auto span_of = [](const uint64_t* first, uint32_t count) {
    return std::span(first, first != nullptr ? count : 0);
  };
  return {.waits = uses_of({info.pWaitSemaphores, info.waitSemaphoreCount},
                           span_of(values.pWaitSemaphoreValues, values.waitSemaphoreValueCount)),
          .signals = uses_of({info.pSignalSemaphores, info.signalSemaphoreCount},
                             span_of(values.pSignalSemaphoreValues, values.signalSemaphoreValueCount))};
}

Recording* recording_for(const Queue& queue, VkCommandBuffer handle) {
  Recorder& recorder = recorder_of(handle);
  if (recorder.family() != queue.family)
    abort_with("a command buffer was submitted to another family's queue");
  return &recorder.recording();
}

// Gives the binary semaphores their values, and returns the timeline waits.
template <typename Batch>
std::vector<SemaphoreUse> number_semaphores(std::vector<Batch>& batches) {
  std::vector<SemaphoreUse> timeline_waits;
  for (Batch& batch : batches) {
    for (SemaphoreUse& wait : batch.waits) {
      if (wait.semaphore->timeline) {
        timeline_waits.push_back(wait);
      } else {
        wait.value = ++wait.semaphore->binary_waits;
      }
    }
    for (SemaphoreUse& signal : batch.signals) {
      if (!signal.semaphore->timeline) signal.value = ++signal.semaphore->binary_signals;
    }
  }
  return timeline_waits;
}

void add_to_order(Queue& queue, SubmitCall& call) {
  faults::tamper_with_submit(call);
  queue.order.submit(call);
}

void add_to_order(Queue& queue, BindCall& call) {
  faults::delay_bind(call, queue.device.resources);
  faults::tamper_with_bind_order(call);
  faults::tamper_with_mappings(call, queue.device.resources);
  faults::tamper_with_image_binds(call, queue.device.resources);
  add_tail_blocks(call, queue.device.resources);
  queue.order.bind(std::move(call));
}

template <typename QueueCall>
VkResult enqueue(Queue& queue, QueueCall call) {
  const faults::Slowdown slowdown;
  Scheduler& scheduler = *queue.device.scheduler;
  Scheduler::Lock lock = scheduler.lock();
  if (faults::loses_device(call)) scheduler.lose_device();
  if (scheduler.lost()) return VK_ERROR_DEVICE_LOST;

  const std::vector<SemaphoreUse> timeline_waits = number_semaphores(call.batches);
  add_to_order(queue, call);
  scheduler.note_change();
  return faults::blocks_in_queue_calls() ? wait_for_values(scheduler, lock, timeline_waits, true, UINT64_MAX)
                                         : VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue handle, uint32_t count, const VkSubmitInfo* infos,
                                      VkFence fence) {
  Queue& queue = queue_of(handle);
  SubmitCall call{
      .queue = queue.order.id(), .family = queue.family, .api = Api::sync1, .fence = fence_or_null(fence)};
  for (const VkSubmitInfo& info : std::span(infos, count)) {
    SubmitBatch& batch = call.batches.emplace_back(with_semaphores_of<SubmitBatch>(info));
    for (size_t i = 0; i < batch.waits.size(); ++i) batch.waits[i].stages = info.pWaitDstStageMask[i];
    for (VkCommandBuffer command_buffer : std::span(info.pCommandBuffers, info.commandBufferCount)) {
      batch.recordings.push_back(recording_for(queue, command_buffer));
    }
  }
  return enqueue(queue, std::move(call));
}

VKAPI_ATTR VkResult VKAPI_CALL submit2(VkQueue handle, uint32_t count, const VkSubmitInfo2* infos,
                                       VkFence fence) {
  Queue& queue = queue_of(handle);
  SubmitCall call{
      .queue = queue.order.id(), .family = queue.family, .api = Api::sync2, .fence = fence_or_null(fence)};
  for (const VkSubmitInfo2& info : std::span(infos, count)) {
    SubmitBatch& batch = call.batches.emplace_back();
    batch.waits = uses_of({info.pWaitSemaphoreInfos, info.waitSemaphoreInfoCount});
    batch.signals = uses_of({info.pSignalSemaphoreInfos, info.signalSemaphoreInfoCount});
    for (const VkCommandBufferSubmitInfo& entry :
         std::span(info.pCommandBufferInfos, info.commandBufferInfoCount)) {
      batch.recordings.push_back(recording_for(queue, entry.commandBuffer));
    }
  }
  return enqueue(queue, std::move(call));
}

template <typename Binding, typename Info, typename Handle>
std::vector<Binding> flatten(const Info* infos, uint32_t count, Handle Info::*resource) {
  std::vector<Binding> binds;
  for (const Info& info : std::span(infos, count)) {
    for (const auto& range : std::span(info.pBinds, info.bindCount)) binds.push_back({info.*resource, range});
  }
  return binds;
}

VKAPI_ATTR VkResult VKAPI_CALL bind_sparse(VkQueue handle, uint32_t count, const VkBindSparseInfo* infos,
                                           VkFence fence) {
  Queue& queue = queue_of(handle);
  if (!supports_any(queue.family, VK_QUEUE_SPARSE_BINDING_BIT)) abort_with("this queue cannot bind (V26)");
  BindCall call{.queue = queue.order.id(), .family = queue.family, .fence = fence_or_null(fence)};
  for (const VkBindSparseInfo& info : std::span(infos, count)) {
    call.batches.emplace_back(with_semaphores_of<BindBatch>(info)).binds = {
        flatten<BufferBind>(info.pBufferBinds, info.bufferBindCount, &VkSparseBufferMemoryBindInfo::buffer),
        flatten<OpaqueBind>(info.pImageOpaqueBinds, info.imageOpaqueBindCount,
                            &VkSparseImageOpaqueMemoryBindInfo::image),
        flatten<BlockBind>(info.pImageBinds, info.imageBindCount, &VkSparseImageMemoryBindInfo::image)};
  }
  return enqueue(queue, std::move(call));
}

// G21. With a null `only`, all queues of the device.
VkResult wait_until_idle(Device& device, const Queue* only) {
  Scheduler::Lock lock = device.scheduler->lock();
  std::vector<std::shared_ptr<Fence>> fences;
  for (const Queue& queue : device.queues) {
    if (only != nullptr ? &queue != only : faults::device_idle_skips(&queue == &device.queues.front()))
      continue;
    for (const CallEnd& end : queue.order.call_ends()) {
      if (!faults::idle_skips_call(end.binds)) fences.push_back(end.fence);
    }
  }
  return wait_for_fences(*device.scheduler, lock, fences, true, UINT64_MAX);
}

VKAPI_ATTR VkResult VKAPI_CALL queue_wait_idle(VkQueue handle) {
  const Queue& queue = queue_of(handle);
  return wait_until_idle(queue.device, &queue);
}

VKAPI_ATTR VkResult VKAPI_CALL device_wait_idle(VkDevice device) {
  return wait_until_idle(device_of(device), nullptr);
}

}  // namespace

Intercepts queue_intercepts() {
  return {{"vkQueueSubmit", submit},
          {"vkQueueSubmit2", submit2},
          {"vkQueueBindSparse", bind_sparse},
          {"vkQueueWaitIdle", queue_wait_idle},
          {"vkDeviceWaitIdle", device_wait_idle}};
}

}  // namespace fault_layer
