#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>

#include "base/flags.hpp"
#include "base/names.hpp"

// Vulkan's words as a scenario uses them. The values are Vulkan's own, so the executor only casts them.
namespace vksynctest {

enum class Api : std::uint8_t { sync1, sync2 };

// How a draw begins: vkCmdBeginRenderPass or vkCmdBeginRendering.
enum class Rendering : std::uint8_t { render_pass, dynamic };

enum class Stage : std::uint64_t {
  none = 0,
  top_of_pipe = VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT,
  draw_indirect = VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
  vertex_input = VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT,
  index_input = VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT,
  vertex_attribute_input = VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
  pre_rasterization_shaders = VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT,
  vertex_shader = VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT,
  tessellation_control_shader = VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT,
  tessellation_evaluation_shader = VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT,
  geometry_shader = VK_PIPELINE_STAGE_2_GEOMETRY_SHADER_BIT,
  early_fragment_tests = VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT,
  fragment_shader = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
  late_fragment_tests = VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
  color_attachment_output = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
  compute_shader = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
  transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
  copy = VK_PIPELINE_STAGE_2_COPY_BIT,
  resolve = VK_PIPELINE_STAGE_2_RESOLVE_BIT,
  blit = VK_PIPELINE_STAGE_2_BLIT_BIT,
  clear = VK_PIPELINE_STAGE_2_CLEAR_BIT,
  bottom_of_pipe = VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT,
  host = VK_PIPELINE_STAGE_2_HOST_BIT,
  all_graphics = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
  all_commands = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
};
using Stages = Flags<Stage>;

enum class Access : std::uint64_t {
  none = 0,
  indirect_command_read = VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT,
  index_read = VK_ACCESS_2_INDEX_READ_BIT,
  vertex_attribute_read = VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT,
  uniform_read = VK_ACCESS_2_UNIFORM_READ_BIT,
  shader_read = VK_ACCESS_2_SHADER_READ_BIT,
  shader_write = VK_ACCESS_2_SHADER_WRITE_BIT,
  shader_sampled_read = VK_ACCESS_2_SHADER_SAMPLED_READ_BIT,
  shader_storage_read = VK_ACCESS_2_SHADER_STORAGE_READ_BIT,
  shader_storage_write = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
  color_attachment_read = VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT,
  color_attachment_write = VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
  transfer_read = VK_ACCESS_2_TRANSFER_READ_BIT,
  transfer_write = VK_ACCESS_2_TRANSFER_WRITE_BIT,
  host_read = VK_ACCESS_2_HOST_READ_BIT,
  host_write = VK_ACCESS_2_HOST_WRITE_BIT,
  memory_read = VK_ACCESS_2_MEMORY_READ_BIT,
  memory_write = VK_ACCESS_2_MEMORY_WRITE_BIT,
};
using Accesses = Flags<Access>;

enum class Layout : std::uint8_t {
  undefined = VK_IMAGE_LAYOUT_UNDEFINED,
  general = VK_IMAGE_LAYOUT_GENERAL,
  color_attachment = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
  shader_read_only = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
  transfer_src = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
  transfer_dst = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
};

enum class Capability : std::uint8_t {
  graphics = VK_QUEUE_GRAPHICS_BIT,
  compute = VK_QUEUE_COMPUTE_BIT,
  transfer = VK_QUEUE_TRANSFER_BIT,
  sparse = VK_QUEUE_SPARSE_BINDING_BIT,
};
using Capabilities = Flags<Capability>;

// The bits are the same for buffers and images.
enum class Sparse : std::uint8_t {
  binding = VK_BUFFER_CREATE_SPARSE_BINDING_BIT,
  residency = VK_BUFFER_CREATE_SPARSE_RESIDENCY_BIT,
  aliased = VK_BUFFER_CREATE_SPARSE_ALIASED_BIT,
};

std::span<const Named<Api>> names_of(Api);
std::span<const Named<Rendering>> names_of(Rendering);
std::span<const Named<Stage>> names_of(Stage);
std::span<const Named<Access>> names_of(Access);
std::span<const Named<Layout>> names_of(Layout);
std::span<const Named<Capability>> names_of(Capability);
std::span<const Named<Sparse>> names_of(Sparse);

}  // namespace vksynctest
