#include "device/driver.hpp"

#include "device/execution.hpp"
#include "device/transcript.hpp"

namespace vksynctest {
namespace {

template <typename Call>
decltype(auto) on_loader(Call call) {
  try {
    return call();
  } catch (const vk::SystemError& error) {
    throw NoDevice("no device can be opened: " + describe(error));
  }
}

}  // namespace

std::span<const Named<Validation>> names_of(Validation /*kind*/) {
  using enum Validation;
  static constexpr Named<Validation> names[] = {
      {"off", off}, {"where_sound", where_sound}, {"everything", everything}};
  return names;
}

std::string_view option_for(Validation validation) {
  if (validation == Validation::off) return {};
  return validation == Validation::everything ? "--validate-all" : "--validate";
}

Driver::Driver(const DriverOptions& options)
    : context_(on_loader([&] { return std::make_unique<Context>(options); })) {}

Driver::~Driver() = default;

const DeviceInfo& Driver::info() const { return context_->physical().info; }

std::unique_ptr<Execution> Driver::prepare(const Plan& plan, const ExecutionOptions& options,
                                           Progress& progress, Company& company) {
  try {
    return std::make_unique<VulkanExecution>(*context_, plan, options, progress, company);
  } catch (const vk::SystemError& error) {
    fail_with(error);
  }
}

std::string Driver::transcribe(const Plan& plan, const std::string& name, std::uint64_t seed) {
  try {
    return write_program(*context_, plan, name, seed);
  } catch (const vk::SystemError& error) {
    fail_with(error);
  }
}

std::vector<std::string> Driver::take_validation_messages() { return context_->instance().take_messages(); }

std::vector<DeviceInfo> list_devices(const DriverOptions& options) {
  return on_loader([&] {
    const Instance instance(options);
    std::vector<DeviceInfo> infos;
    for (const PhysicalDevice& device : instance.devices()) infos.push_back(device.info);
    return infos;
  });
}

}  // namespace vksynctest
