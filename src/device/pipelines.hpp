#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>

#include "device/vulkan.hpp"
#include "scenario/vocabulary.hpp"

namespace vksynctest {

// Every device can copy, blit, sample, store to and render to it, and it holds one word in a texel.
inline constexpr vk::Format image_format = vk::Format::eR32Uint;
// Fragment shaders that work on buffers or storage images run over a square without attachments.
inline constexpr std::uint32_t canvas_side = 64;
inline constexpr std::uint32_t workgroup_size = 64;
// No device needs more for a descriptor's offset.
inline constexpr std::uint64_t largest_alignment = 256;
// The unit in which shaders read a uniform buffer.
inline constexpr std::uint64_t uniform_vector_bytes = 16;

// As in work.glsl.
enum class Binding : std::uint8_t {
  storage_buffer,
  slot,
  uniform_buffer,
  texel_buffer,
  storage_image,
  sampled_image
};
inline constexpr std::array descriptor_types = {
    vk::DescriptorType::eStorageBuffer, vk::DescriptorType::eStorageBuffer,
    vk::DescriptorType::eUniformBuffer, vk::DescriptorType::eUniformTexelBuffer,
    vk::DescriptorType::eStorageImage,  vk::DescriptorType::eCombinedImageSampler};

struct ShaderParameters {
  std::uint32_t first = 0;
  std::uint32_t slot_first = 0;
  std::uint32_t count = 0;
  std::uint32_t invocations = 0;
  std::uint32_t word = 0;
  std::uint32_t page_step = 0;
  std::uint32_t words_per_page = 0;
  std::uint32_t phase = 0;
  std::uint32_t spins = 0;
  std::uint32_t zero = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  vk::Offset3D origin;
};

// One of work.glsl's jobs, in one shader stage.
struct Purpose {
  std::string job;
  Stage stage = Stage::compute_shader;
  Rendering rendering = Rendering::render_pass;

  bool operator<(const Purpose& other) const {
    return std::tie(job, stage, rendering) < std::tie(other.job, other.stage, other.rendering);
  }
};

// Its layout has only the bindings that it uses: Lavapipe 22 crashes on one that was never written.
struct Pipeline {
  vk::UniqueDescriptorSetLayout set_layout;
  vk::UniquePipelineLayout layout;
  vk::UniquePipeline handle;
};

// Pipelines and render passes, each made when a case first needs it.
class Pipelines {
 public:
  explicit Pipelines(vk::Device device);

  vk::Sampler sampler();
  const Pipeline& get(const Purpose& purpose, std::span<const Binding> bindings);
  // With the undefined layout, a pass without attachments. No pass changes a layout, so none has an implicit
  // dependency that could hide the one under test.
  vk::RenderPass pass(Layout layout, vk::AttachmentLoadOp load = vk::AttachmentLoadOp::eDontCare);
  vk::Framebuffer empty_framebuffer();

 private:
  vk::PipelineShaderStageCreateInfo shader(const std::string& job, Stage stage);
  vk::UniquePipeline make_graphics(const Purpose& purpose, vk::PipelineLayout layout);

  vk::Device device_;
  vk::UniqueSampler sampler_;
  std::map<std::pair<Layout, vk::AttachmentLoadOp>, vk::UniqueRenderPass> passes_;
  vk::UniqueFramebuffer empty_framebuffer_;
  std::map<std::string, vk::UniqueShaderModule> modules_;
  std::map<Purpose, Pipeline> pipelines_;
};

}  // namespace vksynctest
