#include "runner/case_run.hpp"

#include <fmt/format.h>

#include <mutex>

#include "base/vectors.hpp"
#include "device/validation_scope.hpp"
#include "runner/job_plan.hpp"
#include "runner/pressure.hpp"
#include "runner/whereabouts.hpp"
#include "verdict/budget_judge.hpp"
#include "verdict/drawing.hpp"
#include "verdict/judge.hpp"
#include "verdict/timekeeper.hpp"

namespace vksynctest {
namespace {

using Clock = std::chrono::steady_clock;
using Kind = WorkerMessage::Kind;
using std::chrono::microseconds;

// A case gets its fewest iterations whatever its budget, unless they take this long.
constexpr Seconds long_enough{0.25};
constexpr std::uint64_t fewest_iterations_per_omission = 20;
// The first part of a case is its warm-up, and as many iterations again are run with timestamps; or fewer, if
// nothing in it has a label.
constexpr std::uint64_t parts = 10;
constexpr std::uint64_t parts_without_labels = 50;
constexpr std::uint64_t fewest_iterations_for_budgets = 6;
constexpr Seconds time_between_interims{0.5};
constexpr Seconds most_patience{1};
// The model's time is not the driver's.
constexpr std::chrono::seconds time_to_plan{120};

std::optional<Scale> scale_of(const Variant& variant) {
  const auto is_number = [](const Variant::Choice& choice) {
    return choice.value->kind == JsonKind::whole_number;
  };
  if (std::ranges::count_if(variant.choices, is_number) != 1) return std::nullopt;
  const Variant::Choice& choice = *std::ranges::find_if(variant.choices, is_number);
  return Scale{std::string(choice.key), choice.value->number};
}

class CaseRun {
 public:
  CaseRun(const Job& job, const WorkerState& worker)
      : job_(job), worker_(worker), settings_(worker.settings), progress_(worker.progress) {}

  void run() {
    try {
      progress_.excuse(time_to_plan);
      plan_ = plan_of(job_, worker_.cases);
      const std::vector<LeftOut> omissions =
          settings_.measure_sensitivity ? find_safe_omissions(*plan_) : std::vector<LeftOut>();
      progress_.enter(Phase::preparing);
      progress_.excused_until = Clock::time_point();
      prepare_validation();
      execute(omissions);
    } catch (const InputError& error) {
      result_ = {.status = Outcome::skip, .reason = fmt::format("refused: {}", error.what())};
    } catch (const Unsupported& lack) {
      result_ = {.status = Outcome::skip, .reason = lack.what()};
    } catch (const DriverFailure& failure) {
      give_up(failure);
    }
    send(Kind::finished);
  }

 private:
  // One stretch of iterations. Its threads take turns at it.
  struct Round {
    Judge judge;
    Seconds budget;
    std::uint64_t fewest;
    bool for_verdict;
    Clock::time_point begin = Clock::now();
    Clock::time_point last_interim = begin;
    std::uint64_t started = 0;
    std::size_t violations_sent = 0;
    bool over = false;
  };

  void prepare_validation() {
    if (!settings_.driver.validates()) return;
    validation_ = fit_validation(*plan_, settings_.driver.validation);
    if (std::exchange(worker_.options.validation_depth, validation_.depth) != validation_.depth)
      worker_.driver.emplace(worker_.options);
  }

  void set_up(const LeftOut& left_out) {
    const auto patience = std::chrono::duration_cast<microseconds>(std::min(most_patience, job_.timeout / 4));
    troupe_.emplace(*worker_.driver, *plan_, ExecutionOptions{settings_.seed, patience, left_out}, settings_,
                    progress_);
  }

  void clean_up() {
    progress_.enter(Phase::cleaning_up);
    troupe_.reset();
  }

  void execute(const std::vector<LeftOut>& omissions) {
    const Seconds budget = job_.budget / static_cast<double>(omissions.size() + 1);
    if (job_.timing != Timing::none) times_.emplace(*plan_->scenario);
    if (job_.text.empty()) result_.timings.scale = scale_of(*worker_.cases[job_.index].variant);
    set_up({});
    const Seconds set_up_time = Clock::now() - start_;
    result_.timings.set_up_seconds = set_up_time.count();
    // --duration bounds the whole run. The usual budget is for iterating alone.
    perform(verdict_.emplace(Round{{*plan_, settings_.seed},
                                   settings_.duration ? budget - set_up_time : budget,
                                   has_budgets() ? fewest_iterations_for_budgets : job_.fewest_iterations,
                                   true}));
    if (times_) time_on_device();
    conclude();
    if (!troupe_->shortfall().empty()) result_.notes.push_back(troupe_->shortfall());
    append(result_.notes, validation_.notes());
    clean_up();
    if (auto messages = take_validation_messages(); result_.validation.empty())
      result_.validation = std::move(messages);
    if (result_.status == Outcome::pass && !result_.validation.empty()) result_.status = Outcome::warn;
    if (has_budgets()) hold_to_budgets(*plan_->scenario, settings_, result_);
    for (const LeftOut& left_out : omissions) {
      const bool settled = !left_out.emptied_sets.empty() && !result_.omissions.empty() &&
                           result_.omissions.back().noticed != 0;
      if (result_.status == Outcome::pass && !settled) leave_out(left_out, budget);
    }
  }

