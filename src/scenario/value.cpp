#include "scenario/value.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <charconv>

#include "scenario/arithmetic.hpp"
#include "scenario/limits.hpp"

namespace vksynctest {
namespace {

bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_';
}

std::string_view leading_name(std::string_view text) {
  return {text.begin(), std::find_if_not(text.begin(), text.end(), is_name_letter)};
}

std::string_view kind_name(JsonKind kind) {
  switch (kind) {
    case JsonKind::null:
      return "null";
    case JsonKind::boolean:
      return "true or false";
    case JsonKind::whole_number:
    case JsonKind::other_number:
      return "a number";
    case JsonKind::string:
      return "a string";
    case JsonKind::list:
      return "a list";
    case JsonKind::object:
      break;
  }
  return "an object";
}

}  // namespace

bool is_variable_name(std::string_view name) { return !name.empty() && leading_name(name) == name; }

// `$name`, `${name}` or either with `.field`, at the start of a text.
struct Value::Reference {
  std::size_t length;
  const JsonNode* node;
  std::uint32_t index;
};

void Value::substitute() {
  while (node_->kind == JsonKind::string && node_->text.starts_with('$') && !node_->text.starts_with("$$")) {
    if (++depth_ > 2 * limits::nesting) fail("a matrix value refers to itself");
    const Reference reference = read_reference(node_->text);
    if (reference.length != node_->text.size()) return;
    if (reference.node == nullptr) {
      index_ = reference.index;
      return;
    }
    node_ = reference.node;
  }
}

Value::Reference Value::read_reference(std::string_view text) const {
  const bool braced = text.starts_with("${");
  std::size_t at = braced ? 2 : 1;
  const std::string_view name = leading_name(text.substr(at));
  if (name.empty()) fail("a variable's name must follow \"$\"; write \"$$\" for a dollar sign");
  at += name.size();

  const Scope* scope = scope_;
  while (scope != nullptr && scope->name != name) scope = scope->outer;
  std::vector<std::string_view> known;
  if (scope == nullptr) {
    for (scope = scope_; scope != nullptr; scope = scope->outer) {
      if (!scope->name.empty()) known.push_back(scope->name);
    }
    fail_unknown("matrix key or repeat index", name, known);
  }

  const JsonNode* node = scope->node;
  while (node != nullptr && node->kind == JsonKind::object && text.substr(at).starts_with('.')) {
    const std::string_view field = leading_name(text.substr(at + 1));
    if (node->member(field) == nullptr) {
      for (const JsonNode& member : node->children()) known.push_back(member.key);
      fail_unknown("field of the matrix value", field, known);
    }
    node = node->member(field);
    at += field.size() + 1;
  }
  if (braced && !text.substr(at++).starts_with('}')) fail("\"${\" needs a name and then \"}\"");
  return {at, node, scope->index};
}

void Value::fail(const std::string& message) const {
  throw InputError(expansion_->sites.document->source().place(node_->offset), message);
}

void Value::fail_at_key(const std::string& message) const {
  throw InputError(expansion_->sites.document->source().place(written_->key_offset), message);
}

void Value::fail_unknown(std::string_view what, std::string_view name,
                         std::span<const std::string_view> known) const {
  fail(fmt::format("no {} is named {}{}", what, in_quotes(name), suggestion(name, known)));
}

void Value::spend(std::uint64_t items) const {
  expansion_->items += items;
  if (expansion_->items > limits::items_per_case) {
    fail(fmt::format("the case expands to more than {} items", limits::items_per_case));
  }
}

void Value::fail_kind(JsonKind wanted) const {
  const std::string subject = written_->key.empty() ? "this" : in_quotes(written_->key);
  fail(fmt::format("{} must be {}, not {}", subject, kind_name(wanted), kind_name(kind())));
}

bool Value::boolean() const {
  require(JsonKind::boolean);
  return node_->number != 0;
}

std::uint64_t Value::number(std::uint64_t least, std::uint64_t most) const {
  std::optional<std::uint64_t> value;
  if (kind() == JsonKind::string) {
    value = evaluate_arithmetic(text());
  } else if (kind() != JsonKind::other_number) {
    require(JsonKind::whole_number);
    value = index_ ? *index_ : node_->number;
  }
  if (value && *value >= least && *value <= most) return *value;
  const std::string found = value                        ? std::to_string(*value)
                            : kind() == JsonKind::string ? in_quotes(text())
                                                         : std::string(node_->text.substr(0, 40));
  fail(fmt::format("{} must be a whole number from {} to {}, not {}",
                   written_->key.empty() ? "this" : in_quotes(written_->key), least, most, found));
}

