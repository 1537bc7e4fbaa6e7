#include <map>

#include "base/overloaded.hpp"
#include "scenario/draft.hpp"
#include "scenario/json_text.hpp"
#include "scenario/write_declarations.hpp"

namespace vksynctest {
namespace {

using json_text::lines;
using json_text::Object;

class Writer {
 public:
  explicit Writer(const Draft& draft)
      : draft_(draft),
        declared_(draft.declarations),
        used_(declared_),
        queues_used_(declared_.queues.size()) {}

  std::string run() {
    for (const ResourceId id : draft_.bystanders) used_[id] = true;
    const std::string steps = write_steps(draft_.steps, 1);
    std::vector<std::string> members{"\"version\": 1"};
    if (!declared_.description.empty())
      members.push_back("\"description\": " + json_text::string(declared_.description));
    if (declared_.api) members.push_back("\"api\": " + json_text::string(name_of(*declared_.api)));
    if (declared_.rendering != Rendering::render_pass)
      members.push_back("\"rendering\": " + json_text::string(name_of(declared_.rendering)));
    for (std::string& section : write_declarations(declared_, used_, queues_used_))
      members.push_back(std::move(section));
    members.push_back("\"steps\": " + steps);
    return lines(members, 0, "{}") + '\n';
  }

 private:
  std::string name(ObjectId object) {
    used_[object] = true;
    return json_text::string(declared_.declaration(object).name);
  }

  std::string name(QueueId id) {
    queues_used_[id] = true;
    return json_text::string(declared_.queues[id].name);
  }

  template <typename IdType>
  std::vector<std::string> names(const std::vector<IdType>& ids) {
    std::vector<std::string> items;
    items.reserve(ids.size());
    for (const IdType id : ids) items.push_back(name(id));
    return items;
  }

  static Object op(std::string_view name) { return Object().text("op", name); }

  Object& add_region(Object& object, const Region& region) {
    const Resource& resource = declared_.resources[region.resource];
    object.raw(resource.image ? "image" : "buffer", name(region.resource));
    const Range range = region.range.within(resource.whole());
    if (range == resource.whole()) return object;
    if (resource.paged()) object.number("page", pages_of(range).begin);
    if (resource.paged() && range == whole_pages(range).within(resource.whole()))
      return object.number("pages", pages_of(range).size());
    return object.number("offset", range.begin % page_span, 0).number("size", range.size());
  }

  std::vector<std::string> write_points(const std::vector<SemaphorePoint>& points) {
    std::vector<std::string> items;
    for (const SemaphorePoint& point : points) {
      const bool timeline = declared_.semaphores[point.semaphore].timeline;
      Object object = Object().raw("semaphore", name(point.semaphore));
      if (timeline) object.number("value", point.value);
      if (point.stage != Stage::all_commands) object.raw("stage", json_text::mask(point.stage));
      items.push_back(timeline || point.stage != Stage::all_commands ? object.done() : name(point.semaphore));
    }
    return items;
  }

  template <typename Bit>
  static void add_mask(Object& object, std::string_view key, const std::optional<Flags<Bit>>& mask) {
    if (mask) object.raw(key, json_text::mask(*mask));
  }

  void add_entry(Object& object, const BarrierEntry& entry) {
    if (entry.event) object.raw("event", name(entry.event));
    if (entry.region) add_region(object, *entry.region);
    add_mask(object, "src_stage", entry.src_stage);
    add_mask(object, "dst_stage", entry.dst_stage);
    add_mask(object, "src_access", entry.src_access);
    add_mask(object, "dst_access", entry.dst_access);
    if (entry.transition)
      object.text("old_layout", name_of(entry.transition->from))
          .text("new_layout", name_of(entry.transition->to));
    if (entry.handover)
      object.raw("from_queue", name(entry.handover->from)).raw("to_queue", name(entry.handover->to));
  }

  Object write_barrier(const Barrier& barrier, std::size_t depth) {
    Object object =
        op(barrier.events.empty() ? "barrier" : "wait_events").items("events", names(barrier.events));
    add_mask(object, "src_stage", barrier.src_stage);
    if (barrier.dst_stage != Stage::all_commands) object.raw("dst_stage", json_text::mask(barrier.dst_stage));
    const auto is_plain = [](const BarrierEntry& entry) {
      return !entry.region && !entry.event && !entry.src_stage && !entry.dst_stage;
    };
    if (barrier.entries.size() == 1 && is_plain(barrier.entries[0])) {
      add_entry(object, barrier.entries[0]);
      return object;
    }
    std::vector<std::string> entries;
    for (const BarrierEntry& entry : barrier.entries) {
      Object item;
      add_entry(item, entry);
      entries.push_back(item.done());
    }
    return object.raw("barriers", lines(entries, depth));
  }

  Object write_touch(std::string_view op_name, const Touch& touch) {
    Object object = op(op_name);
    add_region(object, touch.region);
    if (touch.with->method != Method::host) object.text("with", touch.with->name);
    return object.flag("slow", touch.slow);
  }

  Object write_copy(const Copy& copy) {
    const auto end = [&](const Region& region) {
      Object object;
      return add_region(object, region).done();
    };
    return op("copy").raw("from", end(copy.from)).raw("to", end(copy.to)).flag("slow", copy.slow);
  }

  Object write_wait(const Wait& wait) {
    Object object =
        op("wait").items("fences", names(wait.fences)).items("semaphores", write_points(wait.semaphores));
    object.items("events", names(wait.events)).flag("any", wait.any).flag("poll", wait.poll);
    return wait.timeout ? object.number("timeout_us", static_cast<std::uint64_t>(wait.timeout->count()))
                        : object;
  }

