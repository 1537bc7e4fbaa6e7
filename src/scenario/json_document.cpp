#include "scenario/json_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <memory>
#include <nlohmann/json.hpp>
#include <vector>

#include "base/text.hpp"
#include "scenario/limits.hpp"

namespace vksynctest {
namespace {

// The parser's events carry no positions, so its input tells us how far it has read.
struct TrackedInput : std::iterator_traits<std::istreambuf_iterator<char>> {
  const char* at;
  const char** furthest;

  const char& operator*() const { return *at; }
  TrackedInput& operator++() {
    *furthest = ++at;
    return *this;
  }
  bool operator==(const TrackedInput& other) const { return at == other.at; }
};

class TreeBuilder {
 public:
  TreeBuilder(const SourceFile& source, std::pmr::memory_resource& arena)
      : source_(source), text_(source.text()), arena_(arena), furthest_(text_.data()) {}

  JsonNode parse() {
    // The parser takes a NUL for the end of the file.
    if (const auto nul = text_.find('\0'); nul != std::string_view::npos) {
      fail(nul, "the file holds a NUL byte, so it is not UTF-8 text; save it as UTF-8");
    }
    const TrackedInput begin{{}, text_.data(), &furthest_};
    const TrackedInput end{{}, text_.data() + text_.size(), &furthest_};
    nlohmann::json::sax_parse(begin, end, this, nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return nodes_.front();
  }

  bool null() { return add(JsonKind::null); }
  bool boolean(bool value) { return add(JsonKind::boolean, value ? 1 : 0); }
  bool number_unsigned(std::uint64_t value) { return add(JsonKind::whole_number, value); }
  bool number_integer(std::int64_t value) {
    return add(value == 0 ? JsonKind::whole_number : JsonKind::other_number);
  }
  // JSON Schema counts 4.0 and 1e3 as integers, and so do we while a double holds them exactly.
  bool number_float(double value, const std::string& /*written*/) {
    const bool whole = value >= 0 && value < 0x1p53 && std::trunc(value) == value;
    return whole ? add(JsonKind::whole_number, static_cast<std::uint64_t>(value))
                 : add(JsonKind::other_number);
  }
  bool string(const std::string& value) {
    add(JsonKind::string);
    nodes_.back().text = keep(value, nodes_.back().text);
    return true;
  }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(const std::string& value) {
    const std::string_view token = take_token();
    key_offset_ = offset_of(token);
    key_ = keep(value, token);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::list); }
  bool end_array() { return close(); }
  bool end_object() {
    close();
    refuse_repeated_keys(nodes_.back());
    return true;
  }

  bool parse_error(std::size_t read, const std::string& /*token*/, const nlohmann::json::exception& error) {
    const std::size_t start = next_token();
    const std::size_t last = std::min(read, text_.size() + 1) - 1;
    if (start == text_.size() && nodes_.empty()) fail(0, "the file is empty");
    if (start < text_.size() && (text_[start] == ']' || text_[start] == '}') && last_comma_ >= token_end_) {
      fail(last_comma_, "JSON allows no comma after the last item");
    }
    if (start < text_.size() && (text_[start] == '\'' || text_.substr(start).starts_with("\xe2\x80\x9c"))) {
      fail(start, "JSON strings need straight double quotes");
    }
    if (start == last && start < text_.size() && static_cast<unsigned char>(text_[start]) >= 0x80) {
      fail(start,
           "not valid JSON: a character outside ASCII, perhaps an invisible one, stands outside a string");
    }
    std::string cause = error.what();
    const auto dash = cause.find(" - ");
    cause.erase(0, dash == std::string::npos ? cause.find("] ") + 2 : dash + 3);
    fail(last, "not valid JSON: " + cause.substr(0, cause.find("; last read")));
  }

 private:
  [[noreturn]] void fail(std::size_t at, std::string message) const {
    throw InputError(source_.place(static_cast<Offset>(at)), std::move(message));
  }

