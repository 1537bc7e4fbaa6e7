#include "stress/subject.hpp"

#include <algorithm>

namespace vksynctest {
namespace {

constexpr std::uint64_t word_bytes = 4;
// Past 2^32, where the device has the address space.
constexpr std::uint64_t largest_buffer_bytes = std::uint64_t{9} << 29;
// What one page table of a GPU commonly spans.
constexpr std::uint64_t page_table_bytes = 2 << 20;
constexpr std::uint64_t most_memory_bytes = 32 << 20;

bool is_image(Material material) {
  return material == Material::image || material == Material::sparse_image ||
         material == Material::opaque_image;
}

}  // namespace

Subject::Subject(Material material, const Shape& shape, const DeviceInfo& device, Script& script,
                 Random& random)
    : material_(material), random_(random) {
  is_image(material) ? shape_image(device) : shape_buffer(shape, device);
  const bool hands_over =
      std::ranges::count(shape.primitives, Primitive::ownership) != 0 && shape.queues.size() > 1;
  resource_.exclusive = hands_over && (material == Material::buffer || material == Material::image);
  id_ = script.new_resource(resource_);
  if (resource_.image && !resource_.sparse.empty() && resource_.opaque_part().size() != 0)
    opaque_memory_ = script.new_memory({});
  if (memory_pages_.empty()) return;
  in_use_.resize(2 * memory_pages_.size() + random.below(3));
  memories_.fill(script.new_memory(in_use_.size()));
  if (!resource_.image && resource_.sparse.has(Sparse::aliased) && random.percent(25)) {
    alias_ = script.new_resource(
        {.size = in_use_.size() * page_span, .sparse = {Sparse::binding, Sparse::aliased}});
  } else if (random.percent(15)) {
    memories_[1] = script.new_memory(in_use_.size());
  }
}

void Subject::shape_buffer(const Shape& shape, const DeviceInfo& device) {
  if (material_ != Material::sparse_buffer) {
    resource_.size = material_ == Material::parameter_buffer
                         ? 32
                         : random_.pick<std::uint64_t>({64, 256, 256, 1028, 4100});
    if (material_ == Material::buffer && shape.strands < 5 && random_.percent(2)) resource_.size = 70000;
    return;
  }
  const std::uint64_t most =
      std::min(shape.most_pages, std::max<std::uint64_t>(1, most_memory_bytes / device.page_bytes));
  memory_pages_.resize(random_.between(most > 8 ? most * 3 / 4 : 1, most));
  resource_.sparse = Sparse::binding;
  if (device.features.has(Feature::sparse_residency_buffer) && random_.percent(80))
    resource_.sparse |= Sparse::residency;
  if (device.features.has(Feature::sparse_residency_aliased) && random_.percent(85))
    resource_.sparse |= Sparse::aliased;
  if (resource_.sparse.has(Sparse::residency) && shape.strands == 1 && random_.percent(3)) {
    first_page_ =
        random_.pick<std::uint64_t>({largest_buffer_bytes / 4, largest_buffer_bytes}) / device.page_bytes;
    first_page_ = std::min(first_page_, device.sparse_address_space / 4 * 3 / device.page_bytes);
  } else if (resource_.sparse.has(Sparse::residency) && random_.percent(10)) {
    const std::uint64_t table_pages = page_table_bytes / device.page_bytes;
    first_page_ = table_pages - std::min<std::uint64_t>(table_pages, memory_pages_.size() / 2);
  }
  resource_.size = (first_page_ + memory_pages_.size()) * page_span;
  // An image can make the scenario's pages larger than the buffer's own.
  const bool has_images = std::ranges::any_of(shape.materials, is_image);
  if (memory_pages_.size() > 1 && !has_images && random_.percent(15))
    resource_.size -= page_span - ragged_page_bytes;
}

void Subject::shape_image(const DeviceInfo& device) {
  ImageShape shape{.in_blocks = material_ == Material::sparse_image};
  shape.volume =
      random_.percent(25) && (!shape.in_blocks || device.features.has(Feature::sparse_residency_image_3d));
  const auto side = [&](std::uint32_t small, std::uint32_t large) {
    return random_.percent(50) ? small : large;
  };
  shape.size = shape.in_blocks ? std::array{side(1, 2), side(1, 2), side(1, 2)}
                               : std::array{side(4, 24), side(4, 16), side(2, 3)};
  if (material_ == Material::opaque_image && !shape.volume) shape.size[0] = shape.size[1] = side(16, 192);
  if (!shape.volume) shape.size[2] = 1;
  shape.layers = shape.volume ? 1 : side(1, 2);
  const bool halves =
      !shape.in_blocks || (shape.size[0] == 2 && shape.size[1] == 2 && (!shape.volume || shape.size[2] == 2));
  shape.mips = halves ? side(1, 2) : 1;
  shape.mip_tail = shape.in_blocks && random_.percent(25);
  shape.ragged = shape.in_blocks && shape.mips == 1 && shape.size[0] > 1 && random_.percent(40);
  if (material_ != Material::image) resource_.sparse = Sparse::binding;
  if (shape.in_blocks) {
    resource_.sparse |= Sparse::residency;
    memory_pages_.resize(shape.first_page(shape.mips));
  }
  resource_.size = shape.first_page(shape.levels()) * page_span;
  resource_.image = shape;
}

Region Subject::draw_region() {
  if (material_ == Material::parameter_buffer) return whole();
  if (!resource_.paged()) {
    const Range words = random_.part_of(resource_.size / word_bytes);
    return {id_, {words.begin * word_bytes, words.end * word_bytes}};
  }
  if (!alias_ || random_.percent(50))
    return pages_region(random_.part_of(pages_of(resource_.whole()).size() - first_page_));
  const Range pages = random_.part_of(in_use_.size());
  return {alias_, page_range(pages.begin, pages.size())};
}

void Subject::unbind(Range pages) {
  for (std::uint64_t page = pages.begin; page < pages.end; ++page) {
    if (const auto old = std::exchange(memory_pages_[page], std::nullopt)) in_use_[*old] = false;
  }
}

// In runs that are as long as the free memory allows, or page by page to scattered memory.
void Subject::bind_pages(Range pages, std::vector<Bind>& binds) {
  const std::uint64_t longest = random_.pick<std::uint64_t>({1, 1, 3, pages.size(), pages.size()});
  for (std::uint64_t page = pages.begin; page < pages.end;) {
    auto free = static_cast<std::uint32_t>(random_.percent(30) ? 0 : random_.below(in_use_.size()));
    while (in_use_[free]) free = (free + 1) % static_cast<std::uint32_t>(in_use_.size());
    Range run{page, page};
    for (std::uint32_t next = free; run.end < pages.end && run.size() < longest && next < in_use_.size() &&
                                    !in_use_[next] && memory_of(next) == memory_of(free);
         ++next) {
      memory_pages_[run.end++] = next;
      in_use_[next] = true;
    }
    binds.push_back({pages_region(run), memory_of(free), free});
    page = run.end;
  }
}

std::vector<Bind> Subject::draw_binds() {
  std::vector<Bind> binds;
  const bool first = !std::exchange(bound_before_, true);
  const bool residency = resource_.sparse.has(Sparse::residency);
  if (can_rebind()) {
    const Range pages = first && (!residency || random_.percent(70)) ? Range{0, memory_pages_.size()}
                                                                     : random_.part_of(memory_pages_.size());
    unbind(pages);
    residency && !first && random_.percent(25) ? binds.push_back({pages_region(pages)})
                                               : bind_pages(pages, binds);
    if (random_.percent(30)) random_.shuffle(binds);
  }
  if (first && alias_) binds.push_back({{alias_, page_range(0, in_use_.size())}, memories_[0]});
  if (first && opaque_memory_) binds.push_back({.region = whole(), .memory = opaque_memory_, .opaque = true});
  return binds;
}

}  // namespace vksynctest
