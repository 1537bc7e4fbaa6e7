#include "device/bind_list.hpp"

#include <algorithm>

namespace vksynctest {
namespace {

template <typename Info, typename Handle, typename Entry>
void append(std::vector<Info>& infos, Handle Info::*owner, Handle handle, std::vector<Entry>& entries,
            const Entry& entry) {
  if (infos.empty() || infos.back().*owner != handle) infos.push_back({handle});
  ++infos.back().bindCount;
  entries.push_back(entry);
}

template <typename Info, typename Entry>
const Info* point_at(std::vector<Info>& infos, const std::vector<Entry>& entries) {
  const Entry* next = entries.data();
  for (Info& info : infos) info.pBinds = std::exchange(next, next + info.bindCount);
  return infos.data();
}

// Grows `box` by `next`, if that continues it along one axis and matches it along the others.
bool join(vk::SparseImageMemoryBind& box, const vk::SparseImageMemoryBind& next) {
  if (box.subresource != next.subresource) return false;
  const auto offsets = [](const vk::Offset3D& at) { return std::array<std::int64_t, 3>{at.x, at.y, at.z}; };
  const std::array sides{&box.extent.width, &box.extent.height, &box.extent.depth};
  const std::array next_sides{next.extent.width, next.extent.height, next.extent.depth};
  for (std::size_t along = 0; along < sides.size(); ++along) {
    bool fits = true;
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
      const std::int64_t gap = offsets(next.offset)[axis] - offsets(box.offset)[axis];
      fits = fits && (axis == along ? gap == *sides[axis] : gap == 0 && *sides[axis] == next_sides[axis]);
    }
    if (!fits) continue;
    *sides[along] += next_sides[along];
    return true;
  }
  return false;
}

}  // namespace

void BindList::add(vk::Buffer buffer, const vk::SparseMemoryBind& bind) {
  append(buffers_, &vk::SparseBufferMemoryBindInfo::buffer, buffer, buffer_binds_, bind);
}

void BindList::add_opaque(vk::Image image, const vk::SparseMemoryBind& bind) {
  append(opaque_, &vk::SparseImageOpaqueMemoryBindInfo::image, image, opaque_binds_, bind);
}

void BindList::add_block(vk::Image image, const vk::SparseImageMemoryBind& bind) {
  append(images_, &vk::SparseImageMemoryBindInfo::image, image, image_binds_, bind);
}

void BindList::add(const Bind& bind, bool in_boxes) {
  const ResourceId resource = bind.region.resource;
  const vk::DeviceMemory memory = objects_.memory(bind.memory);
  const Image* image = objects_.image(resource);
  if (image == nullptr) {
    const Geometry& geometry = objects_.geometry();
    const Range bytes = geometry.bytes(resource, whole_pages(bind.region.range));
    return add(*objects_.buffer(resource).handle,
               {bytes.begin, bytes.size(), memory, bind.memory_page * geometry.page_bytes});
  }
  if (!bind.opaque) return add_blocks(*image, bind, in_boxes);
  const auto with_memory = [&](auto part) {
    part.memory = memory;
    if (!memory) part.memoryOffset = 0;
    return part;
  };
  for (const auto& part : image->opaque_binds()) add_opaque(image->handle(), with_memory(part));
  for (const auto& part : image->tail_block_binds()) add_block(image->handle(), with_memory(part));
}

void BindList::add_blocks(const Image& image, const Bind& bind, bool in_boxes) {
  const Range pages = pages_of(bind.region.range);
  std::vector<vk::SparseImageMemoryBind> boxes;
  for (std::uint64_t page = pages.begin; page < pages.end; ++page) {
    const Box& box = image.page(page)[0];
    const std::uint64_t memory_page = bind.memory ? bind.memory_page + (page - pages.begin) : 0;
    boxes.push_back({{vk::ImageAspectFlagBits::eColor, box.mip, box.layer},
                     box.offset,
                     box.extent,
                     objects_.memory(bind.memory),
                     memory_page * objects_.geometry().page_bytes});
    while (in_boxes && boxes.size() > 1 && join(boxes[boxes.size() - 2], boxes.back())) boxes.pop_back();
  }
  for (const auto& box : boxes) add_block(image.handle(), box);
}

vk::BindSparseInfo BindList::info() {
  return {.bufferBindCount = count_of(buffers_),
          .pBufferBinds = point_at(buffers_, buffer_binds_),
          .imageOpaqueBindCount = count_of(opaque_),
          .pImageOpaqueBinds = point_at(opaque_, opaque_binds_),
          .imageBindCount = count_of(images_),
          .pImageBinds = point_at(images_, image_binds_)};
}

Table<MemoryId, bool> find_memory_bound_once(const Scenario& scenario) {
  Table<MemoryId, std::vector<Range>> used(scenario.memories.size());
  const bool has_images = std::ranges::any_of(
      scenario.resources, [](const Resource& resource) { return resource.image.has_value(); });
  for (const Batch& batch : scenario.batches) {
    for (const Bind& bind : batch.binds) {
      if (has_images && bind.memory)
        used[bind.memory].push_back(Range{0, pages_of(bind.region.range).size()}.shifted(bind.memory_page));
    }
  }
  Table<MemoryId, bool> once;
  for (std::vector<Range>& ranges : used) {
    std::ranges::sort(ranges, {}, &Range::begin);
    once.add(std::ranges::adjacent_find(
                 ranges, [](Range left, Range right) { return left.end > right.begin; }) == ranges.end());
  }
  return once;
}

}  // namespace vksynctest
