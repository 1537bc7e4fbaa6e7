#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace vksynctest {

// Sorts by a 64-bit key, in place and by radix: a million scattered pages leave room for no copy, and
// std::sort takes three times as long. Most scenarios bind their pages in order, and then this is one pass.
template <typename T, typename Key>
void sort_by_key(std::span<T> items, Key key) {
  constexpr int digit_bits = 8;
  constexpr std::size_t few = 48;
  const auto less = [&](const T& left, const T& right) { return key(left) < key(right); };
  if (std::is_sorted(items.begin(), items.end(), less)) return;
  if (items.size() <= few) return std::sort(items.begin(), items.end(), less);

  std::uint64_t differing = 0;
  for (const T& item : items) differing |= key(item) ^ key(items[0]);
  const int shift = std::max(0, static_cast<int>(std::bit_width(differing)) - digit_bits);
  const auto digit = [&](const T& item) { return static_cast<std::uint8_t>(key(item) >> shift); };
  std::array<std::size_t, 1 << digit_bits> ends{};
  for (const T& item : items) ++ends[digit(item)];
  std::array<std::size_t, 1 << digit_bits> next{};
  for (std::size_t bucket = 1; bucket < ends.size(); ++bucket)
    ends[bucket] += next[bucket] = ends[bucket - 1];
  // Each swap puts one item into its bucket, and none has to wait for the one before.
  for (bool open = true; open;) {
    open = false;
    for (std::size_t bucket = 0; bucket < ends.size(); ++bucket) {
      for (std::size_t at = next[bucket]; at < ends[bucket]; ++at)
        std::swap(items[at], items[next[digit(items[at])]++]);
      open = open || next[bucket] != ends[bucket];
    }
  }
  for (std::size_t begin = 0; const std::size_t end : ends) {
    if (end - begin > 1) sort_by_key(items.subspan(begin, end - begin), key);
    begin = end;
  }
}

}  // namespace vksynctest
