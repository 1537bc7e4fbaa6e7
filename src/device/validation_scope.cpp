#include "device/validation_scope.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/overloaded.hpp"
#include "device/pipelines.hpp"
#include "model/scopes.hpp"

namespace vksynctest {
namespace {

// The memory of synchronization validation grows with the square of this; 10,000 take over 20 GiB.
constexpr std::size_t most_sets = 1100;
// With 300, its check of one submit takes 16 s.
constexpr std::size_t most_sets_across_submits = 100;

// What a case has of the things that mislead the layer.
struct Pitfalls {
  explicit Pitfalls(const Plan& plan) {
    const Scenario& scenario = *plan.scenario;
    for (const Batch& batch : scenario.batches) command_buffers += batch.commands.empty() ? 0U : 1U;
    for (const StepId id : scenario.steps.ids()) {
      const Step& step = scenario.steps[id];
      if (const Touch* touch = step.touch(); touch != nullptr && step.batch) add(*touch, scenario);
      match(
          step.action, [&](const Barrier& barrier) { add(barrier, plan.lowering.groups[id]); },
          [&](const ChangeEvent& change) {
            sets += change.set ? 1U : 0U;
            resets = resets || !change.set;
            host_sets = host_sets || (change.set && !step.batch);
          },
          [&](Boundary boundary) {
            ++command_buffers;
            secondaries = secondaries || boundary == Boundary::begin_secondary;
          },
          [&](const QueueCall& call) {
            queues.insert(call.queue);
            binds = binds || call.binds;
          },
          [&](const Wait&) { host_waits = true; }, [&](const Status&) { host_waits = true; },
          [&](const WaitIdle&) { host_waits = true; }, [&](const Signal&) { late_signals = true; },
          [&](const Threads&) { late_signals = true; }, [](const auto&) {});
    }
  }

  void add(const Touch& touch, const Scenario& scenario) {
    draws_or_indirect =
        draws_or_indirect || needs_graphics(touch.with->stage) || touch.with->stage == Stage::draw_indirect;
    if (scenario.resources[touch.region.resource].image || !shader_stages.has(touch.with->stage)) return;
    const Range range = touch.region.range;
    wide_descriptors = wide_descriptors || range.begin % largest_alignment != 0 ||
                       (touch.with->method == Method::uniform && range.end % uniform_vector_bytes != 0);
  }

  void add(const Barrier& barrier, std::span<const DependencyGroup> groups) {
    event_waits = event_waits || !barrier.events.empty();
    barriers = barriers || barrier.events.empty();
    orders_only = orders_only || barrier.entries.empty();
    for (const DependencyGroup& group : groups) {
      for (const Dependency& dependency : group.dependencies) {
        orders_only = orders_only || dependency.src_access.empty();
        add_link(dependency, barrier.events.empty() && !dependency.region);
        if (barrier.events.empty() || !dependency.changes_layout()) continue;
        transitions_in_waits = true;
        shared_transitions = shared_transitions || group.sets.size() > 1;
      }
    }
  }

  // The layer applies equal global barriers to an access only once, though the later one may end a chain.
  void add_link(const Dependency& dependency, bool is_global_barrier) {
    const bool may_end_chain = is_global_barrier && dependency.src_access.empty() &&
                               !dependency.src_stage.meets(dependency.dst_stage);
    if (may_end_chain) {
      const auto earlier = std::ranges::find(chain_ends, dependency, &ChainEnd::barrier);
      if (earlier == chain_ends.end()) {
        chain_ends.push_back({dependency});
      } else if (earlier->is_led_to) {
        repeated_chain_ends = true;
      }
    }
    for (ChainEnd& end : chain_ends)
      end.is_led_to = end.is_led_to ||
                      (dependency.dst_access.empty() && dependency.dst_stage.meets(end.barrier.src_stage));
  }

