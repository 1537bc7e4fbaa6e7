#include "device/canvas.hpp"

#include "device/work.hpp"

namespace vksynctest {

Canvas::Canvas(const Workshop& shop) {
  if (shop.scenario.rendering == Rendering::dynamic) return;
  pass_ = shop.context.pipelines().pass(Layout::undefined);
  framebuffer_ = shop.context.pipelines().empty_framebuffer();
}

Canvas::Canvas(const Workshop& shop, vk::ImageView view, vk::Extent2D size, Layout layout,
               vk::AttachmentLoadOp load)
    : attachment_{.imageView = view,
                  .imageLayout = static_cast<vk::ImageLayout>(layout),
                  .loadOp = load,
                  .storeOp = vk::AttachmentStoreOp::eStore} {
  const vk::PhysicalDeviceLimits& limits = shop.context.limits();
  if (size.width > limits.maxFramebufferWidth || size.height > limits.maxFramebufferHeight)
    throw Unsupported("needs larger framebuffers");
  if (shop.scenario.rendering == Rendering::dynamic) return;
  pass_ = shop.context.pipelines().pass(layout, load);
  own_framebuffer_ = shop.device.createFramebufferUnique({.renderPass = pass_,
                                                          .attachmentCount = 1,
                                                          .pAttachments = &view,
                                                          .width = size.width,
                                                          .height = size.height,
                                                          .layers = 1});
  framebuffer_ = *own_framebuffer_;
}

void Canvas::begin(vk::CommandBuffer commands, vk::Extent2D area, Word clear) const {
  vk::RenderingAttachmentInfo attachment = attachment_;
  attachment.clearValue = {clear_value(clear)};
  if (pass_) {
    commands.beginRenderPass({.renderPass = pass_,
                              .framebuffer = framebuffer_,
                              .renderArea = {{}, area},
                              .clearValueCount = 1,
                              .pClearValues = &attachment.clearValue},
                             vk::SubpassContents::eInline);
  } else {
    commands.beginRendering({.renderArea = {{}, area},
                             .layerCount = 1,
                             .colorAttachmentCount = attachment.imageView ? 1U : 0U,
                             .pColorAttachments = &attachment});
  }
  commands.setViewport(
      0, vk::Viewport{0, 0, static_cast<float>(area.width), static_cast<float>(area.height), 0, 1});
  commands.setScissor(0, vk::Rect2D{{}, area});
}

void Canvas::end(vk::CommandBuffer commands) const {
  pass_ ? commands.endRenderPass() : commands.endRendering();
}

}  // namespace vksynctest
