#include "stress/coverage.hpp"

namespace vksynctest {

std::span<const Named<Primitive>> names_of(Primitive /*kind*/) {
  using enum Primitive;
  static constexpr Named<Primitive> names[] = {
      {"barrier", barrier},
      {"event", event},
      {"second_wait", second_wait},
      {"event_reset", event_reset},
      {"chain", chain},
      {"binary", binary},
      {"timeline", timeline},
      {"empty_batch", empty_batch},
      {"gate", gate},
      {"fence", fence},
      {"host_timeline", host_timeline},
      {"idle", idle},
      {"threads", threads},
      {"bind", bind},
      {"ownership", ownership},
      {"submit_call", submit_call},
  };
  return names;
}

std::span<const Named<Crossing>> names_of(Crossing /*kind*/) {
  using enum Crossing;
  static constexpr Named<Crossing> names[] = {
      {"nothing", nothing}, {"secondary", secondary}, {"command_buffer", command_buffer},
      {"batch", batch},     {"submit", submit},       {"queue", queue},
  };
  return names;
}

std::span<const Named<Hazard>> names_of(Hazard /*kind*/) {
  using enum Hazard;
  static constexpr Named<Hazard> names[] = {
      {"read_after_write", read_after_write},
      {"write_after_read", write_after_read},
      {"write_after_write", write_after_write},
      {"read_after_read", read_after_read},
  };
  return names;
}

}  // namespace vksynctest
