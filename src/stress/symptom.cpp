#include "stress/symptom.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace vksynctest {
namespace {

constexpr const char* warning_prefix = "warning-";

// Which value a broken dependency lets through is a matter of chance.
bool is_wrong_data(ViolationKind kind) { return kind <= ViolationKind::corrupt_read; }

std::string symptom_of(const Violation& violation) {
  return fmt::format("{}{}", violation.doubt.empty() ? "" : warning_prefix,
                     is_wrong_data(violation.kind) ? "wrong-data" : name_of(violation.kind));
}

std::string_view id_of(std::string_view message) { return message.substr(0, message.find(':')); }

}  // namespace

std::string symptom_of(const CaseResult& result) {
  if (result.status == Outcome::pass || result.status == Outcome::skip) return {};
  if (result.status == Outcome::timeout) return "hang";
  if (result.status == Outcome::crash)
    return result.reason.starts_with("the worker") ? "crash" : "driver-error";
  const std::string_view grade = result.status == Outcome::warn ? warning_prefix : "";
  if (result.violations.empty() && result.validation.empty()) return fmt::format("{}hang", grade);
  if (result.violations.empty()) return fmt::format("{}validation-{}", grade, id_of(result.validation[0]));
  return symptom_of(result.violations[0]);
}

void lead_with(const std::string& symptom, CaseResult& result) {
  std::stable_partition(result.violations.begin(), result.violations.end(),
                        [&](const Violation& each) { return symptom_of(each) == symptom; });
}

bool is_warning(const std::string& symptom) { return symptom.starts_with(warning_prefix); }

bool is_only_slow(const CaseResult& result) {
  return !result.violations.empty() && result.violations[0].kind == ViolationKind::over_budget;
}

bool stands_for(const std::string& symptom, const std::string& other) {
  return symptom == other || warning_prefix + symptom == other;
}

std::string first_impression(const CaseResult& result) {
  std::set<std::string> traits;
  for (const Violation& violation : std::span(result.violations).first(result.violations.empty() ? 0 : 1)) {
    for (const ProofLine& line : violation.proof) traits.insert(line.rule);
  }
  for (const std::string& message : result.validation) traits.emplace(id_of(message));
  std::string where = result.reason;
  std::erase_if(where, [](char letter) { return letter >= '0' && letter <= '9'; });
  return fmt::format("{} {} {}", symptom_of(result), fmt::join(traits, " "), where);
}

}  // namespace vksynctest