  Offset offset_of(std::string_view token) const { return static_cast<Offset>(token.data() - text_.data()); }

  // Skips what the parser consumes without an event.
  std::size_t next_token() {
    std::size_t at = token_end_;
    while (at < text_.size()) {
      const char letter = text_[at];
      if (letter == '/' && text_.substr(at).starts_with("/*")) {
        at = std::min(text_.find("*/", at + 2), text_.size() - 2) + 2;
      } else if (letter == '/' && text_.substr(at).starts_with("//")) {
        at = std::min(text_.find_first_of("\r\n", at), text_.size());
      } else if (letter == ',') {
        last_comma_ = at++;
      } else if (letter == ':' || letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') {
        ++at;
      } else {
        break;
      }
    }
    return at;
  }

  std::string_view take_token() {
    const std::size_t start = next_token();
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    token_end_ = static_cast<std::size_t>(furthest_ - text_.data());
    // The parser reads one character past a number.
    if ((is_digit(text_[start]) || text_[start] == '-') && !is_digit(text_[token_end_ - 1])) --token_end_;
    return text_.substr(start, token_end_ - start);
  }

  // A string without escapes is already in the source.
  std::string_view keep(const std::string& value, std::string_view token) {
    if (token.size() == value.size() + 2) return token.substr(1, value.size());
    char* copy = std::pmr::polymorphic_allocator<char>(&arena_).allocate(value.size());
    return {copy, value.copy(copy, value.size())};
  }

  bool add(JsonKind kind, std::uint64_t number = 0) {
    const std::string_view token = take_token();
    if (++value_count_ > limits::json_values) {
      fail(token_end_, fmt::format("the file holds more than {} values", limits::json_values));
    }
    nodes_.push_back({.kind = kind,
                      .offset = offset_of(token),
                      .key_offset = key_offset_,
                      .number = number,
                      .key = std::exchange(key_, {}),
                      .text = token});
    return true;
  }

  bool open(JsonKind kind) {
    add(kind);
    open_.push_back(nodes_.size());
    if (open_.size() > limits::nesting) {
      fail(token_end_ - 1, fmt::format("lists and objects nest more than {} deep", limits::nesting));
    }
    return true;
  }

  bool close() {
    take_token();
    const std::size_t first = open_.back();
    open_.pop_back();
    const std::size_t count = nodes_.size() - first;
    JsonNode* children = std::pmr::polymorphic_allocator<JsonNode>(&arena_).allocate(count);
    std::uninitialized_copy_n(nodes_.data() + first, count, children);
    nodes_.resize(first);
    nodes_.back().first_child = children;
    nodes_.back().child_count = static_cast<std::uint32_t>(count);
    return true;
  }

  void refuse_repeated_keys(const JsonNode& object) {
    keys_.clear();
    for (const JsonNode& member : object.children()) keys_.emplace_back(member.key, member.key_offset);
    std::sort(keys_.begin(), keys_.end());
    const auto same_key = [](const auto& left, const auto& right) { return left.first == right.first; };
    const auto first = std::adjacent_find(keys_.begin(), keys_.end(), same_key);
    if (first == keys_.end()) return;
    fail(static_cast<std::size_t>(first[1].second),
         fmt::format("duplicate key {}; it first stands at {}", in_quotes(first->first),
                     source_.place(first->second)));
  }

  const SourceFile& source_;
  std::string_view text_;
  std::pmr::memory_resource& arena_;
  const char* furthest_;
  std::size_t token_end_ = 0;
  std::size_t last_comma_ = 0;
  std::uint64_t value_count_ = 0;
  std::string_view key_;
  Offset key_offset_{};
  // The open containers, each followed by its children so far.
  std::vector<JsonNode> nodes_;
  std::vector<std::size_t> open_;
  std::vector<std::pair<std::string_view, Offset>> keys_;
};

}  // namespace

JsonDocument::JsonDocument(SourceFile source)
    : source_(std::move(source)), root_(TreeBuilder(source_, arena_).parse()) {}

}  // namespace vksynctest
