#include "model/scopes.hpp"
#include "stress/strand.hpp"

// The links that stay within one queue: barriers and events.
namespace vksynctest {
namespace {

Barrier full_barrier() { return {.dst_stage = Stage::all_commands, .entries = {{}}}; }

// Hides the one entry that matters among others that do nothing.
Barrier padded(Barrier barrier, const Shape& shape, Random& random) {
  if (barrier.entries.empty() || !random.percent(shape.padding)) return barrier;
  BarrierEntry idle{.src_access = Accesses(), .dst_access = Accesses()};
  if (shape.api == Api::sync2) {
    barrier.entries[0].src_stage = barrier.src_stage;
    barrier.entries[0].dst_stage = barrier.dst_stage;
    idle.src_stage = Stage::top_of_pipe;
    idle.dst_stage = Stage::bottom_of_pipe;
    barrier.src_stage = barrier.src_stage.value_or(Stage::all_commands) | Stage::top_of_pipe;
  }
  barrier.entries.insert(barrier.entries.end(), random.pick<std::size_t>({1, 1, 4, 20}), idle);
  random.shuffle(barrier.entries);
  return barrier;
}

}  // namespace

std::optional<Transition> Strand::change_layout(const Visit& next) {
  if (!subject_.resource().image) return std::nullopt;
  const Layout wanted = changes_layouts_ ? next.skill.with->layout(next.skill.writes) : Layout::general;
  if (wanted == layout_) return std::nullopt;
  const bool discards = next.skill.writes && next.region == subject_.whole() && random_.percent(30);
  const Layout old = std::exchange(layout_, wanted);
  return Transition{discards ? Layout::undefined : old, wanted};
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
  return barrier;
}

void Strand::plan_barrier(const Link& link) {
  const bool cuts_first = random_.percent(50);
  then([=, this] {
    if (cuts_first) script_.cross(link.next.queue, link.crossing);
    script_.barrier(link.next.queue, padded(draw_dependency(link.next, false), loom_.shape, random_));
  });
  then([=, this] {
    if (!cuts_first) script_.cross(link.next.queue, link.crossing);
    visit(link.next);
  });
}

void Strand::plan_set_and_wait(const Link& link, Barrier wait) {
  const QueueId queue = link.next.queue;
  std::vector<EventId>& free = free_events_[queue];
  wait.events = {free.empty() ? script_.new_event(loom_.shape.device_only_events) : free.back()};
  if (!free.empty()) free.pop_back();
  set_events_[queue].push_back(wait.events[0]);
  const ChangeEvent set{wait.events[0], true, *std::exchange(wait.src_stage, std::nullopt)};
  // In sync2 all waits on one set would have to be alike (V6).
  if (loom_.shape.api == Api::sync1 && !subject_.resource().image && !wait.entries.empty())
    repeatable_wait_ = wait;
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
  plan_set_and_wait(link, padded(draw_dependency(link.next, true), loom_.shape, random_));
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
      script_.command(queue, ChangeEvent{event, false,
                                         random_.percent(50) ? Stages(Stage::all_commands) : last_->stages});
      free_events_[queue].push_back(event);
    }
    script_.cross(queue, link.crossing);
    script_.command(queue, full_barrier());
    baton_ = {};
    arrive(link, false);
    visit(link.next);
  });
}

// The host has just seen all of the last queue's work complete.
void Strand::recycle_events() {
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
    free_events_[last_->queue].push_back(event);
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
}

}  // namespace vksynctest
