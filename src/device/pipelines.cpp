#include "device/pipelines.hpp"

#include <algorithm>
#include <vector>

#include "device/shader_code.hpp"

namespace vksynctest {
namespace {

struct ShaderStage {
  Stage stage;
  vk::ShaderStageFlagBits bit;
  const char* suffix;
};

constexpr ShaderStage shader_kinds[] = {
    {Stage::compute_shader, vk::ShaderStageFlagBits::eCompute, ".comp"},
    {Stage::vertex_shader, vk::ShaderStageFlagBits::eVertex, ".vert"},
    {Stage::tessellation_control_shader, vk::ShaderStageFlagBits::eTessellationControl, ".tesc"},
    {Stage::tessellation_evaluation_shader, vk::ShaderStageFlagBits::eTessellationEvaluation, ".tese"},
    {Stage::geometry_shader, vk::ShaderStageFlagBits::eGeometry, ".geom"},
    {Stage::fragment_shader, vk::ShaderStageFlagBits::eFragment, ".frag"},
};

}  // namespace

Pipelines::Pipelines(vk::Device device) : device_(device) {}

vk::Sampler Pipelines::sampler() {
  if (!sampler_) sampler_ = device_.createSamplerUnique({});
  return *sampler_;
}

vk::PipelineShaderStageCreateInfo Pipelines::shader(const std::string& job, Stage stage) {
  const ShaderStage& kind = *std::ranges::find(shader_kinds, stage, &ShaderStage::stage);
  const std::string name = job + kind.suffix;
  vk::UniqueShaderModule& module = modules_[name];
  if (!module) {
    const auto codes = shader_codes();
    const auto spirv = std::ranges::find(codes, name, &ShaderCode::name)->spirv;
    module = device_.createShaderModuleUnique({.codeSize = spirv.size_bytes(), .pCode = spirv.data()});
  }
  return {.stage = kind.bit, .module = *module, .pName = "main"};
}

const Pipeline& Pipelines::get(const Purpose& purpose, std::span<const Binding> bindings) {
  const Stage stage = purpose.stage;
  Pipeline& pipeline = pipelines_[purpose];
  if (pipeline.handle) return pipeline;
  std::vector<vk::DescriptorSetLayoutBinding> entries;
  for (const Binding binding : bindings) {
    const auto number = static_cast<std::uint32_t>(binding);
    entries.push_back({number, descriptor_types[number], 1,
                       std::ranges::find(shader_kinds, stage, &ShaderStage::stage)->bit});
  }
  pipeline.set_layout = device_.createDescriptorSetLayoutUnique(
      {.bindingCount = count_of(entries), .pBindings = entries.data()});
  const vk::PushConstantRange parameters{vk::ShaderStageFlagBits::eAll, 0, sizeof(ShaderParameters)};
  pipeline.layout = device_.createPipelineLayoutUnique({.setLayoutCount = entries.empty() ? 0U : 1U,
                                                        .pSetLayouts = &*pipeline.set_layout,
                                                        .pushConstantRangeCount = 1,
                                                        .pPushConstantRanges = &parameters});
  pipeline.handle = stage == Stage::compute_shader
                        ? device_
                              .createComputePipelineUnique(
                                  {}, {.stage = shader(purpose.job, stage), .layout = *pipeline.layout})
                              .value
                        : make_graphics(purpose, *pipeline.layout);
  return pipeline;
}

vk::UniquePipeline Pipelines::make_graphics(const Purpose& purpose, vk::PipelineLayout layout) {
  const auto& [job, stage, rendering] = purpose;
  const Stages tessellation{Stage::tessellation_control_shader, Stage::tessellation_evaluation_shader};
  const bool tessellates = tessellation.has(stage);
  const bool rasterizes = stage == Stage::fragment_shader;
  const bool colours = job == "write_colour";
  std::vector<vk::PipelineShaderStageCreateInfo> stages;
  for (const Stage each : Stages{Stage::vertex_shader, stage} | (tessellates ? tessellation : Stages())) {
    stages.push_back(shader(each == stage ? job : "none", each));
  }

  const vk::VertexInputBindingDescription binding{0, sizeof(std::uint32_t), vk::VertexInputRate::eVertex};
  const vk::VertexInputAttributeDescription attribute{0, 0, image_format, 0};
  const std::uint32_t inputs = job == "read_attribute" ? 1 : 0;
  const vk::PipelineVertexInputStateCreateInfo input{.vertexBindingDescriptionCount = inputs,
                                                     .pVertexBindingDescriptions = &binding,
                                                     .vertexAttributeDescriptionCount = inputs,
                                                     .pVertexAttributeDescriptions = &attribute};
  const vk::PipelineInputAssemblyStateCreateInfo assembly{
      .topology = rasterizes    ? vk::PrimitiveTopology::eTriangleList
                  : tessellates ? vk::PrimitiveTopology::ePatchList
                                : vk::PrimitiveTopology::ePointList};
  const vk::PipelineTessellationStateCreateInfo patches{.patchControlPoints = 1};
  const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
  const vk::PipelineRasterizationStateCreateInfo rasterization{
      .rasterizerDiscardEnable = rasterizes ? VK_FALSE : VK_TRUE, .lineWidth = 1.0F};
  const vk::PipelineMultisampleStateCreateInfo multisample{.rasterizationSamples =
                                                               vk::SampleCountFlagBits::e1};
  const vk::PipelineColorBlendAttachmentState attachment{.colorWriteMask = vk::ColorComponentFlagBits::eR};
  const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = colours ? 1U : 0U,
                                                    .pAttachments = &attachment};
  const std::array dynamic_states{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
  const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = count_of(dynamic_states),
                                                   .pDynamicStates = dynamic_states.data()};
  const vk::PipelineRenderingCreateInfo formats{.colorAttachmentCount = blend.attachmentCount,
                                                .pColorAttachmentFormats = &image_format};
  const vk::RenderPass render_pass = rendering == Rendering::dynamic
                                         ? vk::RenderPass()
                                         : pass(colours ? Layout::general : Layout::undefined);
  return device_
      .createGraphicsPipelineUnique({}, {.pNext = render_pass ? nullptr : &formats,
                                         .stageCount = count_of(stages),
                                         .pStages = stages.data(),
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pTessellationState = tessellates ? &patches : nullptr,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &rasterization,
                                         .pMultisampleState = &multisample,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = layout,
                                         .renderPass = render_pass})
      .value;
}

vk::RenderPass Pipelines::pass(Layout layout, vk::AttachmentLoadOp load) {
  vk::UniqueRenderPass& pass = passes_[{layout, load}];
  if (pass) return *pass;
  const std::uint32_t attachments = layout == Layout::undefined ? 0 : 1;
  const vk::AttachmentReference reference{0, static_cast<vk::ImageLayout>(layout)};
  const vk::AttachmentDescription attachment{.format = image_format,
                                             .loadOp = load,
                                             .storeOp = vk::AttachmentStoreOp::eStore,
                                             .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                                             .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                                             .initialLayout = reference.layout,
                                             .finalLayout = reference.layout};
  const vk::SubpassDescription subpass{.colorAttachmentCount = attachments, .pColorAttachments = &reference};
  pass = device_.createRenderPassUnique({.attachmentCount = attachments,
                                         .pAttachments = &attachment,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass});
  return *pass;
}

vk::Framebuffer Pipelines::empty_framebuffer() {
  if (!empty_framebuffer_) {
    empty_framebuffer_ = device_.createFramebufferUnique(
        {.renderPass = pass(Layout::undefined), .width = canvas_side, .height = canvas_side, .layers = 1});
  }
  return *empty_framebuffer_;
}

}  // namespace vksynctest
