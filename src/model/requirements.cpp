#include "model/requirements.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "model/scopes.hpp"

namespace vksynctest {
namespace {

class Survey {
 public:
  Survey(const Scenario& scenario, const Lowering& lowering, Faults& faults)
      : scenario_(scenario), lowering_(lowering), faults_(faults), first_bound_(scenario.memories.size()) {
    for (const Queue& queue : scenario.queues)
      found_.queues.add({.all = queue.needs, .without = queue.without});
    for (const Semaphore& semaphore : scenario.semaphores)
      semaphores_.add({{semaphore.initial, semaphore.initial}});
    if (lowering.api == Api::sync2) found_.features |= Feature::synchronization2;
  }

  Requirements run(const ObjectTable<Lifetime>& lifetimes) {
    for (const StepId id : scenario_.steps.ids()) survey_step(id);
    for (const EventId id : scenario_.events.ids()) {
      if (lifetimes[id].used) found_.features |= Feature::events;
    }
    for (const SemaphoreId id : scenario_.semaphores.ids()) {
      if (lifetimes[id].used && scenario_.semaphores[id].timeline)
        found_.features |= Feature::timeline_semaphore;
      found_.timeline_difference = std::max(found_.timeline_difference, semaphores_[id].values.size());
      if (semaphores_[id].awaited_by_bind && semaphores_[id].awaited_by_submit) found_.binds_may_move = false;
    }
    for (const ResourceId id : scenario_.resources.ids()) {
      if (lifetimes[id].used) survey_resource(scenario_.resources[id]);
    }
    return std::move(found_);
  }

 private:
  struct SemaphoreUse {
    Range values;
    bool awaited_by_bind = false;
    bool awaited_by_submit = false;
  };

  void survey_resource(const Resource& resource) {
    if (!resource.sparse.empty()) found_.features |= Feature::sparse_binding;
    if (resource.sparse.has(Sparse::aliased)) found_.features |= Feature::sparse_residency_aliased;
    if (!resource.sparse.has(Sparse::residency)) return;
    found_.features |= !resource.image          ? Feature::sparse_residency_buffer
                       : resource.image->volume ? Feature::sparse_residency_image_3d
                                                : Feature::sparse_residency_image_2d;
  }

  void refuse(const Rule& rule, const std::string& lacking) {
    faults_.add({rule, site_,
                 "this needs a queue with " + lacking + ", and its queue is declared to be without",
                 "use another queue, or shorten \"without\"", scenario_.queues[queue_].site});
  }

  void need(Capability capability, const Rule& rule = rules::queue_support) {
    found_.queues[queue_].all |= capability;
    if (found_.queues[queue_].without.has(capability)) refuse(rule, std::string(name_of(capability)));
  }

  void need_graphics_or_compute(const Rule& rule = rules::queue_support) {
    found_.queues[queue_].graphics_or_compute = true;
    if (found_.queues[queue_].without.has({Capability::graphics, Capability::compute}))
      refuse(rule, "graphics or compute");
  }

  void need_stages(Stages mask) {
    mask = for_api(mask, lowering_.api);
    if (needs_graphics(mask)) need(Capability::graphics);
    if (mask.has(Stage::compute_shader)) need(Capability::compute);
    if (mask.has(Stage::draw_indirect)) need_graphics_or_compute();
    if (mask.meets({Stage::transfer, Stage::copy, Stage::blit, Stage::resolve, Stage::clear}))
      need(Capability::transfer);
    if (mask.has(Stage::geometry_shader)) found_.features |= Feature::geometry_shader;
    if (mask.meets({Stage::tessellation_control_shader, Stage::tessellation_evaluation_shader})) {
      found_.features |= Feature::tessellation_shader;
    }
  }

  // ALL_COMMANDS stands for the stages of its queue, and so allows only their accesses.
  void need_accesses(Accesses mask) {
    const Stages of_transfer_queue{Stage::transfer, Stage::host};
    if (!unsupported_accesses(mask, of_transfer_queue).empty()) need_graphics_or_compute();
    if (!unsupported_accesses(mask, of_transfer_queue | Stages{Stage::compute_shader, Stage::draw_indirect})
             .empty()) {
      need(Capability::graphics);
    }
  }

  void need_region(const Region& region) {
    if (!scenario_.resources[region.resource].paged()) return;
    found_.least_page_bytes = std::max(found_.least_page_bytes, region.range.end % page_span);
  }

  void survey_touch(const Touch& touch) {
    need_region(touch.region);
    if (!queue_) return;
    const Operation& with = *touch.with;
    const Resource& resource = scenario_.resources[touch.region.resource];
    need_stages(with.stage);
    // Parts of images move only in the family's minImageTransferGranularity, which is one texel in these.
    const bool part_of_image = resource.image ? resource.image->in_blocks : with.method == Method::image_copy;
    if (part_of_image || with.method == Method::clear) need_graphics_or_compute();
    if (with.method == Method::residency) found_.features |= Feature::shader_resource_residency;
    if (with.method == Method::blit) need(Capability::graphics);
    if (with.method == Method::indirect_dispatch) need(Capability::compute);
    const bool indirect_draw =
        with.method == Method::indirect_draw || with.method == Method::indirect_draw_indexed;
    if (indirect_draw) {
      need(Capability::graphics);
      found_.features |= Feature::indirect_first_instance;
    }
    const bool draws = indirect_draw || needs_graphics(with.stage);
    if (draws && scenario_.rendering == Rendering::dynamic) {
      found_.features |= Feature::dynamic_rendering;
    } else if (draws && in_secondary_) {
      faults_.add(
          {rules::draw_in_secondary, site_,
           in_quotes(with.name) + " needs a render pass, which cannot begin in a secondary command buffer",
           R"(move the step out of the secondary, or write "rendering": "dynamic")"});
    }
    // Whatever reads in a graphics stage stores what it saw from that stage, or from the vertex shader.
    if (with.stage == Stage::fragment_shader) {
      found_.features |= Feature::fragment_stores;
    } else if (indirect_draw ||
               (needs_graphics(with.stage) && with.stage != Stage::color_attachment_output)) {
      found_.features |= Feature::vertex_stores;
    }
  }

