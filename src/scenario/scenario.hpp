#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/id.hpp"
#include "base/range.hpp"
#include "scenario/measure.hpp"
#include "scenario/operation.hpp"
#include "scenario/site.hpp"
#include "scenario/vocabulary.hpp"

namespace vksynctest {

using QueueId = Id<struct QueueTag>;
using MemoryId = Id<struct MemoryTag>;
using ResourceId = Id<struct ResourceTag>;
using EventId = Id<struct EventTag>;
using SemaphoreId = Id<struct SemaphoreTag>;
using FenceId = Id<struct FenceTag>;
using StepId = Id<struct StepTag>;
using BatchId = Id<struct BatchTag>;
using PointId = Id<struct PointTag>;
using ObjectId = std::variant<EventId, SemaphoreId, FenceId, ResourceId, MemoryId>;

// Only the device knows how large a page is. So an address is page * page_span + byte, and a buffer that is
// sized in bytes lies within page 0.
inline constexpr std::uint64_t page_span = std::uint64_t{1} << 32;

constexpr Range page_range(std::uint64_t first, std::uint64_t count) {
  return {first * page_span, (first + count) * page_span};
}

// The numbers of the pages that a range of addresses touches.
constexpr Range pages_of(Range addresses) {
  return {addresses.begin / page_span, divide_up(addresses.end, page_span)};
}

// The addresses of the pages that a range touches.
constexpr Range whole_pages(Range addresses) {
  return page_range(pages_of(addresses).begin, pages_of(addresses).size());
}

inline constexpr std::uint64_t default_buffer_bytes = 256;
// What a ragged buffer has of its last page.
inline constexpr std::uint64_t ragged_page_bytes = 256;

struct Declaration {
  std::string name;
  Site site;
};

struct Queue : Declaration {
  Capabilities needs;
  Capabilities without;
};

struct Memory : Declaration {
  // Absent: as much as the one opaque bind that uses it needs.
  std::optional<std::uint64_t> pages;
};

// An image's pages run by level, then layer, z, y and x. A page is a sparse block if the image has residency,
// and else a whole subresource. A mip tail counts as one more level, of one page a layer.
struct ImageShape {
  // In blocks with residency, and else in texels.
  std::array<std::uint32_t, 3> size{1, 1, 1};
  bool volume = false;
  bool in_blocks = false;
  bool mip_tail = false;
  // Its edges cut off the last block along each axis that has several in every level.
  bool ragged = false;
  std::uint32_t layers = 1;
  std::uint32_t mips = 1;
  Layout layout = Layout::general;

  std::uint32_t levels() const { return mips + (mip_tail ? 1 : 0); }
  std::uint64_t pages_per_layer(std::uint32_t level) const;
  std::uint64_t first_page(std::uint32_t level) const;
  bool starts_subresource(std::uint64_t page) const;
};

// A buffer or an image.
struct Resource : Declaration {
  std::uint64_t size = 0;
  Flags<Sparse> sparse;
  bool exclusive = false;
  std::optional<ImageShape> image;

  Range whole() const { return {0, size}; }
  bool paged() const { return size >= page_span; }
  // The part of a sparse image that only an opaque bind reaches.
  Range opaque_part() const;
};

struct Event : Declaration {
  bool device_only = false;
};

struct Semaphore : Declaration {
  bool timeline = false;
  std::uint64_t initial = 0;
};

struct Fence : Declaration {
  bool signaled = false;
};

struct Region {
  ResourceId resource;
  Range range;

  bool operator==(const Region&) const = default;
};

struct Touch {
  Region region;
  const Operation* with = nullptr;
  bool slow = false;
};
struct Write : Touch {};
struct Read : Touch {};

struct Copy {
  Region from;
  Region to;
  bool slow = false;
};

// vkSetEvent and vkResetEvent, or their commands.
struct ChangeEvent {
  EventId event;
  bool set = true;
  Stages stage;
  // A reset by vkCmdResetEvent, whatever the case's API.
  bool in_sync1 = false;
};

struct Transition {
  Layout from = Layout::undefined;
  Layout to = Layout::undefined;

  bool operator==(const Transition&) const = default;
};

struct Handover {
  QueueId from;
  QueueId to;

  bool operator==(const Handover&) const = default;
};

// One entry of `barriers`. What is absent follows from the command or from the stages.
struct BarrierEntry {
  std::optional<Region> region;
  std::optional<Stages> src_stage;
  std::optional<Stages> dst_stage;
  std::optional<Accesses> src_access;
  std::optional<Accesses> dst_access;
  std::optional<Transition> transition;
  std::optional<Handover> handover;
  EventId event;
};

// A pipeline barrier, or with events, a wait for them.
struct Barrier {
  std::vector<EventId> events;
  std::optional<Stages> src_stage;
  Stages dst_stage;
  std::vector<BarrierEntry> entries;
};

// The commands that follow go into another command buffer.
enum class Boundary : std::uint8_t { new_primary, begin_secondary, end_secondary };

// A wait or a signal.
struct SemaphorePoint {
  PointId id;
  SemaphoreId semaphore;
  std::uint64_t value = 0;
  Stages stage = Stage::all_commands;
  Site site;
  bool in_bind = false;
};

struct Bind {
  Region region;
  // None unbinds.
  MemoryId memory;
  std::uint32_t memory_page = 0;
  bool opaque = false;
  Site site;
};

struct Batch {
  Site site;
  StepId call;
  std::vector<SemaphorePoint> waits;
  std::vector<SemaphorePoint> signals;
  IdRange<StepId> commands;
  std::vector<Bind> binds;
  // The batch whose command buffers this one submits again. `commands` are then copies of that batch's.
  BatchId resubmits;
};

// vkQueueSubmit or vkQueueBindSparse.
struct QueueCall {
  bool binds = false;
  QueueId queue;
  IdRange<BatchId> batches;
  FenceId fence;
};

struct Signal {
  SemaphorePoint point;
};

struct Wait {
  std::vector<FenceId> fences;
  std::vector<SemaphorePoint> semaphores;
  std::vector<EventId> events;
  bool any = false;
  bool poll = false;
  std::optional<std::chrono::microseconds> timeout;

