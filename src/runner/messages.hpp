#pragma once

#include <string>

#include "runner/report.hpp"
#include "runner/settings.hpp"

// What the runner and its workers say to each other, a line each.
namespace vksynctest {

enum class Timing : std::uint8_t { none, measured, held_to_budgets };

// A finding is a failure or a validation message. Each also stops at what those before it do.
enum class StopAt : std::uint8_t { end, failure, finding, warning };

// One case for a worker to run.
struct Job {
  // Of the suite's cases; or, with `text`, any number that tells jobs apart.
  std::size_t index = 0;
  // A scenario with one case, and the path that messages call it by.
  std::string text;
  std::string path;
  Seconds budget{};
  // In place of the budget, if it is not 0.
  std::uint64_t iterations = 0;
  std::uint64_t fewest_iterations = 2;
  StopAt stop_at = StopAt::end;
  Seconds timeout{};
  Timing timing = Timing::held_to_budgets;
};

struct WorkerMessage {
  enum class Kind : std::uint8_t {
    // With `devices`.
    ready,
    // With the cause as the result's reason.
    no_device,
    // Violations so far, sent in case the worker does not live to finish.
    interim,
    finished,
    // Finished, and the device is in no state to go on.
    finished_and_spent,
  };

  Kind kind = Kind::ready;
  std::vector<DeviceInfo> devices;
  CaseResult result;
  // An exported program.
  std::string text;
};

std::string encode(const Job& job);
std::string encode(const WorkerMessage& message);
Job decode_job(const std::string& line);
WorkerMessage decode_worker_message(const std::string& line);

}  // namespace vksynctest
