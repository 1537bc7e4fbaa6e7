#include "runner/job_plan.hpp"

namespace vksynctest {

std::shared_ptr<const Scenario> scenario_of_text(const std::string& path, std::string text) {
  const ScenarioFile file(SourceFile(path, std::move(text)));
  return std::make_shared<const Scenario>(file.read(file.variants()[0]));
}

std::unique_ptr<const Plan> plan_of_text(const std::string& path, std::string text) {
  const auto scenario = scenario_of_text(path, std::move(text));
  const Api api = apis_of(*scenario)[0];
  Planned planned = make_plan(scenario, api);
  if (planned.plan) return std::move(planned.plan);
  const Diagnostic fault = to_diagnostic(planned.faults[0], *scenario, api);
  throw InputError(fault.place, fault.message);
}

std::unique_ptr<const Plan> plan_of(const Case& each) {
  return make_plan(std::make_shared<const Scenario>(each.read()), each.api).plan;
}

std::unique_ptr<const Plan> plan_of(const Job& job, std::span<const Case> cases) {
  return job.text.empty() ? plan_of(cases[job.index]) : plan_of_text(job.path, job.text);
}

}  // namespace vksynctest
