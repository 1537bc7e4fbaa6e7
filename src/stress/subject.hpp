#pragma once

#include <vector>

#include "stress/script.hpp"

namespace vksynctest {

// The resource of one strand, and if it is sparse, where its pages are bound. No two of its pages ever share
// memory, as one write would then race with itself.
class Subject {
 public:
  Subject(Material material, const Shape& shape, const DeviceInfo& device, Script& script, Random& random);

  Material material() const { return material_; }
  const Resource& resource() const { return resource_; }
  Region whole() const { return {id_, resource_.whole()}; }
  bool has_alias() const { return static_cast<bool>(alias_); }
  bool can_rebind() const { return !memory_pages_.empty(); }
  Region draw_region();
  // The first call binds whatever must be bound before any use.
  std::vector<Bind> draw_binds();

 private:
  void shape_buffer(const Shape& shape, const DeviceInfo& device);
  void shape_image(const DeviceInfo& device);
  void unbind(Range pages);
  void bind_pages(Range pages, std::vector<Bind>& binds);
  MemoryId memory_of(std::uint32_t page) const { return memories_[page / 2 % 2]; }
  Region pages_region(Range pages) const {
    return {id_, page_range(first_page_ + pages.begin, pages.size()).within(resource_.whole())};
  }

  Material material_;
  Random& random_;
  Resource resource_;
  ResourceId id_;
  // A second buffer, over all of the memory.
  ResourceId alias_;
  // The same twice, or two allocations that take turns at the pages.
  std::array<MemoryId, 2> memories_;
  MemoryId opaque_memory_;
  bool bound_before_ = false;
  // Of a large buffer only the last pages are used.
  std::uint64_t first_page_ = 0;
  std::vector<std::optional<std::uint32_t>> memory_pages_;
  std::vector<bool> in_use_;
};

}  // namespace vksynctest