  struct ChainEnd {
    Dependency barrier;
    bool is_led_to = false;
  };
  std::vector<ChainEnd> chain_ends;
  bool repeated_chain_ends = false;
  std::size_t sets = 0;
  std::size_t command_buffers = 0;
  std::set<QueueId> queues;
  bool binds = false;
  bool resets = false;
  bool host_sets = false;
  bool host_waits = false;
  bool late_signals = false;
  bool secondaries = false;
  bool barriers = false;
  bool event_waits = false;
  bool orders_only = false;
  bool draws_or_indirect = false;
  bool wide_descriptors = false;
  bool transitions_in_waits = false;
  bool shared_transitions = false;
};

}  // namespace

bool ValidationScope::exempts(std::string_view message) const {
  return std::ranges::any_of(exemptions, [&](const Exemption& each) { return message.starts_with(each.id); });
}

std::vector<std::string> ValidationScope::notes() const {
  std::vector<std::string> notes;
  const auto note = [&](std::string_view check, std::string_view why) {
    notes.push_back(fmt::format("not validated: {}, as the layer cannot follow {}", check, why));
  };
  if (depth == ValidationDepth::none) note("hazards", cause);
  if (depth == ValidationDepth::within_command_buffers) note("hazards between command buffers", cause);
  for (const Exemption& exemption : exemptions) note(exemption.id, exemption.cause);
  return notes;
}

ValidationScope fit_validation(const Plan& plan, Validation validation) {
  using enum ValidationDepth;
  const Pitfalls has(plan);
  ValidationScope scope;
  const auto limit = [&](bool applies, ValidationDepth depth, std::string_view cause) {
    if (applies && depth < scope.depth) scope = {depth, cause};
  };
  limit(has.sets > most_sets, none, "thousands of event sets");
  // It does not see a bind's signals, and crashes over the waits that it leaves open.
  limit(has.binds, within_command_buffers, "binds");
  if (validation == Validation::everything) return scope;

  // For each cause but the count of sets, tests/system/layer-mistakes has a valid scenario that the layer
  // rejects.
  const bool divided = has.command_buffers > 1;
  limit(has.wide_descriptors, none, "a shader on an unaligned part of a buffer");
  limit(has.shared_transitions, none, "a layout change in a sync1 wait on several events");
  limit(has.transitions_in_waits && divided, none, "a layout change in a wait among several command buffers");
  limit(has.secondaries && (has.event_waits || has.orders_only), none,
        "events or execution dependencies around secondaries");
  limit(has.transitions_in_waits && has.barriers, none, "a layout change in a wait that follows a barrier");
  limit(has.draws_or_indirect && has.orders_only, none, "an execution dependency after a draw");
  limit(has.repeated_chain_ends, none, "a chain that ends in a repeated barrier");
  limit(has.sets > most_sets_across_submits, within_command_buffers, "hundreds of event sets");
  limit(has.secondaries, within_command_buffers, "barriers in secondaries");
  limit(has.event_waits && divided, within_command_buffers, "events among several command buffers");
  limit(has.orders_only && divided, within_command_buffers,
        "execution dependencies among several command buffers");
  limit(has.host_waits && has.queues.size() > 1, within_command_buffers,
        "a host wait that covers several queues");
  limit(has.late_signals, within_command_buffers, "a wait before its signal");

  const auto exempt = [&](bool applies, std::string_view id, std::string_view cause) {
    if (applies && has.event_waits) scope.exemptions.push_back({id, cause});
  };
  exempt(has.host_sets && plan.api() == Api::sync2, "VUID-vkCmdWaitEvents2-pEvents-10788",
         "an event that the host set");
  exempt(has.secondaries && plan.api() == Api::sync2, "VUID-vkCmdWaitEvents2-pEvents-10788",
         "sync2 waits in secondaries");
  exempt(has.resets, "VUID-vkCmdWaitEvents-srcStageMask-01158", "an event that is used again");
  exempt(has.secondaries && plan.api() == Api::sync1, "VUID-vkCmdWaitEvents-srcStageMask-parameter",
         "sync1 waits in secondaries");
  return scope;
}

}  // namespace vksynctest