  // Whether going on proves that every member has fired.
  bool proves_all() const {
    return !timeout && (!any || fences.size() + semaphores.size() + events.size() == 1);
  }
};

struct Status {
  std::vector<ObjectId> objects;
  std::optional<std::chrono::microseconds> duration;
};

struct ResetFences {
  std::vector<FenceId> fences;
};

struct WaitIdle {
  // None: the device.
  QueueId queue;
};

struct Lifecycle {
  bool create = true;
  ObjectId object;
};

// Runs its programs side by side, and ends when they all have.
struct Threads {
  std::vector<std::vector<StepId>> programs;
};

struct Step {
  Site site;
  // None for a host step.
  BatchId batch;
  std::variant<Write, Read, Copy, ChangeEvent, Barrier, Boundary, QueueCall, Signal, Wait, Status,
               ResetFences, WaitIdle, Lifecycle, Threads>
      action;

  template <typename Action>
  const Action* as() const {
    return std::get_if<Action>(&action);
  }
  // Null unless it is a read or a write.
  const Touch* touch() const {
    return as<Write>() != nullptr ? static_cast<const Touch*>(as<Write>()) : as<Read>();
  }
};

// A limit on how long the steps with one label take; or, without a label, the case.
struct Budget {
  enum class Kind : std::uint8_t { microseconds, ratio, growth };

  Site site;
  std::string step;
  Measure measure = Measure::iteration;
  Statistic statistic = Statistic::median;
  Kind kind = Kind::microseconds;
  // The label that a ratio divides by.
  std::string relative_to;
  // None: the value is only reported.
  std::optional<double> limit;
  bool only_warns = false;
};

// One combination of a file's matrix, with its repeats unrolled and its names resolved.
struct Scenario {
  SiteIndex sites;
  std::string description;
  std::optional<Api> api;
  Rendering rendering = Rendering::render_pass;
  Table<QueueId, Queue> queues;
  Table<MemoryId, Memory> memories;
  Table<ResourceId, Resource> resources;
  Table<EventId, Event> events;
  Table<SemaphoreId, Semaphore> semaphores;
  Table<FenceId, Fence> fences;
  // Host steps and commands, in the order written.
  Table<StepId, Step> steps;
  Table<BatchId, Batch> batches;
  std::vector<StepId> program;
  std::vector<Budget> budgets;
  std::uint32_t point_count = 0;
  Site end;

  const QueueCall& call_of(BatchId batch) const { return *steps[batches[batch].call].as<QueueCall>(); }
  // None for a host step.
  QueueId queue_of(StepId step) const {
    return steps[step].batch ? call_of(steps[step].batch).queue : QueueId();
  }
  // The host step itself, or the call that submits the command.
  StepId host_step_of(StepId step) const {
    return steps[step].batch ? batches[steps[step].batch].call : step;
  }
  // The command as first recorded, which for most commands is the command itself.
  StepId original_of(StepId step) const;
  // Calls visit(ObjectId) for each object that a step names, but not for those in a call's commands.
  void for_each_object(StepId step, const std::function<void(ObjectId)>& visit) const;
  const Declaration& declaration(ObjectId object) const;
  std::string_view kind_of(ObjectId object) const;
  // `event "ready"`
  std::string describe(ObjectId object) const;
  // `pages 2 to 3 of buffer "atlas"`
  std::string describe(Region region) const;
  std::string describe(ObjectId object, Range range) const;
};

// One value for each event, semaphore, fence, resource and memory.
template <typename T>
class ObjectTable {
 public:
  ObjectTable() = default;
  explicit ObjectTable(const Scenario& scenario, const T& initial = {}) {
    const std::array sizes{scenario.events.size(), scenario.semaphores.size(), scenario.fences.size(),
                           scenario.resources.size(), scenario.memories.size()};
    for (std::size_t kind = 0; kind < sizes.size(); ++kind) values_[kind].resize(sizes[kind], initial);
  }

  decltype(auto) operator[](ObjectId object) { return values_[object.index()][index_of(object)]; }
  decltype(auto) operator[](ObjectId object) const { return values_[object.index()][index_of(object)]; }

 private:
  static std::uint32_t index_of(ObjectId object) {
    return std::visit([](auto id) { return id.index(); }, object);
  }

  std::array<std::vector<T>, std::variant_size_v<ObjectId>> values_;
};

}  // namespace vksynctest