  std::vector<std::string> take_validation_messages() {
    std::vector<std::string> messages = worker_.driver->take_validation_messages();
    std::erase_if(messages, [&](const std::string& message) { return validation_.exempts(message); });
    return messages;
  }

  bool has_budgets() const {
    return job_.timing == Timing::held_to_budgets && !plan_->scenario->budgets.empty();
  }

  // Only where the times are asked for is a short case made longer for them.
  void time_on_device() {
    const bool asked = job_.timing == Timing::measured || has_budgets();
    const std::uint64_t started = verdict_->started;
    const std::uint64_t least = asked ? std::min<std::uint64_t>(started, 3) : started >= parts ? 1 : 0;
    const std::uint64_t count =
        std::max(least, started / (plan_->scenario->sites.labels.empty() ? parts_without_labels : parts));
    Execution& execution = troupe_->first();
    if (count == 0 || !execution.add_timestamps(times_->device_spans())) return;
    for (std::uint64_t done = 0; done <= count; ++done) {
      const Clockings& clockings = *execution.iterate(started + done).clockings;
      if (done != 0) times_->add_device_times(clockings);
    }
  }

  void leave_out(const LeftOut& left_out, Seconds budget) {
    set_up(left_out);
    Round& round =
        trial_.emplace(Round{{*plan_, settings_.seed}, budget, fewest_iterations_per_omission, false});
    perform(round);
    clean_up();
    const Site site = plan_->scenario->steps[left_out.step].site;
    result_.omissions.push_back({.step = Findings(*plan_).mention(site),
                                 .is_wait = site.op == Op::wait_events,
                                 .with_sets = !left_out.emptied_sets.empty(),
                                 .iterations = round.started,
                                 .noticed = round.judge.iterations_with_wrong_data(),
                                 .flagged = !take_validation_messages().empty(),
                                 .between_shaders = left_out.between_shaders});
  }

  void perform(Round& round) {
    troupe_->perform([this, &round](Execution& execution) {
      std::unique_lock lock(mutex_);
      while (!round.over && (job_.iterations == 0 || round.started < job_.iterations)) {
        const std::uint64_t iteration = progress_.iteration = round.started++;
        lock.unlock();
        const Observations& observations = execution.iterate(iteration);
        lock.lock();
        round.judge.judge(iteration, observations);
        account(round, iteration, observations);
      }
    });
  }

  void account(Round& round, std::uint64_t iteration, const Observations& observations) {
    const auto now = Clock::now();
    const Seconds elapsed = now - round.begin;
    if (job_.iterations == 0 && elapsed >= round.budget &&
        (round.started >= round.fewest || elapsed >= long_enough))
      round.over = true;
    // Each blocked call costs the whole of the tool's patience.
    if (observations.blocked_call) round.over = true;
    if (!round.for_verdict) return;
    const bool is_warm =
        iteration >= settings_.threads &&
        (job_.iterations == 0 ? elapsed >= round.budget / parts : iteration >= job_.iterations / parts);
    if (times_) times_->add_host_times(*observations.clockings, is_warm);
    if (job_.stop_at >= StopAt::finding && result_.validation.empty())
      result_.validation = take_validation_messages();
    if (job_.stop_at != StopAt::end && (round.judge.has_failed() || !result_.validation.empty()))
      round.over = true;
    if (job_.stop_at == StopAt::warning && round.judge.violation_count() != 0) round.over = true;
    if (round.judge.violation_count() == round.violations_sent &&
        now - round.last_interim < time_between_interims)
      return;
    round.violations_sent = round.judge.violation_count();
    round.last_interim = now;
    conclude();
    send(Kind::interim);
  }

  void conclude() {
    if (verdict_) verdict_->judge.conclude(result_);
    if (times_) result_.timings.measurements = times_->summarize();
  }

  // Running out of memory proves nothing either way (N24), but takes back no violation.
  [[noreturn]] void give_up(const DriverFailure& failure) {
    const std::scoped_lock lock(mutex_);
    conclude();
    result_.reason = fmt::format("{} {}", failure.what(), whereabouts(progress_, *plan_->scenario));
    if (!failure.is_out_of_memory()) {
      result_.status = Outcome::crash;
      result_.standstill = draw_standstill(*plan_, progress_.step);
    } else if (result_.status != Outcome::fail) {
      result_.status = Outcome::skip;
    }
    send(Kind::finished_and_spent);
    os::abandon_process();
  }

  void send(Kind kind) {
    result_.timings.total_seconds = Seconds(Clock::now() - start_).count();
    worker_.channel.send(encode(WorkerMessage{.kind = kind, .result = result_}));
  }

  const Job& job_;
  const WorkerState& worker_;
  const RunSettings& settings_;
  Progress& progress_;
  Clock::time_point start_ = Clock::now();
  std::unique_ptr<const Plan> plan_;
  ValidationScope validation_;
  std::mutex mutex_;
  std::optional<Round> verdict_;
  std::optional<Round> trial_;
  std::optional<Troupe> troupe_;
  std::optional<Timekeeper> times_;
  CaseResult result_;
};

}  // namespace

void hold_to_budgets(const Scenario& scenario, const RunSettings& settings, CaseResult& result) {
  if (!settings.driver.validates()) return judge_budgets(scenario, result);
  if (!scenario.budgets.empty()) result.notes.emplace_back("budgets are not judged under validation");
}

void run_job(const Job& job, const WorkerState& worker) { CaseRun(job, worker).run(); }

}  // namespace vksynctest
