#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>

#include "scenario/arithmetic.hpp"
#include "scenario/limits.hpp"
#include "scenario/sources.hpp"
#include "support.hpp"

namespace vksynctest {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// `^` marks where the message must point, in a text of one line.
void expect_error(std::string marked, std::string_view message) {
  const std::size_t column = marked.find('^');
  marked.erase(column, 1);
  EXPECT_EQ(refusal_of(marked), fmt::format("t.json:1:{}: error: {}\n", column + 1, message)) << marked;
}

std::string declaring(std::string_view members) {
  return fmt::format(R"({{"version": 1, {}, "steps": [{{"op": "wait_idle"}}]}})", members);
}

std::string stepping(std::string_view steps, std::string_view more = "") {
  return fmt::format(
      R"({{"version": 1, {}"buffers": {{"data": {{}}, "atlas": {{"pages": 4, "sparse": ["residency"]}}}}, )"
      R"("images": {{"tiles": {{"blocks": [2, 2], "mip_tail": true, "sparse": ["residency"]}}}}, )"
      R"("memory": {{"heap": {{"pages": 2}}}}, "events": {{"ready": {{}}, "link": {{"count": 3}}}}, )"
      R"("semaphores": {{"clock": {{"type": "timeline"}}, "binary": {{}}}}, "steps": [{}]}})",
      more, steps);
}

std::string commanding(std::string_view commands, std::string_view more = "") {
  return stepping(fmt::format(R"({{"op": "submit", "commands": [{}]}})", commands), more);
}

std::string binding(std::string_view bind) {
  return stepping(fmt::format(R"({{"op": "bind_sparse", "binds": [{}]}})", bind));
}

TEST(Loader, RefusesWhatIsNotJson) {
  expect_error("^", "the file is empty");
  expect_error("^[]", "a scenario is a JSON object");
  expect_error(R"({"version": 1^,})", "JSON allows no comma after the last item");
  expect_error("{^'version': 1}", "JSON strings need straight double quotes");
  expect_error(std::string("{^\0}", 4),
               "the file holds a NUL byte, so it is not UTF-8 text; save it as UTF-8");
  expect_error(R"({"version": 1, ^"version": 1})",
               R"(duplicate key "version"; it first stands at t.json:1:2)");
  expect_error(R"({"version": 1} ^x)", "not valid JSON: invalid literal");
}

TEST(Loader, ChecksTheVersionFirst) {
  expect_error("^{}", R"(the key "version" is missing; write "version": 1)");
  expect_error(R"({"version": ^"1"})", R"("version" must be the number 1)");
  expect_error(R"({"new_key": 0, "version": ^2})",
               "format version 2 is newer than this vksynctest reads (1); upgrade vksynctest");
}

TEST(Loader, AllowsARaggedEndOnlyWhereThereIsAPageToCut) {
  expect_error(declaring(R"("buffers": {"b": {^"ragged": true}})"),
               R"("ragged" cannot stand here: only a buffer that is sized in "pages" can end within one)");
  expect_error(
      declaring(
          R"("images": {"i": {"blocks": [2, 2], "mips": 2, ^"ragged": true, "sparse": ["residency"]}})"),
      R"("ragged" cannot stand here: it takes two blocks along some axis in every level)");
  expect_error(
      declaring(
          R"("images": {"i": {"blocks": [2, 2], ^"ragged": true, "sparse": ["residency", "aliased"]}})"),
      R"("ragged" cannot stand here: the spec does not say what an alias sees of a block that is cut off)");
}

TEST(Loader, SuggestsTheNearestName) {
  expect_error(declaring(R"(^"bufers": {})"), R"(unknown key "bufers"; did you mean "buffers"?)");
  expect_error(stepping(R"({"op": ^"sumbit"})"), R"(no op is named "sumbit"; did you mean "submit"?)");
  expect_error(stepping(R"({"op": "set_event", "event": ^"redy"})"),
               R"(no event is named "redy"; did you mean "ready"?)");
  expect_error(commanding(R"({"op": "barrier", "src_stage": ^"transfr"})"),
               R"(no stage is named "transfr"; did you mean "transfer"?)");
  expect_error(commanding(R"({"op": "read", "buffer": "data", "with": ^"compte"})"),
               R"(no operation is named "compte"; did you mean "compute"?)");
  expect_error(declaring(R"("api": ^"vulkan")"), R"(no API is named "vulkan"; choose from "sync1", "sync2")");
  expect_error(stepping(R"({"op": ^"$opp"})", R"("matrix": {"op": ["submit"]}, )"),
               R"(no matrix key or repeat index is named "opp"; did you mean "op"?)");
}

TEST(Loader, ChecksTypesAndPlaces) {
  expect_error(declaring(R"("events": ^[])"), R"("events" must be an object, not a list)");
  expect_error(declaring(R"("fences": {"f": {"signaled": ^1}})"),
               R"("signaled" must be true or false, not a number)");
  expect_error(declaring(R"("description": ^null)"), R"("description" must be a string, not null)");
  expect_error(stepping("^{}"), R"(the key "op" is missing)");
  expect_error(R"({"version": 1, "steps": ^[]})", "there are no steps, so there is nothing to test");
  expect_error(stepping(R"({"op": ^"barrier"})"),
               R"("barrier" is a command: it belongs in the "commands" of a submit)");
  expect_error(commanding(R"({"op": ^"wait"})"),
               R"("wait" is a host step, and cannot stand among "commands")");
  expect_error(stepping(R"({"op": "submit", "wait": [^"clock"]})"),
               R"(a timeline needs a value: {"semaphore": "clock", "value": 1})");
  expect_error(stepping(R"({"op": "wait", "semaphores": [^"binary"]})"),
               R"(the host can use only timeline semaphores, and "binary" is binary)");
}

TEST(Loader, ChecksRanges) {
  for (const char* size : {"0", "-4", "4.5", "1e30", "1073741828"}) {
    expect_error(declaring(fmt::format(R"("buffers": {{"b": {{"size": ^{}}}}})", size)),
                 fmt::format(R"("size" must be a whole number from 4 to 1073741824, not {})", size));
  }
  expect_error(commanding(R"({"op": "read", "buffer": "data", "offset": ^2})"),
               R"("offset" must be a multiple of 4)");
  expect_error(commanding(R"({"op": "read", "buffer": "data", "offset": 252, "size": ^8})"),
               R"("size" must be a whole number from 1 to 4, not 8)");
  expect_error(stepping(R"({"op": "set_event", "event": ^"link[3]"})"),
               R"(the index in "link[3]" must be from 0 to 2)");
  expect_error(
      binding(R"({"buffer": "atlas", "memory": ^"heap"})"),
      R"(4 pages from page 0 do not fit memory "heap", which has 2 (V27, VUID-VkSparseMemoryBind-size-01102))");
  EXPECT_EQ(refusal_of(binding(R"({"buffer": "atlas", "pages": 2, "memory": "heap"})")), "");
  expect_error(binding(R"(^{"image": "tiles", "page": 4, "memory": "heap"})"),
               R"(a mip tail, or an image without residency, needs "opaque": true (V32, V33))");
  EXPECT_EQ(refusal_of(binding(R"({"image": "tiles", "page": 3, "memory": "heap"})")), "");
}

TEST(Loader, CountsLinesAndCharactersWhateverTheEditor) {
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    const auto text = [&](std::string_view op) {
      return fmt::format(
          "\xef\xbb\xbf// a comment{0}{{\"version\": 1, /* two{0}lines */{0}"
          "\"steps\": [{{\"label\": \"\xc3\xa9\", \"op\": \"{1}\"}}]}}{0}",
          line_end, op);
    };
    EXPECT_EQ(refusal_of(text("submit")), "");
    EXPECT_THAT(refusal_of(text("nothing")), testing::StartsWith("t.json:4:32: error: no op is named"));
  }
}

