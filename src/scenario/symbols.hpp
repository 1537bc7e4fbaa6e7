#pragma once

#include <fmt/format.h>

#include <string>
#include <unordered_map>
#include <vector>

#include "scenario/arithmetic.hpp"
#include "scenario/scenario.hpp"
#include "scenario/value.hpp"

namespace vksynctest {

// The declared names of one kind. One with a `count` is an array, whose members are `name[0]` and so on.
template <typename IdType>
class Namespace {
 public:
  explicit Namespace(std::string_view kind) : kind_(kind) {}

  void declare(std::string_view name, IdRange<IdType> ids, bool array) {
    entries_[std::string(name)] = {ids, array};
  }

  // One object, or all of an array.
  IdRange<IdType> all(const Value& reference) const {
    const std::string text = reference.text();
    const std::size_t bracket = text.ends_with(']') ? text.find('[') : std::string::npos;
    const std::string name = text.substr(0, bracket);
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) {
      std::vector<std::string_view> known;
      for (const auto& [declared, unused] : entries_) known.emplace_back(declared);
      std::sort(known.begin(), known.end());
      reference.fail_unknown(kind_, name, known);
    }
    const auto [ids, array] = entry->second;
    if (bracket == std::string::npos) return ids;
    if (!array)
      reference.fail(fmt::format("{} {} has no \"count\", so it takes no index", kind_, in_quotes(name)));
    const auto index =
        evaluate_arithmetic(std::string_view(text).substr(bracket + 1, text.size() - bracket - 2));
    if (!index || *index >= ids.size()) {
      reference.fail(fmt::format("the index in {} must be from 0 to {}", in_quotes(text), ids.size() - 1));
    }
    return {ids[*index].index(), ids[*index].index() + 1};
  }

  IdType one(const Value& reference) const {
    const JsonNode* constant = reference.constant_string();
    if (constant != nullptr && constant == last_constant_) return last_id_;
    const IdRange<IdType> ids = all(reference);
    if (ids.size() != 1) {
      reference.fail(fmt::format("{} names {} objects; pick one with an index, as in {}",
                                 in_quotes(reference.text()), ids.size(),
                                 in_quotes(reference.text() + "[0]")));
    }
    last_constant_ = constant;
    return last_id_ = ids[0];
  }

  // What a key lists, if it is there.
  std::vector<IdType> list(const Value& owner, std::string_view key) const {
    std::vector<IdType> ids;
    const auto references = owner.find(key);
    if (!references) return ids;
    references->for_each([&](const Value& reference) {
      const IdRange<IdType> named = all(reference);
      reference.spend(named.size() - 1);
      for (const IdType id : named) ids.push_back(id);
    });
    return ids;
  }

 private:
  struct Entry {
    IdRange<IdType> ids;
    bool array = false;
  };

  std::string_view kind_;
  std::unordered_map<std::string, Entry> entries_;
  // Each turn of a repeat tends to ask for the same.
  mutable const JsonNode* last_constant_ = nullptr;
  mutable IdType last_id_;
};

struct Symbols {
  Namespace<QueueId> queues{"queue"};
  Namespace<MemoryId> memories{"memory"};
  Namespace<ResourceId> buffers{"buffer"};
  Namespace<ResourceId> images{"image"};
  Namespace<EventId> events{"event"};
  Namespace<SemaphoreId> semaphores{"semaphore"};
  Namespace<FenceId> fences{"fence"};
};

}  // namespace vksynctest
