#pragma once

#include <algorithm>
#include <optional>

#include "device/device_info.hpp"
#include "runner/settings.hpp"
#include "runner/stress_tally.hpp"
#include "verdict/result.hpp"

namespace vksynctest {

// The settings on which timings depend.
struct Conditions {
  // The worker processes that ran at once.
  std::size_t jobs = 1;
  unsigned threads = 1;
  bool load = false;
  Validation validation = Validation::off;
  // The newest core version in use, as "1.3".
  std::string vulkan;

  bool operator==(const Conditions&) const = default;
};

void fields(auto& field, Conditions& conditions) {
  field("jobs", conditions.jobs);
  field("threads", conditions.threads);
  field("load", conditions.load);
  field("validation", conditions.validation);
  field("vulkan", conditions.vulkan);
}

// As "--jobs 2 and --jobs 1", for each setting that differs.
std::vector<std::string> differences(const Conditions& first, const Conditions& second);

enum class Verdict : std::uint8_t {
  passed,
  failed,
  // Nothing failed, but cases or shards are missing; `cut_short` says why.
  incomplete,
  // There was no fitting device, or every case was skipped.
  nothing_tested,
};

// One run.
struct Report {
  std::optional<DeviceInfo> device;
  std::string kernel;
  std::uint64_t seed = 0;
  Conditions settings;
  Shard shard;
  // A digest of the cases that were selected, in all shards together.
  std::string suite;
  double seconds = 0;
  // Of `bench`: how many times longer busy threads took than their CPU time. 1 on an idle machine; 0 if
  // unknown.
  double contention = 0;
  std::vector<CaseResult> results;
  // Why the run ended before its last case; empty if it did not.
  std::string cut_short;
  bool lacked_device = false;
  // Where the run disagrees with its baseline, other than by failing.
  std::vector<std::string> baseline_faults;
  std::optional<StressTally> stress;

  std::size_t count(Outcome outcome) const {
    return static_cast<std::size_t>(std::ranges::count(results, outcome, &CaseResult::status));
  }
  Verdict verdict() const;
};

// The report of a run that is about to start. The caller sets `settings.jobs` once it knows them.
Report begin_report(const RunSettings& settings);

void fields(auto& field, Report& report) {
  field("device", report.device);
  field("kernel", report.kernel);
  field("seed", report.seed);
  field("settings", report.settings);
  field("shard", report.shard);
  field("suite", report.suite);
  field("seconds", report.seconds);
  field("contention", report.contention);
  field("cut_short", report.cut_short);
  field("lacked_device", report.lacked_device);
  field("baseline_faults", report.baseline_faults);
  field("results", report.results);
  field("stress", report.stress);
}

}  // namespace vksynctest
