#include "report/overview.hpp"

#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "runner/json_forms.hpp"

namespace vksynctest {
namespace {

std::string driver_of(const Report& report) {
  return report.device ? fmt::format("{}, {}", report.device->name, report.device->driver) : "no device";
}

std::string options_of(const Conditions& settings) {
  return fmt::format(
      "--jobs {}{}{}{} --vulkan {}", settings.jobs,
      settings.threads == 1 ? "" : fmt::format(" --threads {}", settings.threads),
      settings.load ? " --load" : "",
      settings.validation == Validation::off ? "" : fmt::format(" {}", option_for(settings.validation)),
      settings.vulkan);
}

}  // namespace

std::vector<Run> runs_of(std::span<const Report> reports, std::span<const std::string> sources) {
  std::map<std::string, std::size_t> uses;
  for (const Report& report : reports) ++uses[driver_of(report)];
  std::vector<Run> runs;
  for (std::size_t index = 0; index < reports.size(); ++index) {
    const std::string driver = driver_of(reports[index]);
    runs.push_back({printable(uses[driver] == 1 ? driver : sources[index]), &reports[index]});
  }
  return runs;
}

std::span<const Named<Tone>> names_of(Tone /*kind*/) {
  using enum Tone;
  static constexpr Named<Tone> names[] = {{"bad", bad}, {"notable", notable}, {"good", good}, {"idle", idle}};
  return names;
}

Tone tone_of(const CaseResult& result) {
  return result.fails_job()                     ? Tone::bad
         : result.standing == Standing::missing ? Tone::notable
         : result.status == Outcome::pass       ? Tone::good
         : result.status == Outcome::skip       ? Tone::idle
                                                : Tone::notable;
}

Tone tone_of(Verdict verdict) {
  return verdict == Verdict::passed ? Tone::good : verdict == Verdict::failed ? Tone::bad : Tone::notable;
}

std::string status_words(const CaseResult& result) {
  if (result.standing == Standing::improved || result.standing == Standing::missing)
    return std::string(name_of(result.standing));
  return fmt::format("{}{}",
                     !result.known                        ? ""
                     : result.standing == Standing::flake ? "flaky "
                                                          : "known ",
                     name_of(result.status));
}

std::string gist_of(const CaseResult& result) {
  if (result.standing == Standing::improved)
    return fmt::format("its status is {}, which is better than the baseline says", name_of(result.status));
  if (!result.reason.empty()) return printable(result.reason);
  if (result.violations.empty()) return result.validation.empty() ? "" : "the validation layer has messages";
  const Violation& first = result.violations[0];
  return printable(fmt::format("{} at {}, in {} of {}", name_of(first.kind), first.step.title,
                               first.iterations, counted(result.iterations, "iteration")));
}

Verdict verdict_of(std::span<const Run> runs) {
  for (const Verdict verdict : {Verdict::failed, Verdict::incomplete, Verdict::nothing_tested}) {
    if (std::ranges::any_of(runs, [&](const Run& run) { return run.report->verdict() == verdict; }))
      return verdict;
  }
  return Verdict::passed;
}

std::string_view title_of(Verdict verdict) {
  return verdict == Verdict::passed       ? "Passed"
         : verdict == Verdict::failed     ? "Failed"
         : verdict == Verdict::incomplete ? "Incomplete"
                                          : "Nothing tested";
}

std::string tally_of(const Report& report) {
  std::map<std::pair<Tone, std::string>, std::size_t> counts;
  for (const CaseResult& result : report.results) ++counts[{tone_of(result), status_words(result)}];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status.second));
  return parts.empty() ? "no cases" : fmt::to_string(fmt::join(parts, ", "));
}

std::vector<std::string> troubles_of(const Report& report) {
  std::vector<std::string> troubles;
  if (!report.cut_short.empty()) {
    troubles.push_back(printable(report.cut_short));
  } else if (report.verdict() == Verdict::nothing_tested) {
    troubles.emplace_back("every case was skipped");
  }
  for (const std::string& fault : report.baseline_faults) troubles.push_back(printable(fault));
  return troubles;
}

std::vector<Fact> facts_of(const Report& report) {
  std::vector<Fact> facts;
  if (const auto& device = report.device) {
    facts = {{"Device", device->name}, {"Driver", device->driver}, {"Vulkan", device->api_version}};
  }
  std::uint64_t iterations = 0;
  for (const CaseResult& result : report.results) iterations += result.iterations;
  const std::string work =
      report.stress ? counted(report.stress->scenarios, "scenario") : counted(iterations, "iteration");
  facts.insert(facts.end(), {{"Kernel", report.kernel},
                             {"Ran", fmt::format("{} in {:.1f} s", work, report.seconds)},
                             {"Seed", std::to_string(report.seed)},
                             {"Options", options_of(report.settings)}});
  if (report.shard.count > 1)
    facts.push_back({"Shard", fmt::format("{} of {}", report.shard.index, report.shard.count)});
  return facts;
}

std::string well_formed(const std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  std::string valid = Json::parse(to_text(text));
  for (const std::string_view forbidden : {"\uFFFE", "\uFFFF"}) {
    for (auto at = valid.find(forbidden); at != std::string::npos; at = valid.find(forbidden, at))
      valid.replace(at, forbidden.size(), "\uFFFD");
  }
  return valid;
}

}  // namespace vksynctest
