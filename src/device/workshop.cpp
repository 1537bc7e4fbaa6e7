#include "device/workshop.hpp"

namespace vksynctest {
namespace {

std::vector<std::uint32_t> families_of(const Table<QueueId, QueueChoice>& queues,
                                       std::vector<QueueSlot> slots) {
  for (const QueueChoice& choice : queues) slots.insert(slots.end(), {choice.work, choice.binds});
  std::vector<std::uint32_t> families;
  for (const QueueSlot& slot : slots) {
    if (slot.family) families.push_back(slot.family.index());
  }
  return families;
}

Table<QueueId, QueueChoice> take_queues(const Requirements& requirements, const DeviceInfo& device,
                                        Company& company) {
  QueueCounts& taken = company.queues_taken;
  Table<QueueId, QueueChoice> choices;
  try {
    choices = choose_queues(requirements, device, taken);
  } catch (const Unsupported&) {
    if (!company.shares_queues) throw;
    choices = choose_queues(requirements, device, taken = {});
  }
  if (taken.empty()) taken = QueueCounts(device.families.size());
  for (const QueueChoice& choice : choices) count_in(taken, choice);
  return choices;
}

QueueSlot find_own_queue(const Context& context) {
  const QueueSlot slot = context.first_queue({Capability::graphics, Capability::compute});
  if (!slot.family) throw Unsupported("needs a queue family with graphics or compute");
  return slot;
}

}  // namespace

Workshop::Workshop(Context& on, const Plan& of, const ExecutionOptions& with, Progress& reports_to,
                   Company& company)
    : context(on),
      device(on.device()),
      plan(of),
      scenario(*of.scenario),
      options(with),
      progress(reports_to),
      queues(take_queues(of.requirements, on.physical().info, company)),
      own_queue(find_own_queue(on)),
      own_bind_queue(of.requirements.features.has(Feature::sparse_binding)
                         ? on.first_queue(Capability::sparse)
                         : QueueSlot()),
      factory(on, families_of(queues, {own_queue, own_bind_queue})),
      objects(factory, of, with.scribe),
      code(of.data.patterns, with.seed),
      clockings{.steps = Table<StepId, Clockings::Span>(scenario.steps.size())} {}

void Workshop::enter(Phase phase, StepId step) const {
  progress.enter(phase, step);
  if (options.scribe != nullptr) options.scribe->begin_step(step);
}

void Workshop::fill(std::span<Word> words, Word word) const {
  options.scribe != nullptr ? options.scribe->fill(words, word) : void(std::ranges::fill(words, word));
}

// The end of a range is what a device writes last, so a read that starts there sees the most.
void Workshop::copy(std::span<const Word> from, std::span<Word> to) const {
  options.scribe != nullptr ? options.scribe->copy(from, to)
                            : void(std::copy(from.rbegin(), from.rend(), to.rbegin()));
}

}  // namespace vksynctest
