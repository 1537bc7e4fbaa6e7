#pragma once

#include <map>

#include "runner/worker_pool.hpp"
#include "scenario/draft.hpp"
#include "stress/stress.hpp"
#include "stress/traits.hpp"

namespace vksynctest {

// Turns failures into findings: groups them, shrinks the first of each kind, and saves it.
class Harvest {
 public:
  Harvest(WorkerPool& pool, const StressSettings& settings, Report& report, StressListener& listener);

  // True if it was counted under a known finding.
  bool count_if_known(const CaseResult& result, const Traits& traits);
  void count_pass(const CaseResult& result, const Traits& traits);
  // A known hang or crash that such a scenario is likely to repeat, and that has taken more time than all the
  // scenarios like it that passed. Null if there is none.
  const CaseResult* obstruction(const Traits& traits) const;
  // Uses the pool, which must be idle.
  void take(const Plan& plan, CaseResult result);
  // For a case that is over its budget, which no smaller one could show.
  void take_whole(const Case& slow, CaseResult result);

 private:
  struct Finding {
    std::string symptom;
    Traits traits;
    // In the report.
    std::size_t index = 0;
    // It ends its worker, and was shrunk, so its traits are those that it takes.
    bool obstructs = false;
    double seconds_lost = 0;
    double seconds_passed = 0;
  };

  // Failures with one first impression are taken for a finding only if their scenarios have what it needs.
  struct Likeness {
    Traits needs;
    // In `findings_`.
    std::size_t finding = 0;
    bool is_shrunk = false;
  };

  void count_again(Finding& finding, const CaseResult& result);
  std::optional<CaseResult> run(const std::string& path, const std::string& text, Seconds budget,
                                Seconds timeout, StopAt stop_at);
  // A warning that a smaller form turns into a failure is replaced by that.
  Draft reduce(Draft draft, CaseResult& result, std::string& caveat);
  std::string save(const std::string& symptom, const std::string& text) const;
  void record(Draft draft, const CaseResult& original, const std::string& caveat);

  WorkerPool& pool_;
  const StressSettings& settings_;
  Report& report_;
  StressListener& listener_;
  std::vector<Finding> findings_;
  std::map<std::string, std::vector<Likeness>> by_impression_;
  double seconds_passed_ = 0;
};

}  // namespace vksynctest
