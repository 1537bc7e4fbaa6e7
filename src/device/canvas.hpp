#pragma once

#include "device/workshop.hpp"

namespace vksynctest {

// What a draw renders to, in the scenario's kind of rendering.
class Canvas {
 public:
  // Without attachments, for shaders that work on buffers or storage images.
  explicit Canvas(const Workshop& shop);
  Canvas(const Workshop& shop, vk::ImageView view, vk::Extent2D size, Layout layout,
         vk::AttachmentLoadOp load);

  void begin(vk::CommandBuffer commands, vk::Extent2D area, Word clear = 0) const;
  void end(vk::CommandBuffer commands) const;

 private:
  vk::RenderingAttachmentInfo attachment_;
  // None of these with dynamic rendering.
  vk::RenderPass pass_;
  vk::Framebuffer framebuffer_;
  vk::UniqueFramebuffer own_framebuffer_;
};

}  // namespace vksynctest
