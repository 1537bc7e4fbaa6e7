#pragma once

#include <vector>

#include "scenario/draft.hpp"
#include "stress/shape.hpp"

namespace vksynctest {

// One of the two calls that a queue can have open.
struct Track {
  QueueId queue;
  bool binds = false;

  bool operator==(const Track&) const = default;
};

// Builds a draft from the interleaved moves of several strands. Calls stay open, and gather batches, until
// something needs them submitted. A wait is added only after its signal has been submitted, or stands earlier
// in the same call, so nothing is ever behind a gate by accident.
class Script {
 public:
  Script(const Shape& shape, Random& random);

  Scenario& declarations() { return draft_.declarations; }
  EventId new_event(bool device_only);
  SemaphoreId new_semaphore(bool timeline);
  FenceId declare_fence(bool signaled);
  // Unsignalled by the time of the next step.
  FenceId new_fence();
  MemoryId new_memory(std::optional<std::uint64_t> pages);
  ResourceId new_resource(Resource resource);

  void command(QueueId queue, Action action);
  // Joins the command before it, if that is of its kind and the shape has it so.
  void barrier(QueueId queue, Barrier barrier);
  void cross(QueueId queue, Crossing crossing);
  void signal(QueueId queue, const SemaphorePoint& point);
  // `from` is where the signal was added; none for the host.
  void wait(QueueId queue, const SemaphorePoint& point, std::optional<Track> from);
  // A whole batch. With `may_join` it can become one with the last of the call.
  void add_batch(Track track, DraftBatch batch, std::optional<Track> from, bool may_join);
  void submit(Track track, FenceId fence = {});
  void host(DraftStep step) { draft_.steps.push_back(std::move(step)); }
  void host_wait(Wait wait);
  void submit_all(bool in_threads);
  Draft finish();

 private:
  std::vector<DraftBatch>& open(Track track) {
    return calls_[2 * track.queue.index() + (track.binds ? 1 : 0)];
  }
  DraftBatch& last_batch(QueueId queue, bool fresh);
  DraftStep take_call(Track track, FenceId fence);

  const Shape& shape_;
  Random& random_;
  Draft draft_;
  std::vector<std::vector<DraftBatch>> calls_;
};

}  // namespace vksynctest
