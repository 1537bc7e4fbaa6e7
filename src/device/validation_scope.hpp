#pragma once

#include <string_view>
#include <vector>

#include "device/driver.hpp"

namespace vksynctest {

// What the Khronos validation layer can check of one case.
struct ValidationScope {
  // A rule that the layer applies wrongly to such a case.
  struct Exemption {
    std::string_view id;
    std::string_view cause;
  };

  ValidationDepth depth = ValidationDepth::across_submits;
  // What in the case keeps the depth from being greater.
  std::string_view cause;
  std::vector<Exemption> exemptions;

  bool exempts(std::string_view message) const;
  // Says what was not checked, and why.
  std::vector<std::string> notes() const;
};

// With Validation::everything, only what the layer would not survive is left out.
ValidationScope fit_validation(const Plan& plan, Validation validation);

}  // namespace vksynctest
