#pragma once

#include <iterator>
#include <vector>

#include "base/os.hpp"

namespace vksynctest {

template <typename T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

// As reserve(). Page faults would take a quarter of the time of a scenario with a million binds.
template <typename T>
void make_room(std::vector<T>& items, std::size_t count) {
  constexpr std::size_t huge_bytes = 4 << 20;
  if (count <= items.capacity() || count * sizeof(T) < huge_bytes) return items.reserve(count);
  std::vector<T> room;
  room.reserve(count);
  os::prefer_huge_pages(room.data(), count * sizeof(T));
  room.assign(std::move_iterator(items.begin()), std::move_iterator(items.end()));
  items = std::move(room);
}

// As push_back(), for a vector that can grow huge.
template <typename T>
void push(std::vector<T>& items, T item) {
  if constexpr (std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>) {
    if (items.size() == items.capacity()) make_room(items, 2 * items.size());
  }
  items.push_back(std::move(item));
}

}  // namespace vksynctest
