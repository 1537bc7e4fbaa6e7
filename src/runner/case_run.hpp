#pragma once

#include <span>

#include "base/os.hpp"
#include "runner/messages.hpp"
#include "runner/suite.hpp"

namespace vksynctest {

// What a worker has for all of its jobs.
struct WorkerState {
  os::Channel& channel;
  DriverOptions& options;
  // Opened with `options`.
  std::optional<Driver>& driver;
  std::span<const Case> cases;
  const RunSettings& settings;
  Progress& progress;
};

// Runs one case and sends its result. After a failure of the driver it does not return.
void run_job(const Job& job, const WorkerState& worker);

// Unless the validation layer has slowed the case.
void hold_to_budgets(const Scenario& scenario, const RunSettings& settings, CaseResult& result);

}  // namespace vksynctest
