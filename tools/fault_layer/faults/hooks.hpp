#pragma once

// The places where a fault can act. In legal mode each hook returns false or changes nothing.

#include <chrono>
#include <cstddef>
#include <vector>

#include "capture/calls.hpp"
#include "order/graph.hpp"
#include "resources.hpp"

namespace fault_layer::faults {

// dependency_faults.cpp
void weaken_dependency(const Dependency& dependency, Scopes& scopes);
void weaken_barrier(const Dependency& dependency, size_t index, Family family, Scopes& scopes);
bool scopes_stop_at(Boundary boundary);
bool transitions_finish_late();
bool transition_loses_image(const VkImageMemoryBarrier& barrier);
VkImageSubresourceRange discarded_range(const VkImageSubresourceRange& named);
bool acquire_loses_buffer();
bool acquire_loses_image();

// event_faults.cpp
// One event of a wait command.
struct EventWait {
  Api api = Api::sync1;
  Family family = Family::universal;
  Position position;
  bool resubmitted = false;
  bool names_host_event = false;
  size_t index = 0;
  size_t count = 0;
  Stages destination = 0;
};
bool ignores_event(const Event& event, const EventWait& wait);
bool hangs_on(const Event& event);
bool wait_consumes_event();
bool wait_transitions_start_early();
void crash_on_recorded_wait(const Recording& so_far);
void weaken_set(size_t index, Scopes& scopes);
bool shows_early(const EventChange& change);
bool hides_set(const SetEvent& set, const Position& position);
bool loses_device_reset(const Event& event);

// recording_faults.cpp
void tamper_with_recording(Recording& recording);

// submit_faults.cpp
void tamper_with_submit(SubmitCall& call);
bool loses_device(const SubmitCall& call);
// Makes a batch hang.
SemaphoreUse endless_wait();

// bind_faults.cpp
void tamper_with_bind_order(BindCall& call);
bool loses_device(const BindCall& call);

// mapping_faults.cpp
void tamper_with_mappings(BindCall& call, Resources& resources);
bool claims_strict_residency();

// remapping_faults.cpp
// The caller holds the mutex of `resources`.
void tamper_with_remappings(std::vector<BufferBind>& binds, Resources& resources);

// image_faults.cpp
void tamper_with_image_binds(BindCall& call, Resources& resources);
bool touches_lost_region(VkImage image, const VkBufferImageCopy& copy, Resources& resources);

// visibility_faults.cpp
// Returns the pointer that the application gets for a mapping.
void* shadow_mapping(VkDeviceMemory memory, void* real, VkDeviceSize size);
void drop_shadow(VkDeviceMemory memory);
void sync_shadows_before_replay();
void sync_shadows_after_replay();

// cost_faults.cpp
// Makes its scope last as many times longer as VKSYNCTEST_SLOWDOWN says.
class Slowdown {
 public:
  ~Slowdown();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};
void delay_bind(const BindCall& call, Resources& resources);

// host_faults.cpp
bool new_event_inherits_state();
bool hides_host_change(bool set);
bool ignores_signalled_flag();
uint32_t fences_to_reset(uint32_t count);
uint32_t fences_to_watch(uint32_t count, bool needs_all);
bool waits_for_any_fence();
uint64_t reported_counter(const Semaphore& semaphore);
bool defers_host_signal();
void tamper_with_host_wait(std::vector<SemaphoreUse>& values, bool& needs_all);
bool idle_skips_call(bool binds);
bool device_idle_skips(bool first_queue);
bool runs_only_in_host_waits();
bool blocks_in_queue_calls();

}  // namespace fault_layer::faults