TEST(Loader, TakesVulkanNamesInAnyForm) {
  for (const char* name :
       {"compute_shader", "COMPUTE_SHADER", "compute", "VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT",
        "VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT_KHR"}) {
    const auto scenario =
        scenario_of(commanding(fmt::format(R"({{"op": "barrier", "dst_stage": "{}"}})", name)));
    EXPECT_EQ(scenario->steps[StepId(1)].as<Barrier>()->dst_stage, Stages(Stage::compute_shader)) << name;
  }
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  all.reserve(text.size() * count);
  while (count-- > 0) all += text;
  return all;
}

// A matrix whose keys each have the values 0 to 9.
std::string matrix_of(int keys) {
  std::vector<std::string> members;
  while (keys-- > 0) members.push_back(fmt::format(R"("k{}": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])", keys));
  return fmt::format(R"("matrix": {{{}}})", fmt::join(members, ", "));
}

TEST(Loader, RefusesPastEveryLimit) {
  const std::string huge = R"("buffers": {"huge": {"pages": 268435456, "sparse": ["residency"]}}, )";
  const std::pair<std::string, const char*> table[] = {
      {repeated("[", 65), "lists and objects nest more than 64 deep"},
      {"[" + repeated("0,", limits::json_values) + "0]", "the file holds more than 10000000 values"},
      {stepping(R"({"op": "submit", "label": ")" + repeated("x", 4097) + "\"}"),
       "a string is longer than 4096 bytes"},
      {declaring(matrix_of(33)), "a matrix has at most 32 keys"},
      {declaring(matrix_of(6)), "the matrix has more than 100000 combinations"},
      {stepping(R"({"repeat": 4000, "do": [{"repeat": 4000, "do": [{"op": "wait_idle"}]}]})"),
       "this repeat expands to more than 10000000 items"},
      {stepping(R"({"repeat": 6000000, "do": []}, {"repeat": 6000000, "do": []})"),
       "the case expands to more than 10000000 items"},
      {stepping(R"({"repeat": 2001, "do": [{"op": "wait_idle"}]})", matrix_of(5) + ","),
       "the file expands to more than 200000000 items"},
      {with_version(R"("events": {"e": {"count": 10000}}, "steps": [
          {"op": "submit", "label": "wide", "commands": [{"op": "wait_events", "events": ["e"]}]},
          {"repeat": 100000, "do": [{"op": "submit", "resubmit": "wide"}]}])"),
       "the case expands to more than 10000000 items"},
      {stepping(R"("$a")", R"("matrix": {"a": ["$b"], "b": ["$a"]}, )"), "a matrix value refers to itself"},
      {declaring(R"("events": {"a": {}, "b": {"count": 1000000}})"), "more than 1000000 objects"},
      {declaring(R"("queues": {"q": {"count": 17}})"), "more than 16 queues"},
      {stepping(R"({"op": "threads", "threads": [{"repeat": 65, "do": [{"steps": []}]}]})"),
       "more than 64 threads"},
      {declaring(R"("buffers": {"b": {"count": 17, "size": 1073741824}})"),
       "more than 17179869184 bytes of buffers"},
      {declaring(R"("buffers": {"b": {"pages": 268435457, "sparse": []}})"), "from 1 to 268435456"},
      {declaring(R"("memory": {"m": {"count": 2, "pages": 2097153}})"), "more than 4194304 pages of memory"},
      {declaring(R"("images": {"i": {"blocks": [2048, 1024], "sparse": ["residency"]}})"),
       "more than 1048576 pages"},
      {declaring(R"("images": {"i": {"count": 513, "layers": 2048}})"), "more than 1048576 pages of images"},
      {with_version(huge + R"("steps": [{"op": "submit", "commands": [{"op": "read", "buffer": "huge"}]}])"),
       "the steps read and write more than 67108864 pages in all"},
      {with_version(
           R"("buffers": {"b": {"size": 20000}, "b2": {"size": 20000}}, "steps": [{"repeat": 5000, "index": "i", "do": [
          {"op": "write", "buffer": "b", "offset": "4 * $i", "size": 4}]}, {"op": "submit", "commands": [
          {"repeat": 5000, "do": [{"op": "copy", "from": "b", "to": "b2"}, {"op": "barrier"}]}]}])"),
       "the steps touch more than 20000000 separate ranges in all"},
      {stepping(R"({"op": "status", "events": ["ready"], "for_us": 60000001})"), "from 0 to 60000000"},
  };
  for (const auto& [text, message] : table) EXPECT_THAT(refusal_of(text), HasSubstr(message));
}

