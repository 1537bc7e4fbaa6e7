// Faults of buffer binds that depend on what is already bound.

#include <algorithm>
#include <utility>

#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

using Range = VkSparseMemoryBind;

VkDeviceSize end_of(const Range& range) { return range.resourceOffset + range.size; }

// The part of a range between two offsets of its buffer.
Range part_of(const Range& range, VkDeviceSize begin, VkDeviceSize end) {
  return {begin, end - begin, range.memory, range.memoryOffset + (begin - range.resourceOffset)};
}

const Range* live_at(const BufferFacts& buffer, VkDeviceSize offset) {
  auto found = buffer.bound.upper_bound(offset);
  if (found == buffer.bound.begin()) return nullptr;
  --found;
  return offset < end_of(found->second) ? &found->second : nullptr;
}

void split_at(BufferFacts& buffer, VkDeviceSize offset) {
  const Range* live = live_at(buffer, offset);
  if (live == nullptr || live->resourceOffset == offset) return;
  const Range whole = *live;
  buffer.bound[whole.resourceOffset] = part_of(whole, whole.resourceOffset, offset);
  buffer.bound[offset] = part_of(whole, offset, end_of(whole));
}

// Returns the live ranges that the new one replaces.
std::vector<Range> note_bound(BufferFacts& buffer, const Range& range) {
  split_at(buffer, range.resourceOffset);
  split_at(buffer, end_of(range));
  std::vector<Range> replaced;
  auto live = buffer.bound.lower_bound(range.resourceOffset);
  for (; live != buffer.bound.end() && live->first < end_of(range); live = buffer.bound.erase(live))
    replaced.push_back(live->second);
  if (range.memory != VK_NULL_HANDLE) buffer.bound[range.resourceOffset] = range;
  return replaced;
}

// Where other buffers map the memory of a range.
std::vector<BufferBind> aliases_of(const BufferBind& bind, const Resources& resources) {
  std::vector<BufferBind> aliases;
  for (const auto& [buffer, facts] : resources.buffers) {
    if (buffer == bind.resource) continue;
    for (const auto& [offset, live] : facts.bound) {
      const VkDeviceSize begin = std::max(live.memoryOffset, bind.range.memoryOffset);
      const VkDeviceSize end =
          std::min(live.memoryOffset + live.size, bind.range.memoryOffset + bind.range.size);
      if (live.memory == bind.range.memory && begin < end)
        aliases.push_back({buffer, {offset + (begin - live.memoryOffset), end - begin, live.memory, begin}});
    }
  }
  return aliases;
}

bool is_lost(const BufferBind& bind, const Resources& resources) {
  const Range& range = bind.range;
  if (range.memory == VK_NULL_HANDLE) return false;
  if (active("alias-bind-lost")) return !aliases_of(bind, resources).empty();
  const Range* live = live_at(resources.buffers.at(bind.resource), range.resourceOffset);
  if (live == nullptr) return false;
  const bool inside = live->resourceOffset < range.resourceOffset && end_of(range) < end_of(*live);
  const bool equal = live->resourceOffset == range.resourceOffset && live->size == range.size &&
                     live->memory == range.memory && live->memoryOffset == range.memoryOffset;
  return active("rebind-lost") || (active("splitting-rebind-lost") && inside) ||
         (active("repeated-bind-lost") && equal);
}

// Appends the bind, and what a fault does along with it.
void apply(const BufferBind& bind, Resources& resources, std::vector<BufferBind>& done) {
  done.push_back(bind);
  const bool unbinds = bind.range.memory == VK_NULL_HANDLE;
  if (active("repeated-bind-lost") && unbinds) return;

  BufferFacts& buffer = resources.buffers.at(bind.resource);
  const VkDeviceSize end = end_of(bind.range);
  const Range* cut = live_at(buffer, end);
  if (active("split-remainder-shifts") && cut != nullptr && cut->resourceOffset < end)
    done.push_back({bind.resource, {end, end_of(*cut) - end, cut->memory, cut->memoryOffset}});

  for (const Range& replaced : note_bound(buffer, bind.range)) {
    if (!active("unbind-takes-aliases") || !unbinds) continue;
    for (const auto& [other, alias] : aliases_of({bind.resource, replaced}, resources))
      done.push_back({other, {alias.resourceOffset, alias.size}});
  }
}

}  // namespace

void tamper_with_remappings(std::vector<BufferBind>& binds, Resources& resources) {
  if (!active("rebind-lost") && !active("splitting-rebind-lost") && !active("alias-bind-lost") &&
      !active("repeated-bind-lost") && !active("split-remainder-shifts") && !active("unbind-takes-aliases")) {
    return;
  }
  std::erase_if(binds, [&](const BufferBind& bind) { return is_lost(bind, resources); });
  for (const BufferBind& bind : std::exchange(binds, {})) apply(bind, resources, binds);
}

}  // namespace fault_layer::faults
