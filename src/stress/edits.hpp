#pragma once

#include <functional>
#include <span>

#include "scenario/draft.hpp"

// The ways to make a draft smaller or plainer. They know nothing of validity: the model judges each result.
namespace vksynctest {

// One kind of thing that can be taken out, with all of them in a draft numbered from 0.
struct Removal {
  std::size_t (*count)(Draft& draft);
  void (*remove)(Draft& draft, const std::function<bool(std::size_t)>& is_chosen);
  // What follows it mostly depends on it, so a cut is of use only once it is mended.
  bool leaves_loose_ends = false;
};

// Those that take out the most come first.
std::span<const Removal> removals();

// Takes out all that names these objects.
void erase_mentions(Draft& draft, const std::function<bool(ObjectId)>& is_gone);

// Applies the simplification with this number, among all that the draft offers. False if it has fewer.
bool simplify(Draft& draft, std::size_t number);

}  // namespace vksynctest
