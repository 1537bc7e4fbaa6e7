#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>

#include "scenario/source.hpp"

namespace vksynctest {

// `other_number` is negative, fractional or beyond 64 bits.
enum class JsonKind : std::uint8_t { null, boolean, whole_number, other_number, string, list, object };

struct JsonNode {
  JsonKind kind = JsonKind::null;
  Offset offset{};
  Offset key_offset{};
  std::uint32_t child_count = 0;
  const JsonNode* first_child = nullptr;
  std::uint64_t number = 0;
  std::string_view key;
  // A string's contents, or any other scalar as it was written.
  std::string_view text;

  std::span<const JsonNode> children() const { return {first_child, child_count}; }
  // A repeat asks this millions of times, mostly in vain, so the first letter is tried before memcmp.
  bool has_key(std::string_view name) const {
    return key.size() == name.size() && (name.empty() || key[0] == name[0]) && key == name;
  }
  const JsonNode* member(std::string_view name) const {
    if (kind != JsonKind::object) return nullptr;
    for (const JsonNode& child : children()) {
      if (child.has_key(name)) return &child;
    }
    return nullptr;
  }
};

// JSON in which each value remembers where it stood. Throws InputError.
class JsonDocument {
 public:
  explicit JsonDocument(SourceFile source);

  const SourceFile& source() const { return source_; }
  const JsonNode& root() const { return root_; }

 private:
  SourceFile source_;
  std::pmr::monotonic_buffer_resource arena_;
  JsonNode root_;
};

}  // namespace vksynctest
