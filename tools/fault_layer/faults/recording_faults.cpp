// Faults of a driver that tidies up a command buffer when its recording ends.

#include <algorithm>
#include <bit>

#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

StageMask joined(const std::vector<Dependency>& dependencies, StageMask Dependency::*side) {
  StageMask mask = 0;
  for (const Dependency& dependency : dependencies) mask |= dependency.*side;
  return mask;
}

bool holds_nothing(const Dependency& dependency, const WaitGroup& group, Api api) {
  const bool beside_global = std::any_of(group.dependencies.begin(), group.dependencies.end(),
                                         [](const Dependency& other) { return other.has_global_barrier; });
  const bool has_struct =
      dependency.has_global_barrier || dependency.has_buffer_barrier || dependency.has_image_barrier;
  return (active("wait-global-struct-hides-others") && beside_global && !dependency.has_global_barrier) ||
         (active("wait-without-structs-dropped") && api == Api::sync1 && !has_struct);
}

void tamper_with_wait(WaitEvents& wait, bool ends_recording) {
  for (WaitGroup& group : wait.groups) {
    for (Dependency& dependency : group.dependencies) {
      if (active("wait-first-info-for-all") && &group != wait.groups.data())
        dependency.destination = joined(wait.groups.front().dependencies, &Dependency::destination);
      if (active("wait-mask-32-bit")) dependency.destination &= UINT32_MAX;
      if (holds_nothing(dependency, group, wait.api) ||
          (active("wait-dropped-at-end-of-recording") && ends_recording)) {
        dependency.destination = 0;
      }
    }
  }
}

void tamper_with_set(SetEvent& set, const SetEvent* previous) {
  for (Dependency& dependency : set.dependencies) {
    if (active("set-one-stage-only")) dependency.source = std::bit_floor(dependency.source);
    if (active("adjacent-sets-merged") && previous != nullptr)
      dependency.source = joined(previous->dependencies, &Dependency::source);
  }
}

void tamper_with_barrier(Barrier& barrier, const Barrier* previous) {
  if (!active("adjacent-barriers-merged") || previous == nullptr) return;
  const StageMask held = joined(previous->dependencies, &Dependency::destination);
  std::erase_if(barrier.dependencies, [&](const Dependency& dependency) {
    return dependency.destination == held && !dependency.transitions;
  });
}

}  // namespace

void tamper_with_recording(Recording& recording) {
  const Command* previous = nullptr;
  for (Command& command : recording.commands) {
    if (auto* wait = std::get_if<WaitEvents>(&command))
      tamper_with_wait(*wait, &command == &recording.commands.back());
    if (auto* set = std::get_if<SetEvent>(&command)) tamper_with_set(*set, std::get_if<SetEvent>(previous));
    if (auto* barrier = std::get_if<Barrier>(&command))
      tamper_with_barrier(*barrier, std::get_if<Barrier>(previous));
    previous = &command;
  }
}

}  // namespace fault_layer::faults
