#include "scenario/scenario_file.hpp"

#include "scenario/limits.hpp"
#include "scenario/read_declarations.hpp"
#include "scenario/reading.hpp"

namespace vksynctest {
namespace {

// Comes before all else: a newer format may have keys that this release does not know.
void check_version(const JsonDocument& document) {
  const JsonNode& root = document.root();
  const auto fail = [&](const JsonNode& node, std::string message) {
    throw InputError(document.source().place(node.offset), std::move(message));
  };
  if (root.kind != JsonKind::object) fail(root, "a scenario is a JSON object");
  const JsonNode* version = root.member("version");
  if (version == nullptr) return fail(root, R"(the key "version" is missing; write "version": 1)");
  if (version->kind != JsonKind::whole_number || version->number == 0)
    fail(*version, "\"version\" must be the number 1");
  if (version->number > limits::format_version) {
    fail(*version,
         fmt::format("format version {} is newer than this vksynctest reads ({}); upgrade vksynctest",
                     version->number, limits::format_version));
  }
}

}  // namespace

ScenarioFile::ScenarioFile(SourceFile source, Coverage coverage)
    : document_(std::make_shared<JsonDocument>(std::move(source))), coverage_(coverage) {
  check_version(*document_);
  variants_ = expand_matrix(*document_, coverage);
}

Scenario ScenarioFile::read(const Variant& variant) const {
  std::vector<Scope> scopes(variant.choices.size() + 1);
  for (std::size_t index = 0; index < variant.choices.size(); ++index) {
    scopes[index + 1] = {&scopes[index], variant.choices[index].key, variant.choices[index].value};
  }
  Scenario scenario{.sites = {document_}};
  Expansion expansion{scenario.sites};
  const Value root(document_->root(), scopes.back(), expansion);
  root.allow_keys({"$schema", "version", "description", "api", "rendering", "matrix", "rotate", "queues",
                   "memory", "buffers", "images", "events", "semaphores", "fences", "steps", "budgets"});
  // A description is prose, in which a lone dollar sign means no variable.
  if (const JsonNode* description = document_->root().member("description")) {
    if (description->kind != JsonKind::string) root.at("description").text();
    scenario.description = description->text;
    for (std::size_t at = 0; (at = scenario.description.find("$$", at)) != std::string::npos;) {
      scenario.description.erase(++at, 1);
    }
  }
  if (const auto api = root.find("api")) scenario.api = api->choice<Api>("API");
  if (const auto rendering = root.find("rendering"))
    scenario.rendering = rendering->choice<Rendering>("kind of rendering");
  const Symbols symbols = read_declarations(root, scenario);
  Reading reading{scenario, symbols};
  const Value steps = root.at("steps");
  scenario.end = steps.site(Op::end);
  scenario.program = read_program(steps, reading);
  if (scenario.program.empty()) steps.fail("there are no steps, so there is nothing to test");
  if (const auto budgets = root.find("budgets")) scenario.budgets = read_budgets(*budgets, scenario);
  if (expansion.items * variants_.size() > limits::items_per_file) {
    steps.fail(
        fmt::format("with its matrix, the file expands to more than {} items", limits::items_per_file));
  }
  return scenario;
}

}  // namespace vksynctest
