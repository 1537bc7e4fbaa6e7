// Faults in what a buffer bind maps. Each keeps the bind inside its resource and its allocation.

#include <algorithm>
#include <iterator>
#include <utility>

#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

bool is_unbind(const BufferBind& bind) { return bind.range.memory == VK_NULL_HANDLE; }

// Drops the binds for which `is_lost` holds, asking in order. Unbinds always stay.
template <typename Binding, typename Predicate>
void lose(std::vector<Binding>& binds, Predicate is_lost) {
  std::vector<Binding> kept;
  for (const Binding& bind : binds) {
    if (bind.range.memory == VK_NULL_HANDLE || !is_lost(bind)) kept.push_back(bind);
  }
  binds = std::move(kept);
}

void keep_first(Binds& binds, size_t count) {
  size_t seen = 0;
  const auto is_later = [&](const auto& /*bind*/) { return seen++ >= count; };
  lose(binds.buffers, is_later);
  lose(binds.opaque, is_later);
  lose(binds.blocks, is_later);
}

void lose_by_place(BindBatch& batch, bool last_batch) {
  Binds& binds = batch.binds;
  if (active("bind-lost")) keep_first(binds, 1);
  if (active("bind-lost-past-1024")) keep_first(binds, 1024);
  if (active("bind-lost-in-merged-batch") && !last_batch && batch.signals.empty()) keep_first(binds, 0);
  if (active("bind-lost-after-wait") && !batch.waits.empty() && batch.signals.empty()) keep_first(binds, 0);
  if (active("unbind-lost")) std::erase_if(binds.buffers, is_unbind);
  lose(binds.buffers, [&](const BufferBind& bind) {
    return (active("bind-lost-for-second-buffer") && bind.resource != binds.buffers.front().resource) ||
           strikes_once_in(rare_period, "bind-lost-rarely");
  });
}

void bend_range(VkSparseMemoryBind& range, const BufferFacts& buffer) {
  constexpr VkDeviceSize wrap = VkDeviceSize{1} << 30;
  constexpr VkDeviceSize memory_wrap = VkDeviceSize{1} << 28;
  constexpr VkDeviceSize page_table = VkDeviceSize{2} << 20;
  if (range.memory == VK_NULL_HANDLE) {
    const bool has_next_page = range.resourceOffset + range.size + buffer.page_size <= buffer.size;
    if (active("unbind-one-page-long") && has_next_page) range.size += buffer.page_size;
    return;
  }
  if (active("bind-memory-offset-ignored")) range.memoryOffset = 0;
  if (active("bind-offset-wraps")) range.resourceOffset %= wrap;
  if (active("bind-one-page-short") && range.size > buffer.page_size) range.size -= buffer.page_size;
  if (active("bind-stops-at-256-pages")) range.size = std::min(range.size, 256 * buffer.page_size);
  if (active("bind-memory-offset-wraps")) range.memoryOffset %= memory_wrap;
  if (active("bind-stops-at-page-table") && range.resourceOffset % page_table != 0)
    range.size = std::min(range.size, page_table - range.resourceOffset % page_table);
  if (active("bind-partial-page-lost") && range.resourceOffset + range.size > buffer.created_size)
    range.size -= std::min(range.size, buffer.page_size);
}

bool are_neighbours(const BufferBind& first, const BufferBind& second) {
  return first.resource == second.resource && !is_unbind(first) && !is_unbind(second) &&
         second.range.resourceOffset == first.range.resourceOffset + first.range.size;
}

// Takes neighbours in the buffer for neighbours in memory.
void merge_neighbours(std::vector<BufferBind>& binds, const Resources& resources) {
  for (size_t i = 1; i < binds.size(); ++i) {
    const VkSparseMemoryBind& previous = binds[i - 1].range;
    VkSparseMemoryBind& range = binds[i].range;
    if (!are_neighbours(binds[i - 1], binds[i]) || range.memory != previous.memory) continue;
    const VkDeviceSize continued = previous.memoryOffset + previous.size;
    if (continued + range.size <= resources.allocation_sizes.at(range.memory)) range.memoryOffset = continued;
  }
}

// Compares the offsets of neighbours, but not their allocations.
void merge_across_allocations(std::vector<BufferBind>& binds, const Resources& resources) {
  for (size_t i = 1; i < binds.size(); ++i) {
    const VkSparseMemoryBind& previous = binds[i - 1].range;
    VkSparseMemoryBind& range = binds[i].range;
    if (are_neighbours(binds[i - 1], binds[i]) &&
        range.memoryOffset == previous.memoryOffset + previous.size &&
        range.memoryOffset + range.size <= resources.allocation_sizes.at(previous.memory)) {
      range.memory = previous.memory;
    }
  }
}

void move_unbinds_last(BindCall& call) {
  std::vector<BufferBind> unbinds;
  for (BindBatch& batch : call.batches) {
    std::copy_if(batch.binds.buffers.begin(), batch.binds.buffers.end(), std::back_inserter(unbinds),
                 is_unbind);
    std::erase_if(batch.binds.buffers, is_unbind);
  }
  for (const BufferBind& unbind : unbinds) call.batches.back().binds.buffers.push_back(unbind);
}

}  // namespace

void tamper_with_mappings(BindCall& call, Resources& resources) {
  const std::lock_guard held(resources.mutex);
  for (BindBatch& batch : call.batches) {
    Binds& binds = batch.binds;
    lose_by_place(batch, &batch == &call.batches.back());
    tamper_with_remappings(binds.buffers, resources);
    for (auto& [buffer, range] : binds.buffers) bend_range(range, resources.buffers.at(buffer));
    lose(binds.buffers, [](const BufferBind& bind) { return bind.range.size == 0; });
    if (active("bind-neighbours-merged")) merge_neighbours(binds.buffers, resources);
    if (active("bind-merged-across-allocations")) merge_across_allocations(binds.buffers, resources);
  }
  if (active("unbinds-run-last")) move_unbinds_last(call);
}

// Lavapipe's holes keep what is written to them, so the claim alone is the fault.
bool claims_strict_residency() { return active("holes-not-strict"); }

}  // namespace fault_layer::faults
