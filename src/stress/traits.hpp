#pragma once

#include "scenario/draft.hpp"

namespace vksynctest {

enum class Trait : std::uint32_t {
  image = 1U << 0,
  set = 1U << 1,
  reset = 1U << 2,
  wait_for_one_event = 1U << 3,
  wait_for_several_events = 1U << 4,
  host_event = 1U << 5,
  fence = 1U << 6,
  idle = 1U << 7,
  boundary = 1U << 8,
  lifecycle = 1U << 9,
  bind_call = 1U << 10,
  bind = 1U << 11,
  unbind = 1U << 12,
  no_batch = 1U << 13,
  timeline_wait = 1U << 14,
  binary_wait = 1U << 15,
  binary_wait_in_later_batch = 1U << 16,
  several_signals = 1U << 17,
  sparse_image = 1U << 18,
  fence_after_timeline = 1U << 19,
  sparse_texel_buffer = 1U << 20,
};

// The kinds of step that a scenario has.
struct Traits {
  Flags<Trait> kinds;
  // Of its accesses, other than transfers and those to sparse texel buffers.
  Stages stages;

  // Some way to wait for the device is always there, so which one a shrunk scenario kept says nothing.
  bool includes(const Traits& other) const {
    return (other.kinds - kinds - Flags<Trait>{Trait::idle, Trait::fence}).empty() &&
           (other.stages - stages).empty();
  }
  bool is_like(const Traits& other) const { return includes(other) && other.includes(*this); }
  Traits shared_with(const Traits& other) const { return {kinds & other.kinds, stages & other.stages}; }
};

Traits traits_of(const Draft& draft);

}  // namespace vksynctest
