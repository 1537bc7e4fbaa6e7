#include <fmt/format.h>

#include "device/instance.hpp"

namespace vksynctest {
namespace {

struct CoreFeature {
  Feature feature;
  vk::Bool32 vk::PhysicalDeviceFeatures::*member;
};

using Core = vk::PhysicalDeviceFeatures;
constexpr CoreFeature core_features[] = {
    {Feature::sparse_binding, &Core::sparseBinding},
    {Feature::sparse_residency_buffer, &Core::sparseResidencyBuffer},
    {Feature::sparse_residency_image_2d, &Core::sparseResidencyImage2D},
    {Feature::sparse_residency_image_3d, &Core::sparseResidencyImage3D},
    {Feature::sparse_residency_aliased, &Core::sparseResidencyAliased},
    {Feature::shader_resource_residency, &Core::shaderResourceResidency},
    {Feature::geometry_shader, &Core::geometryShader},
    {Feature::tessellation_shader, &Core::tessellationShader},
    {Feature::vertex_stores, &Core::vertexPipelineStoresAndAtomics},
    {Feature::fragment_stores, &Core::fragmentStoresAndAtomics},
    {Feature::indirect_first_instance, &Core::drawIndirectFirstInstance},
};

template <typename Struct>
Struct query_feature(vk::PhysicalDevice handle) {
  Struct wanted;
  vk::PhysicalDeviceFeatures2 head{.pNext = &wanted};
  handle.getFeatures2KHR(&head);
  return wanted;
}

template <typename Struct>
Struct query_property(vk::PhysicalDevice handle) {
  Struct wanted;
  vk::PhysicalDeviceProperties2 head{.pNext = &wanted};
  handle.getProperties2KHR(&head);
  return wanted;
}

void inspect_core(PhysicalDevice& device) {
  const vk::PhysicalDeviceProperties& properties = device.properties;
  const std::uint32_t api = properties.apiVersion;
  DeviceInfo& info =
      device.info = {.name = properties.deviceName.data(),
                     .type = vk::to_string(properties.deviceType),
                     .is_cpu = properties.deviceType == vk::PhysicalDeviceType::eCpu,
                     .driver = fmt::format("version {:#x}", properties.driverVersion),
                     .api_version = fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(api),
                                                VK_API_VERSION_MINOR(api), VK_API_VERSION_PATCH(api)),
                     .vendor_id = properties.vendorID,
                     .device_id = properties.deviceID,
                     .driver_version = properties.driverVersion,
                     .features = Feature::events,
                     .holes_read_zero = properties.sparseProperties.residencyNonResidentStrict == VK_TRUE,
                     .sparse_address_space = properties.limits.sparseAddressSpaceSize};
  const vk::PhysicalDeviceFeatures offered = device.handle.getFeatures();
  for (const auto& [feature, member] : core_features) {
    device.features.*member = offered.*member;
    if (offered.*member == VK_TRUE) info.features |= feature;
  }
  for (const vk::QueueFamilyProperties& family : device.handle.getQueueFamilyProperties()) {
    Capabilities capabilities;
    for (const auto& entry : names_of(Capability{})) {
      if (family.queueFlags & static_cast<vk::QueueFlagBits>(entry.value)) capabilities |= entry.value;
    }
    // Such a family need not report that it can transfer.
    if (capabilities.meets({Capability::graphics, Capability::compute})) capabilities |= Capability::transfer;
    info.families.add({capabilities, family.queueCount});
    device.timestamp_bits.add(family.timestampValidBits);
  }
}

}  // namespace

PhysicalDevice inspect(vk::PhysicalDevice handle, std::uint32_t version, bool has_properties2) {
  PhysicalDevice device{.handle = handle, .properties = handle.getProperties()};
  inspect_core(device);
  DeviceInfo& info = device.info;
  version = std::min(version, device.properties.apiVersion);
  const auto offered = handle.enumerateDeviceExtensionProperties();
  const auto enable = [&](const char* name) {
    return has_extension(offered, name) && device.extensions.emplace_back(name) != nullptr;
  };
  const auto has = [&](std::uint32_t core_since, const char* name) {
    return version >= core_since || enable(name);
  };

  info.transfer_queues_fill = has(VK_API_VERSION_1_1, VK_KHR_MAINTENANCE_1_EXTENSION_NAME);
  if (!has_properties2) return device;
  if (has(VK_API_VERSION_1_2, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
    const auto driver = query_property<vk::PhysicalDeviceDriverProperties>(handle);
    info.driver = fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());
  }
  if (has(VK_API_VERSION_1_1, VK_KHR_MAINTENANCE_3_EXTENSION_NAME)) {
    device.largest_allocation =
        query_property<vk::PhysicalDeviceMaintenance3Properties>(handle).maxMemoryAllocationSize;
  }
  if (version >= VK_API_VERSION_1_3) {
    device.largest_buffer = query_property<vk::PhysicalDeviceMaintenance4Properties>(handle).maxBufferSize;
  }
  if (has(VK_API_VERSION_1_2, VK_KHR_TIMELINE_SEMAPHORE_EXTENSION_NAME) &&
      query_feature<vk::PhysicalDeviceTimelineSemaphoreFeatures>(handle).timelineSemaphore == VK_TRUE) {
    info.features |= Feature::timeline_semaphore;
    info.timeline_difference = query_property<vk::PhysicalDeviceTimelineSemaphoreProperties>(handle)
                                   .maxTimelineSemaphoreValueDifference;
  }
  if (has(VK_API_VERSION_1_3, VK_KHR_SYNCHRONIZATION_2_EXTENSION_NAME) &&
      query_feature<vk::PhysicalDeviceSynchronization2Features>(handle).synchronization2 == VK_TRUE) {
    info.features |= Feature::synchronization2;
  }
  // The extensions that this one depends on are all part of Vulkan 1.2.
  if (version >= VK_API_VERSION_1_2 && has(VK_API_VERSION_1_3, VK_KHR_DYNAMIC_RENDERING_EXTENSION_NAME) &&
      query_feature<vk::PhysicalDeviceDynamicRenderingFeatures>(handle).dynamicRendering == VK_TRUE) {
    info.features |= Feature::dynamic_rendering;
  }
  if (enable(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME)) {
    device.portability = query_feature<vk::PhysicalDevicePortabilitySubsetFeaturesKHR>(handle);
    if (device.portability->events == VK_FALSE) info.features = info.features - Feature::events;
    // The tessellation shaders draw isolines.
    if (device.portability->tessellationIsolines == VK_FALSE)
      info.features = info.features - Feature::tessellation_shader;
  }
  return device;
}

}  // namespace vksynctest
