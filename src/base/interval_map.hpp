#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/range.hpp"

namespace vksynctest {

// Gives every address a value. A segment is split only where a range has begun or ended. Segments lie in
// short arrays: with a tree node for each, a million scattered ones spend their time on cache misses.
// Even reading moves its finger, so a map is for one thread.
template <typename T>
class IntervalMap {
 public:
  IntervalMap() : IntervalMap(T()) {}
  explicit IntervalMap(T initial) { leaves_[0].push_back({0, std::move(initial)}); }

  // Calls visit(Range, T&) for each part of the range, in order.
  template <typename Visit>
  void update(Range range, Visit visit) {
    split(range.end);
    walk(split(range.begin), range, visit);
  }

  // Shows each old part of the range to visit(Range, const T&), then gives all of it one value.
  template <typename Visit>
  void replace(Range range, T value, Visit visit) {
    split(range.end);
    const auto first = split(range.begin);
    walk(first, range, [&](Range part, const T& old) { visit(part, old); });
    first.leaf->second[first.index].value = std::move(value);
    erase_after(first, range.end);
  }

  template <typename Visit>
  void for_each(Range range, Visit visit) const {
    walk(find(range.begin), range, [&](Range part, const T& value) { visit(part, value); });
  }

 private:
  static constexpr std::size_t leaf_capacity = 32;

  struct Segment {
    std::uint64_t begin;
    T value;
  };
  using Leaf = std::vector<Segment>;
  // By the address at which each leaf begins.
  using Leaves = std::map<std::uint64_t, Leaf>;

  struct Place {
    typename Leaves::iterator leaf;
    std::size_t index;
  };
  // Where the last search ended. It is void in a copy of the map, whose leaves are others.
  struct Finger : std::optional<Place> {
    Finger() = default;
    Finger(const Finger& /*other*/) : std::optional<Place>() {}
    Finger& operator=(const Finger& /*other*/) {
      this->reset();
      return *this;
    }
  };

  static auto at(Leaf& leaf, std::size_t index) { return leaf.begin() + static_cast<std::ptrdiff_t>(index); }

  // Most searches end next to the one before.
  Place find(std::uint64_t address) const {
    const auto holds_address = [&](typename Leaves::iterator leaf) {
      return leaf->first <= address &&
             (address <= leaf->second.back().begin || leaf->first == leaves_.rbegin()->first);
    };
    if (!finger_ || !holds_address(finger_->leaf))
      finger_.emplace(Place{std::prev(leaves_.upper_bound(address)), 0});
    auto& [leaf, index] = *finger_;
    const Leaf& segments = leaf->second;
    index = std::min(index, segments.size() - 1);
    while (segments[index].begin > address) --index;
    while (index + 1 < segments.size() && segments[index + 1].begin <= address) ++index;
    return *finger_;
  }

  template <typename Visit>
  void walk(Place place, Range range, Visit&& visit) const {
    for (std::uint64_t begin = range.begin; begin < range.end;) {
      T& value = place.leaf->second[place.index].value;
      if (++place.index == place.leaf->second.size()) place = {std::next(place.leaf), 0};
      const std::uint64_t end = place.leaf == leaves_.end()
                                    ? range.end
                                    : std::min(range.end, place.leaf->second[place.index].begin);
      visit(Range{std::exchange(begin, end), end}, value);
    }
  }

  // Returns the segment that now begins at the address.
  Place split(std::uint64_t address) {
    const Place holder = find(address);
    Leaf& leaf = holder.leaf->second;
    if (leaf[holder.index].begin == address) return holder;
    if (leaf.size() < leaf_capacity) {
      leaf.insert(at(leaf, holder.index + 1), {address, leaf[holder.index].value});
      return {holder.leaf, holder.index + 1};
    }
    // Rising addresses, the usual order, leave full leaves behind.
    const auto cut = at(leaf, holder.index + 1 == leaf_capacity ? holder.index : leaf_capacity / 2);
    Leaf& upper = leaves_.emplace_hint(std::next(holder.leaf), cut->begin, Leaf())->second;
    upper.reserve(leaf_capacity);
    std::move(cut, leaf.end(), std::back_inserter(upper));
    leaf.erase(cut, leaf.end());
    return split(address);
  }

  // Erases the segments between a place and the one that begins at `end`.
  void erase_after(Place place, std::uint64_t end) {
    const auto erase_from = [&](Leaf& leaf, std::size_t index) {
      leaf.erase(at(leaf, index), std::find_if(at(leaf, index), leaf.end(),
                                               [&](const Segment& segment) { return segment.begin >= end; }));
    };
    finger_.emplace(place);
    const bool ends_in_leaf = place.leaf->second.back().begin >= end;
    erase_from(place.leaf->second, place.index + 1);
    if (ends_in_leaf) return;
    for (auto next = std::next(place.leaf); next != leaves_.end() && next->first < end;) {
      auto node = leaves_.extract(next++);
      erase_from(node.mapped(), 0);
      node.key() = end;
      if (!node.mapped().empty()) leaves_.insert(next, std::move(node));
    }
  }

  mutable Leaves leaves_;
  mutable Finger finger_;
};

}  // namespace vksynctest
