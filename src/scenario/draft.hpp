#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.hpp"

// A scenario as a tree that is easy to build and to cut. It becomes a scenario by being written and loaded,
// so nothing reaches the model that a file could not say.
namespace vksynctest {

using Action = decltype(Step::action);

struct DraftBatch {
  std::vector<SemaphorePoint> waits;
  std::vector<Action> commands;
  std::vector<Bind> binds;
  std::vector<SemaphorePoint> signals;
  // Any ids will do: a batch submits again the commands of the one whose `name` it has as `resubmits`.
  BatchId name;
  BatchId resubmits;
};

struct DraftStep {
  Action action;
  // For a QueueCall and for Threads, in place of what the action itself holds.
  std::vector<DraftBatch> batches;
  std::vector<std::vector<DraftStep>> threads;
};

struct Draft {
  // Its steps and batches are not used.
  Scenario declarations;
  std::vector<DraftStep> steps;
  // Buffers that are declared although no step names them.
  std::vector<ResourceId> bystanders;
};

// Without the steps, waits, signals, binds and fences that stand at the sites given.
Draft to_draft(const Scenario& scenario, Api api, std::span<const Site> left_out = {});
// A readable file with one case, which declares only what it uses.
std::string write_scenario(const Draft& draft);

// Host steps and commands.
std::size_t count_steps(const std::vector<DraftStep>& steps);

}  // namespace vksynctest
