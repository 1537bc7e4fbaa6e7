#include "runner/repeat_command.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/text.hpp"

namespace vksynctest {

std::string repeat_command(const std::string& selection, const CaseResult& result,
                           const RunSettings& settings, std::string_view verb) {
  std::string command;
  for (const char* variable :
       {"VK_DRIVER_FILES", "VK_ADD_DRIVER_FILES", "VK_LOADER_DRIVERS_SELECT", "VK_LOADER_DRIVERS_DISABLE",
        "MESA_VK_DEVICE_SELECT", "VK_ADD_LAYER_PATH", "VK_LAYER_PATH", "VK_INSTANCE_LAYERS",
        "VK_LOADER_LAYERS_ENABLE", "VKSYNCTEST_FAULT", "VKSYNCTEST_FAULT_SEED"}) {
    if (const char* value = std::getenv(variable))
      command += fmt::format("{}={} ", variable, shell_word(value));
  }
  if (const char* value = std::getenv("VK_ICD_FILENAMES");
      value != nullptr && std::getenv("VK_DRIVER_FILES") == nullptr) {
    command += fmt::format("VK_ICD_FILENAMES={} ", shell_word(value));
  }
  command += fmt::format("{} {} {} --seed {}", shell_word(settings.program), verb, selection, settings.seed);
  // A crash or a stall came in the iteration after the last that was finished.
  const bool cut_off =
      result.status == Outcome::crash || result.status == Outcome::timeout || !result.reason.empty();
  command += fmt::format(" --iterations {}", result.iterations + (cut_off ? 1 : 0));
  const DriverOptions& driver = settings.driver;
  if (!driver.icd.empty()) command += " --icd " + shell_word(driver.icd);
  if (!driver.device.empty()) command += " --device " + shell_word(driver.device);
  if (driver.newest_version != DriverOptions().newest_version)
    command += fmt::format(" --vulkan 1.{}", static_cast<int>(driver.newest_version));
  if (settings.threads > 1) command += fmt::format(" --threads {}", settings.threads);
  if (settings.load) command += " --load";
  if (driver.validates()) command += fmt::format(" {}", option_for(driver.validation));
  if (settings.timeout != RunSettings().timeout)
    command += fmt::format(" --timeout {}", settings.timeout.count());
  return command;
}

}  // namespace vksynctest
