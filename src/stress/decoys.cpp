#include "stress/decoys.hpp"

namespace vksynctest {

Stage Decoys::some_stage(QueueId queue) {
  const Capabilities able = shape_.queues[queue.index()];
  std::vector stages{Stage::transfer};
  if (able.has(Capability::compute))
    stages.insert(stages.end(), {Stage::compute_shader, Stage::draw_indirect});
  if (able.has(Capability::graphics))
    stages.insert(stages.end(), {Stage::vertex_shader, Stage::fragment_shader});
  return random_.pick(stages);
}

void Decoys::pad(Barrier& barrier, QueueId queue) {
  if (barrier.entries.empty() || !barrier.src_stage || !are_wanted()) return;
  if (random_.percent(50)) {
    Stages& mask = random_.percent(70) ? *barrier.src_stage : barrier.dst_stage;
    mask |= some_stage(queue);
    return;
  }
  BarrierEntry idle{.src_access = Accesses(), .dst_access = Accesses()};
  if (shape_.api == Api::sync2) {
    for (BarrierEntry& entry : barrier.entries) {
      entry.src_stage = barrier.src_stage;
      entry.dst_stage = barrier.dst_stage;
    }
    idle.src_stage = Stage::top_of_pipe;
    idle.dst_stage = Stage::bottom_of_pipe;
    *barrier.src_stage |= Stage::top_of_pipe;
  }
  barrier.entries.insert(barrier.entries.end(), random_.pick<std::size_t>({1, 1, 4, 20}), idle);
  random_.shuffle(barrier.entries);
}

void Decoys::add_host_event(Barrier& wait) {
  // In sync2 it would need a dependency of its own.
  if (shape_.api != Api::sync1 || !are_wanted()) return;
  for (BarrierEntry& entry : wait.entries) entry.event = wait.events[0];
  wait.events.push_back(script_.new_event(false));
  script_.host({ChangeEvent{wait.events.back(), true, Stage::host}});
  random_.shuffle(wait.events);
}

void Decoys::wait_elsewhere(QueueId queue, SemaphorePoint point, std::optional<Track> from) {
  if (!script_.declarations().semaphores[point.semaphore].timeline || !are_wanted()) return;
  point.stage = some_stage(queue);
  script_.wait(queue, point, from);
  script_.cross(queue, Crossing::batch);
}

bool Decoys::add_binary_wait(Track track, DraftBatch& batch) {
  if (!are_wanted()) return false;
  const SemaphorePoint point{.semaphore = script_.new_semaphore(false)};
  script_.add_batch(track, {.signals = {point}}, {}, false);
  batch.waits.push_back(point);
  random_.shuffle(batch.waits);
  return true;
}

std::vector<FenceId> Decoys::among_fences(FenceId fence, bool signaled) {
  std::vector fences{fence};
  if (are_wanted()) fences.push_back(script_.declare_fence(signaled));
  random_.shuffle(fences);
  return fences;
}

}  // namespace vksynctest
