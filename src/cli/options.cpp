#include "cli/options.hpp"

namespace vksynctest {
namespace {

constexpr double most_seconds = 1e7;
constexpr unsigned most_jobs = 256;
constexpr unsigned most_threads = 64;
constexpr std::uint32_t most_shards = 10'000;

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw UsageError(in_quotes(text) + " is not of the form 2/3");
  const std::uint32_t count = parse_number(text.substr(slash + 1), 1U, most_shards);
  return {parse_number(text.substr(0, slash), 1U, count), count};
}

Options demand_options(DeviceDemands& demands) {
  const auto take_feature = [&](const std::string& name) {
    if (const auto feature = from_name<Feature>(name)) demands.features |= *feature;
    if (const auto queues = from_name<QueueDemand>(name)) demands.queues |= *queues;
  };
  Option require{"--require", "FEATURE", "Test nothing unless the device has this; may be repeated",
                 take_feature, true};
  for (const auto& feature : names_of(Feature{})) require.choices.emplace_back(feature.name);
  for (const auto& queues : names_of(QueueDemand{})) require.choices.emplace_back(queues.name);
  const auto take_name = [&](const std::string& expression) {
    try {
      demands.name.emplace(std::array{expression});
    } catch (const BadRegex& error) {
      throw UsageError(error.what());
    }
  };
  return {require, {"--renderer-check", "REGEX", "Test nothing unless the device's name matches", take_name}};
}

Option validation_option(std::string name, std::string help, Validation validation, DriverOptions& driver) {
  return {std::move(name), "", std::move(help), [validation, &driver](const std::string& /*none*/) {
            driver.validation = std::max(driver.validation, validation);
          }};
}

}  // namespace

Option flag_option(std::string names, std::string help, bool& target) {
  return {std::move(names), "", std::move(help), [&target](const std::string&) { target = true; }};
}

Option text_option(std::string names, std::string value, std::string help, std::string& target) {
  return {std::move(names), std::move(value), std::move(help),
          [&target](const std::string& text) { target = text; }};
}

Option list_option(std::string names, std::string value, std::string help, std::vector<std::string>& target) {
  return {std::move(names), std::move(value), std::move(help),
          [&target](const std::string& text) { target.push_back(text); }, true};
}

Option seconds_option(std::string names, std::string help, double least,
                      const std::function<void(Seconds)>& store) {
  Option option = number_option(std::move(names), std::move(help), least, most_seconds,
                                [store](double seconds) { store(Seconds(seconds)); });
  option.value = "SECONDS";
  return option;
}

Options selection_options(Selection& selection) {
  return {
      list_option("scenarios", "FILE",
                  "Files, folders, globs, or names of built-in cases; none: the built-in suite",
                  selection.arguments),
      list_option("--filter", "GLOB", "Only the cases whose names match; may be repeated", selection.filters),
      {"--full", "", "Every combination of a matrix, even where a file rotates keys",
       [&](const std::string&) { selection.coverage = Coverage::full; }}};
}

Options driver_options(RunSettings& settings) {
  return {text_option("--icd", "MANIFEST", "Use only the driver of this manifest", settings.driver.icd),
          {.names = "--vulkan",
           .value = "VERSION",
           .help = "Use no newer core version, and extensions for the rest",
           .take =
               [&](const std::string& name) {
                 settings.driver.newest_version = static_cast<VulkanVersion>(name.back() - '0');
               },
           .choices = {"1.0", "1.1", "1.2", "1.3"}},
          seconds_option("--timeout", "How long a case may go without progress (10)", 0.01,
                         [&](Seconds time) { settings.timeout = time; })};
}

Options device_options(RunSettings& settings) {
  return driver_options(settings) +
         Options{text_option("--device", "DEVICE", "An index or a part of a name (the first GPU)",
                             settings.driver.device),
                 number_option<std::uint64_t>(
                     "--seed", "Fixes the values written, and what stress generates (random)", 0, any_number,
                     [&](std::uint64_t seed) { settings.seed = seed; })};
}

Options run_options(RunSettings& settings) {
  Option iterations =
      number_option<std::uint64_t>("--iterations", "Run each case exactly this often", 1, any_number,
                                   [&](std::uint64_t count) { settings.iterations = count; });
  iterations.excludes = "--duration";
  return device_options(settings) + demand_options(settings.demands) +
         Options{
             seconds_option("--duration", "Keep iterating until this time is used up", 0,
                            [&](Seconds time) { settings.duration = time; }),
             iterations,
             number_option("--jobs", "Worker processes (one for a GPU, the cores for a CPU driver)", 1U,
                           most_jobs, [&](unsigned jobs) { settings.jobs = jobs; }),
             number_option("--threads", "Copies of each case that run at once on one device (1)", 1U,
                           most_threads, [&](unsigned threads) { settings.threads = threads; }),
             flag_option("--load", "Keep another queue busy meanwhile", settings.load),
             {"--shard", "I/N", "Take the Ith of N even parts, counting from 1",
              [&](const std::string& text) { settings.shard = parse_shard(text); }},
             flag_option("--fail-fast", "Stop at the first failure", settings.fail_fast),
             validation_option(
                 "--validate",
                 "Run under the Khronos validation layer, with synchronization validation where it can judge",
                 Validation::where_sound, settings.driver),
             validation_option("--validate-all", "The same, but also where the layer is known to be wrong",
                               Validation::everything, settings.driver)};
}

}  // namespace vksynctest