  Object write_status(const Status& status) {
    std::map<std::string_view, std::vector<std::string>> by_kind;
    for (const ObjectId& object : status.objects) by_kind[declared_.kind_of(object)].push_back(name(object));
    Object object = op("status");
    for (const auto& [kind, items] : by_kind) object.items(std::string(kind) + 's', items);
    return status.duration ? object.number("for_us", static_cast<std::uint64_t>(status.duration->count()))
                           : object;
  }

  Object write_action(const Action& action, std::size_t depth) {
    return match(
        action, [&](const Write& write) { return write_touch("write", write); },
        [&](const Read& read) { return write_touch("read", read); },
        [&](const Copy& copy) { return write_copy(copy); },
        [&](const ChangeEvent& change) {
          Object object = op(change.set ? "set_event" : "reset_event")
                              .raw("event", name(change.event))
                              .flag("sync1", change.in_sync1);
          const bool usual = change.stage == Stage::all_commands || change.stage == Stage::host;
          return usual ? object : object.raw("stage", json_text::mask(change.stage));
        },
        [&](const Barrier& barrier) { return write_barrier(barrier, depth); },
        [&](Boundary) { return op("boundary"); },
        [&](const QueueCall& call) {
          Object object = op(call.binds ? "bind_sparse" : "submit");
          const std::string queue = name(call.queue);
          if (declared_.queues[call.queue].name != "main") object.raw("queue", queue);
          return call.fence ? object.raw("fence", name(call.fence)) : object;
        },
        [&](const Signal& signal) {
          return op("signal")
              .raw("semaphore", name(signal.point.semaphore))
              .number("value", signal.point.value);
        },
        [&](const Wait& wait) { return write_wait(wait); },
        [&](const Status& status) { return write_status(status); },
        [&](const ResetFences& reset) { return op("reset_fence").items("fences", names(reset.fences)); },
        [&](const WaitIdle& idle) {
          return idle.queue ? op("wait_idle").raw("queue", name(idle.queue)) : op("wait_idle");
        },
        [&](const Lifecycle& lifecycle) {
          return op(lifecycle.create ? "create" : "destroy")
              .raw(declared_.kind_of(lifecycle.object), name(lifecycle.object));
        },
        [&](const Threads&) { return op("threads"); });
  }

  // A secondary runs to the next boundary of any kind.
  std::string write_commands(const std::vector<Action>& commands, std::size_t depth) {
    std::vector<std::string> items;
    for (auto at = commands.begin(); at != commands.end();) {
      const auto* boundary = std::get_if<Boundary>(&*at);
      if (boundary == nullptr || *boundary == Boundary::new_primary)
        items.push_back(write_action(*at, depth + 1).done());
      ++at;
      if (boundary == nullptr || *boundary != Boundary::begin_secondary) continue;
      std::vector<std::string> inner;
      for (; at != commands.end() && !std::holds_alternative<Boundary>(*at); ++at)
        inner.push_back(write_action(*at, depth + 2).done());
      items.push_back(op("secondary").raw("commands", lines(inner, depth + 1)).done());
    }
    return lines(items, depth);
  }

  std::string write_bind(const Bind& bind) {
    Object object;
    add_region(object, bind.opaque
                           ? Region{bind.region.resource, declared_.resources[bind.region.resource].whole()}
                           : bind.region);
    object.flag("opaque", bind.opaque).raw("memory", bind.memory ? name(bind.memory) : "null");
    return object.number("memory_page", bind.memory_page, 0).done();
  }

  Object& add_batch(Object& object, const DraftBatch& batch, std::size_t depth) {
    const auto label = [](BatchId id) { return fmt::format("recording {}", id.index()); };
    if (batch.name) object.text("label", label(batch.name));
    object.items("wait", write_points(batch.waits)).items("signal", write_points(batch.signals));
    if (batch.resubmits) return object.text("resubmit", label(batch.resubmits));
    if (!batch.commands.empty()) return object.raw("commands", write_commands(batch.commands, depth));
    std::vector<std::string> binds;
    for (const Bind& bind : batch.binds) binds.push_back(write_bind(bind));
    return binds.empty() ? object : object.raw("binds", lines(binds, depth));
  }

  std::string write_steps(const std::vector<DraftStep>& steps, std::size_t depth) {
    std::vector<std::string> items;
    for (const DraftStep& step : steps) {
      Object object = write_action(step.action, depth + 1);
      std::vector<std::string> parts;
      if (std::holds_alternative<Threads>(step.action)) {
        for (const auto& thread : step.threads)
          parts.push_back(Object().raw("steps", write_steps(thread, depth + 2)).done());
        object.raw("threads", lines(parts, depth + 1));
      } else if (step.batches.size() == 1) {
        add_batch(object, step.batches[0], depth + 1);
      } else if (std::holds_alternative<QueueCall>(step.action)) {
        for (const DraftBatch& batch : step.batches) {
          Object part;
          parts.push_back(add_batch(part, batch, depth + 2).done());
        }
        object.raw("batches", lines(parts, depth + 1));
      }
      items.push_back(object.done());
    }
    return lines(items, depth);
  }

  const Draft& draft_;
  const Scenario& declared_;
  ObjectTable<bool> used_;
  Table<QueueId, bool> queues_used_;
};

}  // namespace

std::string write_scenario(const Draft& draft) { return Writer(draft).run(); }

}  // namespace vksynctest
