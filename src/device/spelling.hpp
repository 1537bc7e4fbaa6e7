#pragma once

#include <fmt/format.h>

#include <bit>

#include "base/text.hpp"
#include "device/listing.hpp"
#include "device/struct_members.hpp"

// Spells Vulkan's values as C++ expressions of its C interface.
namespace vksynctest {

// What the C name of an enum's values, or of a mask's bits, starts with.
template <typename Enum>
inline constexpr const char* prefix_of = nullptr;
#define PREFIX(Enum, text) \
  template <>              \
  inline constexpr const char* prefix_of<vk::Enum> = "VK_" text "_"
PREFIX(AccessFlagBits, "ACCESS");
PREFIX(AccessFlagBits2, "ACCESS_2");
PREFIX(AttachmentLoadOp, "ATTACHMENT_LOAD_OP");
PREFIX(AttachmentStoreOp, "ATTACHMENT_STORE_OP");
PREFIX(BufferCreateFlagBits, "BUFFER_CREATE");
PREFIX(BufferUsageFlagBits, "BUFFER_USAGE");
PREFIX(ColorComponentFlagBits, "COLOR_COMPONENT");
PREFIX(CommandBufferLevel, "COMMAND_BUFFER_LEVEL");
PREFIX(CommandBufferUsageFlagBits, "COMMAND_BUFFER_USAGE");
PREFIX(DescriptorType, "DESCRIPTOR_TYPE");
PREFIX(DynamicState, "DYNAMIC_STATE");
PREFIX(EventCreateFlagBits, "EVENT_CREATE");
PREFIX(FenceCreateFlagBits, "FENCE_CREATE");
PREFIX(Filter, "FILTER");
PREFIX(Format, "FORMAT");
PREFIX(ImageAspectFlagBits, "IMAGE_ASPECT");
PREFIX(ImageCreateFlagBits, "IMAGE_CREATE");
PREFIX(ImageLayout, "IMAGE_LAYOUT");
PREFIX(ImageType, "IMAGE_TYPE");
PREFIX(ImageUsageFlagBits, "IMAGE_USAGE");
PREFIX(ImageViewType, "IMAGE_VIEW_TYPE");
PREFIX(IndexType, "INDEX_TYPE");
PREFIX(PipelineBindPoint, "PIPELINE_BIND_POINT");
PREFIX(PipelineStageFlagBits, "PIPELINE_STAGE");
PREFIX(PipelineStageFlagBits2, "PIPELINE_STAGE_2");
PREFIX(PrimitiveTopology, "PRIMITIVE_TOPOLOGY");
PREFIX(SampleCountFlagBits, "SAMPLE_COUNT");
PREFIX(SemaphoreType, "SEMAPHORE_TYPE");
PREFIX(SemaphoreWaitFlagBits, "SEMAPHORE_WAIT");
PREFIX(ShaderStageFlagBits, "SHADER_STAGE");
PREFIX(SharingMode, "SHARING_MODE");
PREFIX(SparseMemoryBindFlagBits, "SPARSE_MEMORY_BIND");
PREFIX(StructureType, "STRUCTURE_TYPE");
PREFIX(SubpassContents, "SUBPASS_CONTENTS");
#undef PREFIX

template <typename T>
concept Handle = requires {
  T::objectType;
};
template <typename T>
concept Mask = requires {
  typename T::MaskType;
};

template <typename T>
std::string c_type() {
  if constexpr (Handle<T>) {
    return "Vk" + vk::to_string(T::objectType);
  } else if constexpr (std::is_same_v<T, vk::DynamicState>) {
    return "VkDynamicState";
  } else if constexpr (std::is_same_v<T, vk::Format>) {
    return "VkFormat";
  } else if constexpr (std::is_same_v<T, vk::ClearColorValue>) {
    return "VkClearColorValue";
  } else if constexpr (std::is_integral_v<T> || Mask<T>) {
    return sizeof(T) == sizeof(std::uint64_t) ? "uint64_t" : "uint32_t";
  } else {
    return std::string(Members<T>::type);
  }
}

template <Handle T>
std::uint64_t number_of(T handle) {
  return std::bit_cast<std::uint64_t>(handle);
}

class Speller {
 public:
  explicit Speller(Listing& listing) : listing_(listing) {}

