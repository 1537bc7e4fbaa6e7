// Faults of barriers, stage masks, layout transitions and ownership transfers.

#include "faults/hooks.hpp"
#include "faults/selection.hpp"

namespace fault_layer::faults {
namespace {

// Most faults spare the full barrier, so that only a scenario of the right shape meets them.
bool is_full(const Scopes& scopes) { return (scopes.first & scopes.second & stageless) != 0; }

bool only(VkFlags64 bits, VkFlags64 allowed) { return bits != 0 && (bits & ~allowed) == 0; }

// The layer has no caches. A read that runs before the write sees what a stale cache would show.
bool misses_cache(const Dependency& dependency) {
  const auto reads = [&](VkAccessFlags2 access) { return only(dependency.destination_access, access); };
  const auto wrote = [&](VkAccessFlags2 access) { return (dependency.source_access & access) != 0; };
  return (active("stale-uniform-read") && reads(VK_ACCESS_2_UNIFORM_READ_BIT)) ||
         (active("stale-indirect-read") && reads(VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT)) ||
         (active("stale-index-read") && reads(VK_ACCESS_2_INDEX_READ_BIT)) ||
         (active("stale-vertex-read") && reads(VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT)) ||
         (active("color-write-not-flushed") && wrote(VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT));
}

bool skips_stage(const Dependency& dependency) {
  const Stages source = named_stages(dependency.source);
  const Stages destination = named_stages(dependency.destination);
  constexpr Stages tessellation = VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT |
                                  VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT;
  return (active("fragment-source-ignored") && source == VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT) ||
         (active("vertex-destination-ignored") && destination == VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT) ||
         (active("tessellation-destination-ignored") && only(destination, tessellation)) ||
         (active("top-of-pipe-holds-nothing") &&
          dependency.destination == VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT) ||
         (active("bottom-of-pipe-covers-nothing") &&
          dependency.source == VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT);
}

bool skips_struct(const Dependency& dependency) {
  if (dependency.has_global_barrier) return false;
  return (active("buffer-barrier-offset-ignored") && dependency.largest_buffer_offset > 0) ||
         (active("image-barrier-dropped") && dependency.has_image_barrier && !dependency.transitions);
}

}  // namespace

void weaken_dependency(const Dependency& dependency, Scopes& scopes) {
  if (skips_stage(dependency) || skips_struct(dependency)) scopes.second = 0;
  if (is_full(scopes)) return;
  if (misses_cache(dependency)) scopes.second = 0;
  if (active("later-stages-not-implied") && (scopes.second & stageless) == 0)
    scopes.second &= named_stages(dependency.destination);
  if (active("blit-outside-transfer") && (scopes.first & stageless) == 0)
    scopes.first &= ~VK_PIPELINE_STAGE_2_BLIT_BIT;
}

void weaken_barrier(const Dependency& dependency, size_t index, Family family, Scopes& scopes) {
  const bool execution_only = dependency.source_access == 0 && dependency.destination_access == 0;
  if ((active("execution-barrier-dropped") && execution_only && !dependency.transitions) ||
      (active("barrier-first-struct-only") && index > 0)) {
    scopes.second = 0;
  }
  if (is_full(scopes)) return;
  if (active("barrier-dropped") ||
      (active("barrier-dropped-on-transfer-family") && family == Family::transfer))
    scopes.second = 0;
  if (active("barrier-does-not-chain") && (scopes.first & stageless) == 0) scopes.chains = false;
}

bool scopes_stop_at(Boundary boundary) {
  return (active("scope-stops-at-secondary") && boundary == Boundary::secondary) ||
         (active("scope-stops-at-command-buffer") && boundary == Boundary::command_buffer) ||
         (active("scope-stops-at-batch") && boundary == Boundary::batch) ||
         (active("scope-stops-at-submit") && boundary == Boundary::call);
}

bool transitions_finish_late() { return active("transition-late"); }

bool transition_loses_image(const VkImageMemoryBarrier& barrier) {
  return (active("transition-discards") && barrier.oldLayout != VK_IMAGE_LAYOUT_PREINITIALIZED) ||
         (active("transition-to-sampled-discards") &&
          barrier.newLayout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

VkImageSubresourceRange discarded_range(const VkImageSubresourceRange& named) {
  if (!active("discard-ignores-range")) return named;
  return {named.aspectMask, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

bool acquire_loses_buffer() { return active("acquire-loses-buffer"); }

bool acquire_loses_image() { return active("acquire-loses-image"); }

}  // namespace fault_layer::faults
