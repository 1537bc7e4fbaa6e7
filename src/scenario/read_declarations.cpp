#include "scenario/read_declarations.hpp"

#include <algorithm>
#include <bit>

#include "scenario/limits.hpp"
#include "scenario/read_masks.hpp"

namespace vksynctest {
namespace {

constexpr std::uint32_t default_image_side = 16;
constexpr std::uint64_t longest_image_side = 16384;
constexpr std::uint64_t most_image_layers = 2048;

template <typename Bit>
Flags<Bit> read_flags(const Value& owner, std::string_view key, std::string_view what) {
  Flags<Bit> flags;
  if (const auto names = owner.find(key))
    names->for_each([&](const Value& name) { flags |= name.choice<Bit>(what); });
  return flags;
}

// Whether a key with two possible values has the one that is not its default.
bool is_set_to(const Value& owner, std::string_view key, std::string_view usual, std::string_view other) {
  const auto value = owner.find(key);
  const std::string name = value ? to_lower(value->text()) : std::string(usual);
  if (name != usual && name != other) value->fail_unknown(key, name, std::array{usual, other});
  return name == other;
}

Queue read_queue(const Value& value) {
  value.allow_keys({"count", "needs", "without"});
  Queue queue{{},
              read_flags<Capability>(value, "needs", "queue capability"),
              read_flags<Capability>(value, "without", "queue capability")};
  if (queue.needs.meets(queue.without)) {
    value.fail("a queue cannot both need and be without " + join_names(queue.needs & queue.without));
  }
  return queue;
}

Memory read_memory(const Value& value) {
  value.allow_keys({"count", "pages"});
  const auto pages = value.find("pages");
  return {{}, pages ? std::optional(pages->number(1, limits::total_memory_pages)) : std::nullopt};
}

Resource read_sparse_and_sharing(const Value& value) {
  Resource resource;
  if (value.find("sparse"))
    resource.sparse = read_flags<Sparse>(value, "sparse", "sparse flag") | Sparse::binding;
  resource.exclusive = is_set_to(value, "sharing", "concurrent", "exclusive");
  if (resource.exclusive && !resource.sparse.empty()) {
    value.forbid("sharing", "the spec does not say who owns a sparse resource while a queue binds it (V23)");
  }
  return resource;
}

Resource read_buffer(const Value& value) {
  value.allow_keys({"count", "size", "pages", "ragged", "sparse", "sharing"});
  Resource buffer = read_sparse_and_sharing(value);
  if (!buffer.sparse.empty() || value.find("pages")) {
    value.forbid("size", "this buffer is sized in \"pages\"");
    const bool ragged = value.flag("ragged");
    buffer.size = value.at("pages").number(ragged ? 2 : 1, limits::pages) * page_span;
    if (ragged) buffer.size -= page_span - ragged_page_bytes;
    return buffer;
  }
  value.forbid("ragged", "only a buffer that is sized in \"pages\" can end within one");
  const auto size = value.find("size");
  buffer.size = size ? size->number(4, limits::buffer_bytes) : default_buffer_bytes;
  if (buffer.size % 4 != 0) size->fail("\"size\" must be a multiple of 4");
  return buffer;
}

void read_image_size(const Value& value, ImageShape& shape) {
  if (shape.in_blocks) {
    value.forbid("extent", "an image with residency is sized in \"blocks\"");
  } else {
    value.forbid("blocks", "only an image with residency has blocks; use \"extent\"");
    value.forbid("mip_tail", "only an image with residency has one");
    value.forbid("ragged", "only an image with residency has blocks to cut off");
    shape.size = {default_image_side, default_image_side, 1};
  }
  const auto size = shape.in_blocks ? value.at("blocks") : value.find("extent");
  if (!size) return;
  std::vector<std::uint32_t> sides;
  size->for_each([&](const Value& side) {
    sides.push_back(static_cast<std::uint32_t>(side.number(1, longest_image_side)));
  });
  if (sides.size() != 2 && sides.size() != 3) size->fail("an image has two or three dimensions");
  shape.volume = sides.size() == 3;
  std::copy(sides.begin(), sides.end(), shape.size.begin());
}

// With residency, every level before the tail must be made of whole blocks on any device.
std::uint32_t most_mips(const ImageShape& shape) {
  const auto [width, height, depth] = shape.size;
  if (!shape.in_blocks) return static_cast<std::uint32_t>(std::bit_width(std::max({width, height, depth})));
  return 1 + static_cast<std::uint32_t>(std::countr_zero(width | height | (shape.volume ? depth : 0)));
}

Resource read_image(const Value& value) {
  value.allow_keys(
      {"count", "extent", "blocks", "layers", "mips", "mip_tail", "ragged", "layout", "sparse", "sharing"});
  Resource image = read_sparse_and_sharing(value);
  ImageShape shape{.in_blocks = image.sparse.has(Sparse::residency),
                   .mip_tail = value.flag("mip_tail"),
                   .ragged = value.flag("ragged")};
  read_image_size(value, shape);
  if (const auto layers = value.find("layers")) {
    shape.layers = static_cast<std::uint32_t>(layers->number(1, shape.volume ? 1 : most_image_layers));
  }
  if (const auto mips = value.find("mips"))
    shape.mips = static_cast<std::uint32_t>(mips->number(1, most_mips(shape)));
  if (shape.ragged && image.sparse.has(Sparse::aliased))
    value.forbid("ragged", "the spec does not say what an alias sees of a block that is cut off");
  if (shape.ragged && std::ranges::max(shape.size) >> (shape.mips - 1) < 2)
    value.forbid("ragged", "it takes two blocks along some axis in every level");
  if (!image.sparse.empty() || image.exclusive) {
    value.forbid("layout", "a sparse or exclusive image starts in the undefined layout");
    shape.layout = Layout::undefined;
  } else if (const auto layout = value.find("layout")) {
    shape.layout = read_layout(*layout);
  }
  const std::uint64_t pages = shape.first_page(shape.levels());
  if (pages > limits::image_pages)
    value.fail(fmt::format("the image has more than {} pages", limits::image_pages));
  image.size = pages * page_span;
  image.image = shape;
  return image;
}

Event read_event(const Value& value) {
  value.allow_keys({"count", "device_only"});
  return {{}, value.flag("device_only")};
}

Semaphore read_semaphore(const Value& value) {
  value.allow_keys({"count", "type", "initial"});
  const bool timeline = is_set_to(value, "type", "binary", "timeline");
  if (!timeline) value.forbid("initial", "a binary semaphore starts unsignalled; add \"type\": \"timeline\"");
  const auto initial = value.find("initial");
  return {{}, timeline, initial ? initial->number() : 0};
}

Fence read_fence(const Value& value) {
  value.allow_keys({"count", "signaled"});
  return {{}, value.flag("signaled")};
}

class DeclarationReader {
 public:
  explicit DeclarationReader(const Value& root) : root_(root) {}

