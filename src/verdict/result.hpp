#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "verdict/timings.hpp"
#include "verdict/violation.hpp"

namespace vksynctest {

enum class Outcome : std::uint8_t { pass, warn, skip, fail, crash, timeout };
std::span<const Named<Outcome>> names_of(Outcome);

constexpr bool fails_gate(Outcome outcome) { return outcome >= Outcome::fail; }

// How a result stands with the job, beyond its status.
enum class Standing : std::uint8_t {
  plain,
  // It failed as the baseline says.
  expected,
  // The list of flakes excuses it.
  flake,
  // The baseline lists something worse, so the baseline is out of date.
  improved,
  // The run ended before the case did.
  missing,
};
std::span<const Named<Standing>> names_of(Standing);

// What came of leaving one dependency out.
struct Omission {
  StepMention step;
  // An event wait, not a barrier.
  bool is_wait = false;
  // The wait's sets lost their stages too. Some drivers drain the work at the set, which leaves the wait no
  // job.
  bool with_sets = false;
  std::uint64_t iterations = 0;
  std::uint64_t noticed = 0;
  // With --validate: the layer saw a hazard too.
  bool flagged = false;
  bool between_shaders = false;
};

void fields(auto& field, Omission& omission) {
  field("step", omission.step);
  field("is_wait", omission.is_wait);
  field("with_sets", omission.with_sets);
  field("iterations", omission.iterations);
  field("noticed", omission.noticed);
  field("flagged", omission.flagged);
  field("between_shaders", omission.between_shaders);
}

struct CaseResult {
  std::string name;
  std::string description;
  Outcome status = Outcome::skip;
  // Why it was skipped, or how it crashed or stalled.
  std::string reason;
  std::uint64_t iterations = 0;
  std::vector<Violation> violations;
  // Of a crash or a stall: the steps round the one at which it came.
  std::optional<Diagram> standstill;
  // What the driver did where the spec leaves it free.
  std::vector<std::string> notes;
  std::vector<std::string> validation;
  std::vector<Omission> omissions;
  Timings timings;
  // The command that runs this case again.
  std::string repeat;
  // It is a failure that the baseline or the flakes excuse.
  bool known = false;
  Standing standing = Standing::plain;
  // A file with this case alone.
  std::string saved;
  // Of a finding: the steps in its file, and how many scenarios failed alike.
  std::uint64_t steps = 0;
  std::uint64_t occurrences = 0;

  bool is_remarkable() const { return status != Outcome::pass && status != Outcome::skip; }
  bool fails_job() const { return standing == Standing::improved || (fails_gate(status) && !known); }
};

void fields(auto& field, CaseResult& result) {
  field("name", result.name);
  field("status", result.status);
  field("known", result.known);
  field("standing", result.standing);
  field("reason", result.reason);
  field("description", result.description);
  field("iterations", result.iterations);
  field("violations", result.violations);
  field("standstill", result.standstill);
  field("notes", result.notes);
  field("validation", result.validation);
  field("omissions", result.omissions);
  field("timings", result.timings);
  field("repeat", result.repeat);
  field("saved", result.saved);
  field("steps", result.steps);
  field("occurrences", result.occurrences);
}

}  // namespace vksynctest
