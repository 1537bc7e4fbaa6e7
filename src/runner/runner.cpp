#include "runner/runner.hpp"

#include "base/files.hpp"
#include "runner/repeat_command.hpp"
#include "runner/worker_pool.hpp"
#include "scenario/draft.hpp"

namespace vksynctest {
namespace {

using Clock = std::chrono::steady_clock;

// Without --duration, the cases share this much time to iterate in, within these bounds for each.
constexpr Seconds usual_duration{2.5};
constexpr Seconds least_budget{0.001};
constexpr Seconds most_budget{0.25};
// Measuring sensitivity runs each case several times.
constexpr double sensitivity_factor = 4;

// A written scenario has no time budgets.
bool has_reproducer(const CaseResult& result) {
  const auto is_over_budget = [](const Violation& each) { return each.kind == ViolationKind::over_budget; };
  return result.is_remarkable() &&
         (result.violations.empty() || !std::ranges::all_of(result.violations, is_over_budget));
}

class Run {
 public:
  Run(std::span<const Case> cases, const RunSettings& settings, const Baseline& baseline,
      RunListener& listener, const RunRecords& records)
      : cases_(cases),
        settings_(settings),
        baseline_(baseline),
        listener_(listener),
        journal_(records.journal),
        reproducers_(records.reproducers),
        pool_(cases, settings),
        report_(begin_report(settings)),
        finished_(cases.size()) {
    report_.results.resize(cases.size());
  }

  Report run() {
    if (const DeviceInfo* device = pool_.open()) meet_device(*device);
    while (finished_count_ < cases_.size() && report_.cut_short.empty() && pool_.obstacle().empty()) {
      for (; !waiting_.empty() && pool_.has_room(); waiting_.pop_front()) {
        listener_.on_start(cases_[waiting_.front()]);
        pool_.submit(next_job());
      }
      for (Finished& finished : pool_.collect()) keep(finished.job.index, std::move(finished.result));
      if (journal_ != nullptr) journal_->sync();
      const Job* running = pool_.any_job();
      listener_.on_progress(finished_count_,
                            running == nullptr ? "" : std::string_view(cases_[running->index].name));
    }
    wind_up();
    return std::move(report_);
  }

 private:
  // What the device cannot run is known at once, so the time can be shared among the rest.
  void meet_device(const DeviceInfo& device) {
    report_.device = device;
    if (journal_ != nullptr) journal_->begin(report_);
    listener_.on_device(device);
    for (std::size_t index = 0; index < cases_.size(); ++index) sort_out(index);
    runnable_ = waiting_.size();
    pool_.grow(runnable_);
    report_.settings.jobs = pool_.size();
    // The first of those left may be what ended the machine, so they go last.
    if (journal_ != nullptr && journal_->seed())
      std::rotate(waiting_.begin(), waiting_.begin() + std::ptrdiff_t(std::min(pool_.size(), runnable_)),
                  waiting_.end());
  }

  void sort_out(std::size_t index) {
    const Case& each = cases_[index];
    if (journal_ != nullptr && journal_->earlier().contains(each.name))
      return finish(index, journal_->earlier().at(each.name));
    // As in deqp-runner, the baseline has no say over a case that the skips list.
    if (std::string reason = baseline_.skip_reason(each.name); !reason.empty())
      return listener_.on_result(record(index, {.status = Outcome::skip, .reason = std::move(reason)}));
    if (std::string reason = each.skip_reason_on(*report_.device); !reason.empty())
      return finish(index, {.status = Outcome::skip, .reason = std::move(reason)});
    waiting_.push_back(index);
  }

  Seconds next_budget() const {
    const auto jobs = static_cast<double>(pool_.size());
    if (!settings_.duration) {
      const double factor = settings_.measure_sensitivity ? sensitivity_factor : 1;
      return std::clamp(usual_duration * factor * jobs / static_cast<double>(runnable_), least_budget,
                        most_budget);
    }
    const Seconds left = *settings_.duration - (Clock::now() - start_);
    return std::min(left, left * jobs / static_cast<double>(waiting_.size()));
  }

  Job next_job() const {
    return {.index = waiting_.front(),
            .budget = next_budget(),
            .iterations = settings_.iterations.value_or(0),
            .stop_at = settings_.fail_fast ? StopAt::failure : StopAt::end,
            .timeout = settings_.timeout};
  }

  CaseResult& record(std::size_t index, CaseResult result) {
    result.name = cases_[index].name;
    result.description = cases_[index].description;
    finished_[index] = true;
    ++finished_count_;
    return report_.results[index] = std::move(result);
  }

  void finish(std::size_t index, CaseResult result) {
    CaseResult& recorded = record(index, std::move(result));
    if (auto fault = baseline_.apply(recorded)) report_.baseline_faults.push_back(std::move(*fault));
    listener_.on_result(recorded);
    if (settings_.fail_fast && recorded.fails_job() && finished_count_ < cases_.size())
      report_.cut_short = "--fail-fast ended the run";
  }

  // For a result that a worker has just given.
  void keep(std::size_t index, CaseResult result) {
    const Case& each = cases_[index];
    result.name = each.name;
    if (result.status != Outcome::skip) result.repeat = repeat_command(each.arguments(), result, settings_);
    if (!reproducers_.empty() && has_reproducer(result))
      result.saved = path_in(reproducers_, file_stem_for(each.name) + ".json");
    if (journal_ != nullptr) journal_->add(result);
    if (!result.saved.empty()) {
      make_folder(reproducers_);
      replace_file(result.saved, write_scenario(to_draft(each.read(), each.api)));
    }
    finish(index, std::move(result));
  }

  // A case that was cut short keeps its violations, but has not earned a pass.
  void wind_up() {
    if ((finished_count_ < cases_.size() || !report_.device) && report_.cut_short.empty()) {
      report_.cut_short = pool_.obstacle();
      report_.lacked_device = pool_.lacks_device();
    }
    for (auto& [job, result] : pool_.abort()) {
      if (!result.violations.empty()) {
        keep(job.index, std::move(result));
        continue;
      }
      result.status = Outcome::skip;
      result.reason = "not finished: " + report_.cut_short;
      record(job.index, std::move(result)).standing = Standing::missing;
    }
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      if (!finished_[index])
        record(index, {.status = Outcome::skip,
                       .reason = "not run: " + report_.cut_short,
                       .standing = Standing::missing});
    }
    report_.seconds = Seconds(Clock::now() - start_).count();
  }

  std::span<const Case> cases_;
  const RunSettings& settings_;
  const Baseline& baseline_;
  RunListener& listener_;
  Journal* journal_;
  std::string reproducers_;
  Clock::time_point start_ = Clock::now();
  WorkerPool pool_;
  Report report_;
  std::deque<std::size_t> waiting_;
  std::size_t runnable_ = 0;
  std::vector<bool> finished_;
  std::size_t finished_count_ = 0;
};

}  // namespace

Report run_cases(std::span<const Case> cases, const RunSettings& settings, const Baseline& baseline,
                 RunListener& listener, const RunRecords& records) {
  return Run(cases, settings, baseline, listener, records).run();
}

}  // namespace vksynctest
