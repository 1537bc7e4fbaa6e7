#include "scenario/draft.hpp"

#include <algorithm>
#include <set>

namespace vksynctest {
namespace {

std::vector<DraftStep> to_steps(const Scenario& scenario, const std::vector<StepId>& program,
                                const std::set<BatchId>& reused, std::span<const Site> left_out) {
  const auto stays = [&](Site site) { return std::ranges::find(left_out, site) == left_out.end(); };
  const auto kept = [&](auto items) {
    std::erase_if(items, [&](const auto& item) { return !stays(item.site); });
    return items;
  };
  std::vector<DraftStep> steps;
  for (const StepId id : program) {
    const Step& step = scenario.steps[id];
    if (!stays(step.site)) continue;
    DraftStep& added = steps.emplace_back(DraftStep{step.action});
    if (const auto* threads = step.as<Threads>()) {
      for (const auto& thread : threads->programs)
        added.threads.push_back(to_steps(scenario, thread, reused, left_out));
    }
    const auto* call = step.as<QueueCall>();
    if (call != nullptr && !stays(step.site.as(Op::fence_signal)))
      std::get<QueueCall>(added.action).fence = {};
    for (const BatchId batch_id : call != nullptr ? call->batches : IdRange<BatchId>()) {
      const Batch& batch = scenario.batches[batch_id];
      DraftBatch& copy =
          added.batches.emplace_back(DraftBatch{kept(batch.waits),
                                                {},
                                                kept(batch.binds),
                                                kept(batch.signals),
                                                reused.contains(batch_id) ? batch_id : BatchId(),
                                                batch.resubmits});
      for (const StepId command : batch.resubmits ? IdRange<StepId>() : batch.commands) {
        if (stays(scenario.steps[command].site)) copy.commands.push_back(scenario.steps[command].action);
      }
    }
  }
  return steps;
}

// The members of an array become objects of their own.
template <typename Objects>
void flatten_names(Objects& objects) {
  std::set<std::string> taken;
  for (const Declaration& object : objects) taken.insert(object.name);
  for (Declaration& object : objects) {
    if (!object.name.ends_with(']')) continue;
    object.name.pop_back();
    std::ranges::replace(object.name, '[', '_');
    while (!taken.insert(object.name).second) object.name += '_';
  }
}

}  // namespace

Draft to_draft(const Scenario& scenario, Api api, std::span<const Site> left_out) {
  std::set<BatchId> reused;
  for (const Batch& batch : scenario.batches) reused.insert(batch.resubmits);
  Draft draft{{.description = scenario.description,
               .api = api,
               .rendering = scenario.rendering,
               .queues = scenario.queues,
               .memories = scenario.memories,
               .resources = scenario.resources,
               .events = scenario.events,
               .semaphores = scenario.semaphores,
               .fences = scenario.fences},
              to_steps(scenario, scenario.program, reused, left_out)};
  Scenario& declared = draft.declarations;
  flatten_names(declared.queues);
  flatten_names(declared.memories);
  flatten_names(declared.resources);
  flatten_names(declared.events);
  flatten_names(declared.semaphores);
  flatten_names(declared.fences);
  for (const ResourceId id : declared.resources.ids()) {
    if (!declared.resources[id].paged()) draft.bystanders.push_back(id);
  }
  return draft;
}

std::size_t count_steps(const std::vector<DraftStep>& steps) {
  std::size_t count = steps.size();
  for (const DraftStep& step : steps) {
    for (const DraftBatch& batch : step.batches) {
      count += batch.commands.size() -
               static_cast<std::size_t>(std::ranges::count_if(batch.commands, [](const Action& action) {
                 return std::holds_alternative<Boundary>(action) &&
                        std::get<Boundary>(action) == Boundary::end_secondary;
               }));
    }
    for (const auto& thread : step.threads) count += count_steps(thread);
  }
  return count;
}

}  // namespace vksynctest
