#include "stress/strand.hpp"

#include <algorithm>

namespace vksynctest {
namespace {

// Of so many links drawn, the one that has come up least is taken.
constexpr int candidates = 3;
constexpr int most_draws = 12;

bool can_change_queue(Primitive primitive) { return primitive >= Primitive::binary; }
bool ends_on_host(Primitive primitive) {
  return primitive >= Primitive::fence && primitive <= Primitive::idle;
}

bool is_within(Engines engines, const Operation& with) {
  if (engines == Engines::all || with.write == Access::transfer_write) return true;
  return engines == Engines::up_to_compute &&
         (with.stage == Stage::compute_shader || with.method == Method::indirect_dispatch);
}

}  // namespace

Accesses Strand::Visit::accesses() const {
  if (source) return {skill.with->read, skill.with->write};
  return skill.writes ? skill.with->write : skill.with->read;
}

Range Strand::Visit::hull() const {
  if (!source) return region.range;
  return {std::min(region.range.begin, source->range.begin), std::max(region.range.end, source->range.end)};
}

Strand::Strand(const Loom& loom, Material material)
    : loom_(loom),
      random_(loom.random),
      script_(loom.script),
      decoys_(loom.shape, loom.random, loom.script),
      subject_(material, loom.shape, loom.repertoire.device(), loom.script, loom.random),
      accesses_left_(loom.shape.accesses_per_strand),
      ranged_(!subject_.has_alias() && random_.percent(50)),
      changes_layouts_(material == Material::image && random_.percent(60)) {}

void Strand::advance() {
  make_move();
  if (loom_.shape.eager && moves_.empty() && !is_done()) make_move();
}

void Strand::make_move() {
  if (moves_.empty()) {
    last_ ? plan_link() : plan_start();
    --accesses_left_;
  }
  const std::function<void()> move = std::move(moves_.front());
  moves_.pop_front();
  move();
}

QueueId Strand::draw_queue(Capability capability) {
  std::vector<QueueId> able;
  for (std::size_t index = 0; index < loom_.shape.queues.size(); ++index) {
    if (loom_.shape.queues[index].has(capability)) able.emplace_back(index);
  }
  return random_.pick(able);
}

std::optional<Strand::Visit> Strand::draw_visit(QueueId queue) {
  // A series that ends in a write checks less than one that ends in a read.
  const bool writes =
      !last_ ? random_.percent(85) : accesses_left_ > 1 && random_.percent(last_->skill.writes ? 25 : 85);
  std::vector<Skill> skills;
  if (!queue) skills.push_back({find_operation("host"), writes});
  const bool steers = subject_.material() == Material::parameter_buffer;
  for (const Skill& skill :
       queue ? loom_.repertoire.skills(subject_.resource(), loom_.shape.queues[queue.index()])
             : std::vector<Skill>()) {
    const bool fits = skill.with->takes_parameters()
                          ? steers
                          : !steers || writes || loom_.shape.engines == Engines::transfer;
    const bool relays_buffer = skill.with->method == Method::image_copy &&
                               loom_.shape.engines == Engines::transfer && !subject_.resource().image;
    if (skill.writes == writes && fits && !relays_buffer && is_within(loom_.shape.engines, *skill.with))
      skills.push_back(skill);
  }
  if (skills.empty()) return std::nullopt;
  Visit visit{queue, random_.pick(skills),
              last_ && random_.percent(60) ? last_->region : subject_.draw_region()};
  visit.stages = visit.skill.with->stage;
  const std::uint64_t half = visit.region.range.size() / 8 * 4;
  if (queue && writes && !steers && !subject_.resource().paged() && half != 0 && random_.percent(15)) {
    visit.skill.with = find_operation("copy");
    visit.stages = Stage::copy;
    visit.source = {visit.region.resource, Range{0, half}.shifted(visit.region.range.begin)};
    visit.region.range = visit.source->range.shifted(half);
  }
  return visit;
}

void Strand::visit(const Visit& visit) {
  const Touch touch{visit.region, visit.skill.with, visit.queue && random_.percent(loom_.shape.slowness)};
  const Action action = visit.source         ? Action(Copy{*visit.source, visit.region, touch.slow})
                        : visit.skill.writes ? Action(Write{touch})
                                             : Action(Read{touch});
  // A render pass cannot begin in a secondary command buffer.
  if (visit.queue && loom_.shape.rendering == Rendering::render_pass &&
      !is_within(Engines::up_to_compute, *touch.with))
    script_.command(visit.queue, Boundary::end_secondary);
  visit.queue ? script_.command(visit.queue, action) : script_.host({action});
  last_ = visit;
}

void Strand::plan_start() {
  std::optional<Visit> first = draw_visit(draw_queue(Capability::transfer));
  while (!first) first = draw_visit(QueueId(0));
  const Link link{Primitive::bind, Crossing::nothing, *first};
  const Resource& resource = subject_.resource();
  if (resource.image && (resource.exclusive || !resource.sparse.empty())) layout_ = Layout::undefined;
  if (!resource.sparse.empty()) {
    then([this, link] {
      // Drawn first: compilers differ in the order in which they evaluate arguments.
      const Track track{draw_queue(Capability::sparse), true};
      relay(track, subject_.draw_binds(), false, link.next.queue);
    });
  }
  then([this, link] {
    arrive(link, false);
    visit(link.next);
  });
}

bool Strand::suits(Primitive primitive) const {
  const Capabilities queue = loom_.shape.queues[last_->queue.index()];
  const bool has_events = queue.meets({Capability::graphics, Capability::compute});
  switch (primitive) {
    case Primitive::event:
      return has_events;
    case Primitive::second_wait:
      return repeatable_wait_ && !last_->skill.writes;
    case Primitive::event_reset:
      return set_events_.contains(last_->queue) && !set_events_.at(last_->queue).empty();
    case Primitive::chain:
      return queue.has(Capability::compute);
    case Primitive::bind:
      return subject_.can_rebind();
    case Primitive::ownership:
      return subject_.resource().exclusive;
    default:
      return true;
  }
}

std::optional<Strand::Link> Strand::draw_link() {
  const bool mapped = subject_.material() == Material::mapped_buffer;
  Primitive primitive = !last_->queue ? Primitive::submit_call : random_.pick(loom_.shape.primitives);
  if (last_->queue && mapped && random_.percent(40)) primitive = Primitive::fence;
  if (last_->queue && !suits(primitive)) return std::nullopt;
  QueueId queue = last_->queue;
  if (primitive == Primitive::ownership || (can_change_queue(primitive) && !subject_.resource().exclusive))
    queue = draw_queue(Capability::transfer);
  if (primitive == Primitive::ownership &&
      loom_.shape.queues[queue.index()] == loom_.shape.queues[last_->queue.index()])
    return std::nullopt;
  if (mapped && ends_on_host(primitive) && random_.percent(80)) queue = {};
  const std::optional<Visit> next = draw_visit(queue);
  if (!next || (primitive == Primitive::second_wait && next->skill.writes)) return std::nullopt;
  return Link{primitive, random_.pick(loom_.shape.crossings), *next};
}

Combination Strand::combination(const Link& link) const {
  const bool writes = link.next.skill.writes;
  const Hazard hazard = last_->skill.writes ? (writes ? Hazard::write_after_write : Hazard::read_after_write)
                                            : (writes ? Hazard::write_after_read : Hazard::read_after_read);
  const bool hops = last_->queue && link.next.queue && last_->queue != link.next.queue;
  return {link.primitive, last_->skill.with->stage, link.next.skill.with->stage,
          hops ? Crossing::queue : link.crossing, hazard};
}

void Strand::plan_link() {
  std::optional<Link> best;
  const auto count_of = [&](const Link& link) {
    const auto entry = loom_.drawn.find(combination(link));
    return entry == loom_.drawn.end() ? 0 : entry->second;
  };
  for (int draws = 0, found = 0; draws < most_draws && found < candidates; ++draws) {
    const std::optional<Link> link = draw_link();
    if (!link) continue;
    ++found;
    // Two reads are no hazard, so they are never sought out.
    const bool seeks =
        combination(*link).hazard != Hazard::read_after_read || link->primitive == Primitive::second_wait;
    if (!best || (seeks && count_of(*link) < count_of(*best))) best = link;
  }
  while (!best) {
    const std::optional<Visit> next = draw_visit(last_->queue ? last_->queue : QueueId(0));
    // The queue has done the last access, so it can do that again.
    Visit again = *last_;
    again.stages = again.skill.with->stage;
    if (next || last_->queue)
      best = {last_->queue ? Primitive::barrier : Primitive::submit_call, Crossing::nothing,
              next.value_or(again)};
  }
  ++loom_.drawn[loom_.used.emplace_back(combination(*best))];

  if (best->primitive != Primitive::second_wait) repeatable_wait_.reset();
  switch (best->primitive) {
    case Primitive::barrier:
      return plan_barrier(*best);
    case Primitive::event:
      return plan_event(*best);
    case Primitive::second_wait:
      return plan_second_wait(*best);
    case Primitive::event_reset:
      return plan_event_reset(*best);
    case Primitive::chain:
      return plan_chain(*best);
    case Primitive::binary:
    case Primitive::timeline:
      return plan_semaphore(*best);
    case Primitive::empty_batch:
    case Primitive::gate:
    case Primitive::bind:
      return plan_relay(*best);
    case Primitive::fence:
    case Primitive::host_timeline:
    case Primitive::idle:
      return plan_host_wait(*best);
    case Primitive::threads:
      return plan_threads(*best);
    case Primitive::ownership:
      return plan_ownership(*best);
    case Primitive::submit_call:
      return then([this, next = best->next] {
        wait_for_host_event(next);
        visit(next);
      });
  }
}

}  // namespace vksynctest
