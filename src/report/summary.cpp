#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "report/text.hpp"

namespace vksynctest {
namespace {

constexpr std::size_t most_names = 4;

using NamesByReason = std::map<std::string, std::vector<std::string>>;

std::string render_reasons(const NamesByReason& reasons) {
  std::string text;
  for (const auto& [reason, names] : reasons) {
    const std::span shown = std::span(names).first(std::min(names.size(), most_names));
    text += printable(fmt::format("  {}: {}", counted(names.size(), "case"), reason)) + '\n';
    text += printable(
                fmt::format("    {}{}", fmt::join(shown, ", "), shown.size() < names.size() ? ", ..." : "")) +
            '\n';
  }
  return text;
}

std::string render_notes(const Report& report) {
  std::string text;
  std::size_t count = 0;
  for (const CaseResult& result : report.results) {
    for (const std::string& note : result.notes) {
      if (++count <= most_names) text += printable(fmt::format("note    {}: {}", result.name, note)) + '\n';
    }
  }
  return count <= most_names
             ? text
             : text + fmt::format("note    {} more are in the JSON report\n", count - most_names);
}

}  // namespace

std::string render_device(const DeviceInfo& device) {
  return printable(fmt::format("{}, {}, Vulkan {}", device.name, device.driver, device.api_version));
}

std::string render_abilities(const DeviceInfo& device, std::span<const Case> cases) {
  std::string text = fmt::format("{}: {} ({})\n", device.index, render_device(device), device.type);
  Features lacking;
  for (const auto& entry : names_of(Feature{})) lacking |= Features(entry.value) - device.features;
  text += fmt::format("  has    {}\n", join_names(device.features, ", "));
  if (!lacking.empty()) text += fmt::format("  lacks  {}\n", join_names(lacking, ", "));
  if (device.features.has(Feature::sparse_residency_buffer)) {
    text +=
        device.holes_read_zero ? "  holes  read as zero, which is checked\n" : "  holes  read as anything\n";
  }
  for (const FamilyId id : device.families.ids()) {
    const QueueFamily& family = device.families[id];
    text += fmt::format("  family {}: {} with {}\n", id.index(), counted(family.count, "queue"),
                        join_names(family.capabilities, ", "));
  }
  const auto runnable =
      std::ranges::count_if(cases, [&](const Case& each) { return each.skip_reason_on(device).empty(); });
  return text + fmt::format("  has the features and queues for {} of the {} built-in cases\n", runnable,
                            cases.size());
}

std::string render_summary(const Report& report, const Palette& palette) {
  std::string text = render_notes(report);
  NamesByReason skipped;
  std::uint64_t iterations = 0;
  for (const CaseResult& result : report.results) {
    if (result.status == Outcome::skip) skipped[result.reason].push_back(result.name);
    iterations += result.iterations;
  }
  if (!skipped.empty()) text += "Skipped:\n" + render_reasons(skipped);
  for (const std::string& fault : report.baseline_faults)
    text += palette.paint(Colour::red, "baseline") + ' ' + printable(fault) + '\n';

  std::vector<std::string> parts;
  for (const auto& [name, outcome] : names_of(Outcome{})) {
    const std::size_t count = report.count(outcome);
    const auto is_known = [status = outcome](const CaseResult& result) {
      return result.known && result.status == status;
    };
    const auto known = static_cast<std::size_t>(std::ranges::count_if(report.results, is_known));
    const Colour colour = outcome == Outcome::pass ? Colour::green
                          : fails_gate(outcome)    ? Colour::red
                                                   : Colour::yellow;
    if (count > known || outcome == Outcome::pass)
      parts.push_back(palette.paint(colour, fmt::format("{} {}", count - known, name)));
    if (known != 0) parts.push_back(palette.paint(Colour::yellow, fmt::format("{} known {}", known, name)));
  }
  if (!report.baseline_faults.empty())
    parts.push_back(
        palette.paint(Colour::red, counted(report.baseline_faults.size(), "outdated baseline line")));
  return text + fmt::format("{}: {} ({} in {:.1f} s, seed {})\n", counted(report.results.size(), "case"),
                            fmt::join(parts, ", "), counted(iterations, "iteration"), report.seconds,
                            report.seed);
}

std::string render_sensitivity(const Report& report, const Palette& palette, bool every_case) {
  std::string text;
  std::size_t measured = 0;
  std::size_t sensitive = 0;
  std::size_t to_step_alone = 0;
  for (const CaseResult& result : report.results) {
    if (result.omissions.empty()) continue;
    // A case with event waits is about those; its barriers only set the scene.
    const bool has_waits = std::ranges::any_of(result.omissions, &Omission::is_wait);
    const auto is_noticed = [&](const Omission& omission) {
      return omission.noticed != 0 && omission.is_wait == has_waits;
    };
    const auto is_noticed_alone = [&](const Omission& omission) {
      return is_noticed(omission) && !omission.with_sets;
    };
    const bool noticed = std::ranges::any_of(result.omissions, is_noticed);
    ++measured;
    if (noticed) ++sensitive;
    if (std::ranges::any_of(result.omissions, is_noticed_alone)) ++to_step_alone;
    text += fmt::format(
        "{} {}\n",
        noticed ? palette.paint(Colour::green, "sensitive") : palette.paint(Colour::yellow, "blind    "),
        printable(result.name));
    for (const Omission& omission : result.omissions) {
      if (!every_case && omission.noticed == 0) continue;
      text +=
          printable(fmt::format("    without {} at {}{}: wrong data in {} of {}", omission.step.title,
                                omission.step.place, omission.with_sets ? " and the stages of its sets" : "",
                                omission.noticed, counted(omission.iterations, "iteration"))) +
          '\n';
    }
  }
  return text + fmt::format(
                    "{} of {} measured are sensitive, {} of them to the loss of a wait or barrier alone; {} "
                    "more passed, but have nothing that is safe to leave out\n",
                    sensitive, counted(measured, "case"), to_step_alone,
                    report.count(Outcome::pass) - measured);
}

}  // namespace vksynctest
