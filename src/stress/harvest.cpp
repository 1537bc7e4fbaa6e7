#include "stress/harvest.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/repeat_command.hpp"
#include "stress/shrinker.hpp"
#include "stress/symptom.hpp"

namespace vksynctest {
namespace {

using Clock = std::chrono::steady_clock;

// A trial lasts so many times longer than the failure has taken to strike, which misses it about once in 400.
constexpr double patience_factor = 6;
constexpr Seconds shortest_trial{0.002};
constexpr std::uint64_t fewest_trial_iterations = 12;
// A hang costs its whole timeout in each trial, so trials take a shorter one, and the result is then
// confirmed.
constexpr Seconds shortest_timeout{0.15};

// A new worker has to open the device and make its pipelines again.
constexpr double seconds_to_restart = 0.2;

Seconds time_to_strike(const CaseResult& result) {
  return Seconds(result.timings.total_seconds - result.timings.set_up_seconds);
}

}  // namespace

Harvest::Harvest(WorkerPool& pool, const StressSettings& settings, Report& report, StressListener& listener)
    : pool_(pool), settings_(settings), report_(report), listener_(listener) {}

void Harvest::count_again(Finding& finding, const CaseResult& result) {
  ++report_.results[finding.index].occurrences;
  finding.seconds_lost += result.timings.total_seconds + seconds_to_restart;
}

// One hang looks like another, so only the scenario can tell a known one from a new one.
bool Harvest::count_if_known(const CaseResult& result, const Traits& traits) {
  const std::string symptom = symptom_of(result);
  auto known = std::ranges::find_if(findings_, [&](const Finding& finding) {
    return finding.obstructs && stands_for(finding.symptom, symptom) && traits.includes(finding.traits);
  });
  for (const Likeness& likeness : by_impression_[first_impression(result)]) {
    if (known == findings_.end() && traits.includes(likeness.needs))
      known = findings_.begin() + static_cast<std::ptrdiff_t>(likeness.finding);
  }
  if (known != findings_.end()) count_again(*known, result);
  return known != findings_.end();
}

void Harvest::count_pass(const CaseResult& result, const Traits& traits) {
  seconds_passed_ += result.timings.total_seconds;
  for (Finding& finding : findings_) {
    if (traits.includes(finding.traits)) finding.seconds_passed += result.timings.total_seconds;
  }
}

const CaseResult* Harvest::obstruction(const Traits& traits) const {
  const auto found = std::ranges::find_if(findings_, [&](const Finding& finding) {
    return finding.obstructs && finding.seconds_lost > finding.seconds_passed &&
           traits.includes(finding.traits);
  });
  return found == findings_.end() ? nullptr : &report_.results[found->index];
}

std::optional<CaseResult> Harvest::run(const std::string& path, const std::string& text, Seconds budget,
                                       Seconds timeout, StopAt stop_at) {
  return pool_.run_alone({.text = text,
                          .path = path,
                          .budget = budget,
                          .fewest_iterations = fewest_trial_iterations,
                          .stop_at = stop_at,
                          .timeout = timeout,
                          .timing = Timing::none});
}

Draft Harvest::reduce(Draft draft, CaseResult& result, std::string& caveat) {
  const auto deadline = Clock::now() + settings_.shrink_time;
  const auto is_time_up = [&] { return Clock::now() > deadline || !pool_.obstacle().empty(); };
  const CaseResult first = result;
  std::string symptom = symptom_of(result);
  const bool hangs = symptom.ends_with("hang");
  const Seconds longest_trial = settings_.shrink_time / 6;
  Seconds timeout = settings_.run.timeout;
  if (hangs) timeout = std::min(timeout, shortest_timeout);
  // The mean of the times that it has taken, with the latest counting most.
  std::optional<Seconds> strike;
  const auto fails_within = [&](const std::string& text, Seconds budget) {
    std::optional<CaseResult> trial =
        run("", text, budget, timeout, is_warning(symptom) ? StopAt::warning : StopAt::finding);
    if (trial && !is_warning(symptom)) lead_with(symptom, *trial);
    if (!trial || !stands_for(symptom_of(*trial), symptom)) return false;
    if (symptom_of(*trial) != symptom) symptom = symptom_of(result = *trial);
    const Seconds taken =
        std::max(Seconds(), time_to_strike(*trial) - (hangs ? timeout + shortest_timeout : Seconds()));
    strike = strike ? (*strike * 2 + taken) / 3 : taken;
    return true;
  };
  if (is_time_up() || !fails_within(write_scenario(draft), longest_trial)) {
    caveat = is_time_up() ? "It was not shrunk, for lack of time."
                          : "It did not strike again, so it was not shrunk.";
    return draft;
  }
  Draft small = shrink(
      draft,
      [&](const std::string& text) {
        listener_.on_status(fmt::format("shrinking a {}: {} bytes", symptom, text.size()));
        return fails_within(text, std::clamp(patience_factor * *strike, shortest_trial,
                                             std::max(shortest_trial, longest_trial)));
      },
      is_time_up);
  if (is_time_up()) caveat = "Shrinking ran out of time.";
  if (!hangs) return small;
  timeout = settings_.run.timeout;
  if (fails_within(write_scenario(small), longest_trial)) return small;
  // What a trial showed under the shorter timeout proves nothing.
  result = first;
  caveat = pool_.obstacle().empty() ? "Its smaller forms were only slow, so it was not shrunk."
                                    : "It was not shrunk, for lack of time.";
  return draft;
}

std::string Harvest::save(const std::string& symptom, const std::string& text) const {
  std::string path = path_in(settings_.output, fmt::format("{}-{:08x}.json", symptom, digest_of(text)));
  make_folder(settings_.output);
  replace_file(path, text);
  return path;
}

void Harvest::take(const Plan& plan, CaseResult result) {
  Draft draft = to_draft(*plan.scenario, plan.api());
  const Traits traits_before = traits_of(draft);
  if (count_if_known(result, traits_before)) return;
  std::vector<Likeness>& alike = by_impression_[first_impression(result)];
  const double seconds_lost = result.timings.total_seconds;
  std::string symptom = symptom_of(result);
  // Shrinking takes time, in which the process may be killed.
  draft.declarations.description = fmt::format("Gave a {}; not yet shrunk.", symptom);
  const std::string whole = save(symptom, write_scenario(draft));
  const std::size_t steps_before = count_steps(draft.steps);
  std::string caveat;
  draft = reduce(std::move(draft), result, caveat);
  symptom = symptom_of(result);
  const Traits traits = traits_of(draft);
  Traits needs = traits.shared_with(traits_before);
  auto finding = std::ranges::find_if(
      findings_, [&](const Finding& each) { return each.symptom == symptom && each.traits.is_like(traits); });
  if (finding == findings_.end()) {
    finding = findings_.insert(
        finding, {symptom, traits, report_.results.size(),
                  !result.reason.empty() && count_steps(draft.steps) < steps_before, 0, seconds_passed_});
    record(std::move(draft), result, caveat);
    finding->seconds_lost = seconds_lost;
  } else {
    count_again(*finding, result);
  }
  // An unshrunk one does not show what it needs, but that is within what the unshrunk ones like it share.
  const bool is_shrunk = caveat.empty();
  for (const Likeness& earlier : alike) {
    if (!is_shrunk && !earlier.is_shrunk) needs = needs.shared_with(earlier.needs);
  }
  if (!finding->obstructs)
    alike.push_back({needs, static_cast<std::size_t>(finding - findings_.begin()), is_shrunk});
  remove_file(whole);
}

void Harvest::take_whole(const Case& slow, CaseResult result) {
  result.name = slow.name;
  result.description = slow.description;
  result.occurrences = 1;
  result.notes.emplace_back("not shrunk: a budget is for the scenario as it is written");
  result.repeat = repeat_command(slow.arguments(), result, settings_.run);
  listener_.on_finding(report_.results.emplace_back(std::move(result)), report_);
}

// The saved file runs once more, so that the report's places are in that file.
void Harvest::record(Draft draft, const CaseResult& original, const std::string& caveat) {
  const std::string symptom = symptom_of(original);
  const DeviceInfo& device = *report_.device;
  draft.declarations.description = fmt::format("Gives {} on {} ({}).{}{}", symptom, device.name,
                                               device.driver, caveat.empty() ? "" : " ", caveat);
  const std::string text = write_scenario(draft);
  const std::string path = save(symptom, text);
  // A hang has been confirmed with the whole timeout already.
  const bool at_once = symptom.ends_with("hang");
  auto again = run(path, text, settings_.shrink_time / 6,
                   at_once ? std::min(settings_.run.timeout, 4 * shortest_timeout) : settings_.run.timeout,
                   StopAt::finding);
  if (again && !is_warning(symptom)) lead_with(symptom, *again);
  CaseResult result = again && symptom_of(*again) == symptom ? *again : original;
  result.name =
      fmt::format("{}.{}", std::filesystem::path(path).stem().string(), name_of(*draft.declarations.api));
  result.description = draft.declarations.description;
  result.saved = path;
  result.steps = count_steps(draft.steps);
  result.occurrences = 1;
  result.repeat = repeat_command(shell_path(path), result, settings_.run);
  listener_.on_finding(report_.results.emplace_back(std::move(result)), report_);
}

}  // namespace vksynctest
