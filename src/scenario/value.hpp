#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "base/text.hpp"
#include "scenario/site.hpp"

namespace vksynctest {

// What reading one case shares.
struct Expansion {
  SiteIndex& sites;
  std::uint64_t items = 0;
};

// A matrix key or a repeat index. Scopes link outward, and live on the stack.
struct Scope {
  const Scope* outer = nullptr;
  std::string_view name;
  // The matrix value; without one, the variable is `index`.
  const JsonNode* node = nullptr;
  std::uint32_t index = 0;
  RoundId round;
  // How often the repeats so far run what is inside them.
  std::uint64_t multiplier = 1;
};

// A JSON value as the scenario format sees it: variables are replaced, repeats unrolled and types checked.
// Whatever does not fit throws InputError.
class Value {
 public:
  Value(const JsonNode& node, const Scope& scope, Expansion& expansion, std::uint32_t depth = 0)
      : node_(&node), written_(&node), scope_(&scope), expansion_(&expansion), depth_(depth) {
    if (node.kind == JsonKind::string && node.text.starts_with('$')) substitute();
  }

  JsonKind kind() const { return index_ ? JsonKind::whole_number : node_->kind; }
  Site site(Op op) const { return {node_->offset, scope_->round, {}, op}; }
  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void fail_at_key(const std::string& message) const;
  // Counts toward the limit on a case's size.
  void spend(std::uint64_t items) const;

  bool boolean() const;
  std::uint64_t number(std::uint64_t least = 0,
                       std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
  // Above 0, and not always whole.
  double positive_number() const;
  std::string text() const;
  // The node, if it is a string without variables.
  const JsonNode* constant_string() const {
    return kind() == JsonKind::string && node_->text.find('$') == std::string_view::npos ? node_ : nullptr;
  }

  template <typename Enum>
  Enum choice(std::string_view what) const {
    const std::string name = text();
    if (const auto value = from_name<Enum>(to_lower(name))) return *value;
    std::vector<std::string_view> names;
    for (const auto& entry : names_of(Enum{})) names.push_back(entry.name);
    fail_unknown(what, name, names);
  }
  [[noreturn]] void fail_unknown(std::string_view what, std::string_view name,
                                 std::span<const std::string_view> known) const;

  // Visits a list's items, with repeats unrolled and lists from the matrix spliced in.
  void for_each(const std::function<void(const Value&)>& visit) const;
  // The same, but a single value counts as a list of one.
  void for_one_or_each(const std::function<void(const Value&)>& visit) const;

  // Requires an object whose keys are all in one of the lists.
  void allow_keys(std::initializer_list<std::string_view> keys,
                  std::span<const std::string_view> more = {}) const;
  void for_each_member(const std::function<void(std::string_view, const Value&)>& visit) const;
  std::optional<Value> find(std::string_view key) const {
    require(JsonKind::object);
    const JsonNode* member = node_->member(key);
    return member == nullptr ? std::nullopt : std::optional(child(*member, *scope_));
  }
  Value at(std::string_view key) const;
  bool flag(std::string_view key) const;
  // Fails if the key is present, with the reason why it cannot be.
  void forbid(std::string_view key, std::string_view reason) const {
    if (const auto member = find(key)) member->fail_forbidden(reason);
  }

 private:
  struct Reference;

  Value child(const JsonNode& node, const Scope& scope) const {
    return {node, scope, *expansion_, depth_ + 1};
  }
  void substitute();
  Reference read_reference(std::string_view text) const;
  void require(JsonKind wanted) const {
    if (kind() != wanted) fail_kind(wanted);
  }
  [[noreturn]] void fail_kind(JsonKind wanted) const;
  [[noreturn]] void fail_forbidden(std::string_view reason) const;
  void unroll(const std::function<void(const Value&)>& visit) const;

  const JsonNode* node_;
  // The node as written, before a variable replaced it.
  const JsonNode* written_;
  std::optional<std::uint32_t> index_;
  const Scope* scope_;
  Expansion* expansion_;
  std::uint32_t depth_;
};

bool is_variable_name(std::string_view name);

}  // namespace vksynctest
