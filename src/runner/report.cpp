#include "runner/report.hpp"

#include <fmt/format.h>

#include "base/os.hpp"

namespace vksynctest {

std::vector<std::string> differences(const Conditions& first, const Conditions& second) {
  std::vector<std::string> found;
  const auto compare = [&]<typename Value>(std::string_view option, Value Conditions::*member) {
    const auto spell = [&](const Value& value) {
      if constexpr (std::is_same_v<Value, bool>) {
        return fmt::format("{}{}", value ? "" : "no ", option);
      } else if constexpr (std::is_same_v<Value, Validation>) {
        return value == Validation::off ? fmt::format("no {}", option) : std::string(option_for(value));
      } else {
        return fmt::format("{} {}", option, value);
      }
    };
    if (first.*member != second.*member)
      found.push_back(spell(first.*member) + " and " + spell(second.*member));
  };
  compare("--jobs", &Conditions::jobs);
  compare("--threads", &Conditions::threads);
  compare("--load", &Conditions::load);
  compare("--validate", &Conditions::validation);
  compare("--vulkan", &Conditions::vulkan);
  return found;
}

Verdict Report::verdict() const {
  if (std::ranges::any_of(results, &CaseResult::fails_job)) return Verdict::failed;
  if (lacked_device) return Verdict::nothing_tested;
  if (!cut_short.empty()) return Verdict::incomplete;
  return count(Outcome::skip) == results.size() ? Verdict::nothing_tested : Verdict::passed;
}

Report begin_report(const RunSettings& settings) {
  return {.kernel = os::kernel_description(),
          .seed = settings.seed,
          .settings = {.threads = settings.threads,
                       .load = settings.load,
                       .validation = settings.driver.validation,
                       .vulkan = fmt::format("1.{}", static_cast<int>(settings.driver.newest_version))},
          .shard = settings.shard};
}

}  // namespace vksynctest
