#include "stress/stress.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "runner/job_plan.hpp"
#include "stress/generator.hpp"
#include "stress/harvest.hpp"
#include "stress/symptom.hpp"

namespace vksynctest {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Seconds usual_duration{60};
constexpr Seconds usual_time_to_fail{1};
constexpr std::size_t most_skip_reasons = 20;
constexpr std::size_t most_notes = 20;
// One path for all, so that failures of different scenarios read alike.
constexpr const char* generated_path = "generated";

// Feeds jobs to the workers, and their failures to the harvest.
class Campaign {
 public:
  Campaign(std::span<const Case> cases, std::uint32_t queues, const StressSettings& settings,
           StressListener& listener)
      : cases_(cases),
        settings_(settings),
        listener_(listener),
        pool_(cases, settings.run, queues),
        report_(begin_report(settings.run)),
        harvest_(pool_, settings, report_, listener) {
    report_.results = {{.name = "passed"}};
    report_.stress.emplace();
    for (const Case& each : settings.avoided)
      avoided_.emplace_back(each.file->source().path(), traits_of(to_draft(each.read(), each.api)));
  }

  const DeviceInfo* open(std::size_t job_count) {
    const DeviceInfo* device = pool_.open();
    if (device == nullptr) return nullptr;
    listener_.on_device(report_.device.emplace(*device));
    // Jobs are so short that one worker leaves its core idle between them.
    pool_.grow(job_count, 2);
    report_.settings.jobs = pool_.size();
    return device;
  }

  Seconds elapsed() const { return Clock::now() - start_; }
  StressTally& tally() { return *report_.stress; }

  // True if a scenario is not to run, lest a known fault use up the time.
  bool avoids(const Traits& traits) {
    for (const auto& [path, known] : avoided_) {
      if (!traits.includes(known)) continue;
      count_skip("likely to repeat " + path);
      return true;
    }
    const CaseResult* known = harvest_.obstruction(traits);
    if (known != nullptr) count_skip("likely to repeat " + known->saved);
    return known != nullptr;
  }

  void count_skip(std::string reason) {
    std::vector<SkipCount>& skips = tally().skips;
    const auto find = [&] { return std::ranges::find(skips, reason, &SkipCount::reason); };
    if (find() == skips.end() && skips.size() >= most_skip_reasons) reason = "other reasons";
    if (find() == skips.end()) skips.push_back({reason});
    ++find()->count;
  }

  // `next` gives no job once there are no more. `on_end` hears of each job, and whether the device ran it,
  // and gives its traits.
  void run(const std::function<std::optional<Job>()>& next,
           const std::function<Traits(const Job&, bool)>& on_end) {
    std::optional<Job> ready = next();
    std::deque<Finished> failures;
    while ((ready || pool_.any_job() != nullptr || !failures.empty()) && pool_.obstacle().empty() &&
           report_.cut_short.empty()) {
      if (!failures.empty() && pool_.any_job() == nullptr) {
        examine(failures.front());
        failures.pop_front();
        continue;
      }
      // The next job is made while the workers are busy.
      for (; ready && failures.empty() && pool_.has_room(); ready = next()) pool_.submit(std::move(*ready));
      for (Finished& finished : pool_.collect()) {
        const Traits traits = on_end(finished.job, finished.result.status != Outcome::skip);
        if (count(finished.result, traits)) failures.push_back(std::move(finished));
      }
      listener_.on_status(fmt::format("{:.0f} s: {} scenarios, {} combinations, {} findings",
                                      elapsed().count(), tally().scenarios, tally().combinations.size(),
                                      report_.results.size() - 1));
    }
    // Even an interrupted run saves what it has seen.
    for (Finished& finished : pool_.abort()) {
      if (!finished.result.violations.empty()) failures.push_back(std::move(finished));
    }
    for (const Finished& failure : failures) examine(failure);
  }

  Report finish() {
    if (report_.cut_short.empty()) report_.cut_short = pool_.obstacle();
    report_.lacked_device = pool_.lacks_device();
    report_.seconds = elapsed().count();
    CaseResult& passed = report_.results[0];
    if (passed.occurrences == 0) passed.reason = "no scenario passed";
    return std::move(report_);
  }

 private:
  // True for a failure that is not like one seen before.
  bool count(const CaseResult& result, const Traits& traits) {
    if (result.status == Outcome::skip) {
      count_skip(result.reason);
      return false;
    }
    ++tally().scenarios;
    if (result.status != Outcome::pass) return !harvest_.count_if_known(result, traits);
    harvest_.count_pass(result, traits);
    CaseResult& passed = report_.results[0];
    passed.status = Outcome::pass;
    passed.iterations += result.iterations;
    passed.timings.total_seconds += result.timings.total_seconds;
    ++passed.occurrences;
    for (const std::string& note : result.notes) {
      if (passed.notes.size() < most_notes && std::ranges::count(passed.notes, note) == 0)
        passed.notes.push_back(note);
    }
    return false;
  }

