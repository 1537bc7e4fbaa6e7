#pragma once

#include <span>

#include "runner/messages.hpp"
#include "runner/suite.hpp"

namespace vksynctest {

// The first case of a file, not yet judged by the model. Throws InputError if it does not load.
std::shared_ptr<const Scenario> scenario_of_text(const std::string& path, std::string text);
// The plan of a scenario that has one case. Throws InputError with its first fault.
std::unique_ptr<const Plan> plan_of_text(const std::string& path, std::string text);
std::unique_ptr<const Plan> plan_of(const Case& each);
std::unique_ptr<const Plan> plan_of(const Job& job, std::span<const Case> cases);

}  // namespace vksynctest
