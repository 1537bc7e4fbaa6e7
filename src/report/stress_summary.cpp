#include "report/stress_summary.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/text.hpp"

namespace vksynctest {
namespace {

std::string render_coverage(const StressTally& tally) {
  struct Row {
    std::uint64_t dependencies = 0;
    std::size_t combinations = 0;
    std::set<std::string> stage_pairs, crossings, hazards;
  };
  std::map<std::string, Row> rows;
  for (const CoveredCombination& each : tally.combinations) {
    Row& row = rows[each.primitive];
    row.dependencies += each.count;
    ++row.combinations;
    row.stage_pairs.insert(each.from + ' ' + each.to);
    row.crossings.insert(each.crossing);
    row.hazards.insert(each.hazard);
  }
  if (rows.empty()) return {};
  constexpr const char* layout = "{:14}{:>13}{:>14}{:>13}{:>12}{:>9}\n";
  std::string text = fmt::format(layout, "ordered by", "dependencies", "combinations", "stage pairs",
                                 "boundaries", "hazards");
  for (const auto& [primitive, row] : rows) {
    text += fmt::format(layout, printable(primitive), row.dependencies, row.combinations,
                        row.stage_pairs.size(), row.crossings.size(), row.hazards.size());
  }
  return text;
}

}  // namespace

std::string render_stress(const Report& report, const Palette& palette) {
  const StressTally& tally = *report.stress;
  std::string text = render_coverage(tally);
  for (const SkipCount& skips : tally.skips)
    text += printable(fmt::format("skipped {}: {}", counted(skips.count, "scenario"), skips.reason)) + '\n';
  if (!report.results.empty()) {
    for (const std::string& note : report.results[0].notes)
      text += "in some scenarios, " + printable(note) + '\n';
  }
  // The first result stands for the scenarios that passed.
  const auto findings = std::span(report.results).subspan(report.results.empty() ? 0 : 1);
  for (const CaseResult& result : findings) {
    text += palette.paint(fails_gate(result.status) ? Colour::red : Colour::yellow,
                          fmt::format("{:8}", name_of(result.status))) +
            printable(result.saved.empty()
                          ? result.name + " (not shrunk)"
                          : fmt::format("{} ({}, seen in {})", result.saved, counted(result.steps, "step"),
                                        counted(result.occurrences, "scenario"))) +
            '\n';
  }
  const std::string size =
      tally.steps == 0 ? "" : fmt::format(" of {} steps on average", tally.steps / tally.scenarios);
  return text + fmt::format("{}{} in {:.1f} s: {} (seed {})\n", counted(tally.scenarios, "scenario"), size,
                            report.seconds, counted(findings.size(), "finding"), report.seed);
}

}  // namespace vksynctest
