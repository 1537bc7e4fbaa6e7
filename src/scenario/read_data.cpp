#include "scenario/limits.hpp"
#include "scenario/reading.hpp"

// The steps and parts that name a range of a resource.
namespace vksynctest {
namespace {

constexpr std::uint64_t most_bytes_in_page = std::uint64_t{1} << 20;
// The indexed draw, the largest of the indirect commands, has five words.
constexpr std::uint64_t indirect_command_bytes = 20;

// A start and a count, which by default runs to the end.
Range read_span(const Value& owner, std::string_view start_key, std::string_view count_key,
                std::uint64_t total) {
  const auto start = owner.find(start_key);
  const auto count = owner.find(count_key);
  const std::uint64_t first = start ? start->number(0, total - 1) : 0;
  return {first, count ? first + count->number(1, total - first) : total};
}

Range read_bytes(const Value& owner, std::uint64_t total) {
  const Range bytes = read_span(owner, "offset", "size", total);
  if (bytes.begin % 4 != 0) owner.at("offset").fail("\"offset\" must be a multiple of 4");
  if (bytes.end % 4 != 0) owner.at("size").fail("\"size\" must be a multiple of 4");
  return bytes;
}

Range read_pages(const Value& owner, Range among) {
  const Range pages = read_span(owner, "page", "pages", among.size());
  return page_range(among.begin + pages.begin, pages.size());
}

Range read_buffer_range(const Value& owner, const Resource& buffer) {
  static constexpr std::array<std::string_view, 4> image_keys{"image", "mip", "layer", "layers"};
  for (const std::string_view key : image_keys) owner.forbid(key, "the step names a buffer");
  if (!buffer.paged()) {
    for (const auto key : {"page", "pages"})
      owner.forbid(key, "the buffer is sized in bytes; use \"offset\" and \"size\"");
    return read_bytes(owner, buffer.size);
  }
  const Range pages = read_pages(owner, pages_of(buffer.whole())).within(buffer.whole());
  if (!owner.find("offset") && !owner.find("size")) return pages;
  owner.forbid("pages", "\"offset\" and \"size\" select bytes within one page");
  if (!owner.find("size")) owner.fail("bytes within a page need a \"size\"");
  return read_bytes(owner, std::min(most_bytes_in_page, pages.size())).shifted(pages.begin);
}

Range read_image_range(const Value& owner, const Resource& image) {
  for (const auto key : {"offset", "size"}) owner.forbid(key, "an image has pages, not bytes");
  const ImageShape& shape = *image.image;
  const auto mip = owner.find("mip");
  if (!mip && !owner.find("layer") && !owner.find("layers"))
    return read_pages(owner, pages_of(image.whole()));
  if (!mip && shape.levels() > 1) owner.fail("layers of an image with several levels need a \"mip\"");
  const auto level = static_cast<std::uint32_t>(mip ? mip->number(0, shape.levels() - 1) : 0);
  const Range layers = read_span(owner, "layer", "layers", shape.layers);
  const std::uint64_t per_layer = shape.pages_per_layer(level);
  return read_pages(owner,
                    Range{layers.begin * per_layer, layers.end * per_layer}.shifted(shape.first_page(level)));
}

bool can_do(const Operation& operation, Op op, Place place, const Resource& resource) {
  if ((op == Op::write ? operation.write : operation.read) == Access::none) return false;
  if ((operation.method == Method::host) != (place == Place::host)) return false;
  if (!resource.image) {
    const bool needs_bytes = operation.takes_parameters() || operation.method == Method::image_copy;
    return operation.targets.has(Target::buffer) && !(needs_bytes && resource.paged());
  }
  const bool attachment = operation.write == Access::color_attachment_write;
  const bool whole_subresources = attachment || operation.method == Method::clear;
  if (resource.image->in_blocks ? whole_subresources : operation.method == Method::residency) return false;
  return operation.targets.has(Target::image) && !(attachment && resource.image->volume);
}

const Operation* read_operation(const Value& step, Op op, Place place, const Resource& resource) {
  const auto with = step.find("with");
  if (!with)
    return find_operation(place == Place::host ? "host" : op == Op::read || resource.image ? "copy" : "fill");
  const std::string name = to_lower(with->text());
  const Operation* operation = find_operation(name);
  if (operation != nullptr && can_do(*operation, op, place, resource)) return operation;
  std::vector<std::string_view> able;
  for (const Operation& candidate : operations()) {
    if (can_do(candidate, op, place, resource)) able.push_back(candidate.name);
  }
  if (operation == nullptr) with->fail_unknown("operation", name, able);
  with->fail(fmt::format("{} cannot {} {} in a {}; these can: {}", in_quotes(name), name_of(op),
                         in_quotes(resource.name), place == Place::host ? "host step" : "command",
                         fmt::join(able, ", ")));
}

void read_bind_memory(const Value& value, const Reading& reading, Bind& bind) {
  const Value name = value.at("memory");
  if (name.kind() == JsonKind::null) return;
  bind.memory = reading.symbols.memories.one(name);
  const Memory& memory = reading.scenario.memories[bind.memory];
  if (memory.pages.has_value() == bind.opaque) {
    name.fail(bind.opaque
                  ? "only the device knows the size of an opaque bind, so its memory must have no \"pages\""
                  : "memory without \"pages\" serves only an opaque bind");
  }
  if (bind.opaque) return;
  if (const auto page = value.find("memory_page")) {
    bind.memory_page = static_cast<std::uint32_t>(page->number(0, *memory.pages - 1));
  }
  const std::uint64_t pages = pages_of(bind.region.range).size();
  if (bind.memory_page + pages > *memory.pages) {
    name.fail(fmt::format(
        "{} from page {} do not fit memory {}, which has {} (V27, VUID-VkSparseMemoryBind-size-01102)",
        counted(pages, "page"), bind.memory_page, in_quotes(memory.name), *memory.pages));
  }
}

}  // namespace

Region read_region(const Value& owner, const Reading& reading) {
  if (const auto buffer = owner.find("buffer")) {
    const ResourceId id = reading.symbols.buffers.one(*buffer);
    return {id, read_buffer_range(owner, reading.scenario.resources[id])};
  }
  const auto image = owner.find("image");
  if (!image) owner.fail("the key \"buffer\" or \"image\" is missing");
  const ResourceId id = reading.symbols.images.one(*image);
  return {id, read_image_range(owner, reading.scenario.resources[id])};
}

Touch read_touch(const Value& step, Op op, Place place, const Reading& reading) {
  step.allow_keys({"op", "label", "with", "slow"}, region_keys);
  Touch touch{.region = read_region(step, reading), .slow = step.flag("slow")};
  const Resource& resource = reading.scenario.resources[touch.region.resource];
  if (place == Place::host && (resource.image || !resource.sparse.empty() || resource.exclusive)) {
    step.fail("the host can map only buffers that are neither sparse nor exclusive; use a command");
  }
  touch.with = read_operation(step, op, place, resource);
  if (touch.with->stage == Stage::draw_indirect) {
    if (touch.region.range.size() < indirect_command_bytes) {
      step.fail(fmt::format("an indirect read needs {} bytes", indirect_command_bytes));
    }
    touch.region.range.end = touch.region.range.begin + indirect_command_bytes;
  }
  return touch;
}

Copy read_copy(const Value& step, const Reading& reading) {
  step.allow_keys({"op", "label", "from", "to", "slow"});
  const auto read_end = [&](const Value& end) {
    if (end.kind() == JsonKind::object) {
      end.allow_keys({"buffer", "offset", "size", "page", "pages"});
      return read_region(end, reading);
    }
    const ResourceId id = reading.symbols.buffers.one(end);
    return Region{id, reading.scenario.resources[id].whole()};
  };
  const Copy copy{read_end(step.at("from")), read_end(step.at("to")), step.flag("slow")};
  if (copy.from.range.size() != copy.to.range.size()) {
    step.fail(fmt::format("the ends of a copy must be of one size, in one unit; these are {} and {}",
                          reading.scenario.describe(copy.from), reading.scenario.describe(copy.to)));
  }
  return copy;
}

Bind read_bind(const Value& value, const Reading& reading) {
  value.allow_keys(
      {"memory", "memory_page", "buffer", "image", "page", "pages", "mip", "layer", "layers", "opaque"});
  Bind bind{
      .region = read_region(value, reading), .opaque = value.flag("opaque"), .site = value.site(Op::bind)};
  const Resource& resource = reading.scenario.resources[bind.region.resource];
  if (resource.sparse.empty())
    value.fail(in_quotes(resource.name) + " is not sparse; declare it with \"sparse\"");
  if (bind.opaque) {
    if (!resource.image || resource.opaque_part().size() == 0) {
      value.forbid("opaque", "it is for a mip tail, or an image without residency");
    }
    for (const auto key : {"page", "pages", "mip", "layer", "layers", "memory_page"}) {
      value.forbid(key, "an opaque bind covers the whole mip tail or image");
    }
    bind.region.range = resource.opaque_part();
  } else if (resource.image) {
    const Range blocks{0, resource.opaque_part().begin};
    if (bind.region.range.begin >= blocks.end ||
        (bind.region.range.end > blocks.end && value.find("pages"))) {
      value.fail("a mip tail, or an image without residency, needs \"opaque\": true (V32, V33)");
    }
    bind.region.range = bind.region.range.within(blocks);
  }
  bind.region.range = whole_pages(bind.region.range);
  read_bind_memory(value, reading, bind);
  return bind;
}

}  // namespace vksynctest
