#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "device/progress.hpp"
#include "device/queue_choice.hpp"
#include "model/observations.hpp"
#include "model/omissions.hpp"
#include "scenario/timers.hpp"

// All that the rest of the program sees of Vulkan. Only workers call it.
namespace vksynctest {

enum class VulkanVersion : std::uint8_t { v1_0, v1_1, v1_2, v1_3 };

// Whether the Khronos layer runs, and whether also with the checks that it gets wrong for a case.
enum class Validation : std::uint8_t { off, where_sound, everything };
std::span<const Named<Validation>> names_of(Validation);
// The option that asks for it; empty for `off`.
std::string_view option_for(Validation validation);

// How far synchronization validation looks.
enum class ValidationDepth : std::uint8_t { none, within_command_buffers, across_submits };

struct DriverOptions {
  std::string icd;
  // An index, or a part of a name. Empty: the first GPU, or else the first device.
  std::string device;
  Validation validation = Validation::off;
  ValidationDepth validation_depth = ValidationDepth::across_submits;
  VulkanVersion newest_version = VulkanVersion::v1_3;
  std::uint32_t queues_per_family = 1;
  // If there are any, only the queues that they need are made: a GPU can take 20 ms over each.
  std::vector<const Requirements*> only_for;

  bool validates() const { return validation != Validation::off; }
};

// There is no loader, driver, layer or device to test with.
class NoDevice : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A Vulkan call failed. Work may still be in flight, so the process must end without cleaning up.
class DriverFailure : public std::runtime_error {
 public:
  DriverFailure(const std::string& message, bool out_of_memory)
      : std::runtime_error(message), out_of_memory_(out_of_memory) {}
  bool is_out_of_memory() const { return out_of_memory_; }

 private:
  bool out_of_memory_;
};

class Scribe;

struct ExecutionOptions {
  std::uint64_t seed = 0;
  // How long a call behind a closed gate may take before the host goes on without it.
  std::chrono::microseconds patience{};
  LeftOut left_out;
  // Set while the case is exported.
  Scribe* scribe = nullptr;
};

// The executions that run side by side on one device.
struct Company {
  QueueCounts queues_taken;
  // Whether they may share queues. A closed gate on a shared queue could hold up the very work that opens it.
  bool shares_queues = false;
};

// One case, set up on the device. Throws DriverFailure.
class Execution {
 public:
  virtual ~Execution() = default;
  // The result lasts until the next call.
  virtual const Observations& iterate(std::uint64_t iteration) = 0;
  // Puts timestamps round the spans in all later iterations. False if their queues have none.
  virtual bool add_timestamps(std::span<const Timer::Span> spans) = 0;
};

class Context;

class Driver {
 public:
  // Throws NoDevice.
  explicit Driver(const DriverOptions& options);
  ~Driver();

  const DeviceInfo& info() const;
  // Throws Unsupported and DriverFailure.
  std::unique_ptr<Execution> prepare(const Plan& plan, const ExecutionOptions& options, Progress& progress,
                                     Company& company);
  // A C++ program that runs the case. Throws as prepare() does, and leaves the process unable to use Vulkan.
  std::string transcribe(const Plan& plan, const std::string& name, std::uint64_t seed);
  std::vector<std::string> take_validation_messages();

 private:
  std::unique_ptr<Context> context_;
};

// Throws NoDevice.
std::vector<DeviceInfo> list_devices(const DriverOptions& options);

}  // namespace vksynctest
