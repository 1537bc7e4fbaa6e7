#include "device/call_hooks.hpp"

#include "device/pipelines.hpp"
#include "device/spelling.hpp"

namespace vksynctest {
namespace {

Listing* listing = nullptr;

// The kinds of argument that are more than one value. An array has as many items as the count before it.
struct Count {};
struct Null {};
struct Data {};
struct DataArray {};
struct Parameters {};
struct Spirv {};
struct Mapping {};
template <typename T>
struct Array {};
template <typename T>
struct Out {};
template <typename T>
using In = const T*;

class Arguments {
 public:
  template <typename T, typename Raw>
  void add(std::type_identity<T> /*kind*/, Raw raw) {
    items.push_back(speller_.value(std::bit_cast<T>(raw)));
  }
  template <typename T, typename Raw>
  void add(std::type_identity<Array<T>> /*kind*/, Raw raw) {
    items.push_back(speller_.array(reinterpret_cast<const T*>(raw), count_));
  }
  template <typename T, typename Raw>
  void add(std::type_identity<Out<T>> /*kind*/, Raw raw) {
    items.push_back('&' + listing->declare(c_type<T>(), number_of(std::bit_cast<T>(*raw))));
  }
  template <typename Raw>
  void add(std::type_identity<Null> /*kind*/, Raw /*raw*/) {
    items.emplace_back(std::is_pointer_v<Raw> ? "nullptr" : "0");
  }
  template <typename Raw>
  void add(std::type_identity<Count> /*kind*/, Raw count) {
    items.push_back(std::to_string(count_ = count));
  }
  void add(std::type_identity<Data> /*kind*/, Word word) { items.push_back(listing->word(word)); }
  // The executor updates a buffer with one word, repeated.
  void add(std::type_identity<DataArray> /*kind*/, const void* words) {
    items.push_back(fmt::format("std::vector<uint32_t>({}, {}).data()", count_ / sizeof(Word),
                                listing->word(*static_cast<const Word*>(words))));
  }
  void add(std::type_identity<Mapping> /*kind*/, void** start) {
    items.push_back(fmt::format("reinterpret_cast<void**>(&{})", listing->declare_mapping(*start)));
  }
  void add(std::type_identity<Spirv> /*kind*/, const VkShaderModuleCreateInfo* info) {
    items.push_back(enclosed("one<VkShaderModuleCreateInfo>(", "{}",
                             {".sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO",
                              fmt::format(".codeSize = {}", info->codeSize),
                              ".pCode = " + listing->declare_shader(
                                                {info->pCode, info->codeSize / sizeof(std::uint32_t)})}) +
                    ')');
  }
  void add(std::type_identity<Parameters> /*kind*/, const void* bytes) {
    std::vector<std::string> words;
    for (const Word word : std::span(static_cast<const Word*>(bytes), count_ / sizeof(Word))) {
      words.push_back(words.size() == offsetof(ShaderParameters, word) / sizeof(Word) ? listing->word(word)
                                                                                      : std::to_string(word));
    }
    items.push_back(enclosed("many<uint32_t>(", "{}", words) + ')');
  }

  std::vector<std::string> items;

 private:
  Speller speller_{*listing};
  std::size_t count_ = 0;
};

enum class Treatment : std::uint8_t { only_written, made, made_before_first_iteration };

template <auto Member, typename Function, typename... Kinds>
struct Hook;

template <auto Member, typename Result, typename... Raws, typename... Kinds>
struct Hook<Member, Result(VKAPI_PTR*)(Raws...), Kinds...> {
  static inline Result(VKAPI_PTR* real)(Raws...);
  static inline const char* name;
  static inline Treatment treatment;

  static void write(Raws... raws) {
    Arguments arguments;
    (arguments.add(std::type_identity<Kinds>(), raws), ...);
    const std::string call = enclosed(name, "()", arguments.items);
    const std::string statement = std::is_void_v<Result> ? call + ';' : "check(" + call + ");";
    treatment == Treatment::made_before_first_iteration ? listing->add_to_set_up(statement)
                                                        : listing->add(statement);
  }

  static VKAPI_ATTR Result VKAPI_CALL call(Raws... raws) {
    if constexpr (std::is_void_v<Result>) {
      if (treatment != Treatment::only_written) real(raws...);
      write(raws...);
    } else {
      const VkResult result = treatment == Treatment::only_written ? VK_SUCCESS : real(raws...);
      if (result == VK_SUCCESS) write(raws...);
      return result;
    }
  }