double Value::positive_number() const {
  if (kind() != JsonKind::other_number) return static_cast<double>(number(1));
  double value = 0;
  std::from_chars(node_->text.data(), node_->text.data() + node_->text.size(), value);
  if (value <= 0)
    fail(fmt::format("{} must be a number above 0, not {}", in_quotes(written_->key),
                     node_->text.substr(0, 40)));
  return value;
}

std::string Value::text() const {
  require(JsonKind::string);
  std::string text;
  for (std::string_view rest = node_->text; !rest.empty();) {
    std::size_t used = 0;
    if (rest.starts_with("$$")) {
      text += '$';
      used = 2;
    } else if (rest.starts_with('$')) {
      const Reference reference = read_reference(rest);
      if (reference.node == nullptr) {
        text += fmt::format_int(reference.index).c_str();
      } else if (reference.node->kind == JsonKind::whole_number) {
        text += fmt::format_int(reference.node->number).c_str();
      } else if (reference.node->kind == JsonKind::list || reference.node->kind == JsonKind::object) {
        fail(fmt::format("{} is {}, which cannot be part of a string",
                         in_quotes(rest.substr(0, reference.length)), kind_name(reference.node->kind)));
      } else {
        text += reference.node->text;
      }
      used = reference.length;
    } else {
      used = std::min(rest.find('$'), rest.size());
      text += rest.substr(0, used);
    }
    rest.remove_prefix(used);
    if (text.size() > limits::text_bytes)
      fail(fmt::format("a string is longer than {} bytes", limits::text_bytes));
  }
  return text;
}

void Value::for_each(const std::function<void(const Value&)>& visit) const {
  require(JsonKind::list);
  for (const JsonNode& node : node_->children()) {
    const Value item = child(node, *scope_);
    item.spend(1);
    if (item.kind() == JsonKind::list && item.node_ != &node) {
      item.for_each(visit);
    } else if (item.node_->member("repeat") != nullptr) {
      item.unroll(visit);
    } else {
      visit(item);
    }
  }
}

void Value::for_one_or_each(const std::function<void(const Value&)>& visit) const {
  kind() == JsonKind::list ? for_each(visit) : visit(*this);
}

void Value::unroll(const std::function<void(const Value&)>& visit) const {
  allow_keys({"repeat", "index", "do"});
  const std::uint64_t count = at("repeat").number(0, limits::items_per_case);
  const Value body = at("do");
  body.require(JsonKind::list);
  Scope scope{.outer = scope_, .multiplier = scope_->multiplier * count};
  if (scope.multiplier * std::max<std::uint64_t>(1, body.node_->child_count) > limits::items_per_case) {
    fail(fmt::format("this repeat expands to more than {} items", limits::items_per_case));
  }
  const JsonNode* variable = node_->member("index");
  if (variable != nullptr) {
    if (variable->kind != JsonKind::string || !is_variable_name(variable->text)) {
      at("index").fail("\"index\" must be a name of letters, digits and underscores");
    }
    scope.name = variable->text;
  }
  spend(body.node_->child_count == 0 ? count : 0);
  for (; scope.index < count; ++scope.index) {
    scope.round = expansion_->sites.rounds.add({scope_->round, scope.index, variable});
    Value(*body.node_, scope, *expansion_, body.depth_).for_each(visit);
  }
}

void Value::allow_keys(std::initializer_list<std::string_view> keys,
                       std::span<const std::string_view> more) const {
  require(JsonKind::object);
  for (const JsonNode& member : node_->children()) {
    const auto is_it = [&](std::string_view key) { return member.has_key(key); };
    if (std::ranges::any_of(keys, is_it) || std::ranges::any_of(more, is_it)) continue;
    std::vector<std::string_view> known(keys);
    known.insert(known.end(), more.begin(), more.end());
    throw InputError(expansion_->sites.document->source().place(member.key_offset),
                     fmt::format("unknown key {}{}", in_quotes(member.key), suggestion(member.key, known)));
  }
}

void Value::for_each_member(const std::function<void(std::string_view, const Value&)>& visit) const {
  require(JsonKind::object);
  for (const JsonNode& member : node_->children()) visit(member.key, child(member, *scope_));
}

Value Value::at(std::string_view key) const {
  const auto member = find(key);
  if (!member) fail(fmt::format("the key \"{}\" is missing", key));
  return *member;
}

bool Value::flag(std::string_view key) const {
  const auto member = find(key);
  return member && member->boolean();
}

void Value::fail_forbidden(std::string_view reason) const {
  fail_at_key(fmt::format("\"{}\" cannot stand here: {}", written_->key, reason));
}

}  // namespace vksynctest
