#include "scenario/write_declarations.hpp"

#include "scenario/json_text.hpp"

namespace vksynctest {
namespace {

using json_text::Object;

constexpr std::size_t longest_inline_section = 90;

std::string body_of(const Queue& queue) {
  Object object;
  if (!queue.needs.empty()) object.raw("needs", json_text::names(queue.needs));
  if (!queue.without.empty()) object.raw("without", json_text::names(queue.without));
  return object.done();
}

std::string body_of(const Memory& memory) {
  return Object().number("pages", memory.pages.value_or(0), 0).done();
}

std::string body_of(const Resource& resource) {
  Object object;
  if (const auto& shape = resource.image) {
    std::vector<std::string> sides;
    for (const std::uint32_t side : std::span(shape->size).first(shape->volume ? 3 : 2))
      sides.push_back(std::to_string(side));
    object.items(shape->in_blocks ? "blocks" : "extent", sides)
        .number("layers", shape->layers, 1)
        .number("mips", shape->mips, 1);
    object.flag("mip_tail", shape->mip_tail).flag("ragged", shape->ragged);
    if (resource.sparse.empty() && !resource.exclusive && shape->layout != Layout::general)
      object.text("layout", name_of(shape->layout));
  } else {
    resource.paged() ? object.number("pages", pages_of(resource.whole()).size())
                           .flag("ragged", resource.size % page_span != 0)
                     : object.number("size", resource.size, default_buffer_bytes);
  }
  if (!resource.sparse.empty()) object.raw("sparse", json_text::names(resource.sparse - Sparse::binding));
  if (resource.exclusive) object.text("sharing", "exclusive");
  return object.done();
}

std::string body_of(const Event& event) { return Object().flag("device_only", event.device_only).done(); }

std::string body_of(const Semaphore& semaphore) {
  return semaphore.timeline ? Object().text("type", "timeline").number("initial", semaphore.initial, 0).done()
                            : "{}";
}

std::string body_of(const Fence& fence) { return Object().flag("signaled", fence.signaled).done(); }

template <typename Objects, typename Wanted>
void add_section(std::vector<std::string>& members, std::string_view key, const Objects& objects,
                 Wanted wanted) {
  std::vector<std::string> entries;
  for (const auto id : objects.ids()) {
    // A key is not searched for variables, so its dollar signs stay single.
    if (wanted(id))
      entries.push_back(json_text::string(objects[id].name, json_text::Dollars::single) + ": " +
                        body_of(objects[id]));
  }
  if (entries.empty()) return;
  const std::string in_line = fmt::format("{{ {} }}", fmt::join(entries, ", "));
  members.push_back(
      fmt::format("\"{}\": {}", key,
                  in_line.size() <= longest_inline_section ? in_line : json_text::lines(entries, 1, "{}")));
}

}  // namespace

std::vector<std::string> write_declarations(const Scenario& scenario, const ObjectTable<bool>& used,
                                            const Table<QueueId, bool>& queues_used) {
  std::vector<std::string> members;
  const auto is_used = [&](auto id) { return used[id]; };
  const bool several = std::count(queues_used.begin(), queues_used.end(), true) > 1;
  add_section(members, "queues", scenario.queues, [&](QueueId id) {
    const Queue& queue = scenario.queues[id];
    return queues_used[id] && (several || queue.name != "main" || !(queue.needs | queue.without).empty());
  });
  add_section(members, "memory", scenario.memories, is_used);
  add_section(members, "buffers", scenario.resources,
              [&](ResourceId id) { return used[id] && !scenario.resources[id].image; });
  add_section(members, "images", scenario.resources,
              [&](ResourceId id) { return used[id] && scenario.resources[id].image; });
  add_section(members, "events", scenario.events, is_used);
  add_section(members, "semaphores", scenario.semaphores, is_used);
  add_section(members, "fences", scenario.fences, is_used);
  return members;
}

}  // namespace vksynctest
