#include "stress/mending.hpp"

#include "runner/job_plan.hpp"

namespace vksynctest {
namespace {

constexpr int most_rounds = 8;

bool is_access(Site site) { return site.op == Op::read || site.op == Op::write || site.op == Op::copy; }

// Of two accesses that race the earlier goes, as a failure is shown by the last steps.
Site culprit_of(const Fault& fault) {
  return fault.other && is_access(fault.site) && is_access(*fault.other) ? *fault.other : fault.site;
}

}  // namespace

bool mend(Draft& draft) {
  const Api api = *draft.declarations.api;
  try {
    std::string last_text;
    for (int round = 0; round < most_rounds; ++round) {
      const std::string text = write_scenario(draft);
      if (std::exchange(last_text, text) == text) return false;
      const auto scenario = scenario_of_text("", text);
      const Planned planned = make_plan(scenario, api);
      if (planned.plan) return true;
      std::vector<Site> culprits;
      for (const Fault& fault : planned.faults) culprits.push_back(culprit_of(fault));
      draft = to_draft(*scenario, api, culprits);
    }
  } catch (const InputError&) {
    return false;
  }
  return false;
}

}  // namespace vksynctest