std::vector<std::string> suffixes(std::string_view members, Coverage coverage = Coverage::rotated) {
  std::vector<std::string> all;
  const ScenarioFile file = file_of(declaring(members), coverage);
  for (const Variant& variant : file.variants()) all.push_back(variant.suffix);
  return all;
}

TEST(Matrix, NamesCasesByKeysInAlphabeticalOrder) {
  EXPECT_THAT(suffixes(R"("matrix": {"writer": ["fill", "a b"], "count": [1, 2]})"),
              ElementsAre(".count_1.writer_fill", ".count_1.writer_a_b", ".count_2.writer_fill",
                          ".count_2.writer_a_b"));
  EXPECT_THAT(suffixes(R"("matrix": {"k": [[], ["a", "b"], true, null]})"),
              ElementsAre(".k_none", ".k_a+b", ".k_true", ".k_null"));
  EXPECT_THAT(suffixes(R"("matrix": {"k": {"small": {}, "large": {}}})"),
              ElementsAre(".k_small", ".k_large"));
  expect_error(declaring(R"("matrix": {"k": [1, ^"1"]})"), R"(two values of this matrix key are named "1")");
}

TEST(Matrix, RotatesThroughEveryValueButNotEveryPair) {
  constexpr std::string_view members =
      R"("matrix": {"a": [0, 1, 2], "b": [0, 1], "c": ["x", "y"]}, "rotate": ["a", "b"])";
  EXPECT_THAT(suffixes(members), ElementsAre(".a_0.b_0.c_x", ".a_1.b_1.c_x", ".a_2.b_0.c_x", ".a_0.b_1.c_y",
                                             ".a_1.b_0.c_y", ".a_2.b_1.c_y"));
  const std::vector<std::string> full = suffixes(members, Coverage::full);
  EXPECT_EQ(std::set(full.begin(), full.end()).size(), 12U);
  expect_error(declaring(R"("matrix": {"writer": [0]}, "rotate": [^"writr"])"),
               R"(no matrix key is named "writr"; did you mean "writer"?)");
}

