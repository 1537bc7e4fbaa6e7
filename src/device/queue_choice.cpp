#include "device/queue_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace vksynctest {
namespace {

constexpr Capabilities graphics_or_compute{Capability::graphics, Capability::compute};
// Ends a hopeless search among many queues.
constexpr std::uint32_t most_attempts = 100'000;

bool suits(const QueueNeeds& needs, const QueueFamily& family, const DeviceInfo& device) {
  const bool fills = needs.all.has(Capability::transfer) && !device.transfer_queues_fill;
  if ((needs.graphics_or_compute || fills) && !family.capabilities.meets(graphics_or_compute)) return false;
  return family.capabilities.has(needs.all) && !family.capabilities.meets(needs.without);
}

std::string describe(const QueueNeeds& needs) {
  std::string text = needs.all.empty() ? "" : " with " + join_names(needs.all, ", ");
  if (needs.graphics_or_compute && !needs.all.meets(graphics_or_compute)) text += " with graphics or compute";
  return needs.without.empty() ? text : text + " without " + join_names(needs.without, ", ");
}

class Search {
 public:
  Search(std::vector<QueueNeeds> wanted, const Requirements& requirements, const DeviceInfo& device,
         const QueueCounts& taken)
      : wanted_(std::move(wanted)),
        requirements_(requirements),
        device_(device),
        slots_(wanted_.size()),
        taken_(taken.empty() ? QueueCounts(device.families.size()) : taken) {}

  std::optional<std::vector<QueueSlot>> run() { return place(0) ? std::optional(slots_) : std::nullopt; }

 private:
  bool place(std::size_t next) {
    if (next == wanted_.size()) {
      return std::ranges::none_of(requirements_.handovers, [&](const Handover& handover) {
        return slots_[handover.from.index()].family == slots_[handover.to.index()].family;
      });
    }
    if (!wanted_[next].used) return place(next + 1);
    for (const FamilyId id : device_.families.ids()) {
      const QueueFamily& family = device_.families[id];
      if (taken_[id] == family.count || !suits(wanted_[next], family, device_) || ++attempts_ > most_attempts)
        continue;
      slots_[next] = {id, taken_[id]++};
      if (place(next + 1)) return true;
      --taken_[id];
    }
    return false;
  }

  std::vector<QueueNeeds> wanted_;
  const Requirements& requirements_;
  const DeviceInfo& device_;
  std::vector<QueueSlot> slots_;
  QueueCounts taken_;
  std::uint32_t attempts_ = 0;
};

// Binds and submits have no order even on one queue (N17), so moving the binds changes no guarantee.
std::vector<QueueNeeds> with_binds_apart(const Requirements& requirements) {
  std::vector<QueueNeeds> wanted(requirements.queues.begin(), requirements.queues.end());
  for (const QueueId id : requirements.queues.ids()) {
    const QueueNeeds needs = requirements.queues[id];
    wanted[id.index()].all = needs.all - Capability::sparse;
    wanted.push_back({.used = needs.used && needs.all.has(Capability::sparse), .all = Capability::sparse});
  }
  return wanted;
}

[[noreturn]] void explain_lack(const Requirements& requirements, const DeviceInfo& device) {
  std::size_t used = 0;
  for (const QueueNeeds& needs : requirements.queues) {
    if (!needs.used) continue;
    ++used;
    if (std::ranges::none_of(device.families,
                             [&](const QueueFamily& family) { return suits(needs, family, device); })) {
      throw Unsupported("needs a queue family" + describe(needs));
    }
  }
  throw Unsupported(fmt::format("needs {} suitable queues{}", used,
                                requirements.handovers.empty() ? "" : " in different families"));
}

}  // namespace

void count_in(QueueCounts& counts, const QueueChoice& choice) {
  for (const QueueSlot slot : {choice.work, choice.binds}) {
    if (slot.family) counts[slot.family] = std::max(counts[slot.family], slot.index + 1);
  }
}

Table<QueueId, QueueChoice> choose_queues(const Requirements& requirements, const DeviceInfo& device,
                                          const QueueCounts& taken) {
  if (const Features missing = requirements.features - device.features; !missing.empty()) {
    throw Unsupported("needs " + join_names(missing, ", "));
  }
  if (requirements.timeline_difference > device.timeline_difference) {
    throw Unsupported(
        fmt::format("needs a maxTimelineSemaphoreValueDifference of {}", requirements.timeline_difference));
  }
  auto slots =
      Search({requirements.queues.begin(), requirements.queues.end()}, requirements, device, taken).run();
  const auto works_and_binds = [](const QueueFamily& family) {
    return family.capabilities.has({Capability::sparse, Capability::compute});
  };
  const bool apart =
      !slots && requirements.binds_may_move && std::ranges::none_of(device.families, works_and_binds);
  if (apart) slots = Search(with_binds_apart(requirements), requirements, device, taken).run();
  if (!slots) explain_lack(requirements, device);
  Table<QueueId, QueueChoice> choices;
  const std::size_t count = requirements.queues.size();
  for (std::size_t index = 0; index < count; ++index)
    choices.add({(*slots)[index], (*slots)[apart ? count + index : index]});
  return choices;
}

}  // namespace vksynctest
