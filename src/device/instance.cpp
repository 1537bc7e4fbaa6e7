#include "device/instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/os.hpp"
#include "base/text.hpp"

VULKAN_HPP_DEFAULT_DISPATCH_LOADER_DYNAMIC_STORAGE

namespace vksynctest {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr std::size_t most_messages = 10;

void open_loader(const DriverOptions& options) {
  if (!options.icd.empty()) {
    os::set_environment("VK_DRIVER_FILES", options.icd);
    os::set_environment("VK_ICD_FILENAMES", options.icd);
  }
  if (options.validates()) {
    os::set_environment("VK_LAYER_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "1", false);
    os::set_environment("VK_LAYER_SYNCVAL_SUBMIT_TIME_VALIDATION",
                        options.validation_depth == ValidationDepth::across_submits ? "1" : "0");
    // The layer would fall silent after ten messages, and later cases would seem clean.
    os::set_environment("VK_LAYER_DUPLICATE_MESSAGE_LIMIT", "0");
    os::set_environment("VK_LAYER_ENABLE_MESSAGE_LIMIT", "false");
  }
  void* entry = os::find_symbol("libvulkan.so.1", "vkGetInstanceProcAddr");
  if (entry == nullptr) throw NoDevice("the Vulkan loader, libvulkan.so.1, is not installed");
  VULKAN_HPP_DEFAULT_DISPATCHER.init(reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry));
}

}  // namespace

bool has_extension(const std::vector<vk::ExtensionProperties>& extensions, std::string_view name) {
  return std::ranges::any_of(extensions,
                             [&](const auto& extension) { return name == extension.extensionName.data(); });
}

Instance::Instance(const DriverOptions& options) {
  open_loader(options);
  if (VULKAN_HPP_DEFAULT_DISPATCHER.vkEnumerateInstanceVersion != nullptr)
    version_ = vk::enumerateInstanceVersion();
  version_ =
      std::min(version_, VK_MAKE_API_VERSION(0, 1, static_cast<std::uint32_t>(options.newest_version), 0));

  const auto offered = vk::enumerateInstanceExtensionProperties();
  const auto enable = [&](const char* name) {
    return has_extension(offered, name) && extensions_.emplace_back(name) != nullptr;
  };
  has_properties2_ = enable(VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME);
  const vk::ApplicationInfo application{.pApplicationName = "vksynctest", .apiVersion = version_};
  vk::InstanceCreateInfo info{.pApplicationInfo = &application};
  if (enable(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME))
    info.flags = flags_ = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;

  const auto synchronization = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
  const vk::ValidationFeaturesEXT features{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
  if (options.validates()) {
    extensions_.insert(extensions_.end(),
                       {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
    if (options.validation_depth != ValidationDepth::none) info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &validation_layer;
  }
  info.enabledExtensionCount = count_of(extensions_);
  info.ppEnabledExtensionNames = extensions_.data();
  try {
    instance_ = vk::createInstanceUnique(info);
  } catch (const vk::LayerNotPresentError&) {
    throw NoDevice(options.validates()
                       ? "--validate needs the Khronos validation layer, which the loader cannot load"
                       : "the loader cannot load a layer that the environment asks for");
  } catch (const vk::IncompatibleDriverError&) {
    throw NoDevice(options.icd.empty() ? "the loader found no Vulkan driver"
                                       : "the loader cannot use the driver in " + options.icd);
  }
  VULKAN_HPP_DEFAULT_DISPATCHER.init(*instance_);
  if (options.validates()) listen();
}

void Instance::listen() {
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = [](auto /*severity*/, auto /*type*/, const auto* data, void* user) -> VkBool32 {
        auto& self = *static_cast<Instance*>(user);
        const std::string id =
            fmt::format("{}: ", data->pMessageIdName != nullptr ? data->pMessageIdName : "message");
        const std::scoped_lock lock(self.messages_mutex_);
        const bool known = std::ranges::any_of(
            self.messages_, [&](const std::string& message) { return message.starts_with(id); });
        if (!known && self.messages_.size() < most_messages) self.messages_.push_back(id + data->pMessage);
        return VK_FALSE;
      },
      .pUserData = this};
  messenger_ = instance_->createDebugUtilsMessengerEXTUnique(
      std::bit_cast<vk::DebugUtilsMessengerCreateInfoEXT>(info));
}

std::vector<std::string> Instance::take_messages() {
  const std::scoped_lock lock(messages_mutex_);
  return std::exchange(messages_, {});
}

std::vector<PhysicalDevice> Instance::devices() const {
  std::vector<PhysicalDevice> devices;
  for (const vk::PhysicalDevice handle : instance_->enumeratePhysicalDevices()) {
    devices.push_back(inspect(handle, version_, has_properties2_));
    devices.back().info.index = count_of(devices) - 1;
  }
  if (devices.empty()) throw NoDevice("the Vulkan drivers offer no device");
  return devices;
}

PhysicalDevice Instance::choose(const std::string& wanted) const {
  std::vector<PhysicalDevice> all = devices();
  std::stable_partition(all.begin(), all.end(),
                        [](const PhysicalDevice& device) { return !device.info.is_cpu; });
  // A longer number is a part of a name, as in "4090".
  const bool by_index =
      !wanted.empty() && wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
  std::vector<std::string> names;
  for (const PhysicalDevice& device : all) {
    const DeviceInfo& info = device.info;
    const bool named = to_lower(info.name + ' ' + info.driver).find(to_lower(wanted)) != std::string::npos;
    if (by_index ? wanted == std::to_string(info.index) : named) return device;
    names.push_back(fmt::format("{} ({})", info.index, info.name));
  }
  throw NoDevice(
      fmt::format("no device matches {}; the devices are {}", in_quotes(wanted), fmt::join(names, ", ")));
}

}  // namespace vksynctest
