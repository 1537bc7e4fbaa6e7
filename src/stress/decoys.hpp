#pragma once

#include "stress/script.hpp"

// Things that order nothing which matters, put beside the one that does. A driver that reads only a part of a
// list, or takes two like things for one, then loses a dependency.
namespace vksynctest {

class Decoys {
 public:
  Decoys(const Shape& shape, Random& random, Script& script)
      : shape_(shape), random_(random), script_(script) {}

  // Entries without accesses, or a further stage in a mask.
  void pad(Barrier& barrier, QueueId queue);
  // For a wait: an event that the host has set.
  void add_host_event(Barrier& wait);
  // An earlier batch that waits for the same value, but holds back another stage.
  void wait_elsewhere(QueueId queue, SemaphorePoint point, std::optional<Track> from);
  // A binary wait for an empty batch. True if it added one.
  bool add_binary_wait(Track track, DraftBatch& batch);
  std::vector<FenceId> among_fences(FenceId fence, bool signaled);

 private:
  bool are_wanted() { return shape_.has_decoys && random_.percent(50); }
  Stage some_stage(QueueId queue);

  const Shape& shape_;
  Random& random_;
  Script& script_;
};

}  // namespace vksynctest
