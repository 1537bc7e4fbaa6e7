#include "runner/bench.hpp"

#include <ctime>
#include <numeric>
#include <thread>

#include "runner/case_run.hpp"
#include "runner/repeat_command.hpp"
#include "runner/worker_pool.hpp"
#include "verdict/time_tally.hpp"

namespace vksynctest {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t round_count = 12;
constexpr Seconds usual_time_per_case{0.3};
// A driver that is slow by orders of magnitude needs no more rounds to show it.
constexpr Seconds most_overtime{30};

// Several of the kernel's time slices.
constexpr std::chrono::milliseconds probe_time{40};

// Asks for all cores, and sees how much of them it gets.
double probe_contention() {
  const std::clock_t before = std::clock();
  const auto start = Clock::now();
  std::vector<std::jthread> threads(os::usable_cores());
  for (std::jthread& thread : threads) {
    thread = std::jthread([start] {
      while (Clock::now() < start + probe_time) {
      }
    });
  }
  const auto cores = static_cast<double>(threads.size());
  threads.clear();
  const double used = static_cast<double>(std::max<std::clock_t>(std::clock() - before, 1)) / CLOCKS_PER_SEC;
  return std::max(1.0, cores * Seconds(Clock::now() - start).count() / used);
}

// The rounds of one case so far.
class Series {
 public:
  bool wants_more(Seconds time_per_case) const {
    return rounds_.empty() || (result_.status != Outcome::skip && result_.reason.empty() &&
                               Seconds(result_.timings.total_seconds) < time_per_case + most_overtime);
  }

  // The first of the worst rounds speaks for all.
  void add(CaseResult round) {
    const bool speaks = rounds_.empty() || (round.status > result_.status && round.status != Outcome::skip);
    rounds_.push_back(round.timings);
    if (speaks) std::swap(round, result_);
    result_.iterations += round.iterations;
    result_.timings.total_seconds += round.timings.total_seconds;
  }

  CaseResult finish(const Case& each, const RunSettings& settings) {
    result_.name = each.name;
    result_.description = each.description;
    if (result_.status == Outcome::skip) return std::move(result_);
    for (Measurement& measurement : result_.timings.measurements) {
      std::vector<Measurement> rounds;
      for (const Timings& timings : rounds_) {
        if (const Measurement* round = timings.find(measurement.step, measurement.measure))
          rounds.push_back(*round);
      }
      measurement = combine(rounds);
    }
    if (result_.reason.empty()) hold_to_budgets(each.read(), settings, result_);
    // Only `bench` knows the built-in benchmarks by name.
    result_.repeat =
        repeat_command(each.arguments(), result_, settings, each.argument.empty() ? "bench" : "run");
    return std::move(result_);
  }

 private:
  CaseResult result_;
  std::vector<Timings> rounds_;
};

void run_round(std::span<const Case> cases, const RunSettings& settings, std::vector<Series>& series,
               Report& report, RunListener& listener, std::size_t round) {
  const Seconds time_per_case =
      settings.duration ? *settings.duration / static_cast<double>(cases.size()) : usual_time_per_case;
  WorkerPool pool(cases, settings);
  const DeviceInfo* device = pool.open();
  if (device != nullptr && !report.device) listener.on_device(report.device.emplace(*device));
  for (std::size_t index = 0; index < cases.size() && pool.obstacle().empty(); ++index) {
    if (!series[index].wants_more(time_per_case)) continue;
    listener.on_progress((round * cases.size() + index) / round_count, cases[index].name);
    if (std::string reason = cases[index].skip_reason_on(*device); !reason.empty()) {
      series[index].add({.reason = std::move(reason)});
    } else if (auto result =
                   pool.run_alone({.index = index,
                                   .budget = time_per_case / round_count,
                                   .iterations = divide_up(settings.iterations.value_or(0), round_count),
                                   .timeout = settings.timeout,
                                   .timing = Timing::measured})) {
      if (settings.fail_fast && fails_gate(result->status)) report.cut_short = "--fail-fast ended the run";
      series[index].add(std::move(*result));
      if (!report.cut_short.empty()) return;
    }
  }
  report.cut_short = pool.obstacle();
  report.lacked_device = pool.lacks_device();
}

}  // namespace

Report run_benchmarks(std::span<const Case> cases, RunSettings settings, RunListener& listener) {
  const auto start = Clock::now();
  settings.jobs = 1;
  Report report = begin_report(settings);
  std::vector<Series> series(cases.size());
  std::vector<double> contentions;
  for (std::size_t round = 0; round < round_count && report.cut_short.empty(); ++round) {
    contentions.push_back(probe_contention());
    run_round(cases, settings, series, report, listener, round);
  }
  report.contention =
      std::reduce(contentions.begin(), contentions.end()) / static_cast<double>(contentions.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    CaseResult& result = report.results.emplace_back(series[index].finish(cases[index], settings));
    if (result.status == Outcome::skip && result.reason.empty())
      result.reason = "not run: " + report.cut_short;
    listener.on_result(result);
  }
  report.seconds = Seconds(Clock::now() - start).count();
  return report;
}

}  // namespace vksynctest
