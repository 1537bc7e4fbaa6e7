#include "model/scopes.hpp"
#include "stress/strand.hpp"

// The links that stay within one queue: barriers and events.
namespace vksynctest {
namespace {

Barrier full_barrier() { return {.dst_stage = Stage::all_commands, .entries = {{}}}; }

}  // namespace

std::optional<Transition> Strand::change_layout(const Visit& next) {
  if (!subject_.resource().image) return std::nullopt;
  const Layout wanted = changes_layouts_ ? next.skill.with->layout(next.skill.writes) : Layout::general;
  if (wanted == layout_) return std::nullopt;
  const bool discards = next.skill.writes && next.region == subject_.whole() && random_.percent(30);
  const Layout old = std::exchange(layout_, wanted);
  return Transition{discards ? Layout::undefined : old, wanted};
}

// The rest of the image must keep its contents.
std::optional<BarrierEntry> Strand::discard_part(const Visit& next) {
  if (subject_.material() != Material::image || changes_layouts_ || ranged_ ||
      subject_.resource().exclusive || !next.skill.writes || !random_.percent(30))
    return std::nullopt;
  return BarrierEntry{.region = next.region, .transition = {{Layout::undefined, Layout::general}}};
}

// The source stage stands in `src_stage`, even for a wait, whose caller moves it to the set.
Barrier Strand::draw_dependency(const Visit& next, bool is_wait) {
  Barrier barrier{.src_stage = last_->stages, .dst_stage = next.stages};
  BarrierEntry entry{.transition = change_layout(next)};
  const bool overwrites_what_was_read = !last_->skill.writes && next.skill.writes && !next.source &&
                                        !subject_.has_alias() && last_->region == next.region &&
                                        last_->skill.with->stage != Stage::draw_indirect;
  if (overwrites_what_was_read && !entry.transition && random_.percent(70)) {
    // Without accesses, a stage may stand for those that are logically earlier or later (G3).
    if (random_.percent(15)) barrier.src_stage = Stage::bottom_of_pipe;
    if (random_.percent(30))
      barrier.dst_stage = second_scope(Stage::draw_indirect).has(next.stages) && random_.percent(50)
                              ? Stage::draw_indirect
                              : Stage::top_of_pipe;
    return barrier;
  }
  if (random_.percent(70)) {
    entry.src_access = last_->skill.writes ? Accesses(last_->skill.with->write) : Accesses();
    entry.dst_access = next.accesses();
  } else if (random_.percent(is_wait ? 30 : 10)) {
    random_.percent(50) ? barrier.src_stage = Stage::all_commands : barrier.dst_stage = Stage::all_commands;
  }
  if (subject_.resource().image && (entry.transition || ranged_)) {
    entry.region = subject_.whole();
  } else if (ranged_) {
    entry.region = {
        next.region.resource,
        {std::min(last_->hull().begin, next.hull().begin), std::max(last_->hull().end, next.hull().end)}};
  }
  barrier.entries = {entry};
  if (const auto discard = discard_part(next)) barrier.entries.push_back(*discard);
  return barrier;
}

void Strand::plan_barrier(const Link& link) {
  const bool cuts_first = random_.percent(50);
  then([=, this] {
    if (cuts_first) script_.cross(link.next.queue, link.crossing);
    Barrier barrier = draw_dependency(link.next, false);
    decoys_.pad(barrier, link.next.queue);
    script_.barrier(link.next.queue, std::move(barrier));
  });
  then([=, this] {
    if (!cuts_first) script_.cross(link.next.queue, link.crossing);
    visit(link.next);
  });
}

EventId Strand::take_event(QueueId queue) {
  std::vector<EventId>& free = free_events_[free_events_[queue].empty() ? QueueId() : queue];
  const EventId event = free.empty() ? script_.new_event(loom_.shape.device_only_events) : free.back();
  if (!free.empty()) free.pop_back();
  set_events_[queue].push_back(event);
  return event;
}

void Strand::plan_set_and_wait(const Link& link, Barrier wait) {
  const QueueId queue = link.next.queue;
  decoys_.pad(wait, queue);
  wait.events = {take_event(queue)};
  const ChangeEvent set{wait.events[0], true, *std::exchange(wait.src_stage, std::nullopt)};
  // In sync2 all waits on one set would have to be alike (V6).
  if (loom_.shape.api == Api::sync1 && !subject_.resource().image && !wait.entries.empty())
    repeatable_wait_ = wait;
  decoys_.add_host_event(wait);
  const std::uint64_t cut_before = random_.pick<std::uint64_t>({0, 1, 1, 1, 2});
  const auto cut_at = [=, this](std::uint64_t place) {
    if (place == cut_before) script_.cross(queue, link.crossing);
  };
  then([=, this] {
    cut_at(0);
    script_.command(queue, set);
  });
  then([=, this] {
    cut_at(1);
    script_.barrier(queue, wait);
    cut_at(2);
  });
}

void Strand::plan_event(const Link& link) {
  plan_set_and_wait(link, draw_dependency(link.next, true));
  then([=, this] { visit(link.next); });
}

// Two dependencies that meet in the compute stage: one makes the write available, the other makes it visible.
void Strand::plan_chain(const Link& link) {
  const QueueId queue = link.next.queue;
  Barrier second = draw_dependency(link.next, false);
  Barrier first{.src_stage = std::exchange(second.src_stage, Stage::compute_shader),
                .dst_stage = Stage::compute_shader};
  for (BarrierEntry& entry : second.entries)
    first.entries.push_back(
        {.src_access = std::exchange(entry.src_access, Accesses()), .dst_access = Accesses()});
  const auto plan_half = [&](const Barrier& half) {
    const bool by_event = loom_.repertoire.device().features.has(Feature::events) && random_.percent(60);
    by_event ? plan_set_and_wait(link, half) : then([=, this] { script_.command(queue, half); });
  };
  plan_half(first);
  // Without a command in that stage, a violation is only a warning (G4).
  if (loom_.shape.engines != Engines::transfer) {
    const Region scratch{script_.new_resource({.size = default_buffer_bytes}), {0, default_buffer_bytes}};
    then([=, this] { script_.command(queue, Write{{scratch, find_operation("compute")}}); });
  }
  plan_half(second);
  repeatable_wait_.reset();
  then([=, this] { visit(link.next); });
}

// The two reads are not ordered, so the link after them has both as its source.
void Strand::plan_second_wait(const Link& link) {
  Visit next = link.next;
  const Barrier wait{.events = repeatable_wait_->events, .dst_stage = next.stages, .entries = {{}}};
  next.stages |= last_->stages;
  then([=, this] {
    script_.cross(next.queue, link.crossing);
    script_.command(next.queue, wait);
    visit(next);
  });
}

void Strand::plan_event_reset(const Link& link) {
  then([=, this] {
    const QueueId queue = link.next.queue;
    script_.command(queue, full_barrier());
    for (const EventId event : std::exchange(set_events_[queue], {})) {
      const bool is_narrow = random_.percent(50);
      const bool in_sync1 = !is_narrow && loom_.shape.api == Api::sync2 && random_.percent(40);
      script_.command(queue, ChangeEvent{event, false,
                                         is_narrow ? last_->stages : Stages(Stage::all_commands), in_sync1});
      free_events_[queue].push_back(event);
    }
    script_.cross(queue, link.crossing);
    script_.command(queue, full_barrier());
    baton_ = {};
    arrive(link, false);
    visit(link.next);
  });
}

// Sets and resets in any order and at any stage, of which the host must see the last.
void Strand::toggle_event(QueueId queue) {
  if (!loom_.repertoire.device().features.has(Feature::events) || !suits(Primitive::event) ||
      !random_.percent(loom_.shape.sampling))
    return;
  toggled_ = script_.new_event(false);
  for (std::uint64_t count = random_.between(1, 3); count > 0; --count) {
    const bool set = random_.percent(65);
    const Stages stage =
        random_.pick<Stages>({Stage::top_of_pipe, last_->stages, Stage::bottom_of_pipe, Stage::all_commands});
    script_.command(queue, ChangeEvent{toggled_, set, stage});
    if (count > 1) script_.command(queue, full_barrier());
  }
}

// The host has just seen all of the last queue's work complete.
void Strand::recycle_events() {
  if (toggled_) script_.host({Status{{std::exchange(toggled_, {})}}});
  for (const EventId event : std::exchange(set_events_[last_->queue], {})) {
    const bool device_only = loom_.shape.device_only_events;
    if (!device_only && random_.percent(30)) script_.host({Status{{event}}});
    if (device_only || random_.percent(30)) {
      script_.host({Lifecycle{false, event}});
      script_.host({Lifecycle{true, event}});
    } else {
      script_.host({ChangeEvent{event, false, Stage::host}});
    }
    if (!device_only && random_.percent(30)) script_.host({Status{{event}}});
    free_events_[QueueId()].push_back(event);
  }
}

void Strand::wait_for_host_event(const Visit& next) {
  const bool has_events =
      loom_.repertoire.device().features.has(Feature::events) &&
      loom_.shape.queues[next.queue.index()].meets({Capability::graphics, Capability::compute});
  if (!has_events || random_.percent(60)) return;
  const EventId event = script_.new_event(false);
  script_.host({ChangeEvent{event, true, Stage::host}});
  if (random_.percent(50)) script_.host({Status{{event}}});
  script_.command(next.queue, Barrier{.events = {event}, .dst_stage = next.stages, .entries = {{}}});
  set_events_[next.queue].push_back(event);
}

}  // namespace vksynctest