  void examine(const Finished& failure) {
    if (tally().first_finding_seconds == 0) tally().first_finding_seconds = elapsed().count();
    is_only_slow(failure.result) ? harvest_.take_whole(cases_[failure.job.index], failure.result)
                                 : harvest_.take(*plan_of(failure.job, cases_), failure.result);
    if (settings_.run.fail_fast && fails_gate(failure.result.status))
      report_.cut_short = "--fail-fast ended the run";
  }

  std::span<const Case> cases_;
  const StressSettings& settings_;
  StressListener& listener_;
  Clock::time_point start_ = Clock::now();
  WorkerPool pool_;
  Report report_;
  Harvest harvest_;
  std::vector<std::pair<std::string, Traits>> avoided_;
};

// Setting a case up costs a GPU more than several iterations, and a CPU driver less than one. Some scenarios
// run more often on either, as their objects are then reused.
std::uint64_t iterations_for(std::uint64_t number, const DeviceInfo& device) {
  return std::uint64_t{device.is_cpu ? 1U : 4U} * (number % 8 == 0 ? 3U : 1U);
}

CoveredCombination spelled(const Combination& combination) {
  return {std::string(name_of(combination.primitive)), std::string(name_of(combination.from)),
          std::string(name_of(combination.to)), std::string(name_of(combination.crossing)),
          std::string(name_of(combination.hazard))};
}

void generate(Campaign& campaign, const DeviceInfo& device, const StressSettings& settings) {
  // The odd multiplier keeps the shards of one seed away from those of the next.
  Generator generator(device, settings.focus,
                      settings.run.seed + (settings.run.shard.index - 1) * 0x9e3779b97f4a7c15);
  const std::optional<Seconds> duration =
      settings.scenarios ? settings.run.duration : settings.run.duration.value_or(usual_duration);
  std::map<std::size_t, Generated> in_flight;
  std::uint64_t number = 0;
  std::vector<CoveredCombination>& covered = campaign.tally().combinations;
  std::map<Combination, std::size_t> row_of;
  const auto next = [&]() -> std::optional<Job> {
    Generated drawn;
    do {
      if (number == settings.scenarios || (duration && campaign.elapsed() >= *duration) ||
          os::interrupt_signal() != 0)
        return std::nullopt;
      drawn = generator.next();
      ++number;
      if (!settings.keep.empty())
        replace_file(path_in(settings.keep, fmt::format("{:06}.json", number)), write_scenario(drawn.draft));
    } while (campaign.avoids(drawn.traits));
    Generated& generated = in_flight[number] = std::move(drawn);
    return Job{
        .index = number,
        .text = write_scenario(generated.draft),
        .path = generated_path,
        .iterations = settings.run.iterations.value_or(iterations_for(number, device) * settings.run.threads),
        .stop_at = StopAt::finding,
        .timeout = settings.run.timeout,
        .timing = Timing::none};
  };
  campaign.run(next, [&](const Job& job, bool has_run) {
    const Generated generated = std::move(in_flight.extract(job.index).mapped());
    if (!has_run) return generated.traits;
    campaign.tally().steps += generated.steps;
    for (const Combination& combination : generated.combinations) {
      const auto [row, is_new] = row_of.try_emplace(combination, covered.size());
      if (is_new) covered.push_back(spelled(combination));
      ++covered[row->second].count;
    }
    return generated.traits;
  });
}

}  // namespace

Report run_stress(const StressSettings& settings, StressListener& listener) {
  if (!settings.keep.empty()) make_folder(settings.keep);
  Campaign campaign({}, most_generated_queues, settings, listener);
  if (const DeviceInfo* device =
          campaign.open(settings.scenarios.value_or(std::numeric_limits<std::size_t>::max()))) {
    can_focus(*device, settings.focus) ? generate(campaign, *device, settings)
                                       : campaign.count_skip("the device lacks what the focus is about");
  }
  return campaign.finish();
}

Report shrink_cases(std::span<const Case> cases, const StressSettings& settings, StressListener& listener) {
  Campaign campaign(cases, most_queues(cases), settings, listener);
  if (const DeviceInfo* device = campaign.open(cases.size())) {
    const Seconds budget =
        settings.run.duration.value_or(usual_time_to_fail) / static_cast<double>(cases.size());
    std::size_t index = 0;
    const auto next = [&]() -> std::optional<Job> {
      for (; index < cases.size(); ++index) {
        const std::string reason = cases[index].skip_reason_on(*device);
        if (reason.empty()) {
          return Job{.index = index++,
                     .budget = budget,
                     .iterations = settings.run.iterations.value_or(0),
                     .stop_at = StopAt::finding,
                     .timeout = settings.run.timeout};
        }
        campaign.count_skip(reason);
      }
      return std::nullopt;
    };
    campaign.run(next, [](const Job& /*job*/, bool /*has_run*/) { return Traits(); });
  }
  return campaign.finish();
}

}  // namespace vksynctest
