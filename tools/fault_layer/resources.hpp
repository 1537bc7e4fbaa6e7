#pragma once

#include <vulkan/vulkan_core.h>

#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

namespace fault_layer {

struct BufferFacts {
  VkDeviceSize size = 0;
  VkDeviceSize created_size = 0;
  VkDeviceSize page_size = 0;
  // The live ranges, by offset. Only the faults that depend on history fill it in.
  std::map<VkDeviceSize, VkSparseMemoryBind> bound;
};

struct SparseLayout : VkSparseImageMemoryRequirements {
  // Of a mip tail that the layer has made up: its subresources, at their offsets within it.
  std::vector<VkSparseImageMemoryBind> tail_blocks;
};

struct ImageFacts {
  VkImageCreateFlags flags = 0;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent3D extent{};
  std::optional<SparseLayout> sparse;
  // Texels that a fault has left without memory.
  std::vector<VkSparseImageMemoryBind> lost_blocks;
  int64_t binds_since_unbind = 0;
  uint32_t first_lost_level = UINT32_MAX;
};

// What the layer remembers of the live buffers, images and allocations.
struct Resources {
  std::mutex mutex;
  std::unordered_map<VkBuffer, BufferFacts> buffers;
  std::unordered_map<VkImage, ImageFacts> images;
  std::unordered_map<VkDeviceMemory, VkDeviceSize> allocation_sizes;
};

}  // namespace fault_layer
