#include "stress/script.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/vectors.hpp"
#include "stress/repertoire.hpp"

namespace vksynctest {
namespace {

// Lets a barrier's entries keep their meaning within a larger one.
void spell_out(Barrier& barrier, Api api) {
  if (barrier.entries.empty())
    barrier.entries.push_back({.src_access = Accesses(), .dst_access = Accesses()});
  for (BarrierEntry& entry : barrier.entries) {
    if (barrier.events.size() == 1) entry.event = barrier.events[0];
    if (api == Api::sync1 || entry.dst_stage) continue;
    entry.src_stage = barrier.src_stage;
    entry.dst_stage = barrier.dst_stage;
  }
}

}  // namespace

Script::Script(const Shape& shape, Random& random)
    : shape_(shape),
      random_(random),
      draft_{{.api = shape.api, .rendering = shape.rendering}},
      calls_(2 * shape.queues.size()) {
  for (const Capabilities capabilities : shape.queues) {
    const std::uint32_t number = declarations().queues.size();
    declarations().queues.add(
        queue_like(number == 0 ? "main" : fmt::format("queue{}", number), capabilities));
  }
}

EventId Script::new_event(bool device_only) {
  return declarations().events.add({{fmt::format("event{}", declarations().events.size())}, device_only});
}

SemaphoreId Script::new_semaphore(bool timeline) {
  const std::uint64_t initial =
      timeline && shape_.high_values ? (std::uint64_t{1} << 32) - random_.between(1, 3) : 0;
  return declarations().semaphores.add(
      {{fmt::format("{}{}", timeline ? "timeline" : "binary", declarations().semaphores.size())},
       timeline,
       initial});
}

FenceId Script::declare_fence(bool signaled) {
  return declarations().fences.add({{fmt::format("fence{}", declarations().fences.size())}, signaled});
}

FenceId Script::new_fence() {
  const bool signaled = random_.percent(10);
  const FenceId fence = declare_fence(signaled);
  if (signaled) {
    host({Status{{fence}}});
    host({ResetFences{{fence}}});
  }
  return fence;
}

MemoryId Script::new_memory(std::optional<std::uint64_t> pages) {
  return declarations().memories.add({{fmt::format("memory{}", declarations().memories.size())}, pages});
}

ResourceId Script::new_resource(Resource resource) {
  resource.name = fmt::format("{}{}", resource.image ? "image" : "buffer", declarations().resources.size());
  return declarations().resources.add(std::move(resource));
}

DraftBatch& Script::last_batch(QueueId queue, bool fresh) {
  std::vector<DraftBatch>& batches = open({queue});
  const auto is_closed = [](const DraftBatch& batch) {
    return !batch.signals.empty() || batch.name || batch.resubmits;
  };
  if (batches.empty() || fresh || is_closed(batches.back())) batches.emplace_back();
  return batches.back();
}

void Script::command(QueueId queue, Action action) {
  last_batch(queue, false).commands.push_back(std::move(action));
}

void Script::barrier(QueueId queue, Barrier barrier) {
  std::vector<Action>& commands = last_batch(queue, false).commands;
  Barrier* last = commands.empty() ? nullptr : std::get_if<Barrier>(&commands.back());
  if (last == nullptr || last->events.empty() != barrier.events.empty() || !random_.percent(shape_.merging)) {
    commands.emplace_back(std::move(barrier));
    return;
  }
  spell_out(*last, shape_.api);
  spell_out(barrier, shape_.api);
  append(last->entries, barrier.entries);
  for (const EventId event : barrier.events)
    last->events.insert(random_.percent(50) ? last->events.end() : last->events.begin(), event);
  last->dst_stage |= barrier.dst_stage;
  if (last->events.empty())
    last->src_stage =
        last->src_stage.value_or(Stage::all_commands) | barrier.src_stage.value_or(Stage::all_commands);
}

void Script::cross(QueueId queue, Crossing crossing) {
  if (crossing == Crossing::secondary)
    command(queue,
            random_.pick({Boundary::begin_secondary, Boundary::begin_secondary, Boundary::end_secondary}));
  if (crossing == Crossing::command_buffer) command(queue, Boundary::new_primary);
  if (crossing == Crossing::batch) last_batch(queue, true);
  if (crossing == Crossing::submit) submit({queue});
}

void Script::signal(QueueId queue, const SemaphorePoint& point) {
  std::vector<DraftBatch>& batches = open({queue});
  const auto same = [&](const SemaphorePoint& other) { return other.semaphore == point.semaphore; };
  if (batches.empty() || std::ranges::any_of(batches.back().signals, same)) batches.emplace_back();
  batches.back().signals.push_back(point);
}

void Script::wait(QueueId queue, const SemaphorePoint& point, std::optional<Track> from) {
  if (from && *from != Track{queue}) submit(*from);
  const std::vector<DraftBatch>& batches = open({queue});
  last_batch(queue, !batches.empty() && !batches.back().commands.empty()).waits.push_back(point);
}

void Script::add_batch(Track track, DraftBatch batch, std::optional<Track> from, bool may_join) {
  if (from && *from != track) submit(*from);
  std::vector<DraftBatch>& batches = open(track);
  if (!may_join || batches.empty() || from == track || !random_.percent(shape_.merging))
    return batches.push_back(std::move(batch));
  append(batches.back().waits, batch.waits);
  append(batches.back().binds, batch.binds);
  append(batches.back().signals, batch.signals);
}

DraftStep Script::take_call(Track track, FenceId fence) {
  return {QueueCall{track.binds, track.queue, {}, fence}, std::exchange(open(track), {})};
}

void Script::submit(Track track, FenceId fence) {
  if (fence || !open(track).empty()) host(take_call(track, fence));
}

void Script::host_wait(Wait wait) {
  Wait* last = draft_.steps.empty() ? nullptr : std::get_if<Wait>(&draft_.steps.back().action);
  if (last == nullptr || !last->proves_all() || !random_.percent(shape_.merging))
    return host({std::move(wait)});
  append(last->fences, wait.fences);
  append(last->semaphores, wait.semaphores);
}

// Open calls never depend on each other, so any order will do. A thread cannot wait on a binary semaphore.
void Script::submit_all(bool in_threads) {
  const auto waits_on_binary = [&](const DraftBatch& batch) {
    return std::ranges::any_of(batch.waits, [&](const SemaphorePoint& wait) {
      return !declarations().semaphores[wait.semaphore].timeline;
    });
  };
  DraftStep threads{Threads{}};
  for (const QueueId queue : declarations().queues.ids()) {
    std::vector<DraftStep> program;
    for (const Track track : {Track{queue, false}, Track{queue, true}}) {
      if (!in_threads || std::ranges::any_of(open(track), waits_on_binary)) submit(track);
      if (!open(track).empty()) program.push_back(take_call(track, {}));
    }
    if (!program.empty()) threads.threads.push_back(std::move(program));
  }
  if (!threads.threads.empty()) host(std::move(threads));
}

Draft Script::finish() {
  submit_all(false);
  return std::move(draft_);
}

}  // namespace vksynctest
