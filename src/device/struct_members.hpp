#pragma once

#include "device/vulkan.hpp"

// The members that the executor sets, for each struct that it passes to Vulkan, in the order of their
// declaration. A member that is missing here would be zero in an exported program, which its tests run under
// validation.
namespace vksynctest {

template <typename Struct>
struct Members;

#define STRUCT(Name, ...)                                                   \
  template <>                                                               \
  struct Members<vk::Name> {                                                \
    static constexpr std::string_view type = "Vk" #Name;                    \
    static void list(const vk::Name& value, auto& members) { __VA_ARGS__; } \
  }
#define IS(member) members.add(#member, value.member)
#define HAS(member, count) members.add(#member, value.member, value.count)

STRUCT(Offset2D, IS(x), IS(y));
STRUCT(Offset3D, IS(x), IS(y), IS(z));
STRUCT(Extent2D, IS(width), IS(height));
STRUCT(Extent3D, IS(width), IS(height), IS(depth));
STRUCT(Rect2D, IS(offset), IS(extent));
STRUCT(Viewport, IS(x), IS(y), IS(width), IS(height), IS(minDepth), IS(maxDepth));
STRUCT(BufferCreateInfo, IS(flags), IS(size), IS(usage), IS(sharingMode), IS(queueFamilyIndexCount),
       HAS(pQueueFamilyIndices, queueFamilyIndexCount));
STRUCT(BufferViewCreateInfo, IS(buffer), IS(format), IS(offset), IS(range));
STRUCT(ImageCreateInfo, IS(flags), IS(imageType), IS(format), IS(extent), IS(mipLevels), IS(arrayLayers),
       IS(samples), IS(usage), IS(sharingMode), IS(queueFamilyIndexCount),
       HAS(pQueueFamilyIndices, queueFamilyIndexCount));
STRUCT(ImageSubresource, IS(aspectMask), IS(mipLevel), IS(arrayLayer));
STRUCT(ImageSubresourceLayers, IS(aspectMask), IS(mipLevel), IS(baseArrayLayer), IS(layerCount));
STRUCT(ImageSubresourceRange, IS(aspectMask), IS(baseMipLevel), IS(levelCount), IS(baseArrayLayer),
       IS(layerCount));
STRUCT(ImageViewCreateInfo, IS(image), IS(viewType), IS(format), IS(subresourceRange));
STRUCT(MemoryAllocateInfo, IS(allocationSize), IS(memoryTypeIndex));
STRUCT(EventCreateInfo, IS(flags));
STRUCT(FenceCreateInfo, IS(flags));
STRUCT(SemaphoreCreateInfo, IS(pNext));
STRUCT(SemaphoreTypeCreateInfo, IS(semaphoreType), IS(initialValue));
STRUCT(SemaphoreSignalInfo, IS(semaphore), IS(value));
STRUCT(SemaphoreWaitInfo, IS(flags), IS(semaphoreCount), HAS(pSemaphores, semaphoreCount),
       HAS(pValues, semaphoreCount));
STRUCT(SamplerCreateInfo, IS(magFilter));
STRUCT(CommandPoolCreateInfo, IS(queueFamilyIndex));
STRUCT(CommandBufferAllocateInfo, IS(commandPool), IS(level), IS(commandBufferCount));
STRUCT(CommandBufferInheritanceInfo, IS(subpass));
STRUCT(CommandBufferBeginInfo, IS(flags), IS(pInheritanceInfo));
STRUCT(DescriptorPoolSize, IS(type), IS(descriptorCount));
STRUCT(DescriptorPoolCreateInfo, IS(maxSets), IS(poolSizeCount), HAS(pPoolSizes, poolSizeCount));
STRUCT(DescriptorSetLayoutBinding, IS(binding), IS(descriptorType), IS(descriptorCount), IS(stageFlags));
STRUCT(DescriptorSetLayoutCreateInfo, IS(bindingCount), HAS(pBindings, bindingCount));
STRUCT(DescriptorSetAllocateInfo, IS(descriptorPool), IS(descriptorSetCount),
       HAS(pSetLayouts, descriptorSetCount));
STRUCT(DescriptorBufferInfo, IS(buffer), IS(offset), IS(range));
STRUCT(DescriptorImageInfo, IS(sampler), IS(imageView), IS(imageLayout));
STRUCT(WriteDescriptorSet, IS(dstSet), IS(dstBinding), IS(descriptorCount), IS(descriptorType),
       IS(pImageInfo), IS(pBufferInfo), IS(pTexelBufferView));
STRUCT(PushConstantRange, IS(stageFlags), IS(offset), IS(size));
STRUCT(PipelineLayoutCreateInfo, IS(setLayoutCount), HAS(pSetLayouts, setLayoutCount),
       IS(pushConstantRangeCount), HAS(pPushConstantRanges, pushConstantRangeCount));
STRUCT(PipelineShaderStageCreateInfo, IS(stage), IS(module), IS(pName));
STRUCT(ComputePipelineCreateInfo, IS(stage), IS(layout));
STRUCT(VertexInputBindingDescription, IS(binding), IS(stride));
STRUCT(VertexInputAttributeDescription, IS(location), IS(binding), IS(format));
STRUCT(PipelineVertexInputStateCreateInfo, IS(vertexBindingDescriptionCount),
       HAS(pVertexBindingDescriptions, vertexBindingDescriptionCount), IS(vertexAttributeDescriptionCount),
       HAS(pVertexAttributeDescriptions, vertexAttributeDescriptionCount));
STRUCT(PipelineInputAssemblyStateCreateInfo, IS(topology));
STRUCT(PipelineTessellationStateCreateInfo, IS(patchControlPoints));
STRUCT(PipelineViewportStateCreateInfo, IS(viewportCount), IS(scissorCount));
STRUCT(PipelineRasterizationStateCreateInfo, IS(rasterizerDiscardEnable), IS(lineWidth));
STRUCT(PipelineMultisampleStateCreateInfo, IS(rasterizationSamples));
STRUCT(PipelineColorBlendAttachmentState, IS(colorWriteMask));
STRUCT(PipelineColorBlendStateCreateInfo, IS(attachmentCount), HAS(pAttachments, attachmentCount));
STRUCT(PipelineDynamicStateCreateInfo, IS(dynamicStateCount), HAS(pDynamicStates, dynamicStateCount));
STRUCT(PipelineRenderingCreateInfo, IS(colorAttachmentCount),
       HAS(pColorAttachmentFormats, colorAttachmentCount));
STRUCT(GraphicsPipelineCreateInfo, IS(pNext), IS(stageCount), HAS(pStages, stageCount), IS(pVertexInputState),
       IS(pInputAssemblyState), IS(pTessellationState), IS(pViewportState), IS(pRasterizationState),
       IS(pMultisampleState), IS(pColorBlendState), IS(pDynamicState), IS(layout), IS(renderPass));
STRUCT(AttachmentDescription, IS(format), IS(samples), IS(loadOp), IS(storeOp), IS(stencilLoadOp),
       IS(stencilStoreOp), IS(initialLayout), IS(finalLayout));
STRUCT(AttachmentReference, IS(attachment), IS(layout));
STRUCT(SubpassDescription, IS(colorAttachmentCount), HAS(pColorAttachments, colorAttachmentCount));
STRUCT(RenderPassCreateInfo, IS(attachmentCount), HAS(pAttachments, attachmentCount), IS(subpassCount),
       HAS(pSubpasses, subpassCount));
STRUCT(FramebufferCreateInfo, IS(renderPass), IS(attachmentCount), HAS(pAttachments, attachmentCount),
       IS(width), IS(height), IS(layers));
STRUCT(ClearValue, IS(color));
STRUCT(ClearAttachment, IS(aspectMask), IS(colorAttachment), IS(clearValue));
STRUCT(ClearRect, IS(rect), IS(baseArrayLayer), IS(layerCount));
STRUCT(RenderPassBeginInfo, IS(renderPass), IS(framebuffer), IS(renderArea), IS(clearValueCount),
       HAS(pClearValues, clearValueCount));
STRUCT(RenderingAttachmentInfo, IS(imageView), IS(imageLayout), IS(loadOp), IS(storeOp), IS(clearValue));
STRUCT(RenderingInfo, IS(renderArea), IS(layerCount), IS(colorAttachmentCount),
       HAS(pColorAttachments, colorAttachmentCount));
STRUCT(BufferCopy, IS(srcOffset), IS(dstOffset), IS(size));
STRUCT(BufferImageCopy, IS(bufferOffset), IS(imageSubresource), IS(imageOffset), IS(imageExtent));
STRUCT(ImageCopy, IS(srcSubresource), IS(srcOffset), IS(dstSubresource), IS(dstOffset), IS(extent));
STRUCT(ImageBlit, IS(srcSubresource), IS(srcOffsets), IS(dstSubresource), IS(dstOffsets));
STRUCT(MemoryBarrier, IS(srcAccessMask), IS(dstAccessMask));
STRUCT(BufferMemoryBarrier, IS(srcAccessMask), IS(dstAccessMask), IS(srcQueueFamilyIndex),
       IS(dstQueueFamilyIndex), IS(buffer), IS(offset), IS(size));
STRUCT(ImageMemoryBarrier, IS(srcAccessMask), IS(dstAccessMask), IS(oldLayout), IS(newLayout),
       IS(srcQueueFamilyIndex), IS(dstQueueFamilyIndex), IS(image), IS(subresourceRange));
STRUCT(MemoryBarrier2, IS(srcStageMask), IS(srcAccessMask), IS(dstStageMask), IS(dstAccessMask));
STRUCT(BufferMemoryBarrier2, IS(srcStageMask), IS(srcAccessMask), IS(dstStageMask), IS(dstAccessMask),
       IS(srcQueueFamilyIndex), IS(dstQueueFamilyIndex), IS(buffer), IS(offset), IS(size));
STRUCT(ImageMemoryBarrier2, IS(srcStageMask), IS(srcAccessMask), IS(dstStageMask), IS(dstAccessMask),
       IS(oldLayout), IS(newLayout), IS(srcQueueFamilyIndex), IS(dstQueueFamilyIndex), IS(image),
       IS(subresourceRange));
STRUCT(DependencyInfo, IS(memoryBarrierCount), HAS(pMemoryBarriers, memoryBarrierCount),
       IS(bufferMemoryBarrierCount), HAS(pBufferMemoryBarriers, bufferMemoryBarrierCount),
       IS(imageMemoryBarrierCount), HAS(pImageMemoryBarriers, imageMemoryBarrierCount));
STRUCT(TimelineSemaphoreSubmitInfo, IS(waitSemaphoreValueCount),
       HAS(pWaitSemaphoreValues, waitSemaphoreValueCount), IS(signalSemaphoreValueCount),
       HAS(pSignalSemaphoreValues, signalSemaphoreValueCount));
STRUCT(SubmitInfo, IS(pNext), IS(waitSemaphoreCount), HAS(pWaitSemaphores, waitSemaphoreCount),
       HAS(pWaitDstStageMask, waitSemaphoreCount), IS(commandBufferCount),
       HAS(pCommandBuffers, commandBufferCount), IS(signalSemaphoreCount),
       HAS(pSignalSemaphores, signalSemaphoreCount));
STRUCT(SemaphoreSubmitInfo, IS(semaphore), IS(value), IS(stageMask));
STRUCT(CommandBufferSubmitInfo, IS(commandBuffer));
STRUCT(SubmitInfo2, IS(waitSemaphoreInfoCount), HAS(pWaitSemaphoreInfos, waitSemaphoreInfoCount),
       IS(commandBufferInfoCount), HAS(pCommandBufferInfos, commandBufferInfoCount),
       IS(signalSemaphoreInfoCount), HAS(pSignalSemaphoreInfos, signalSemaphoreInfoCount));
STRUCT(SparseMemoryBind, IS(resourceOffset), IS(size), IS(memory), IS(memoryOffset), IS(flags));
STRUCT(SparseImageMemoryBind, IS(subresource), IS(offset), IS(extent), IS(memory), IS(memoryOffset));
STRUCT(SparseBufferMemoryBindInfo, IS(buffer), IS(bindCount), HAS(pBinds, bindCount));
STRUCT(SparseImageOpaqueMemoryBindInfo, IS(image), IS(bindCount), HAS(pBinds, bindCount));
STRUCT(SparseImageMemoryBindInfo, IS(image), IS(bindCount), HAS(pBinds, bindCount));
STRUCT(BindSparseInfo, IS(pNext), IS(waitSemaphoreCount), HAS(pWaitSemaphores, waitSemaphoreCount),
       IS(bufferBindCount), HAS(pBufferBinds, bufferBindCount), IS(imageOpaqueBindCount),
       HAS(pImageOpaqueBinds, imageOpaqueBindCount), IS(imageBindCount), HAS(pImageBinds, imageBindCount),
       IS(signalSemaphoreCount), HAS(pSignalSemaphores, signalSemaphoreCount));

#undef HAS
#undef IS
#undef STRUCT

}  // namespace vksynctest
