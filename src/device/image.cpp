#include "device/image.hpp"

#include <fmt/format.h>

#include <bit>

namespace vksynctest {
namespace {

// No device needs more for a storage buffer's offset, so each box can have a descriptor of its own.
constexpr std::uint64_t box_alignment = 256;

// [sparsememory-miptail]
std::vector<Range> tail_ranges(const vk::SparseImageMemoryRequirements& needs, std::uint32_t layers) {
  const bool single =
      static_cast<bool>(needs.formatProperties.flags & vk::SparseImageFormatFlagBits::eSingleMiptail);
  std::vector<Range> ranges;
  for (std::uint32_t layer = 0; layer < (single ? 1 : layers); ++layer) {
    ranges.push_back(Range{0, needs.imageMipTailSize}.shifted(needs.imageMipTailOffset +
                                                              layer * needs.imageMipTailStride));
  }
  return ranges;
}

}  // namespace

Image::Image(Factory& factory, const Resource& resource, vk::ImageUsageFlags usage)
    : shape_(*resource.image), device_(factory.context().device()), mip_count_(shape_.mips) {
  vk::ImageCreateInfo info = image_info({}, shape_.volume);
  info.flags = vk::ImageCreateFlags(static_cast<VkFlags>(resource.sparse.bits()));
  info.usage |= usage;
  if (shape_.in_blocks) block_ = block_extent(factory.context(), info);
  // A level that is smaller than a block would belong to the mip tail.
  const auto side = [&](std::size_t axis, std::uint32_t block) {
    const bool is_cut = shape_.ragged && shape_.size[axis] >> (shape_.mips - 1) > 1;
    return shape_.size[axis] * block - (is_cut ? block / 4 : 0);
  };
  info.extent = extent_ = vk::Extent3D{side(0, block_.width), side(1, block_.height), side(2, block_.depth)};
  if (shape_.mip_tail)
    mip_count_ =
        static_cast<std::uint32_t>(std::bit_width(std::max({extent_.width, extent_.height, extent_.depth})));
  info.mipLevels = mip_count_;
  info.arrayLayers = shape_.layers;
  handle_ = factory.make_image(info, resource.exclusive);
  needs_ = device_.getImageMemoryRequirements(*handle_);
  lay_out_pages();
  if (resource.sparse.empty()) {
    factory.place(*handle_);
    return;
  }
  factory.count_sparse_bytes(needs_.size);
  shape_.in_blocks ? plan_tail(factory) : plan_opaque_halves();
}

vk::Extent3D Image::block_extent(const Context& context, const vk::ImageCreateInfo& info) const {
  for (const auto& aspect : context.physical().handle.getSparseImageFormatProperties(
           info.format, info.imageType, info.samples, info.usage, info.tiling)) {
    if (aspect.aspectMask & vk::ImageAspectFlagBits::eColor) return aspect.imageGranularity;
  }
  throw Unsupported(
      fmt::format("needs sparse residency for {} R32_UINT images", shape_.volume ? "3D" : "2D"));
}

vk::Extent3D Image::level_extent(std::uint32_t mip) const {
  return {std::max(1U, extent_.width >> mip), std::max(1U, extent_.height >> mip),
          std::max(1U, extent_.depth >> mip)};
}

void Image::lay_out_pages() {
  std::uint64_t next_byte = 0;
  const auto add_box = [&](std::uint32_t mip, std::uint32_t layer, vk::Extent3D at, vk::Extent3D extent) {
    const std::uint64_t size = std::uint64_t{extent.width} * extent.height * extent.depth * sizeof(Word);
    const vk::Offset3D offset{static_cast<int>(at.width), static_cast<int>(at.height),
                              static_cast<int>(at.depth)};
    pages_.back().push_back({mip, layer, offset, extent, {next_byte, next_byte + size}});
    next_byte += align_up(size, box_alignment);
  };
  for (std::uint32_t mip = 0; mip < shape_.mips; ++mip) {
    const vk::Extent3D level = level_extent(mip);
    const vk::Extent3D step = shape_.in_blocks ? block_ : level;
    const std::uint32_t across = shape_.in_blocks ? shape_.size[0] >> mip : 1;
    const std::uint32_t down = shape_.in_blocks ? shape_.size[1] >> mip : 1;
    for (std::uint32_t layer = 0; layer < shape_.layers; ++layer) {
      for (std::uint32_t page = 0; page < shape_.pages_per_layer(mip); ++page) {
        const vk::Extent3D at{page % across * step.width, page / across % down * step.height,
                              page / across / down * step.depth};
        pages_.emplace_back();
        add_box(
            mip, layer, at,
            {std::min(step.width, level.width - at.width), std::min(step.height, level.height - at.height),
             std::min(step.depth, level.depth - at.depth)});
      }
    }
  }
  for (std::uint32_t layer = 0; shape_.mip_tail && layer < shape_.layers; ++layer) {
    pages_.emplace_back();
    for (std::uint32_t mip = shape_.mips; mip < mip_count_; ++mip) add_box(mip, layer, {}, level_extent(mip));
  }
}

void Image::plan_tail(Factory& factory) {
  std::uint32_t first_tail_mip = mip_count_;
  std::vector<Range> tails;
  for (const auto& aspect : device_.getImageSparseMemoryRequirements(*handle_)) {
    const bool metadata =
        static_cast<bool>(aspect.formatProperties.aspectMask & vk::ImageAspectFlagBits::eMetadata);
    if (!metadata) first_tail_mip = std::min(aspect.imageMipTailFirstLod, mip_count_);
    if (!metadata && first_tail_mip == mip_count_) continue;
    for (const Range range : tail_ranges(aspect, shape_.layers)) {
      if (metadata) {
        const auto block = factory.allocator().place({range.size(), needs_.alignment, needs_.memoryTypeBits},
                                                     Placement::image);
        metadata_binds_.push_back(
            {range.begin, range.size(), block.memory, block.offset, vk::SparseMemoryBindFlagBits::eMetadata});
      } else {
        tails.push_back(range);
      }
    }
  }
  if (first_tail_mip < shape_.mips)
    throw Unsupported(fmt::format("needs a mip tail that starts after level {}", first_tail_mip));
  for (std::uint32_t mip = shape_.mips; mip < first_tail_mip; ++mip) {
    const vk::Extent3D level = level_extent(mip);
    for (std::uint32_t layer = shape_.layers; layer-- > 0;) {
      tail_block_binds_.push_back(
          {{vk::ImageAspectFlagBits::eColor, mip, layer}, {}, level, {}, opaque_bytes_});
      opaque_bytes_ += needs_.alignment * divide_up(level.width, block_.width) *
                       divide_up(level.height, block_.height) * divide_up(level.depth, block_.depth);
    }
  }
  // Behind the blocks, whose layers run backwards: a bind that ignores its memory offset lands on another
  // layer's.
  for (const Range range : tails) {
    opaque_binds_.push_back({range.begin, range.size(), {}, opaque_bytes_});
    opaque_bytes_ += align_up(range.size(), needs_.alignment);
  }
}

// The halves change places in memory, so that a bind which ignores an offset makes them overlap.
void Image::plan_opaque_halves() {
  opaque_bytes_ = align_up(needs_.size, needs_.alignment);
  const vk::DeviceSize front = opaque_bytes_ / needs_.alignment / 2 * needs_.alignment;
  if (front != 0) opaque_binds_.push_back({0, front, {}, opaque_bytes_ - front});
  opaque_binds_.push_back({front, needs_.size - front, {}, 0});
}

std::vector<std::vector<Range>> Image::page_bytes() const {
  std::vector<std::vector<Range>> bytes(pages_.size());
  for (std::size_t page = 0; page < pages_.size(); ++page) {
    for (const Box& box : pages_[page]) bytes[page].push_back(box.bytes);
  }
  return bytes;
}

std::vector<vk::ImageSubresourceRange> Image::subresources(Range range) const {
  std::vector<vk::ImageSubresourceRange> ranges;
  for (std::uint32_t level = 0; level < shape_.levels(); ++level) {
    const Range pages = pages_of(range).within({shape_.first_page(level), shape_.first_page(level + 1)});
    if (pages.begin >= pages.end) continue;
    const std::uint32_t first = pages_[pages.begin][0].layer;
    const std::uint32_t layers = pages_[pages.end - 1][0].layer + 1 - first;
    const std::uint32_t mips = count_of(pages_[pages.begin]);
    if (!ranges.empty() && ranges.back().baseArrayLayer == first && ranges.back().layerCount == layers) {
      ranges.back().levelCount += mips;
    } else {
      ranges.push_back({vk::ImageAspectFlagBits::eColor, level, mips, first, layers});
    }
  }
  return ranges;
}

vk::ImageView Image::view(const Box& box) {
  vk::UniqueImageView& view = views_[{box.mip, box.layer}];
  if (!view) {
    view = device_.createImageViewUnique(
        {.image = *handle_,
         .viewType = shape_.volume ? vk::ImageViewType::e3D : vk::ImageViewType::e2D,
         .format = image_format,
         .subresourceRange = box.subresource()});
  }
  return *view;
}

}  // namespace vksynctest
