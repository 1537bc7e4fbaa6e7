#pragma once

#include "report/text.hpp"

namespace vksynctest {

struct StatusChange {
  std::string name;
  // None where the report lacks the case.
  std::optional<Outcome> before;
  std::optional<Outcome> after;

  bool is_regression() const { return after && fails_gate(*after) && !(before && fails_gate(*before)); }
};

// `unsure` is slower, but no more widely than a busy machine explains.
enum class Trend : std::uint8_t { same, faster, slower, unsure };

// New time by old.
struct TimeChange {
  std::string name;
  const Measurement* before;
  const Measurement* after;
  double ratio;
  // Its confidence interval.
  double least;
  double most;
  // Of the quickest samples.
  double best;
  Trend trend = Trend::same;
};

// It points into the reports.
struct Comparison {
  // The share by which a time may grow.
  double threshold = 0;
  // What makes the two runs unlike.
  std::vector<std::string> differences;
  std::size_t common_cases = 0;
  std::vector<StatusChange> statuses;
  std::vector<TimeChange> times;
  // Measurements with too few rounds for an interval.
  std::size_t unjudged = 0;

  std::size_t count(Trend trend) const;
  bool has_regression() const;
};

Comparison compare(const Report& before, const Report& after, double threshold);
std::string render_comparison(const Comparison& comparison, const Palette& palette, bool every_time);

}  // namespace vksynctest