  static void install(const char* call_name, Treatment how) {
    name = call_name;
    treatment = how;
    real = std::exchange(VULKAN_HPP_DEFAULT_DISPATCHER.*Member, &call);
  }
};

using Dispatcher = std::remove_reference_t<decltype(VULKAN_HPP_DEFAULT_DISPATCHER)>;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

#define HOOK(how, name, ...) Hook<&Dispatcher::name, PFN_##name, __VA_ARGS__>::install(#name, Treatment::how)
#define OBJECT(Type)                                                                     \
  HOOK(made, vkCreate##Type, vk::Device, In<vk::Type##CreateInfo>, Null, Out<vk::Type>); \
  HOOK(made, vkDestroy##Type, vk::Device, vk::Type, Null)
#define CALL(name, ...) HOOK(only_written, name, __VA_ARGS__)
#define COMMAND(name, ...) CALL(vkCmd##name, vk::CommandBuffer, __VA_ARGS__)

void hook_objects() {
  OBJECT(Buffer);
  OBJECT(BufferView);
  OBJECT(Image);
  OBJECT(ImageView);
  OBJECT(Event);
  OBJECT(Fence);
  OBJECT(Semaphore);
  OBJECT(Sampler);
  OBJECT(DescriptorPool);
  OBJECT(DescriptorSetLayout);
  OBJECT(PipelineLayout);
  OBJECT(RenderPass);
  OBJECT(Framebuffer);
  HOOK(made, vkAllocateMemory, vk::Device, In<vk::MemoryAllocateInfo>, Null, Out<vk::DeviceMemory>);
  HOOK(made, vkFreeMemory, vk::Device, vk::DeviceMemory, Null);
  HOOK(made, vkMapMemory, vk::Device, vk::DeviceMemory, U64, U64, Null, Mapping);
  HOOK(made, vkBindBufferMemory, vk::Device, vk::Buffer, vk::DeviceMemory, U64);
  HOOK(made, vkBindImageMemory, vk::Device, vk::Image, vk::DeviceMemory, U64);
  HOOK(made, vkAllocateDescriptorSets, vk::Device, In<vk::DescriptorSetAllocateInfo>, Out<vk::DescriptorSet>);
  HOOK(made, vkCreateShaderModule, vk::Device, Spirv, Null, Out<vk::ShaderModule>);
  HOOK(made, vkCreateComputePipelines, vk::Device, vk::PipelineCache, Count,
       Array<vk::ComputePipelineCreateInfo>, Null, Out<vk::Pipeline>);
  HOOK(made, vkCreateGraphicsPipelines, vk::Device, vk::PipelineCache, Count,
       Array<vk::GraphicsPipelineCreateInfo>, Null, Out<vk::Pipeline>);
  HOOK(made_before_first_iteration, vkCreateCommandPool, vk::Device, In<vk::CommandPoolCreateInfo>, Null,
       Out<vk::CommandPool>);
  HOOK(made_before_first_iteration, vkAllocateCommandBuffers, vk::Device, In<vk::CommandBufferAllocateInfo>,
       Out<vk::CommandBuffer>);
}

void hook_host_calls() {
  CALL(vkUpdateDescriptorSets, vk::Device, Count, Array<vk::WriteDescriptorSet>, Null, Null);
  CALL(vkResetCommandPool, vk::Device, vk::CommandPool, Null);
  CALL(vkBeginCommandBuffer, vk::CommandBuffer, In<vk::CommandBufferBeginInfo>);
  CALL(vkEndCommandBuffer, vk::CommandBuffer);
  CALL(vkQueueSubmit, vk::Queue, Count, Array<vk::SubmitInfo>, vk::Fence);
  CALL(vkQueueSubmit2, vk::Queue, Count, Array<vk::SubmitInfo2>, vk::Fence);
  CALL(vkQueueBindSparse, vk::Queue, Count, Array<vk::BindSparseInfo>, vk::Fence);
  CALL(vkQueueWaitIdle, vk::Queue);
  CALL(vkDeviceWaitIdle, vk::Device);
  CALL(vkSetEvent, vk::Device, vk::Event);
  CALL(vkResetEvent, vk::Device, vk::Event);
  CALL(vkResetFences, vk::Device, Count, Array<vk::Fence>);
  CALL(vkWaitForFences, vk::Device, Count, Array<vk::Fence>, U32, U64);
  CALL(vkSignalSemaphore, vk::Device, In<vk::SemaphoreSignalInfo>);
  CALL(vkWaitSemaphores, vk::Device, In<vk::SemaphoreWaitInfo>, U64);
}

void hook_commands() {
  using Stages1 = vk::PipelineStageFlags;
  COMMAND(PipelineBarrier, Stages1, Stages1, Null, Count, Array<vk::MemoryBarrier>, Count,
          Array<vk::BufferMemoryBarrier>, Count, Array<vk::ImageMemoryBarrier>);
  COMMAND(WaitEvents, Count, Array<vk::Event>, Stages1, Stages1, Count, Array<vk::MemoryBarrier>, Count,
          Array<vk::BufferMemoryBarrier>, Count, Array<vk::ImageMemoryBarrier>);
  COMMAND(SetEvent, vk::Event, Stages1);
  COMMAND(ResetEvent, vk::Event, Stages1);
  COMMAND(PipelineBarrier2, In<vk::DependencyInfo>);
  COMMAND(WaitEvents2, Count, Array<vk::Event>, Array<vk::DependencyInfo>);
  COMMAND(SetEvent2, vk::Event, In<vk::DependencyInfo>);
  COMMAND(ResetEvent2, vk::Event, vk::PipelineStageFlags2);
  COMMAND(ExecuteCommands, Count, Array<vk::CommandBuffer>);
  COMMAND(FillBuffer, vk::Buffer, U64, U64, Data);
  COMMAND(UpdateBuffer, vk::Buffer, U64, Count, DataArray);
  COMMAND(CopyBuffer, vk::Buffer, vk::Buffer, Count, Array<vk::BufferCopy>);
  COMMAND(CopyBufferToImage, vk::Buffer, vk::Image, vk::ImageLayout, Count, Array<vk::BufferImageCopy>);
  COMMAND(CopyImageToBuffer, vk::Image, vk::ImageLayout, vk::Buffer, Count, Array<vk::BufferImageCopy>);
  COMMAND(CopyImage, vk::Image, vk::ImageLayout, vk::Image, vk::ImageLayout, Count, Array<vk::ImageCopy>);
  COMMAND(BlitImage, vk::Image, vk::ImageLayout, vk::Image, vk::ImageLayout, Count, Array<vk::ImageBlit>,
          vk::Filter);
  COMMAND(ClearColorImage, vk::Image, vk::ImageLayout, In<vk::ClearColorValue>, Count,
          Array<vk::ImageSubresourceRange>);
  COMMAND(ClearAttachments, Count, Array<vk::ClearAttachment>, Count, Array<vk::ClearRect>);
  COMMAND(BeginRenderPass, In<vk::RenderPassBeginInfo>, vk::SubpassContents);
  CALL(vkCmdEndRenderPass, vk::CommandBuffer);
  COMMAND(BeginRendering, In<vk::RenderingInfo>);
  CALL(vkCmdEndRendering, vk::CommandBuffer);
  COMMAND(SetViewport, U32, Count, Array<vk::Viewport>);
  COMMAND(SetScissor, U32, Count, Array<vk::Rect2D>);
  COMMAND(BindPipeline, vk::PipelineBindPoint, vk::Pipeline);
  COMMAND(BindDescriptorSets, vk::PipelineBindPoint, vk::PipelineLayout, U32, Count, Array<vk::DescriptorSet>,
          Null, Null);
  COMMAND(PushConstants, vk::PipelineLayout, vk::ShaderStageFlags, U32, Count, Parameters);
  COMMAND(BindVertexBuffers, U32, Count, Array<vk::Buffer>, Array<U64>);
  COMMAND(BindIndexBuffer, vk::Buffer, U64, vk::IndexType);
  COMMAND(Dispatch, U32, U32, U32);
  COMMAND(DispatchIndirect, vk::Buffer, U64);
  COMMAND(Draw, U32, U32, U32, U32);
  COMMAND(DrawIndexed, U32, U32, U32, std::int32_t, U32);
  COMMAND(DrawIndirect, vk::Buffer, U64, U32, U32);
  COMMAND(DrawIndexedIndirect, vk::Buffer, U64, U32, U32);
}

}  // namespace

void write_calls_to(Listing& target) {
  listing = &target;
  hook_objects();
  hook_host_calls();
  hook_commands();
}

}  // namespace vksynctest
