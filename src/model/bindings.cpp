#include "model/bindings.hpp"

#include "model/sorting.hpp"

namespace vksynctest {
namespace {

std::vector<Bindings::Piece> in_memory_order(std::vector<Bindings::Piece> pieces) {
  sort_by_key(std::span(pieces), [](const Bindings::Piece& piece) {
    return piece.memory.index() * page_span + (piece.range.begin + piece.shift) / page_span;
  });
  return pieces;
}

}  // namespace

Bindings::Bindings(const Inquiry& inquiry, Uses& uses, Table<ViewId, View>& views)
    : in_(inquiry), uses_(uses), views_(views), memories_(inquiry.scenario.memories.size()) {}

bool Bindings::is_all_or_nothing(ResourceId resource) const {
  const Flags<Sparse> sparse = in_.scenario.resources[resource].sparse;
  return !sparse.empty() && !sparse.has(Sparse::residency);
}

bool Bindings::is_usable(ResourceId resource) const {
  if (!is_all_or_nothing(resource)) return true;
  const auto state = resources_.find(resource);
  return state != resources_.end() &&
         state->second.bound == pages_of(in_.scenario.resources[resource].whole()).size();
}

// The binds of a batch have no order (N16), so they are taken in that of their addresses, which is quickest.
void Bindings::apply(BatchId id) {
  const Batch& batch = in_.scenario.batches[id];
  // Each is the address of a page, with the index of its bind in place of a byte.
  std::vector<std::uint64_t> order;
  make_room(order, batch.binds.size());
  for (const Bind& bind : batch.binds) order.push_back(bind.region.range.begin + order.size());
  sort_by_key(std::span(order), std::identity());
  for (const std::uint64_t entry : order)
    apply(batch.binds[entry % page_span], in_.ordering.batches[id].done, batch.call);
}

void Bindings::apply(const Bind& bind, NodeId node, StepId call) {
  const ResourceId resource = bind.region.resource;
  ResourceState& state = resources_[resource];
  const ViewId view = views_.add({&bind, node});
  state.bindings.replace(bind.region.range, {view}, [&](Range range, const Binding& old) {
    uses_.spend(call);
    follow_users(old.users, view, rules::bind_and_access);
    if (!old.view) return;
    const View& earlier = views_[old.view];
    if (earlier.node == node || !in_.ordered(earlier.node, node)) {
      const bool same_batch = earlier.node == node;
      in_.faults.add({rules::bind_twice, bind.site,
                      in_.scenario.describe(resource, range) +
                          (same_batch ? " is bound twice in one batch"
                                      : " is also bound by a batch that nothing orders against this one"),
                      "bind it in two batches, with a semaphore from the first to the second",
                      earlier.bind->site});
    }
    release(state, range, old.view, view);
  });
  if (bind.memory) {
    state.bound += pages_of(bind.region.range).size();
    memories_[bind.memory].bound += pages_of(bind.region.range).size();
  }
  if (!is_all_or_nothing(resource)) return;
  follow_users(state.users, view, rules::fully_bound);
  if (state.binds.empty() || views_[state.binds.back()].node != node) state.binds.push_back(view);
}

void Bindings::release(ResourceState& state, Range range, ViewId old, ViewId by) {
  const MemoryId memory = views_[old].bind->memory;
  if (!memory) return;
  state.bound -= pages_of(range).size();
  memories_[memory].bound -= pages_of(range).size();
  if (by) memories_[memory].unbinds.push_back(by);
}

void Bindings::follow_users(UseListId users, ViewId view, const Rule& rule) {
  const NodeId node = views_[view].node;
  const Use* use =
      uses_.find_unordered(users, node, [&](const Use& user) { return in_.ordered(user.node, node); });
  if (use == nullptr) return;
  const Bind& bind = *views_[view].bind;
  in_.faults.add(
      {rule, bind.site,
       "nothing orders this bind of " + in_.scenario.describe(bind.region) + " against a use (N17)",
       "let the submit signal a semaphore that the bind waits on; sharing a queue orders nothing",
       in_.site(use->step)});
}

void Bindings::follow_bind(ViewId view, const Use& use, const Rule& rule) {
  if (in_.ordered(views_[view].node, use.node)) return;
  const Bind& bind = *views_[view].bind;
  in_.faults.add({rule, in_.site(use.step),
                  "nothing orders this against a bind of " + in_.scenario.describe(bind.region) + " (N17)",
                  "let the bind signal a semaphore that the submit waits on, or wait for its fence; sharing "
                  "a queue orders nothing",
                  bind.site});
}

void Bindings::check_fully_bound(UseId id) {
  const Use& use = uses_[id];
  ResourceState& state = resources_[use.resource];
  // What precedes a command also precedes the later ones of its stage and queue.
  std::size_t from_scratch = 0;
  std::size_t& checked = use.is_transition() ? from_scratch : state.binds_checked[{use.queue, use.stage}];
  uses_.spend(use.step, state.binds.size() - checked);
  for (; checked < state.binds.size(); ++checked) follow_bind(state.binds[checked], use, rules::fully_bound);
  state.users = uses_.with(state.users, id);
  if (is_usable(use.resource)) return;
  in_.faults.add({rules::fully_bound, in_.site(use.step),
                  in_.scenario.describe(use.resource) + " has no residency, and is not wholly bound",
                  R"(bind all of it first, or declare it with "sparse": ["residency"])",
                  state.binds.empty() ? in_.scenario.resources[use.resource].site
                                      : views_[state.binds.back()].bind->site});
}

Bindings::Piece Bindings::piece_of(Range range, ViewId view) const {
  const Bind* bind = view ? views_[view].bind : nullptr;
  if (bind == nullptr || !bind->memory) return {range, view};
  return {range, view, bind->memory, bind->memory_page * page_span - bind->region.range.begin};
}

// Each bind cuts a resource in two places at most.
std::vector<Bindings::Piece> Bindings::room_for(Range range) const {
  std::vector<Piece> pieces;
  make_room(pieces, std::min(pages_of(range).size(), 2 * std::uint64_t{views_.size()} + 1));
  return pieces;
}

std::vector<Bindings::Piece> Bindings::use(UseId id, Range range) {
  const Use use = uses_[id];
  if (in_.scenario.resources[use.resource].sparse.empty()) return {{range}};
  const bool whole = is_all_or_nothing(use.resource);
  if (whole) check_fully_bound(id);
  std::vector<Piece> pieces = room_for(range);
  const auto add = [&](Range part, Binding& binding) {
    pieces.push_back(piece_of(part.within(range), binding.view));
    if (whole) return;
    if (binding.view) follow_bind(binding.view, use, rules::bind_and_access);
    binding.users = uses_.with(binding.users, id);
  };
  // A bind takes whole pages, however few of their bytes are used.
  resources_[use.resource].bindings.update(whole_pages(range), add);
  return in_memory_order(std::move(pieces));
}

std::vector<Bindings::Piece> Bindings::pieces_of(ResourceId resource) const {
  const Range whole = in_.scenario.resources[resource].whole();
  const auto state = resources_.find(resource);
  if (state == resources_.end()) return {{whole}};
  std::vector<Piece> pieces = room_for(whole);
  state->second.bindings.for_each(
      whole, [&](Range range, const Binding& binding) { pieces.push_back(piece_of(range, binding.view)); });
  return in_memory_order(std::move(pieces));
}

void Bindings::list_bound(ResourceId resource, std::vector<Region>& regions) const {
  const auto state = resources_.find(resource);
  if (state == resources_.end()) return;
  state->second.bindings.for_each(
      in_.scenario.resources[resource].whole(), [&](Range range, const Binding& binding) {
        if (!piece_of(range, binding.view).memory) return;
        if (regions.empty() || regions.back().resource != resource || regions.back().range.end != range.begin)
          regions.push_back({resource, range});
        regions.back().range.end = range.end;
      });
}

void Bindings::destroy(ResourceId resource) {
  for (const Piece& piece : pieces_of(resource)) {
    if (piece.view) release(resources_.at(resource), piece.range, piece.view, {});
  }
  resources_.erase(resource);
}

void Bindings::check_free(StepId step, MemoryId memory) {
  const auto refuse = [&](const std::string& why, Site other) {
    in_.faults.add({rules::free_memory, in_.site(step), in_.scenario.describe(memory) + why,
                    "unbind it, and wait for that bind on the host, before freeing it", other});
  };
  for (std::uint32_t index = views_.size(); memories_[memory].bound != 0 && index-- > 0;) {
    const Bind& bind = *views_[ViewId(index)].bind;
    if (bind.memory == memory) return refuse(" is still bound", bind.site);
  }
  for (const ViewId unbind : std::exchange(memories_[memory].unbinds, {})) {
    if (!in_.ordered(views_[unbind].node, in_.node(step)))
      refuse(" may still be bound", views_[unbind].bind->site);
  }
}

}  // namespace vksynctest