  void survey_dependency(const Dependency& dependency) {
    need_stages(dependency.src_stage | dependency.dst_stage);
    need_accesses(dependency.src_access | dependency.dst_access);
    if (dependency.region) need_region(*dependency.region);
    if (dependency.handover &&
        std::ranges::find(found_.handovers, *dependency.handover) == found_.handovers.end()) {
      found_.handovers.push_back(*dependency.handover);
      found_.queues[dependency.handover->from].used = found_.queues[dependency.handover->to].used = true;
    }
  }

  void survey_point(const SemaphorePoint& point) {
    Range& values = semaphores_[point.semaphore].values;
    values = {std::min(values.begin, point.value), std::max(values.end, point.value)};
    if (queue_) need_stages(point.stage);
  }

  // Binding an image block over another resource takes the feature even without the flag
  // (VUID-VkSparseImageMemoryBind-memory-01104). Sharing the allocation is taken for overlap.
  void survey_bind(const Bind& bind) {
    if (!bind.memory) return;
    ResourceId& first = first_bound_[bind.memory];
    if (!first) first = bind.region.resource;
    if (first != bind.region.resource &&
        (scenario_.resources[first].image || scenario_.resources[bind.region.resource].image)) {
      found_.features |= Feature::sparse_residency_aliased;
    }
  }

  void survey_call(const QueueCall& call) {
    queue_ = call.queue;
    found_.queues[queue_].used = true;
    if (call.binds) {
      need(Capability::sparse, rules::sparse_queue);
      found_.features |= Feature::sparse_binding;
    }
    for (const BatchId id : call.batches) {
      const Batch& batch = scenario_.batches[id];
      if (!batch.commands.empty()) need(Capability::transfer);
      for (const Bind& bind : batch.binds) survey_bind(bind);
      for (const SemaphorePoint& signal : batch.signals) survey_point(signal);
      for (const SemaphorePoint& wait : batch.waits) {
        survey_point(wait);
        if (scenario_.semaphores[wait.semaphore].timeline) continue;
        (call.binds ? semaphores_[wait.semaphore].awaited_by_bind
                    : semaphores_[wait.semaphore].awaited_by_submit) = true;
      }
    }
  }

  void survey_step(StepId id) {
    site_ = scenario_.steps[id].site;
    queue_ = scenario_.queue_of(id);
    match(
        scenario_.steps[id].action, [&](const Write& write) { survey_touch(write); },
        [&](const Read& read) { survey_touch(read); },
        [&](const Copy& copy) {
          need_region(copy.from);
          need_region(copy.to);
        },
        [&](const ChangeEvent& change) {
          if (!queue_) return;
          need_graphics_or_compute(rules::event_queue);
          need_stages(change.stage);
        },
        [&](const Barrier& barrier) {
          if (!barrier.events.empty()) need_graphics_or_compute(rules::event_queue);
          for (const DependencyGroup& group : lowering_.groups[id]) {
            for (const Dependency& dependency : group.dependencies) survey_dependency(dependency);
          }
        },
        [&](Boundary boundary) { in_secondary_ = boundary == Boundary::begin_secondary; },
        [&](const QueueCall& call) { survey_call(call); },
        [&](const Signal& signal) { survey_point(signal.point); },
        [&](const Wait& wait) {
          for (const SemaphorePoint& point : wait.semaphores) survey_point(point);
        },
        [&](const WaitIdle& idle) {
          if (idle.queue) found_.queues[idle.queue].used = true;
        },
        [](const auto&) {});
  }

  const Scenario& scenario_;
  const Lowering& lowering_;
  Faults& faults_;
  Requirements found_;
  Table<SemaphoreId, SemaphoreUse> semaphores_;
  Table<MemoryId, ResourceId> first_bound_;
  Site site_;
  QueueId queue_;
  bool in_secondary_ = false;
};

}  // namespace

std::span<const Named<Feature>> names_of(Feature /*kind*/) {
  static constexpr Named<Feature> names[] = {
      {"events", Feature::events},
      {"synchronization2", Feature::synchronization2},
      {"timelineSemaphore", Feature::timeline_semaphore},
      {"sparseBinding", Feature::sparse_binding},
      {"sparseResidencyBuffer", Feature::sparse_residency_buffer},
      {"sparseResidencyImage2D", Feature::sparse_residency_image_2d},
      {"sparseResidencyImage3D", Feature::sparse_residency_image_3d},
      {"sparseResidencyAliased", Feature::sparse_residency_aliased},
      {"shaderResourceResidency", Feature::shader_resource_residency},
      {"geometryShader", Feature::geometry_shader},
      {"tessellationShader", Feature::tessellation_shader},
      {"vertexPipelineStoresAndAtomics", Feature::vertex_stores},
      {"fragmentStoresAndAtomics", Feature::fragment_stores},
      {"drawIndirectFirstInstance", Feature::indirect_first_instance},
      {"dynamicRendering", Feature::dynamic_rendering},
  };
  return names;
}

Requirements find_requirements(const Scenario& scenario, const Lowering& lowering,
                               const ObjectTable<Lifetime>& lifetimes, Faults& faults) {
  return Survey(scenario, lowering, faults).run(lifetimes);
}

}  // namespace vksynctest
