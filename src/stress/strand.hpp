#pragma once

#include <deque>
#include <functional>
#include <map>

#include "stress/decoys.hpp"
#include "stress/repertoire.hpp"
#include "stress/subject.hpp"

namespace vksynctest {

// What the strands of one scenario share.
struct Loom {
  const Shape& shape;
  Random& random;
  Script& script;
  Repertoire& repertoire;
  // Of all scenarios so far, and of this one.
  CombinationCounts& drawn;
  std::vector<Combination>& used;
};

// A series of accesses to one resource, each tied to the next by one link with the narrowest masks that do.
// A link orders the two, makes the first one's write available, and makes all earlier writes visible to the
// second. That keeps any series free of races, and other strands can only add order to it.
class Strand {
 public:
  Strand(const Loom& loom, Material material);
  Strand(const Strand&) = delete;
  Strand& operator=(const Strand&) = delete;

  bool is_done() const { return moves_.empty() && accesses_left_ == 0; }
  // Makes one move: an access, or one part of a link. An eager strand begins a link along with the access.
  void advance();

 private:
  struct Visit {
    // None for the host.
    QueueId queue;
    Skill skill{};
    Region region;
    // Set for a copy within the resource.
    std::optional<Region> source;
    // Those of the access, and of other reads that nothing orders before it.
    Stages stages;

    Accesses accesses() const;
    Range hull() const;
  };
  struct Link {
    Primitive primitive;
    Crossing crossing;
    Visit next;
  };
  // How far a link has got: a semaphore that has been signalled, or else the host, which has waited.
  struct Baton {
    std::optional<SemaphorePoint> point;
    std::optional<Track> from;
  };

  // strand.cpp
  void make_move();
  void plan_start();
  void plan_link();
  std::optional<Link> draw_link();
  std::optional<Visit> draw_visit(QueueId queue);
  bool suits(Primitive primitive) const;
  QueueId draw_queue(Capability capability);
  Combination combination(const Link& link) const;
  void visit(const Visit& visit);
  void then(std::function<void()> move) { moves_.push_back(std::move(move)); }

  // command_links.cpp
  std::optional<BarrierEntry> discard_part(const Visit& next);
  Barrier draw_dependency(const Visit& next, bool is_wait);
  std::optional<Transition> change_layout(const Visit& next);
  void plan_barrier(const Link& link);
  void plan_set_and_wait(const Link& link, Barrier wait);
  void plan_event(const Link& link);
  void plan_chain(const Link& link);
  void plan_second_wait(const Link& link);
  void plan_event_reset(const Link& link);
  EventId take_event(QueueId queue);
  void toggle_event(QueueId queue);
  void recycle_events();
  void wait_for_host_event(const Visit& next);

  // queue_links.cpp
  SemaphorePoint next_point(bool timeline, QueueId waiter);
  void signal(bool timeline, QueueId waiter, bool may_narrow);
  void arrive(const Link& link, bool may_narrow);
  void plan_semaphore(const Link& link);
  void plan_host_wait(const Link& link);
  void plan_relay(const Link& link);
  void plan_threads(const Link& link);
  void plan_ownership(const Link& link);
  void relay(Track track, std::vector<Bind> binds, bool gated, QueueId waiter);
  void open_gate(Track track, DraftBatch batch);
  void wait_on_host(std::optional<Track> track, FenceId fence);
  FenceId take_fence();
  void sample();

  Loom loom_;
  Random& random_;
  Script& script_;
  Decoys decoys_;
  Subject subject_;
  std::uint64_t accesses_left_;
  std::deque<std::function<void()>> moves_;
  std::optional<Visit> last_;
  // Whether it uses barriers for ranges, or narrow semaphores. With both, a write could miss its way to an
  // alias.
  bool ranged_;
  bool changes_layouts_;
  Layout layout_ = Layout::general;
  Baton baton_;
  SemaphoreId timeline_;
  std::uint64_t value_ = 0;
  // One for each queue that waits, as two queues may not wait on one (V15).
  std::map<QueueId, SemaphoreId> binaries_;
  FenceId fence_;
  std::map<QueueId, std::vector<EventId>> set_events_;
  // Those that the host has reset can go to any queue, and stand under none.
  std::map<QueueId, std::vector<EventId>> free_events_;
  // One that only the host looks at.
  EventId toggled_;
  // The wait before the last access, if another may wait for the same set.
  std::optional<Barrier> repeatable_wait_;
};

}  // namespace vksynctest
