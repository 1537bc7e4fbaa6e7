#pragma once

#include <array>
#include <string_view>

namespace fault_layer::faults {

// The status that a tester should give to a case that meets the fault.
enum class Expected { fail, crash, timeout, warn };

constexpr std::string_view name_of(Expected expected) {
  constexpr std::array<std::string_view, 4> names{"fail", "crash", "timeout", "warn"};
  return names.at(static_cast<size_t>(expected));
}

struct Fault {
  std::string_view name;
  // The rule that it breaks, and the row of the real driver fault that it imitates.
  std::string_view rule;
  Expected expected;
  std::string_view description;
};

inline constexpr auto catalog = [] {
  using enum Expected;
  return std::to_array<Fault>({
      // A legal driver that a tester must survive
      {"legal-blocking-submit", "N2", warn,
       "Queue calls return only once their timeline waits are satisfied"},

      // Event waits
      {"wait-events-dropped", "G10", fail, "No event wait orders anything"},
      {"wait-events2-dropped", "G11", fail, "vkCmdWaitEvents2 orders nothing"},
      {"wait-first-event-only", "G11, row 3", fail, "A sync2 wait honours its first event only"},
      {"wait-last-event-only", "G10", fail, "A wait honours its last event only"},
      {"wait-first-16-events-only", "G10", fail, "A wait ignores events past the 16th"},
      {"wait-dropped-across-secondary", "G8", fail, "A wait misses a set across a secondary's edge"},
      {"wait-dropped-across-command-buffers", "G8", fail, "A wait misses a set in another command buffer"},
      {"wait-dropped-across-batches", "G10", fail, "A wait misses a set in another batch"},
      {"wait-dropped-across-submits", "G10", fail, "A wait misses a set in another call"},
      {"wait-dropped-on-reuse", "G10", fail, "A wait misses an event's second set in one call"},
      {"wait-dropped-on-resubmit", "G10", fail, "Waits work only the first time a recording is submitted"},
      {"wait-dropped-on-fresh-event", "G10", fail, "A wait misses the first set in an event's life"},
      {"wait-dropped-for-second-waiter", "G13", fail, "Only the first wait after a set orders anything"},
      {"wait-dropped-when-interleaved", "G10", fail, "A wait on one event fails if another was set since"},
      {"wait-dropped-past-128-events", "G10", fail, "Events past the 128th alive order nothing"},
      {"wait-dropped-for-device-only", "G11", fail, "Device-only events order nothing"},
      {"wait-dropped-compute-to-compute", "G10, row 6", fail, "No wait between two dispatches"},
      {"wait-dropped-compute-to-transfer", "G10", fail, "No wait from a dispatch to a transfer"},
      {"wait-dropped-on-compute-family", "G10, row 12", fail, "Waits order nothing on the compute family"},
      {"wait-dropped-rarely", "G10", fail, "One event wait in 20,011 orders nothing"},
      {"wait-first-info-for-all", "G11", fail, "A sync2 wait holds back its first event's stages only"},
      {"wait-global-struct-hides-others", "G11", fail,
       "A sync2 wait skips buffer and image structs beside a global one"},
      {"wait-without-structs-dropped", "G10", fail, "A sync1 wait with no barrier struct orders nothing"},
      {"wait-mask-32-bit", "G11", fail, "A wait keeps 32 bits of its destination stages"},
      {"wait-transition-early", "G10", fail, "A sync1 wait's layout transition does not wait for the event"},
      {"wait-dropped-at-end-of-recording", "G8", fail, "A wait that ends its command buffer orders nothing"},
      {"wait-dropped-beside-host-event", "G10", fail, "A wait that names a host-set event skips the others"},
      {"wait-dropped-after-host-set", "G10", fail, "After a device reset, a host set still satisfies waits"},
      {"wait-dropped-after-mixed-reset", "G10", fail,
       "After a reset of the other API, the old set satisfies waits"},
      {"wait-dropped-after-queue-move", "G10", fail,
       "A wait misses the first set after an event changes queue"},
      {"wait-dropped-on-256th-set", "G10", fail, "A wait misses every 256th set of an event"},
      {"wait-dropped-past-64-commands", "G10", fail, "A wait takes a set over 64 commands back for finished"},
      {"wait-dropped-after-barrier", "G10", fail, "Any barrier since the set makes a wait look redundant"},

      // Event sets and state
      {"set-skips-rendering", "G10, row 7", fail, "A set does not wait for render passes"},
      {"set-first-struct-only", "G11", fail, "A sync2 set covers its first barrier struct only"},
      {"set-does-not-chain", "G4, row 9", warn, "A set does not chain to earlier dependencies"},
      {"set-one-stage-only", "G10", fail, "A set covers only the highest bit of its mask"},
      {"adjacent-sets-merged", "G10", fail, "A set right after another takes that one's stages"},
      {"set-without-stages-lost", "G13", fail, "The host never sees a set at TOP_OF_PIPE or NONE"},
      {"set-shows-early", "G12, row 1", fail, "The host sees a set before the work ahead of it"},
      {"reset-shows-early", "G12", fail, "The host sees a reset before the work ahead of it"},
      {"device-reset-lost", "G13", fail, "The host never sees a device reset"},
      {"sets-are-counted", "G13", fail, "The host misses the reset of an event that was set twice"},
      {"reset-outlasts-later-set", "G13", fail,
       "The host sees a reset after a later set of its command buffer"},
      {"wait-consumes-event", "G13", fail, "A wait resets its events"},
      {"host-set-not-shown", "G13", fail, "The status misses a host set"},
      {"host-reset-not-shown", "G13", fail, "The status misses a host reset"},
      {"new-event-inherits-state", "G13, row 10", fail,
       "A new event has the state of the last one destroyed"},

      // Barriers and stages
      {"barrier-dropped", "G2", fail, "Barriers order nothing unless both masks are full"},
      {"barrier-dropped-on-transfer-family", "G2", fail, "The same, on the transfer family only"},
      {"barrier-first-struct-only", "G2", fail, "A sync2 barrier honours its first struct only"},
      {"barrier-does-not-chain", "G4", warn, "A barrier does not chain to earlier dependencies"},
      {"adjacent-barriers-merged", "G2", fail, "A barrier right after one to the same stages is dropped"},
      {"execution-barrier-dropped", "G5", fail, "A barrier with no accesses orders nothing"},
      {"buffer-barrier-offset-ignored", "G5", fail, "Buffer barriers past offset 0 order nothing"},
      {"image-barrier-dropped", "G5", fail, "Image barriers that keep the layout order nothing"},
      {"later-stages-not-implied", "G3", fail, "A destination mask does not grow to later stages"},
      {"top-of-pipe-holds-nothing", "G3", fail, "TOP_OF_PIPE as destination holds nothing back"},
      {"bottom-of-pipe-covers-nothing", "G3", fail, "BOTTOM_OF_PIPE as source covers nothing"},
      {"blit-outside-transfer", "G3", fail, "Only ALL_COMMANDS waits for a blit"},
      {"fragment-source-ignored", "G2", fail, "A dependency from the fragment shader orders nothing"},
      {"vertex-destination-ignored", "G2", fail, "A dependency to the vertex shader orders nothing"},
      {"tessellation-destination-ignored", "G2, row 8", fail, "A dependency to tessellation orders nothing"},
      {"scope-stops-at-secondary", "G8", fail, "Named stages do not reach across a secondary's edge"},
      {"scope-stops-at-command-buffer", "G8", fail, "Named stages do not reach the previous command buffer"},
      {"scope-stops-at-batch", "G1", fail, "Named stages do not reach the previous batch"},
      {"scope-stops-at-submit", "G1", fail, "Named stages do not reach the previous call"},

      // Visibility, layouts and ownership
      {"stale-uniform-read", "G5, row 8", fail, "Uniform reads see the old value"},
      {"stale-indirect-read", "G5", fail, "Indirect reads see the old value"},
      {"stale-index-read", "G5", fail, "Index reads see the old value"},
      {"stale-vertex-read", "G5", fail, "Vertex attribute reads see the old value"},
      {"color-write-not-flushed", "G5", fail, "Colour attachment writes land late"},
      {"host-write-late", "G6", fail, "Host writes reach the device after the work that follows them"},
      {"device-write-late", "G7", fail, "Device writes reach the host only when later work runs"},
      {"transition-late", "G5", fail, "Later work does not wait for a layout transition"},
      {"transition-discards", "G5", fail, "Every layout transition discards the contents"},
      {"transition-to-sampled-discards", "G5", fail, "A transition to SHADER_READ_ONLY_OPTIMAL discards"},
      {"discard-ignores-range", "G5", fail, "A transition from UNDEFINED discards all levels and layers"},
      {"acquire-loses-buffer", "G9", fail, "An ownership transfer loses a buffer's contents"},
      {"acquire-loses-image", "G9", fail, "An ownership transfer loses an image's contents"},

      // Semaphores
      {"binary-wait-ignored", "G16", fail, "Submits ignore binary waits"},
      {"timeline-wait-ignored", "G16", fail, "Submits ignore timeline waits"},
      {"wait-before-signal-ignored", "G17", fail, "A wait is ignored if its signal is not yet submitted"},
      {"first-semaphore-wait-only", "G16", fail, "A batch honours its first wait only"},
      {"later-batch-wait-ignored", "G16", fail, "Only the first batch of a call waits"},
      {"empty-batch-wait-ignored", "G19", fail, "A batch without command buffers ignores its waits"},
      {"submit2-narrow-wait-ignored", "G16", fail, "vkQueueSubmit2 ignores waits with narrow masks"},
      {"transfer-family-wait-ignored", "G16", fail, "The transfer family ignores waits"},
      {"semaphore-wait-ignored-rarely", "G16", fail, "One semaphore wait in 20,011 is ignored"},
      {"wait-holds-own-batch-only", "G16", fail, "A wait does not hold back later batches"},
      {"timeline-wait-one-short", "G17", fail, "A wait for a value above 1 ends one value early"},
      {"timeline-wait-32-bit", "G17", fail, "Submits keep 32 bits of a wait value"},
      {"timeline-wait-signed", "G17", fail, "Submits compare timeline values as signed numbers"},
      {"repeated-wait-keeps-first-value", "G17", fail,
       "A batch that waits twice on a timeline keeps the first value"},
      {"repeated-wait-elided", "G16", fail, "A queue skips a wait for a value that it has waited for"},
      {"first-wait-stages-for-all", "G16", fail, "All waits of a batch take the stages of the first"},
      {"first-signal-stages-for-all", "G15", fail, "All signals of a batch take the stages of the first"},
      {"signal-early", "G15", fail, "A submit's signals do not wait for commands"},
      {"signal-covers-own-batch-only", "G15", fail, "A signal does not cover earlier batches"},
      {"signals-out-of-order", "G18", fail, "A signal may overtake earlier signals"},
      {"counter-stale-until-wait", "G17, row 32", fail, "The counter moves only in vkWaitSemaphores"},
      {"counter-32-bit", "G17", fail, "The counter reads as its low 32 bits"},
      {"counter-shows-pending-signal", "G17", fail, "The counter shows signals that have not run"},
      {"host-signal-late", "G17", fail, "vkSignalSemaphore returns before it takes effect"},
      {"host-wait-32-bit", "G17", fail, "vkWaitSemaphores keeps 32 bits of a value"},
      {"wait-all-semaphores-takes-any", "G17", fail, "A host wait for all semaphores ends at the first"},

      // Fences and idle
      {"fence-early", "G20", fail, "A submit's fence waits for nothing"},
      {"fence-early-rarely", "G20", fail, "One fence in 20,011 waits for nothing"},
      {"empty-submit-fence-early", "G20", fail, "The fence of a call without batches waits for nothing"},
      {"fence-covers-own-call-only", "G20", fail, "A fence does not cover earlier calls"},
      {"fence-covers-first-batch-only", "G20", fail, "A fence covers the first batch of several"},
      {"fence-before-semaphores", "G18", fail, "A fence may overtake its call's semaphore signals"},
      {"fence-reset-lost", "G20", fail, "vkResetFences does nothing"},
      {"first-fence-reset-only", "G20", fail, "vkResetFences resets its first fence only"},
      {"fence-created-unsignalled", "row 33", fail, "VK_FENCE_CREATE_SIGNALED_BIT is ignored"},
      {"wait-all-fences-takes-any", "G20", fail, "A wait for all fences ends at the first"},
      {"idle-skips-submits", "G21", fail, "Waiting for idle does not wait for submits"},
      {"idle-skips-binds", "G21", fail, "Waiting for idle does not wait for binds"},
      {"device-idle-first-queue-only", "G21", fail, "vkDeviceWaitIdle waits for the first queue only"},

      // The order of binds
      {"bind-wait-ignored", "G23", fail, "Bind batches ignore their waits"},
      {"bind-binary-wait-ignored", "G23", fail, "Bind batches ignore binary waits"},
      {"bind-first-wait-only", "G23", fail, "A bind batch honours its first wait only"},
      {"bind-later-batch-wait-ignored", "G23", fail, "Only the first bind batch of a call waits"},
      {"bind-wait-ignored-on-sparse-family", "G23", fail, "The sparse-only family ignores waits"},
      {"bind-wait-32-bit", "G23", fail, "Binds keep 32 bits of a wait value"},
      {"empty-bind-wait-ignored", "G26", fail, "A batch without binds ignores its waits"},
      {"bind-wait-after-binary-ignored", "G23", fail,
       "A bind batch ignores timeline waits listed after a binary one"},
      {"bind-wait-leaves-signal", "G16", fail, "A bind's wait does not consume a binary signal"},
      {"own-queue-bind-wait-ignored", "G24", fail, "A submit ignores a signal from a bind on its own queue"},
      {"bind-before-its-wait", "G23, row 23", fail, "Binds run early, but their signals wait"},
      {"unbind-before-its-wait", "G23, row 23", fail, "The same, for batches that only unbind"},
      {"image-bind-before-its-wait", "G23", fail, "The same, for image blocks"},
      {"bind-signal-early", "G24", fail, "A batch signals before its binds"},
      {"bind-later-signals-early", "G24", fail, "Only the first signal of a batch follows its binds"},
      {"bind-fence-early", "G25", fail, "A bind's fence waits for nothing"},
      {"bind-fence-covers-last-batch-only", "G25", fail, "A bind's fence covers the last batch only"},
      {"bind-fence-before-semaphores", "G25", fail, "A bind's fence may overtake its semaphore signals"},

      // What binds map
      {"bind-lost", "G27", fail, "Binds after the first of a batch are lost; unbinds work"},
      {"bind-lost-past-1024", "G27", fail, "Binds after the 1,024th of a batch are lost"},
      {"bind-lost-rarely", "G27", fail, "One buffer bind in 20,011 is lost"},
      {"bind-lost-for-second-buffer", "G27", fail, "A batch binds its first buffer only"},
      {"bind-lost-in-merged-batch", "G27, row 16", fail,
       "A batch without signals is lost if another follows"},
      {"bind-lost-after-wait", "G27, row 17", fail, "A batch with waits and no signals is lost"},
      {"bind-memory-offset-ignored", "G27", fail, "Buffer binds map from memory offset 0"},
      {"bind-offset-wraps", "G27, row 18", fail, "Resource offsets wrap at 2^30"},
      {"bind-memory-offset-wraps", "G27", fail, "Memory offsets wrap at 2^28"},
      {"bind-stops-at-page-table", "G27", fail, "A range that starts inside a 2 MiB span ends with it"},
      {"bind-partial-page-lost", "G27", fail, "A buffer's last page stays unbound if it is partial"},
      {"bind-one-page-short", "G27, row 13", fail, "A range of several pages misses its last"},
      {"bind-stops-at-256-pages", "G27, row 13", fail, "A range stops after 256 pages"},
      {"bind-neighbours-merged", "G27, row 14", fail, "Neighbouring binds are taken for one range"},
      {"bind-merged-across-allocations", "G27", fail,
       "Binds with running offsets are merged across allocations"},
      {"rebind-lost", "G27, row 15", fail, "A bind over a live mapping is lost"},
      {"splitting-rebind-lost", "G27, row 14", fail, "A bind strictly inside a live range is lost"},
      {"split-remainder-shifts", "G27", fail,
       "What follows a cut in a live range maps from the range's start"},
      {"repeated-bind-lost", "G27", fail, "A bind equal to the range's last is skipped, despite an unbind"},
      {"alias-bind-lost", "G29", fail, "A bind of memory that another buffer maps is lost"},
      {"unbind-lost", "G28", fail, "Buffer unbinds are lost"},
      {"unbind-one-page-long", "G28", fail, "An unbind takes the next page too"},
      {"unbinds-run-last", "G27", fail, "The unbinds of a call run after all its binds"},
      {"unbind-takes-aliases", "G29", fail, "An unbind takes the memory from other buffers too"},
      {"holes-not-strict", "G28, row 21", fail, "Strict residency is claimed, but holes keep writes"},
      {"opaque-bind-lost", "G27", fail, "Opaque image binds outside the mip tail are lost"},
      {"mip-tail-bind-lost", "G27", fail, "Mip tail binds are lost"},
      {"mip-tail-memory-offset-ignored", "G27", fail, "Mip tails map from memory offset 0"},
      {"block-bind-lost-past-origin", "G27", fail, "Blocks off the first row and column are lost"},
      {"block-bind-lost-past-mip-0", "G27", fail, "Block binds of later mip levels are lost"},
      {"block-bind-lost-past-mip-and-layer-0", "G27", fail,
       "Block binds are lost in later levels of later layers"},
      {"block-bind-lost-beside-buffer", "G27", fail, "A batch that binds a buffer loses its block binds"},
      {"block-bind-rounds-down", "G27", fail, "Partial blocks at an image's edge stay unbound"},
      {"block-bind-layer-ignored", "G27", fail, "Block binds land in array layer 0"},
      {"block-bind-slice-ignored", "G27", fail, "Block binds land at depth 0"},
      {"block-bind-memory-offset-ignored", "G27", fail, "Block binds map from memory offset 0"},
      {"block-bind-first-column-only", "G27, row 13", fail,
       "A bind of several blocks maps their first column"},
      {"block-unbind-lost", "G28", fail, "Block unbinds are lost"},
      {"block-unbind-layer-ignored", "G28", fail, "Block unbinds land in array layer 0"},

      // Cost
      {"bind-cost-grows", "row 24", warn, "A bind takes longer the more blocks its image has bound"},

      // Hangs, crashes and device loss
      {"hang-on-bind", "G22", timeout, "No bind batch ever completes"},
      {"hang-on-empty-bind-call", "G25", timeout, "A bind call without batches never signals its fence"},
      {"hang-on-host-set-event", "G14", timeout, "A wait on an event that the host set never ends"},
      {"hang-on-empty-binary-wait", "G22, row 28", timeout,
       "A binary wait without command buffers never ends"},
      {"hang-on-binary-relay", "G22, row 30", timeout,
       "A batch that waits on and signals one semaphore hangs"},
      {"hang-on-wait-for-zero", "G22, row 31", timeout, "A submit that waits for value 0 hangs"},
      {"second-signal-lost", "G15", timeout, "A batch signals its first semaphore only"},
      {"wait-any-fence-takes-first", "G22", timeout, "A wait for any fence watches the first only"},
      {"no-progress-without-wait", "G22", timeout, "Work runs only while the host blocks on it"},
      {"crash-in-wait-events", "row 11", crash, "Recording an event wait aborts"},
      {"crash-in-wait-after-work", "row 11", crash, "Recording an event wait right after work aborts"},
      {"crash-on-unbind", "row 19", crash, "A batch that only unbinds buffer pages aborts"},
      {"device-lost-on-bind", "N24", crash, "The first bind call loses the device"},
      {"device-lost-after-1000-submits", "N24", crash, "The 1,000th submit of the process loses the device"},
  });
}();

}  // namespace fault_layer::faults
