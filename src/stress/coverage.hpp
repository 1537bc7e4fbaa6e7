#pragma once

#include <compare>
#include <map>

#include "scenario/vocabulary.hpp"

namespace vksynctest {

// What stands between two accesses.
enum class Primitive : std::uint8_t {
  barrier,
  event,
  second_wait,
  event_reset,
  chain,
  binary,
  timeline,
  empty_batch,
  gate,
  fence,
  host_timeline,
  idle,
  threads,
  bind,
  ownership,
  submit_call,
};

// What a dependency has to cross.
enum class Crossing : std::uint8_t { nothing, secondary, command_buffer, batch, submit, queue };

enum class Hazard : std::uint8_t { read_after_write, write_after_read, write_after_write, read_after_read };

std::span<const Named<Primitive>> names_of(Primitive);
std::span<const Named<Crossing>> names_of(Crossing);
std::span<const Named<Hazard>> names_of(Hazard);

struct Combination {
  Primitive primitive;
  Stage from;
  Stage to;
  Crossing crossing;
  Hazard hazard;

  auto operator<=>(const Combination&) const = default;  // NOLINT(modernize-use-nullptr): it sees a 0
};

// How often each combination has come up.
using CombinationCounts = std::map<Combination, std::uint64_t>;

}  // namespace vksynctest
