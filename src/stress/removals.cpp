#include <algorithm>
#include <set>

#include "stress/draft_lists.hpp"
#include "stress/edits.hpp"

namespace vksynctest {
namespace {

using Chooser = std::function<bool(std::size_t)>;

template <typename Predicate>
void erase_actions(Draft& draft, Predicate is_gone) {
  for_each_list_of<DraftStep>(draft, [&](auto& steps) {
    std::erase_if(steps, [&](const DraftStep& step) { return is_gone(step.action); });
  });
  for_each_list_of<Action>(draft, [&](auto& commands) { std::erase_if(commands, is_gone); });
}

// A wait that has lost all its events would turn into a barrier, so it is first marked by an event that is
// none.
void mark_waits(Draft& draft) {
  for_each_action(draft, [](Action& action) {
    if (auto* barrier = std::get_if<Barrier>(&action); barrier != nullptr && !barrier->events.empty())
      barrier->events.emplace_back();
  });
}

// Drops the marks, and the steps that have nothing left to act on.
void tidy(Draft& draft) {
  erase_actions(draft, [](const Action& action) {
    return match(
        action, [](const Barrier& barrier) { return barrier.events == std::vector{EventId()}; },
        [](const Wait& wait) {
          return wait.fences.empty() && wait.semaphores.empty() && wait.events.empty();
        },
        [](const Status& status) { return status.objects.empty(); },
        [](const ResetFences& reset) { return reset.fences.empty(); }, [](const auto&) { return false; });
  });
  for_each_action(draft, [](Action& action) {
    auto* barrier = std::get_if<Barrier>(&action);
    if (barrier == nullptr) return;
    std::erase(barrier->events, EventId());
    const std::set<EventId> listed(barrier->events.begin(), barrier->events.end());
    std::erase_if(barrier->entries,
                  [&](const BarrierEntry& entry) { return entry.event && !listed.contains(entry.event); });
  });
}

// Resources only, or everything else.
template <bool OfResources>
std::vector<ObjectId> objects_in(Draft& draft) {
  std::set<ObjectId> objects;
  erase_mentions(draft, [&](ObjectId object) {
    if (std::holds_alternative<ResourceId>(object) == OfResources) objects.insert(object);
    return false;
  });
  return {objects.begin(), objects.end()};
}

template <bool OfResources>
constexpr Removal object_removal{[](Draft& draft) { return objects_in<OfResources>(draft).size(); },
                                 [](Draft& draft, const Chooser& is_chosen) {
                                   const std::vector<ObjectId> objects = objects_in<OfResources>(draft);
                                   erase_mentions(draft, [&](ObjectId object) {
                                     const auto at = std::ranges::lower_bound(objects, object);
                                     return at != objects.end() && *at == object &&
                                            is_chosen(static_cast<std::size_t>(at - objects.begin()));
                                   });
                                 }};

template <typename Item>
constexpr Removal item_removal{
    [](Draft& draft) {
      std::size_t count = 0;
      for_each_list_of<Item>(draft, [&](const auto& list) { count += list.size(); });
      return count;
    },
    [](Draft& draft, const Chooser& is_chosen) {
      std::size_t number = 0;
      mark_waits(draft);
      for_each_list_of<Item>(draft, [&](auto& list) {
        std::erase_if(list, [&](const Item& /*item*/) { return is_chosen(number++); });
      });
      tidy(draft);
    }};

// Not those within threads, so that a run of numbers is a stretch of time.
constexpr Removal stretch_removal{
    [](Draft& draft) { return draft.steps.size(); },
    [](Draft& draft, const Chooser& is_chosen) {
      std::size_t number = 0;
      std::erase_if(draft.steps, [&](const DraftStep& /*step*/) { return is_chosen(number++); });
    },
    true};

constexpr Removal table[] = {object_removal<true>,       stretch_removal,
                             item_removal<DraftStep>,    object_removal<false>,
                             item_removal<DraftBatch>,   item_removal<Action>,
                             item_removal<Bind>,         item_removal<SemaphorePoint>,
                             item_removal<BarrierEntry>, item_removal<ObjectId>,
                             item_removal<FenceId>,      item_removal<std::vector<DraftStep>>};

}  // namespace

// With a predicate that says no, it only shows it each mention.
void erase_mentions(Draft& draft, const std::function<bool(ObjectId)>& is_gone) {
  mark_waits(draft);
  erase_actions(draft, [&](const Action& action) {
    return match(
        action, [&](const Write& write) { return is_gone(write.region.resource); },
        [&](const Read& read) { return is_gone(read.region.resource); },
        [&](const Copy& copy) { return is_gone(copy.from.resource) || is_gone(copy.to.resource); },
        [&](const ChangeEvent& change) { return is_gone(change.event); },
        [&](const Signal& signal) { return is_gone(signal.point.semaphore); },
        [&](const Lifecycle& lifecycle) { return is_gone(lifecycle.object); },
        [](const auto&) { return false; });
  });
  for_each_action(draft, [&](Action& action) {
    if (auto* call = std::get_if<QueueCall>(&action); call != nullptr && call->fence && is_gone(call->fence))
      call->fence = {};
  });
  Overloaded names_one{
      [&](const SemaphorePoint& point) { return is_gone(point.semaphore); },
      [&](const Bind& bind) { return is_gone(bind.region.resource); },
      [&](const BarrierEntry& entry) { return entry.region && is_gone(entry.region->resource); },
      [&](const EventId& event) { return event && is_gone(event); },
      [&](const FenceId& fence) { return is_gone(fence); },
      [&](const ObjectId& object) { return is_gone(object); },
      [](const auto&) { return false; }};
  const auto erase = [&](auto& list) { std::erase_if(list, names_one); };
  for_each_list(draft.steps, erase);
  std::erase_if(draft.bystanders, is_gone);
  tidy(draft);
}

std::span<const Removal> removals() { return table; }

}  // namespace vksynctest
