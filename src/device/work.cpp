#include "device/work.hpp"

#include <algorithm>

namespace vksynctest {
namespace {

constexpr std::uint32_t smallest_pool = 32;
constexpr std::uint32_t largest_pool = 4096;
// Long enough for a GPU to start the next command meanwhile. Lavapipe ends any loop after 65,535 turns.
constexpr std::uint32_t spins_on_gpu = 10'000;
constexpr std::uint32_t spins_on_cpu = 200;

}  // namespace

std::vector<Piece> Task::pieces(std::uint64_t most_bytes) const {
  const Range all = shop.bytes(touch.region);
  const Range pages = pages_of(touch.region.range);
  std::vector<Piece> pieces;
  if (const Image* target = image()) {
    for (std::uint64_t page = pages.begin; page < pages.end; ++page) {
      for (const Box& box : target->page(page))
        pieces.push_back({box.bytes, box.bytes.begin - all.begin, page, &box});
    }
    return pieces;
  }
  const bool paged = shop.scenario.resources[touch.region.resource].paged();
  for (std::uint64_t begin = all.begin; begin < all.end; begin += most_bytes) {
    pieces.push_back({{begin, std::min(begin + most_bytes, all.end)},
                      begin - all.begin,
                      paged ? begin / shop.objects.geometry().page_bytes : 0});
  }
  return pieces;
}

Supplies::Supplies(Workshop& shop) : shop_(shop), host_slots_(shop.factory, Placement::host_buffer) {}

vk::DescriptorSet Supplies::take_descriptor_set(vk::DescriptorSetLayout layout) {
  if (sets_left_ == 0) {
    sets_left_ = std::min(largest_pool, smallest_pool * (1 + count_of(pools_) * count_of(pools_)));
    std::vector<vk::DescriptorPoolSize> sizes;
    sizes.reserve(descriptor_types.size());
    for (const vk::DescriptorType type : descriptor_types) sizes.push_back({type, sets_left_});
    pools_.push_back(shop_.device.createDescriptorPoolUnique(
        {.maxSets = sets_left_, .poolSizeCount = count_of(sizes), .pPoolSizes = sizes.data()}));
  }
  --sets_left_;
  return shop_.device.allocateDescriptorSets(
      {.descriptorPool = *pools_.back(), .descriptorSetCount = 1, .pSetLayouts = &layout})[0];
}

vk::Buffer Supplies::constants(const std::vector<Word>& words) {
  Buffer& buffer = constants_[words];
  if (!buffer.handle) {
    const Range bytes{0, words.size() * sizeof(Word)};
    buffer = shop_.factory.make_placed_buffer(bytes.size(), Placement::host_buffer);
    for (std::size_t at = 0; at < words.size(); ++at)
      shop_.fill(buffer.words(bytes).subspan(at, 1), words[at]);
  }
  return *buffer.handle;
}

std::uint32_t spins_for(const Task& task) {
  if (!task.touch.slow) return 0;
  return task.shop.context.physical().info.is_cpu ? spins_on_cpu : spins_on_gpu;
}

vk::BufferImageCopy copy_of(const Box& box, vk::DeviceSize buffer_offset) {
  return {.bufferOffset = buffer_offset,
          .imageSubresource = box.layers(),
          .imageOffset = box.offset,
          .imageExtent = box.extent};
}

vk::ClearColorValue clear_value(Word word) { return {.uint32 = std::array{word, word, word, word}}; }

void change_layout(vk::CommandBuffer commands, vk::Image image, const vk::ImageSubresourceRange& range,
                   Layout from, Layout to) {
  const vk::ImageMemoryBarrier barrier{
      .srcAccessMask = vk::AccessFlagBits::eMemoryWrite,
      .dstAccessMask = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite,
      .oldLayout = static_cast<vk::ImageLayout>(from),
      .newLayout = static_cast<vk::ImageLayout>(to),
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image,
      .subresourceRange = range};
  const auto all = vk::PipelineStageFlagBits::eAllCommands;
  commands.pipelineBarrier(all, all, {}, {}, {}, barrier);
}

}  // namespace vksynctest
