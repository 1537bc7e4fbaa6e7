#pragma once

// Queue calls as plain values. The defaults say what the specification demands; a fault edits a call
// before it is ordered.

#include <memory>
#include <vector>

#include "capture/commands.hpp"
#include "families.hpp"

namespace fault_layer {

struct SemaphoreUse {
  std::shared_ptr<Semaphore> semaphore;
  uint64_t value = 0;
  StageMask stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
};

// Which commands a signal follows. For a fence, `batch` is the first batch of its call.
enum class Reach { queue, call, batch, nothing };

struct SignalScope {
  Reach reach = Reach::queue;
  bool follows_earlier_signals = true;
};

struct SubmitBatch {
  std::vector<SemaphoreUse> waits;
  std::vector<Recording*> recordings;
  std::vector<SemaphoreUse> signals;
  SignalScope signal_scope;
  bool waits_hold_later_batches = true;
};

struct SubmitCall {
  QueueId queue = no_queue;
  Family family = Family::universal;
  Api api = Api::sync1;
  std::vector<SubmitBatch> batches;
  std::shared_ptr<Fence> fence;
  SignalScope fence_scope;
};

template <typename Handle, typename Range>
struct Bind {
  Handle resource;
  Range range;
};
using BufferBind = Bind<VkBuffer, VkSparseMemoryBind>;
using OpaqueBind = Bind<VkImage, VkSparseMemoryBind>;
using BlockBind = Bind<VkImage, VkSparseImageMemoryBind>;

struct Binds {
  std::vector<BufferBind> buffers;
  std::vector<OpaqueBind> opaque;
  std::vector<BlockBind> blocks;

  bool empty() const { return buffers.empty() && opaque.empty() && blocks.empty(); }
};

struct BindBatch {
  std::vector<SemaphoreUse> waits;
  Binds binds;
  std::vector<SemaphoreUse> signals;
  bool binds_follow_waits = true;
  // How many of the signals, from the first, follow the binds.
  size_t signals_behind_binds = SIZE_MAX;
  bool fence_follows_binds = true;
  bool fence_follows_signals = true;
};

struct BindCall {
  QueueId queue = no_queue;
  Family family = Family::universal;
  std::vector<BindBatch> batches;
  std::shared_ptr<Fence> fence;
};

}  // namespace fault_layer
