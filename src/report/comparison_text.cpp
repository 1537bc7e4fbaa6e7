#include <fmt/format.h>

#include "base/text.hpp"
#include "report/comparison.hpp"
#include "verdict/budget_judge.hpp"

namespace vksynctest {
namespace {

// A whole suite can come or go.
constexpr std::size_t most_harmless_changes = 20;

std::string render_statuses(const Comparison& comparison, const Palette& palette, bool every_one) {
  const auto word = [](std::optional<Outcome> status) { return status ? name_of(*status) : "absent"; };
  std::string text;
  std::size_t harmless = 0;
  for (const StatusChange& change : comparison.statuses) {
    if (!change.is_regression() && ++harmless > most_harmless_changes && !every_one) continue;
    text += fmt::format("{} {}: {} -> {}\n",
                        change.is_regression() ? palette.paint(Colour::red, "broken ") : "changed",
                        printable(change.name), word(change.before), word(change.after));
  }
  if (harmless > most_harmless_changes && !every_one)
    text += fmt::format("changed {} more, shown by --verbose\n", harmless - most_harmless_changes);
  return text;
}

std::string render_trend(Trend trend, const Palette& palette) {
  switch (trend) {
    case Trend::faster:
      return palette.paint(Colour::green, "faster ");
    case Trend::slower:
      return palette.paint(Colour::red, "slower ");
    case Trend::unsure:
      return palette.paint(Colour::yellow, "unsure ");
    case Trend::same:
      break;
  }
  return "same   ";
}

}  // namespace

std::string render_comparison(const Comparison& comparison, const Palette& palette, bool every_time) {
  std::string text;
  for (const std::string& difference : comparison.differences)
    text += palette.paint(Colour::yellow, "note   ") + ' ' + printable(difference) + '\n';
  text += render_statuses(comparison, palette, every_time);
  for (const TimeChange& change : comparison.times) {
    if (change.trend == Trend::same && !every_time) continue;
    const Measurement& now = *change.after;
    text += fmt::format("{} {}{}, {}: {} -> {}, {:.2f} times ({:.2f} to {:.2f})\n",
                        render_trend(change.trend, palette), printable(change.name),
                        now.step.empty() ? "" : ' ' + in_quotes(now.step), name_of(now.measure),
                        format_time(change.before->median_us), format_time(now.median_us), change.ratio,
                        change.least, change.most);
  }
  if (const std::size_t unsure = comparison.count(Trend::unsure); unsure != 0) {
    text += fmt::format("other work may explain {}; repeat the new run on an idle machine\n",
                        counted(unsure, "slower timing"));
  }
  if (comparison.unjudged != 0) {
    text += fmt::format("{} too brief to judge; use bench, or a --duration of 2 s for each case\n",
                        counted(comparison.unjudged, "timing") + (comparison.unjudged == 1 ? " is" : " are"));
  }
  return text + fmt::format("{} in both: {} broken; of {} {} slower and {} faster by more than {:g}%\n",
                            counted(comparison.common_cases, "case"),
                            std::ranges::count_if(comparison.statuses, &StatusChange::is_regression),
                            counted(comparison.times.size(), "timing") + ',', comparison.count(Trend::slower),
                            comparison.count(Trend::faster), comparison.threshold * 100);
}

}  // namespace vksynctest