  template <typename IdType, typename Object>
  void read(std::string_view key, Object (*read_one)(const Value&), Table<IdType, Object>& table,
            Namespace<IdType>& names) {
    const auto section = root_.find(key);
    if (!section) return;
    section->for_each_member([&](std::string_view name, const Value& value) {
      if (name.empty() || name.size() > limits::text_bytes ||
          name.find_first_of("[]") != std::string_view::npos) {
        value.fail_at_key(
            fmt::format("a name has 1 to {} bytes, and no square brackets", limits::text_bytes));
      }
      Object object = read_one(value);
      object.site = value.site(Op::declaration);
      const auto array = value.find("count");
      const std::uint64_t count = array ? array->number(1, limits::objects_per_case) : 1;
      value.spend(count * (1 + name.size() / 64));
      add_up(value, objects_, count, limits::objects_per_case, "objects");
      weigh(value, object, count);
      const std::uint32_t first = table.size();
      for (std::uint64_t index = 0; index < count; ++index) {
        object.name = array ? fmt::format("{}[{}]", name, index) : std::string(name);
        table.add(object);
      }
      names.declare(name, {first, table.size()}, array.has_value());
    });
  }

 private:
  static void add_up(const Value& value, std::uint64_t& total, std::uint64_t more, std::uint64_t limit,
                     std::string_view what) {
    total += more;
    if (total > limit) value.fail(fmt::format("the scenario declares more than {} {}", limit, what));
  }

  void weigh(const Value& /*value*/, const Declaration& /*object*/, std::uint64_t /*count*/) {}
  void weigh(const Value& value, const Queue& /*queue*/, std::uint64_t count) {
    add_up(value, queues_, count, limits::queues, "queues");
  }
  void weigh(const Value& value, const Memory& memory, std::uint64_t count) {
    add_up(value, pages_, memory.pages.value_or(0) * count, limits::total_memory_pages, "pages of memory");
  }
  void weigh(const Value& value, const Resource& resource, std::uint64_t count) {
    if (resource.image) {
      add_up(value, image_pages_, resource.size / page_span * count, limits::image_pages, "pages of images");
    } else if (!resource.paged()) {
      add_up(value, bytes_, resource.size * count, limits::total_buffer_bytes, "bytes of buffers");
    } else if (resource.sparse.empty()) {
      add_up(value, pages_, resource.size / page_span * count, limits::total_memory_pages, "pages of memory");
    }
  }

  const Value& root_;
  std::uint64_t objects_ = 0;
  std::uint64_t queues_ = 0;
  std::uint64_t pages_ = 0;
  std::uint64_t image_pages_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Symbols read_declarations(const Value& root, Scenario& scenario) {
  Symbols symbols;
  DeclarationReader reader(root);
  reader.read("queues", read_queue, scenario.queues, symbols.queues);
  reader.read("memory", read_memory, scenario.memories, symbols.memories);
  reader.read("buffers", read_buffer, scenario.resources, symbols.buffers);
  reader.read("images", read_image, scenario.resources, symbols.images);
  reader.read("events", read_event, scenario.events, symbols.events);
  reader.read("semaphores", read_semaphore, scenario.semaphores, symbols.semaphores);
  reader.read("fences", read_fence, scenario.fences, symbols.fences);
  if (scenario.queues.empty()) {
    scenario.queues.add({{"main", root.site(Op::declaration)}});
    symbols.queues.declare("main", scenario.queues.ids(), false);
  }
  return symbols;
}

}  // namespace vksynctest
