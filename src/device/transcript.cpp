#include "device/transcript.hpp"

#include <fmt/format.h>

#include "device/call_hooks.hpp"
#include "device/execution.hpp"
#include "device/program_scribe.hpp"
#include "scenario/limits.hpp"

namespace vksynctest {
namespace {

constexpr const char* frame =
#include "device/program_frame.inc"
    ;

// These may be an extension's, so the program looks them up.
constexpr std::array looked_up = {"vkGetSemaphoreCounterValue",
                                  "vkSignalSemaphore",
                                  "vkWaitSemaphores",
                                  "vkQueueSubmit2",
                                  "vkCmdSetEvent2",
                                  "vkCmdResetEvent2",
                                  "vkCmdWaitEvents2",
                                  "vkCmdPipelineBarrier2",
                                  "vkCmdBeginRendering",
                                  "vkCmdEndRendering"};

std::string string_list(const std::vector<const char*>& names) {
  std::vector<std::string> items;
  items.reserve(names.size());
  for (const char* name : names) items.push_back(fmt::format("\"{}\"", name));
  return enclosed("", "{}", items);
}

// The device is open before the calls are written, so this alone is not the executor's own code.
void write_device(Context& context, const Plan& plan, Listing& listing) {
  const PhysicalDevice& physical = context.physical();
  const Features features = plan.requirements.features;
  listing.add("VkPhysicalDeviceFeatures features{};");
  for (const Feature feature : features - Features{Feature::events, Feature::synchronization2,
                                                   Feature::timeline_semaphore, Feature::dynamic_rendering}) {
    listing.add(fmt::format("features.{} = VK_TRUE;", name_of(feature)));
  }
  listing.add("void* more_features = nullptr;");
  const auto chain = [&](Feature feature, std::string_view type, std::string_view structure) {
    if (!features.has(feature)) return;
    listing.add(
        fmt::format("VkPhysicalDevice{0}Features {1}{{\n  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_{2}_FEATURES, "
                    "more_features, VK_TRUE}};\nmore_features = &{1};",
                    type, name_of(feature), structure));
  };
  chain(Feature::timeline_semaphore, "TimelineSemaphore", "TIMELINE_SEMAPHORE");
  chain(Feature::synchronization2, "Synchronization2", "SYNCHRONIZATION_2");
  chain(Feature::dynamic_rendering, "DynamicRendering", "DYNAMIC_RENDERING");
  std::vector<std::string> queues;
  for (const FamilyId family : physical.info.families.ids()) {
    queues.push_back(
        fmt::format("{{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, {}, {}, priorities.data()}}",
                    family.index(), context.queue_count(family)));
  }
  listing.add("const VkDeviceQueueCreateInfo queues[] = " + enclosed("", "{}", queues) + ';');
  listing.add("const std::vector<const char*> extensions" + string_list(physical.extensions) + ';');
  listing.add(
      fmt::format("check(vkCreateDevice(physical, one<VkDeviceCreateInfo>({{\n  .sType = "
                  "VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .pNext = more_features,\n"
                  "  .queueCreateInfoCount = {}, .pQueueCreateInfos = queues,\n  .enabledExtensionCount = "
                  "{}, .ppEnabledExtensionNames = extensions.data(),\n"
                  "  .pEnabledFeatures = &features}}), nullptr, &{}));",
                  queues.size(), physical.extensions.size(),
                  listing.declare_device(std::bit_cast<std::uint64_t>(context.device()))));
  for (const FamilyId family : physical.info.families.ids()) {
    for (std::uint32_t index = 0; index < context.queue_count(family); ++index) {
      listing.name_next(fmt::format("queue {} of family {}", index, family.index()));
      const std::string name = listing.declare(
          "VkQueue", std::bit_cast<std::uint64_t>(*context.queue({family, index}).operator->()));
      listing.add(fmt::format("vkGetDeviceQueue(device, {}, {}, &{});", family.index(), index, name));
    }
  }
  for (const char* function : looked_up) listing.add(fmt::format("load({0}, \"{0}\");", function));
}

}  // namespace

std::string write_program(Context& context, const Plan& plan, const std::string& name, std::uint64_t seed) {
  // The hooks outlive this call, and destroying the objects would only add to the listing.
  const WordCode& code = *new WordCode(plan.data.patterns, seed);
  Listing& listing = *new Listing(code);
  ProgramScribe& scribe = *new ProgramScribe(plan, listing);
  write_device(context, plan, listing);
  const std::string open_device = listing.take();

  write_calls_to(listing);
  Company company;
  VulkanExecution& execution =
      *new VulkanExecution(context, plan, {.seed = seed, .scribe = &scribe}, *new Progress(), company);
  scribe.use(execution.shop());
  execution.restart(Renewal::all_new);
  const std::string create_objects = listing.take();
  const Observations& observations = execution.perform();
  const std::string run_iteration = listing.take();
  scribe.check_data(observations);
  const std::string check_results = listing.take();
  execution.undo();
  const std::string undo = listing.take();
  const auto write_restart = [&](Renewal renewal) {
    listing.open("");
    listing.take();
    execution.restart(renewal);
    std::string statements = listing.take();
    listing.close("");
    execution.perform();
    execution.undo();
    return statements;
  };
  const std::string reset = write_restart(Renewal::reset);
  const std::string renew = write_restart(Renewal::all_new);

  std::string variables = listing.variables();
  for (const char* function : looked_up) variables += fmt::format("PFN_{0} {0};\n", function);
  const DeviceInfo& device = context.physical().info;
  const Instance& instance = context.instance();
  using fmt::arg;
  return fmt::format(
      fmt::runtime(frame), arg("name", code_text(name)),
      arg("description", code_text(plan.scenario->description)), arg("device", code_text(device.name)),
      arg("driver", code_text(device.driver)), arg("variables", variables),
      arg("stride", code.iteration_step()), arg("instance_extensions", string_list(instance.extensions())),
      arg("instance_flags", static_cast<VkFlags>(instance.flags())),
      arg("minor", VK_API_VERSION_MINOR(instance.version())), arg("vendor_id", device.vendor_id),
      arg("device_id", device.device_id), arg("family_count", device.families.size()),
      arg("most_queues", limits::queues), arg("open_device", open_device),
      arg("create_objects", create_objects + listing.hoisted()), arg("run_iteration", run_iteration),
      arg("check_results", check_results), arg("undo", undo), arg("renew", renew), arg("reset", reset),
      arg("shaders", listing.shaders()), arg("renewal_period", iterations_between_renewals));
}

}  // namespace vksynctest
