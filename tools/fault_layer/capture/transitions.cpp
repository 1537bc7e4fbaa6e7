#include "capture/transitions.hpp"

#include <utility>

#include "faults/hooks.hpp"

namespace fault_layer {
namespace {

constexpr uint32_t garbage = 0xdeadbeef;
constexpr uint64_t most_texels_to_wipe = uint64_t{1} << 22;

template <typename Barrier>
bool transfers_ownership(const Barrier& barrier) {
  return barrier.srcQueueFamilyIndex != barrier.dstQueueFamilyIndex &&
         barrier.srcQueueFamilyIndex != VK_QUEUE_FAMILY_IGNORED &&
         barrier.dstQueueFamilyIndex != VK_QUEUE_FAMILY_IGNORED;
}

template <typename Barrier>
bool acquires(const Barrier& barrier, Family family) {
  return transfers_ownership(barrier) && barrier.dstQueueFamilyIndex == static_cast<uint32_t>(family);
}

}  // namespace

// The real driver has one family, so a transfer leaves nothing to do but to take its place in the order.
void Transitions::add(const VkBufferMemoryBarrier& barrier) {
  needed_ = needed_ || transfers_ownership(barrier);
  if (!acquires(barrier, family_) || !faults::acquire_loses_buffer()) return;
  const VkDeviceSize offset = (barrier.offset + 3) / 4 * 4;
  const VkDeviceSize size = barrier.size == VK_WHOLE_SIZE ? VK_WHOLE_SIZE : barrier.size / 4 * 4;
  if (offset != barrier.offset || size == 0) return;
  add_call([buffer = barrier.buffer, offset, size](const Driver& driver, VkCommandBuffer real) {
    driver.CmdFillBuffer(real, buffer, offset, size, garbage);
  });
}

void Transitions::add(const VkImageMemoryBarrier& barrier) {
  needed_ = needed_ || transfers_ownership(barrier);
  const VkImageSubresourceRange& range = barrier.subresourceRange;
  // [synchronization-queue-transfers]: both halves name the layout transition, which runs once.
  if (acquires(barrier, family_)) {
    if (faults::acquire_loses_image() && can_wipe(barrier.image))
      add_wipe(barrier.image, range, barrier.newLayout);
    return;
  }
  if (barrier.oldLayout == barrier.newLayout) return;

  // Layouts mean nothing to a CPU driver. Discarding, as N7 allows, makes the time of a transition show.
  const bool discards =
      barrier.oldLayout == VK_IMAGE_LAYOUT_UNDEFINED || faults::transition_loses_image(barrier);
  if (discards && can_wipe(barrier.image)) {
    add_wipe(barrier.image, faults::discarded_range(range), barrier.newLayout);
  } else {
    add_layout_change(barrier.image, range, barrier.oldLayout, barrier.newLayout);
  }
}

SharedWork Transitions::finish() {
  return needed_ ? std::make_shared<const Work>(std::move(work_)) : nullptr;
}

void Transitions::add_call(Call call) {
  needed_ = true;
  work_.calls.push_back(std::make_shared<const Call>(std::move(call)));
}

void Transitions::add_layout_change(VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                                    VkImageLayout to) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = image,
                                     .subresourceRange = range};
  add_call([barrier](const Driver& driver, VkCommandBuffer real) {
    driver.CmdPipelineBarrier(real, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                              0, nullptr, 0, nullptr, 1, &barrier);
  });
}

// Compressed formats cannot be cleared, and clearing sparse or huge images would take too long.
bool Transitions::can_wipe(VkImage image) {
  const std::lock_guard held(resources_.mutex);
  const ImageFacts& facts = resources_.images.at(image);
  return (facts.flags & VK_IMAGE_CREATE_SPARSE_BINDING_BIT) == 0 &&
         facts.format < VK_FORMAT_BC1_RGB_UNORM_BLOCK &&
         uint64_t{facts.extent.width} * facts.extent.height * facts.extent.depth <= most_texels_to_wipe;
}

void Transitions::add_wipe(VkImage image, const VkImageSubresourceRange& range, VkImageLayout final_layout) {
  add_layout_change(image, range, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
  add_call([image, range](const Driver& driver, VkCommandBuffer real) {
    if (range.aspectMask & VK_IMAGE_ASPECT_COLOR_BIT) {
      const VkClearColorValue color{.uint32 = {garbage, garbage, garbage, garbage}};
      driver.CmdClearColorImage(real, image, VK_IMAGE_LAYOUT_GENERAL, &color, 1, &range);
    } else {
      const VkClearDepthStencilValue depth{0.6180339F, garbage & 0xff};
      driver.CmdClearDepthStencilImage(real, image, VK_IMAGE_LAYOUT_GENERAL, &depth, 1, &range);
    }
  });
  add_layout_change(image, range, VK_IMAGE_LAYOUT_GENERAL, final_layout);
}

}  // namespace fault_layer
