#include <algorithm>

#include "stress/strand.hpp"

// The links that leave the command stream: semaphores, the host, binds and ownership transfers.
namespace vksynctest {
namespace {

constexpr std::chrono::microseconds watch_behind_gate{50};

}  // namespace

SemaphorePoint Strand::next_point(bool timeline, QueueId waiter) {
  if (!timeline) {
    SemaphoreId& binary = binaries_[waiter];
    if (!binary) binary = script_.new_semaphore(false);
    return {.semaphore = binary};
  }
  if (!timeline_) {
    timeline_ = script_.new_semaphore(true);
    value_ = script_.declarations().semaphores[timeline_].initial;
  }
  return {.semaphore = timeline_, .value = value_ += random_.pick<std::uint64_t>({1, 1, 1, 5})};
}

void Strand::signal(bool timeline, QueueId waiter, bool may_narrow) {
  SemaphorePoint point = next_point(timeline, waiter);
  baton_ = {point, Track{last_->queue}};
  if (may_narrow && loom_.shape.api == Api::sync2 && random_.percent(40)) point.stage = last_->stages;
  script_.signal(last_->queue, point);
}

// Takes the baton to the queue of the next access, and gives an image its layout there.
void Strand::arrive(const Link& link, bool may_narrow) {
  const QueueId queue = link.next.queue;
  if (baton_.point) {
    SemaphorePoint point = *baton_.point;
    if (may_narrow && random_.percent(60)) point.stage = link.next.stages;
    // A wait that is over before it begins must be harmless.
    if (loom_.shape.timelines && timeline_ && !loom_.shape.high_values && random_.percent(5))
      script_.wait(queue, {.semaphore = timeline_}, {});
    decoys_.wait_elsewhere(queue, point, baton_.from);
    script_.wait(queue, point, baton_.from);
    if (random_.percent(30)) script_.cross(queue, link.crossing);
  }
  baton_ = {};
  if (const auto transition = change_layout(link.next)) {
    script_.command(queue, Barrier{.dst_stage = link.next.stages,
                                   .entries = {{.region = subject_.whole(), .transition = transition}}});
  }
}

void Strand::plan_semaphore(const Link& link) {
  const bool may_narrow = !ranged_ && !changes_layouts_;
  then([=, this] {
    if (random_.percent(30)) script_.cross(last_->queue, link.crossing);
    signal(link.primitive == Primitive::timeline, link.next.queue, may_narrow);
  });
  then([=, this] {
    if (link.crossing == Crossing::submit) script_.submit({last_->queue});
    sample();
    arrive(link, may_narrow);
  });
  then([=, this] { visit(link.next); });
}

// Any status is valid; the model knows how much it can show.
void Strand::sample() {
  if (!random_.percent(loom_.shape.sampling)) return;
  Status status;
  if (fence_) status.objects.emplace_back(fence_);
  for (const SemaphoreId id : script_.declarations().semaphores.ids()) {
    if (script_.declarations().semaphores[id].timeline && status.objects.size() < 8)
      status.objects.emplace_back(id);
  }
  if (!status.objects.empty()) script_.host({status});
}

// The strand has waited for its fence since it last used it.
FenceId Strand::take_fence() {
  if (!fence_ || random_.percent(30)) return fence_ = script_.new_fence();
  const std::vector<FenceId> fences = decoys_.among_fences(fence_, true);
  script_.host({ResetFences{fences}});
  if (random_.percent(20)) script_.host({Status{{fences.begin(), fences.end()}}});
  return fence_;
}

// For the fence if there is one, else for the baton, else for the queue or the device to idle.
void Strand::wait_on_host(std::optional<Track> track, FenceId fence) {
  Wait wait{.poll = random_.percent(10)};
  if (fence) {
    wait.fences = {fence};
    if (const auto fences = decoys_.among_fences(fence, false); fences.size() > 1)
      script_.host({Wait{.fences = fences, .any = true}});
  } else if (baton_.point) {
    wait.semaphores = {*baton_.point};
  }
  if (fence || baton_.point) {
    if (random_.percent(5))
      script_.host({Wait{wait.fences, wait.semaphores, {}, true, false, std::chrono::microseconds(0)}});
    script_.host_wait(std::move(wait));
  } else {
    script_.host({WaitIdle{random_.percent(70) ? track->queue : QueueId()}});
  }
  baton_ = {};
}

void Strand::plan_host_wait(const Link& link) {
  const Track track{last_->queue};
  then([=, this] {
    if (!link.next.queue)
      script_.command(track.queue,
                      Barrier{.src_stage = last_->stages, .dst_stage = Stage::host, .entries = {{}}});
    toggle_event(track.queue);
    script_.cross(track.queue, link.crossing);
    // A signal beside a fence or before an idle is there to be sampled.
    const bool signals =
        link.primitive == Primitive::host_timeline || (loom_.shape.timelines && loom_.shape.sampling != 0);
    if (signals) signal(true, {}, false);
    if (link.primitive != Primitive::host_timeline) baton_ = {};
    script_.submit(track, link.primitive == Primitive::fence ? take_fence() : FenceId());
  });
  then([=, this] { wait_on_host(track, link.primitive == Primitive::fence ? fence_ : FenceId()); });
  then([=, this] {
    sample();
    recycle_events();
    if (link.next.queue) arrive(link, false);
    visit(link.next);
  });
}

// Holds the batch behind a new gate, looks whether anything fires, and opens the gate.
void Strand::open_gate(Track track, DraftBatch batch) {
  const SemaphoreId gate = script_.new_semaphore(true);
  const SemaphorePoint opens{
      .semaphore = gate, .value = script_.declarations().semaphores[gate].initial + random_.between(2, 4)};
  if (random_.percent(50)) script_.host({Signal{{.semaphore = gate, .value = opens.value - 1}}});
  batch.waits.insert(random_.percent(50) ? batch.waits.end() : batch.waits.begin(), opens);
  Status status{{timeline_, gate}, watch_behind_gate};
  const bool has_events = loom_.repertoire.device().features.has(Feature::events) &&
                          loom_.shape.queues[track.queue.index()].has(Capability::compute);
  if (!track.binds && has_events && random_.percent(50)) {
    const ChangeEvent change{script_.new_event(false), random_.percent(60), Stage::all_commands};
    if (!change.set) script_.host({ChangeEvent{change.event, true, Stage::host}});
    batch.commands.emplace_back(change);
    status.objects.emplace_back(change.event);
  }
  if (baton_.from) script_.submit(*baton_.from);
  script_.submit(track);
  if (random_.percent(30)) script_.add_batch(track, {}, {}, false);
  script_.add_batch(track, std::move(batch), {}, false);
  const FenceId fence = random_.percent(50) ? script_.new_fence() : FenceId();
  if (fence) status.objects.emplace_back(fence);
  script_.submit(track, fence);
  script_.host({status});
  script_.host({Signal{opens}});
}

// Passes the baton through one batch, or with a fence as the way out, through several that nothing orders.
void Strand::relay(Track track, std::vector<Bind> binds, bool gated, QueueId waiter) {
  DraftBatch batch{.binds = std::move(binds)};
  if (baton_.point) batch.waits = {*baton_.point};
  const bool by_host = !gated && random_.percent(30);
  const bool timeline = gated || (loom_.shape.timelines && random_.percent(50));
  if (timeline || !by_host) batch.signals = {next_point(timeline, waiter)};
  const Baton passed{batch.signals.empty() ? std::nullopt : std::optional(batch.signals[0]), track};
  if (gated) {
    open_gate(track, std::move(batch));
  } else if (by_host && batch.waits.empty() && batch.binds.size() > 1 && random_.percent(50)) {
    for (const Bind& bind : batch.binds) script_.add_batch(track, {.binds = {bind}}, {}, false);
  } else {
    const bool follows_decoy = decoys_.add_binary_wait(track, batch);
    script_.add_batch(track, std::move(batch), baton_.from, track.binds && !follows_decoy);
  }
  baton_ = by_host ? Baton() : passed;
  if (!by_host) return;
  const bool by_idle = random_.percent(20);
  const FenceId fence = take_fence();
  script_.submit(track, fence);
  wait_on_host(track, by_idle ? FenceId() : fence);
  if (by_idle) script_.host({Status{{fence}}});
  sample();
  if (track.binds && random_.percent(5)) {
    script_.submit(track);
    script_.submit(track, take_fence());
    wait_on_host(track, fence_);
  }
}

void Strand::plan_relay(const Link& link) {
  const bool can_bind = std::ranges::any_of(loom_.shape.queues,
                                            [](Capabilities queue) { return queue.has(Capability::sparse); });
  const bool rebinds =
      link.primitive == Primitive::bind || (link.primitive == Primitive::gate && subject_.can_rebind());
  const bool binds =
      rebinds ||
      (can_bind && loom_.repertoire.device().features.has(Feature::sparse_binding) && random_.percent(25));
  const Track track{draw_queue(binds ? Capability::sparse : Capability::transfer), binds};
  const bool gated = link.primitive == Primitive::gate;
  then([=, this] {
    if (!rebinds || random_.percent(80))
      return signal(gated || (loom_.shape.timelines && random_.percent(50)), track.queue, false);
    script_.submit({last_->queue}, take_fence());
    wait_on_host({}, fence_);
  });
  then([=, this] {
    if (rebinds && !gated && random_.percent(15)) relay(track, subject_.draw_binds(), false, track.queue);
    relay(track, rebinds ? subject_.draw_binds() : std::vector<Bind>(), gated, link.next.queue);
  });
  then([=, this] { arrive(link, false); });
  then([=, this] { visit(link.next); });
}

// The baton goes from thread to thread, each of which waits for a value and signals the next.
void Strand::plan_threads(const Link& link) {
  then([=, this] {
    signal(true, {}, false);
    script_.submit_all(true);
    DraftStep threads{Threads{}};
    for (std::uint64_t count = random_.between(2, 3); count > 0; --count) {
      const SemaphorePoint next = next_point(true, {});
      threads.threads.push_back({{Wait{.semaphores = {*baton_.point}}}, {Signal{next}}});
      baton_ = {next};
    }
    random_.shuffle(threads.threads);
    script_.host(std::move(threads));
    arrive(link, false);
    visit(link.next);
  });
}

void Strand::plan_ownership(const Link& link) {
  const Visit& next = link.next;
  const BarrierEntry both{.region = subject_.whole(),
                          .transition = change_layout(next),
                          .handover = {{last_->queue, next.queue}}};
  then([=, this] {
    BarrierEntry release = both;
    release.dst_access = Accesses();
    script_.command(
        last_->queue,
        Barrier{.src_stage = last_->stages, .dst_stage = Stage::bottom_of_pipe, .entries = {release}});
    signal(loom_.shape.timelines && random_.percent(50), next.queue, false);
  });
  then([=, this] {
    arrive(link, false);
    BarrierEntry acquire = both;
    acquire.src_access = Accesses();
    script_.command(next.queue,
                    Barrier{.src_stage = Stage::top_of_pipe, .dst_stage = next.stages, .entries = {acquire}});
    visit(next);
  });
}

}  // namespace vksynctest
