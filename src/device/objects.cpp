#include "device/objects.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"

namespace vksynctest {
namespace {

// For buffers that are sized in pages in a scenario without sparse resources.
constexpr std::uint64_t usual_page_bytes = 65536;

vk::ImageUsageFlags usage_for(Layout layout) {
  if (layout == Layout::color_attachment) return vk::ImageUsageFlagBits::eColorAttachment;
  return layout == Layout::shader_read_only ? vk::ImageUsageFlagBits::eSampled : vk::ImageUsageFlags();
}

}  // namespace

Objects::Objects(Factory& factory, const Plan& plan, Scribe* scribe)
    : factory_(factory),
      plan_(plan),
      scribe_(scribe),
      scenario_(*plan.scenario),
      device_(factory.context().device()),
      mapped_(scenario_.resources.size()),
      memories_(scenario_.memories.size()),
      buffers_(scenario_.resources.size()),
      images_(scenario_.resources.size()),
      events_(scenario_.events.size()),
      semaphores_(scenario_.semaphores.size()),
      fences_(scenario_.fences.size()) {
  geometry_.holes_read_zero = factory.context().physical().info.holes_read_zero;
  for (const Step& step : scenario_.steps) {
    if (const Touch* touch = step.touch(); touch != nullptr && !step.batch)
      mapped_[touch->region.resource] = true;
  }
  make_images();
  find_page_size();
  plan_memory();
  // A buffer that is created later is made here too, so that it has its memory and meets the limits up front.
  for (const ResourceId id : scenario_.resources.ids()) {
    const Resource& resource = scenario_.resources[id];
    if (!plan.lifetimes[id].used || resource.image) continue;
    if (!resource.sparse.empty()) factory.count_sparse_bytes(geometry_.bytes(id, resource.whole()).size());
    create(id);
  }
}

void Objects::name_next(ObjectId object, std::string_view role) const {
  if (scribe_ != nullptr) scribe_->name_next(fmt::format("{}{}", role, scenario_.describe(object)));
}

// An image gets only the usages that it needs: a needless one can switch off the compression that makes
// layouts matter.
void Objects::make_images() {
  Table<ResourceId, vk::ImageUsageFlags> usages(scenario_.resources.size());
  vk::ImageUsageFlags of_aliases;
  const auto add = [&](ResourceId id, vk::ImageUsageFlags usage) {
    (scenario_.resources[id].sparse.has(Sparse::aliased) ? of_aliases : usages[id]) |= usage;
  };
  for (const Step& step : scenario_.steps) {
    if (const Touch* touch = step.touch();
        touch != nullptr && scenario_.resources[touch->region.resource].image) {
      const bool stores = touch->with->method == Method::storage;
      add(touch->region.resource,
          stores ? vk::ImageUsageFlagBits::eStorage : usage_for(touch->with->layout(false)));
    }
    if (const auto* barrier = step.as<Barrier>()) {
      for (const BarrierEntry& entry : barrier->entries) {
        if (entry.transition)
          add(entry.region->resource, usage_for(entry.transition->from) | usage_for(entry.transition->to));
      }
    }
  }
  for (const ResourceId id : scenario_.resources.ids()) {
    const Resource& resource = scenario_.resources[id];
    if (resource.image && plan_.lifetimes[id].used) {
      const auto usage =
          resource.sparse.has(Sparse::aliased) ? of_aliases : usages[id] | usage_for(resource.image->layout);
      name_next(id);
      images_[id] = std::make_unique<Image>(factory_, resource, usage);
    }
    geometry_.image_pages.add(images_[id] ? images_[id]->page_bytes() : std::vector<std::vector<Range>>());
  }
}

// One page size serves all resources of a case, so that they can share memory and copy to each other.
void Objects::find_page_size() {
  std::vector<Flags<Sparse>> probed;
  const auto probe = [&](Flags<Sparse> sparse) {
    if (std::ranges::find(probed, sparse) != probed.end()) return;
    probed.push_back(sparse);
    const vk::MemoryRequirements needs =
        device_.getBufferMemoryRequirements(*factory_.make_buffer(usual_page_bytes, sparse));
    geometry_.page_bytes = std::max(geometry_.page_bytes, needs.alignment);
    sparse_buffer_types_ &= needs.memoryTypeBits;
  };
  for (const ResourceId id : scenario_.resources.ids()) {
    const Resource& resource = scenario_.resources[id];
    if (!plan_.lifetimes[id].used || resource.sparse.empty()) continue;
    if (resource.image) {
      geometry_.page_bytes = std::max(geometry_.page_bytes, images_[id]->needs().alignment);
    } else {
      probe(resource.sparse);
      if (resource.sparse.has(Sparse::aliased)) probe({Sparse::binding, Sparse::aliased});
    }
  }
  if (geometry_.page_bytes == 0) geometry_.page_bytes = usual_page_bytes;
  if (plan_.requirements.least_page_bytes > geometry_.page_bytes) {
    throw Unsupported(fmt::format("needs pages of {} bytes", plan_.requirements.least_page_bytes));
  }
}

void Objects::plan_memory() {
  Table<MemoryId, vk::MemoryRequirements> needs;
  for (const Memory& memory : scenario_.memories)
    needs.add({memory.pages.value_or(1) * geometry_.page_bytes, 0, ~0U});
  for (const Batch& batch : scenario_.batches) {
    for (const Bind& bind : batch.binds) {
      if (!bind.memory) continue;
      const Image* target = image(bind.region.resource);
      needs[bind.memory].memoryTypeBits &=
          target != nullptr ? target->needs().memoryTypeBits : sparse_buffer_types_;
      if (bind.opaque) needs[bind.memory].size = std::max(needs[bind.memory].size, target->opaque_bytes());
    }
  }
  for (const MemoryId id : scenario_.memories.ids()) {
    if (!plan_.lifetimes[id].used) continue;
    if (plan_.data.has_window[id]) factory_.count_sparse_bytes(needs[id].size);
    memories_[id].info = factory_.allocator().reserve(needs[id]);
    create(id);
  }
}

void Objects::create_buffer(ResourceId id) {
  const Resource& resource = scenario_.resources[id];
  Buffer& buffer = buffers_[id];
  buffer.handle =
      factory_.make_buffer(geometry_.bytes(id, resource.whole()).size(), resource.sparse, resource.exclusive);
  const vk::MemoryRequirements needs = device_.getBufferMemoryRequirements(*buffer.handle);
  if (!resource.sparse.empty()) {
    if (needs.size == geometry_.bytes(id, whole_pages(resource.whole())).size() &&
        geometry_.page_bytes % needs.alignment == 0)
      return;
    throw Unsupported("needs sparse buffers that take no more memory than their pages");
  }
  if (!buffer.block.memory)
    buffer.block =
        factory_.allocator().place(needs, mapped_[id] ? Placement::host_buffer : Placement::device_buffer);
  device_.bindBufferMemory(*buffer.handle, buffer.block.memory, buffer.block.offset);
}

void Objects::create(ObjectId object) {
  name_next(object);
  match(
      object,
      [&](EventId id) {
        events_[id] = device_.createEventUnique({.flags = scenario_.events[id].device_only
                                                              ? vk::EventCreateFlagBits::eDeviceOnly
                                                              : vk::EventCreateFlags()});
      },
      [&](SemaphoreId id) {
        const Semaphore& semaphore = scenario_.semaphores[id];
        const vk::SemaphoreTypeCreateInfo timeline{.semaphoreType = vk::SemaphoreType::eTimeline,
                                                   .initialValue = semaphore.initial};
        semaphores_[id] = device_.createSemaphoreUnique({.pNext = semaphore.timeline ? &timeline : nullptr});
      },
      [&](FenceId id) {
        fences_[id] = device_.createFenceUnique({.flags = scenario_.fences[id].signaled
                                                              ? vk::FenceCreateFlagBits::eSignaled
                                                              : vk::FenceCreateFlags()});
      },
      [&](ResourceId id) { create_buffer(id); },
      [&](MemoryId id) { memories_[id].handle = device_.allocateMemoryUnique(memories_[id].info); });
}

void Objects::destroy(ObjectId object) {
  match(
      object, [&](EventId id) { events_[id].reset(); }, [&](SemaphoreId id) { semaphores_[id].reset(); },
      [&](FenceId id) { fences_[id].reset(); }, [&](ResourceId id) { buffers_[id].handle.reset(); },
      [&](MemoryId id) {
        memories_[id].window.reset();
        memories_[id].handle.reset();
      });
}

void Objects::restart(Renewal renewal) {
  const bool all_new = renewal == Renewal::all_new;
  // Says whether the object is kept as it is.
  const auto keeps = [&](ObjectId object, bool renew) {
    const Lifetime& lifetime = plan_.lifetimes[object];
    if (!lifetime.used || !(renew || lifetime.transient)) return lifetime.used;
    destroy(object);
    if (lifetime.at_start) create(object);
    return false;
  };
  for (const EventId id : scenario_.events.ids()) {
    if (keeps(id, all_new || scenario_.events[id].device_only)) device_.resetEvent(*events_[id]);
  }
  for (const FenceId id : scenario_.fences.ids()) {
    if (keeps(id, all_new || scenario_.fences[id].signaled)) device_.resetFences(*fences_[id]);
  }
  for (const SemaphoreId id : scenario_.semaphores.ids()) keeps(id, true);
  for (const ResourceId id : scenario_.resources.ids()) keeps(id, false);
  for (const MemoryId id : scenario_.memories.ids()) keeps(id, false);
}

std::optional<vk::SparseMemoryBind> Objects::open_window(MemoryId id) {
  MemoryObject& memory = memories_[id];
  if (!plan_.data.has_window[id] || !memory.handle || memory.window) return std::nullopt;
  name_next(id, "window on ");
  memory.window = factory_.make_buffer(memory.info.allocationSize, {Sparse::binding, Sparse::aliased});
  return vk::SparseMemoryBind{0, memory.info.allocationSize, *memory.handle, 0};
}

}  // namespace vksynctest
