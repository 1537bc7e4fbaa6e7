#pragma once

#include "runner/report.hpp"
#include "runner/settings.hpp"

namespace vksynctest {

// The shell command that runs one case again as it ran.
std::string repeat_command(const std::string& selection, const CaseResult& result,
                           const RunSettings& settings, std::string_view verb = "run");

}  // namespace vksynctest