std::vector<std::string> labels_of(const Scenario& scenario) {
  std::vector<std::string> labels;
  for (const StepId id : scenario.steps.ids()) labels.push_back(label_of(scenario, id));
  return labels;
}

TEST(Matrix, SubstitutesValuesFieldsAndLists) {
  const auto scenario = scenario_of(
      stepping(R"({"op": "$k.op", "label": "$$$n-${n}th $k.op"}, "$k.more")",
               R"("description": "$5, or $$6", "matrix": {"n": [4.0], "k": {"one": {"op": "submit", "more": [
          {"op": "wait_idle", "label": "a$n"}, {"op": "wait_idle", "label": "$$n"}]}}}, )"));
  EXPECT_THAT(labels_of(*scenario), ElementsAre("$4-4th submit", "a4", "$n"));
  EXPECT_EQ(scenario->description, "$5, or $6");
}

TEST(Repeat, NestsAndCounts) {
  const auto scenario =
      scenario_of(stepping(R"({"repeat": 3, "index": "i", "do": [{"repeat": "$i", "index": "j", "do": [
      {"op": "set_event", "label": "$i.$j", "event": "link[($j - 1) % 3]"}]}]})"));
  EXPECT_THAT(labels_of(*scenario), ElementsAre("1.0", "2.0", "2.1"));
  EXPECT_EQ(scenario->describe(scenario->steps[StepId(1)].as<ChangeEvent>()->event), R"(event "link[2]")");
  EXPECT_EQ(scenario->sites.title(scenario->steps[StepId(2)].site), R"(set_event "2.1" (i=2, j=1))");
}

TEST(Arithmetic, IsExactOrRefuses) {
  EXPECT_EQ(evaluate_arithmetic("2 + 3 * (9 - 4) / 2"), 9U);
  EXPECT_EQ(evaluate_arithmetic("1 - 2 + 5"), 4U);
  EXPECT_EQ(evaluate_arithmetic("4294967296 * 4294967296 - 1"), 0xffffffffffffffffU);
  for (const char* text : {"", "1 +", "(1", "1 / 0", "1 % 0", "1 - 2", "4294967296 * 4294967296", "1 2", "x"})
    EXPECT_EQ(evaluate_arithmetic(text), std::nullopt) << text;
}

class Folder : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string add(const std::string& name) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << "{}";
    return (folder_ / name).string();
  }

  const std::filesystem::path folder_ =
      testing::TempDir() + fmt::format("vksynctest-{}", std::random_device()());
};

TEST_F(Folder, NamesCasesByThePathBelowIt) {
  for (const char* name : {"events/long chain.json", ".hidden/a.json", "notes.txt", "scenario.schema.json"})
    add(name);
  const std::string file = add("binds/deep/one.json");
  const auto names = [](const std::string& argument) {
    std::vector<std::string> all;
    for (const Source& source : find_sources(argument)) all.push_back(source.name);
    return all;
  };
  EXPECT_THAT(names(folder_.string()), ElementsAre("binds.deep.one", "events.long_chain"));
  EXPECT_THAT(names(file), ElementsAre("one"));
  EXPECT_THAT(names((folder_ / "*/deep/*.json").string()), ElementsAre("one"));
}

TEST_F(Folder, RefusesAFileThatIsTooLarge) {
  const std::string path = add("large.json");
  std::filesystem::resize_file(path, limits::file_bytes + 1);
  EXPECT_THAT([&] { read_text_file(path); },
              testing::ThrowsMessage<InputError>("the file is larger than 128 MiB"));
}

}  // namespace
}  // namespace vksynctest
