#include "report/comparison.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

namespace vksynctest {
namespace {

constexpr std::size_t fewest_rounds = 8;
// Of the normal distribution, for 99.9% on both sides: a comparison holds a hundred intervals or so.
constexpr double deviations = 3.29;
// Clocks and caches move shorter times by more than any driver does.
constexpr double least_microseconds = 1;

// The probe of the machine's load is no more exact.
constexpr double least_crowding = 1.15;
// Where threads happen to land moves the medians of a whole run, on an idle machine by less than this.
constexpr double most_drift = 2;
// A thread that has lost its core waits at least this long for it.
constexpr double time_slice_microseconds = 1000;

double ratio_of(double before, double after) {
  return std::max(after, least_microseconds) / std::max(before, least_microseconds);
}

// The Hodges-Lehmann estimate and its Mann-Whitney interval. They assume no distribution, and a few disturbed
// rounds do not move them.
TimeChange estimate(const std::string& name, const Measurement& before, const Measurement& after) {
  std::vector<double> ratios;
  for (const double old_time : before.rounds_us) {
    for (const double new_time : after.rounds_us) ratios.push_back(ratio_of(old_time, new_time));
  }
  std::ranges::sort(ratios);
  const auto pairs = static_cast<double>(ratios.size());
  const double spread =
      std::sqrt(pairs * static_cast<double>(before.rounds_us.size() + after.rounds_us.size() + 1) / 12);
  const auto outside = static_cast<std::size_t>(std::max(0.0, pairs / 2 - deviations * spread - 1));
  return {name,
          &before,
          &after,
          ratios[ratios.size() / 2],
          ratios[outside],
          ratios[ratios.size() - 1 - outside],
          ratio_of(before.min_us, after.min_us)};
}

std::vector<std::string> differences_between(const Report& before, const Report& after) {
  std::vector<std::string> found;
  const auto check = [&](std::string_view what, const std::string& first, const std::string& second) {
    if (first != second) found.push_back(fmt::format("the {} differ: {} and {}", what, first, second));
  };
  const DeviceInfo none{.name = "none", .driver = "none"};
  check("devices", before.device.value_or(none).name, after.device.value_or(none).name);
  check("drivers", before.device.value_or(none).driver, after.device.value_or(none).driver);
  check("kernels", before.kernel, after.kernel);
  for (const std::string& setting : differences(before.settings, after.settings))
    found.push_back("the settings differ: " + setting);
  if (!before.cut_short.empty()) found.push_back("the old run is incomplete: " + before.cut_short);
  if (!after.cut_short.empty()) found.push_back("the new run is incomplete: " + after.cut_short);
  return found;
}

void compare_times(const CaseResult& before, const CaseResult& after, Comparison& comparison) {
  for (const Measurement& now : after.timings.measurements) {
    const Measurement* then = before.timings.find(now.step, now.measure);
    if (then == nullptr) continue;
    if (std::min(then->rounds_us.size(), now.rounds_us.size()) < fewest_rounds) {
      ++comparison.unjudged;
    } else {
      comparison.times.push_back(estimate(after.name, *then, now));
    }
  }
}

// Noise seldom reaches a timing's quickest sample, and a slower driver does.
void find_trends(Comparison& comparison, bool is_idle) {
  const double limit = 1 + comparison.threshold;
  const auto grows = [&](double median, double best) {
    return median > limit && (best > limit || (is_idle && median > most_drift));
  };
  for (TimeChange& change : comparison.times) {
    if (grows(change.least, change.best)) change.trend = Trend::slower;
    if (grows(1 / change.most, 1 / change.best)) change.trend = Trend::faster;
  }
}

// Other work starves a few cases by whole time slices, quickest samples included, and more work than before
// slows some others. But it leaves most alone.
void doubt_unless_widespread(Comparison& comparison, double contention, double other_contention, Trend trend,
                             Trend instead) {
  if (contention < least_crowding || 2 * comparison.count(trend) > comparison.times.size()) return;
  const bool is_busier = other_contention != 0 && contention > least_crowding * other_contention;
  std::set<std::string_view> starved_cases;
  for (const TimeChange& change : comparison.times) {
    if (change.trend == trend &&
        std::abs(change.after->median_us - change.before->median_us) > time_slice_microseconds)
      starved_cases.insert(change.name);
  }
  for (TimeChange& change : comparison.times) {
    if (change.trend == trend && (is_busier || starved_cases.contains(change.name))) change.trend = instead;
  }
}

void judge_times(const Report& before, const Report& after, Comparison& comparison) {
  const auto [least, most] = std::minmax(before.contention, after.contention);
  if (least != 0 && most > least_crowding * least) {
    comparison.differences.push_back(
        fmt::format("other work slowed the machine {:.1f} times in the old run and {:.1f} times in the new",
                    before.contention, after.contention));
  }
  find_trends(comparison, least != 0 && most < least_crowding);
  doubt_unless_widespread(comparison, after.contention, before.contention, Trend::slower, Trend::unsure);
  doubt_unless_widespread(comparison, before.contention, after.contention, Trend::faster, Trend::same);
}

}  // namespace

std::size_t Comparison::count(Trend trend) const {
  return static_cast<std::size_t>(std::ranges::count(times, trend, &TimeChange::trend));
}

bool Comparison::has_regression() const {
  return std::ranges::any_of(statuses, &StatusChange::is_regression) || count(Trend::slower) != 0;
}

Comparison compare(const Report& before, const Report& after, double threshold) {
  Comparison comparison{threshold, differences_between(before, after)};
  std::map<std::string_view, const CaseResult*> old_results;
  for (const CaseResult& result : before.results) old_results[result.name] = &result;
  for (const CaseResult& result : after.results) {
    const auto entry = old_results.extract(result.name);
    if (!entry) {
      comparison.statuses.push_back({result.name, std::nullopt, result.status});
      continue;
    }
    const CaseResult& old = *entry.mapped();
    if (old.status != Outcome::skip && result.status != Outcome::skip) ++comparison.common_cases;
    if (old.status != result.status) comparison.statuses.push_back({result.name, old.status, result.status});
    compare_times(old, result, comparison);
  }
  for (const auto& [name, old] : old_results)
    comparison.statuses.push_back({old->name, old->status, std::nullopt});
  judge_times(before, after, comparison);
  return comparison;
}

}  // namespace vksynctest
