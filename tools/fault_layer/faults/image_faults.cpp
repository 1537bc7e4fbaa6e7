// Faults in what an image bind maps.
//
// A hole in a Lavapipe image keeps what is written to it, so a lost bind would go unseen where a GPU drops
// the writes. The lost texels are therefore noted, and a copy to a buffer that touches them is spoilt.

#include <algorithm>
#include <cstring>

#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

bool is_in_tail(const VkSparseMemoryBind& range, const ImageFacts& image) {
  const auto& sparse = image.sparse;
  return sparse && sparse->imageMipTailSize > 0 && range.resourceOffset >= sparse->imageMipTailOffset;
}

bool loses_opaque(const VkSparseMemoryBind& range, ImageFacts& image) {
  if (range.memory == VK_NULL_HANDLE) return false;
  const auto& sparse = image.sparse;
  const bool in_tail = is_in_tail(range, image);
  if (!(in_tail ? active("mip-tail-bind-lost") : active("opaque-bind-lost"))) return false;
  image.first_lost_level = in_tail ? sparse->imageMipTailFirstLod : 0;
  return true;
}

void note_lost(const VkSparseImageMemoryBind& range, ImageFacts& image) {
  const auto same_place = [&](const VkSparseImageMemoryBind& other) {
    return std::memcmp(&other.subresource, &range.subresource, sizeof range.subresource) == 0 &&
           std::memcmp(&other.offset, &range.offset, sizeof range.offset) == 0;
  };
  if (std::none_of(image.lost_blocks.begin(), image.lost_blocks.end(), same_place))
    image.lost_blocks.push_back(range);
}

bool loses_block(const VkSparseImageMemoryBind& range, const Binds& batch, ImageFacts& image) {
  if (range.memory == VK_NULL_HANDLE) return active("block-unbind-lost");
  const bool lost = (active("block-bind-lost-past-origin") && range.offset.x > 0 && range.offset.y > 0) ||
                    (active("block-bind-lost-past-mip-0") && range.subresource.mipLevel > 0) ||
                    (active("block-bind-lost-past-mip-and-layer-0") && range.subresource.mipLevel > 0 &&
                     range.subresource.arrayLayer > 0) ||
                    (active("block-bind-lost-beside-buffer") && !batch.buffers.empty());
  if (lost) note_lost(range, image);
  return lost;
}

// Cuts the range down to `length` along one axis.
void shorten(VkSparseImageMemoryBind& range, int32_t VkOffset3D::*start, uint32_t VkExtent3D::*side,
             uint32_t length, ImageFacts& image) {
  if (range.extent.*side <= length) return;
  VkSparseImageMemoryBind rest = range;
  rest.offset.*start += static_cast<int32_t>(length);
  rest.extent.*side -= length;
  note_lost(rest, image);
  range.extent.*side = length;
}

bool is_empty(const BlockBind& bind) { return bind.range.extent.width == 0 || bind.range.extent.height == 0; }

void bend_block(VkSparseImageMemoryBind& range, ImageFacts& image) {
  if (range.memory == VK_NULL_HANDLE && active("block-unbind-layer-ignored"))
    range.subresource.arrayLayer = 0;
  if (range.memory == VK_NULL_HANDLE || !image.sparse) return;
  if (active("block-bind-memory-offset-ignored")) range.memoryOffset = 0;
  if (active("block-bind-layer-ignored") && range.subresource.arrayLayer > 0) {
    note_lost(range, image);
    range.subresource.arrayLayer = 0;
  }
  if (active("block-bind-slice-ignored") && range.offset.z > 0) {
    note_lost(range, image);
    range.offset.z = 0;
  }
  const VkExtent3D block = image.sparse->formatProperties.imageGranularity;
  if (active("block-bind-first-column-only"))
    shorten(range, &VkOffset3D::x, &VkExtent3D::width, block.width, image);
  if (active("block-bind-rounds-down")) {
    const VkExtent3D extent = range.extent;
    shorten(range, &VkOffset3D::x, &VkExtent3D::width, extent.width - extent.width % block.width, image);
    shorten(range, &VkOffset3D::y, &VkExtent3D::height, extent.height - extent.height % block.height, image);
  }
}

bool overlap(int64_t a, uint32_t a_length, int64_t b, uint32_t b_length) {
  return a < b + b_length && b < a + a_length;
}

bool touches(const VkBufferImageCopy& copy, const VkSparseImageMemoryBind& block) {
  const VkImageSubresourceLayers& layers = copy.imageSubresource;
  return layers.mipLevel == block.subresource.mipLevel &&
         overlap(layers.baseArrayLayer, layers.layerCount, block.subresource.arrayLayer, 1) &&
         overlap(copy.imageOffset.x, copy.imageExtent.width, block.offset.x, block.extent.width) &&
         overlap(copy.imageOffset.y, copy.imageExtent.height, block.offset.y, block.extent.height) &&
         overlap(copy.imageOffset.z, copy.imageExtent.depth, block.offset.z, block.extent.depth);
}

}  // namespace

void tamper_with_image_binds(BindCall& call, Resources& resources) {
  const std::lock_guard held(resources.mutex);
  auto& images = resources.images;
  for (BindBatch& batch : call.batches) {
    std::erase_if(batch.binds.opaque,
                  [&](const OpaqueBind& bind) { return loses_opaque(bind.range, images.at(bind.resource)); });
    std::erase_if(batch.binds.blocks, [&](const BlockBind& bind) {
      return loses_block(bind.range, batch.binds, images.at(bind.resource));
    });
    for (auto& [image, range] : batch.binds.blocks) bend_block(range, images.at(image));
    std::erase_if(batch.binds.blocks, is_empty);
    for (auto& [image, range] : batch.binds.opaque) {
      if (active("mip-tail-memory-offset-ignored") && is_in_tail(range, images.at(image)))
        range.memoryOffset = 0;
    }
  }
}

bool touches_lost_region(VkImage image, const VkBufferImageCopy& copy, Resources& resources) {
  const std::lock_guard held(resources.mutex);
  const auto found = resources.images.find(image);
  if (found == resources.images.end()) return false;
  const ImageFacts& facts = found->second;
  return copy.imageSubresource.mipLevel >= facts.first_lost_level ||
         std::any_of(facts.lost_blocks.begin(), facts.lost_blocks.end(),
                     [&](const VkSparseImageMemoryBind& block) { return touches(copy, block); });
}

}  // namespace fault_layer::faults