  template <typename T>
  std::string value(const T& of) const {
    if constexpr (Handle<T>) {
      return listing_.name(c_type<T>(), number_of(of));
    } else if constexpr (std::is_enum_v<T>) {
      static_assert(prefix_of<T> != nullptr);
      if constexpr (std::is_same_v<T, vk::IndexType>) return "VK_INDEX_TYPE_UINT32";
      return prefix_of<T> + upper_snake_case(vk::to_string(of)) +
             (vk::FlagTraits<T>::isBitmask ? "_BIT" : "");
    } else if constexpr (std::is_unsigned_v<T>) {
      return of == std::numeric_limits<T>::max()
                 ? (sizeof(T) == sizeof(std::uint64_t) ? "UINT64_MAX" : "VK_QUEUE_FAMILY_IGNORED")
                 : fmt::format("{}{}", of, of > std::uint64_t{INT64_MAX} ? "u" : "");
    } else if constexpr (std::is_arithmetic_v<T>) {
      return fmt::format("{}", of);
    } else {
      MemberList members{*this};
      if constexpr (requires { of.sType; }) members.items.push_back(".sType = " + value(of.sType));
      Members<T>::list(of, members);
      return enclosed("", "{}", members.items);
    }
  }

  template <typename Bit>
  std::string value(const vk::Flags<Bit>& mask) const {
    const auto bits = static_cast<typename vk::Flags<Bit>::MaskType>(mask);
    if (std::is_same_v<Bit, vk::ShaderStageFlagBits> && bits == VK_SHADER_STAGE_ALL)
      return "VK_SHADER_STAGE_ALL";
    std::vector<std::string> names;
    for (auto rest = bits; rest != 0; rest &= rest - 1)
      names.push_back(value(static_cast<Bit>(rest & (~rest + 1))));
    return bits == 0 ? "0" : fmt::format("{}", fmt::join(names, names.size() > 2 ? " |\n  " : " | "));
  }

  std::string value(const vk::ClearColorValue& colour) const {
    return fmt::format("{{.uint32 = {{{}}}}}", listing_.word(colour.uint32[0]));
  }
  std::string value(const vk::ArrayWrapper1D<vk::Offset3D, 2>& corners) const {
    return enclosed("", "{}", {value(corners[0]), value(corners[1])});
  }
  static std::string value(const char* const& text) { return fmt::format("\"{}\"", text); }

  // A pNext chain of the executor's has one link.
  std::string value(const void* const& next) const {
    if (next == nullptr) return "nullptr";
    switch (static_cast<const vk::BaseInStructure*>(next)->sType) {
      case vk::StructureType::eSemaphoreTypeCreateInfo:
        return array(static_cast<const vk::SemaphoreTypeCreateInfo*>(next), 1);
      case vk::StructureType::ePipelineRenderingCreateInfo:
        return array(static_cast<const vk::PipelineRenderingCreateInfo*>(next), 1);
      default:
        return array(static_cast<const vk::TimelineSemaphoreSubmitInfo*>(next), 1);
    }
  }

  template <typename T>
  std::string value(const T* const& pointer) const {
    return array(pointer, 1);
  }

  template <typename T>
  std::string array(const T* items, std::size_t count) const {
    if (items == nullptr || count == 0) return "nullptr";
    std::vector<std::string> spelled;
    for (const T& item : std::span(items, count)) spelled.push_back(value(item));
    return count == 1 ? fmt::format("one<{}>({})", c_type<T>(), spelled[0])
                      : enclosed(fmt::format("many<{}>(", c_type<T>()), "{}", spelled) + ')';
  }

 private:
  // What is zero is left out.
  struct MemberList {
    const Speller& speller;
    std::vector<std::string> items;

    void keep(const char* name, const std::string& text) {
      if (text != "0" && text != "nullptr" && text != "{}")
        items.push_back(fmt::format(".{} = {}", name, text));
    }
    void add(const char* name, const auto& member) { keep(name, speller.value(member)); }
    void add(const char* name, const auto* first, std::uint32_t count) {
      keep(name, speller.array(first, count));
    }
  };

  Listing& listing_;
};

}  // namespace vksynctest
