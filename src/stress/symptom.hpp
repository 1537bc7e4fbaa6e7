#pragma once

#include <string>

#include "verdict/result.hpp"

// Tells failures apart.
namespace vksynctest {

// How a case went wrong, as a word that can be part of a file's name; empty if it did not. A smaller scenario
// fails in the same way if it has the same symptom.
std::string symptom_of(const CaseResult& result);
// Puts the violations with this symptom first, lest another fault that struck too be taken for the result.
void lead_with(const std::string& symptom, CaseResult& result);
bool is_warning(const std::string& symptom);
// All that it did wrong was to go over a budget.
bool is_only_slow(const CaseResult& result);
// The same symptom, or the failure of which the other is the warning.
bool stands_for(const std::string& symptom, const std::string& other);
// Failures that agree in this are taken for one before any is shrunk: the symptom, and the rules that were
// broken.
std::string first_impression(const CaseResult& result);

}  // namespace vksynctest
