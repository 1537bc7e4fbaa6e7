#include <algorithm>
#include <limits>

#include "device/canvas.hpp"
#include "device/work.hpp"
#include "model/scopes.hpp"

namespace vksynctest {
namespace {

// Keeps an invocation's loop well below the 65,535 turns after which Lavapipe ends it.
constexpr std::uint64_t most_piece_bytes = 32 << 20;
constexpr std::uint64_t most_box_words = std::uint64_t{canvas_side} * canvas_side * 32768;
// The least maxUniformBufferRange, and the size of the array in work.glsl.
constexpr std::uint64_t uniform_bytes = 16384;
constexpr std::uint32_t most_invocations = canvas_side * canvas_side;
constexpr std::uint32_t words_per_invocation = 16;
// An indirect command's fields are below 8, so its indices lie within twice that.
constexpr std::size_t zero_indices = 16;

std::string job_for(const Task& task) {
  const Image* image = task.image();
  const std::string target = image == nullptr ? "buffer" : image->is_volume() ? "3d" : "2d";
  switch (task.touch.with->method) {
    case Method::uniform:
      return "read_uniform";
    case Method::sampled:
      return "sample_" + target;
    case Method::residency:
      return "residency_" + target;
    case Method::vertex_attribute:
      return "read_attribute";
    case Method::index:
      return "report_index";
    case Method::indirect_draw:
    case Method::indirect_draw_indexed:
      return "report_first_vertex";
    case Method::indirect_dispatch:
      return "report_groups";
    default:
      return (task.writes() ? "write_" : "read_") + target;
  }
}

// Vertex input and indirect commands reach the data without a descriptor.
std::optional<Binding> data_binding(const Task& task) {
  const Operation& with = *task.touch.with;
  const bool image = task.image() != nullptr;
  if (with.method == Method::storage) return image ? Binding::storage_image : Binding::storage_buffer;
  if (with.read == Access::shader_sampled_read) return image ? Binding::sampled_image : Binding::texel_buffer;
  return with.method == Method::uniform ? std::optional(Binding::uniform_buffer) : std::nullopt;
}

std::vector<Binding> bindings_for(const Task& task) {
  std::vector<Binding> bindings;
  if (!task.writes()) bindings.push_back(Binding::slot);
  if (const auto data = data_binding(task)) bindings.push_back(*data);
  return bindings;
}

// What the device reads before any shader runs is reported by the first shader after it.
Stage shader_stage_of(const Operation& with) {
  if (shader_stages.has(with.stage)) return with.stage;
  return with.method == Method::indirect_dispatch ? Stage::compute_shader : Stage::vertex_shader;
}

// One compute pipeline serves both kinds of rendering.
Purpose purpose_of(const Task& task, Stage stage) {
  if (stage == Stage::compute_shader) return {job_for(task), stage};
  return {job_for(task), stage, task.shop.scenario.rendering};
}

class ShaderWork final : public Work {
 public:
  ShaderWork(const Task& task, Supplies& supplies)
      : task_(task),
        with_(*task.touch.with),
        stage_(shader_stage_of(with_)),
        pipelines_(task.shop.context.pipelines()),
        pipeline_(pipelines_.get(purpose_of(task, stage_), bindings_for(task))) {
    if (stage_ != Stage::compute_shader) canvas_.emplace(task.shop);
    for (const Piece& piece : task.pieces(most_bytes())) {
      if (piece.words() > most_box_words)
        throw Unsupported("needs shaders that loop over more texels than is safe");
      Run run{piece, supplies.take_descriptor_set(*pipeline_.set_layout), parameters_for(piece)};
      if (with_.launch == Launch::indirect)
        run.constants = supplies.constants({run.parameters.invocations / workgroup_size, 1, 1});
      if (with_.method == Method::indirect_draw_indexed)
        run.constants = supplies.constants(std::vector<Word>(zero_indices));
      if (!is_transient()) describe(run);
      runs_.push_back(std::move(run));
    }
  }

  void set_up(vk::CommandBuffer /*commands*/) override {
    if (!with_.takes_parameters()) return;
    task_.shop.fill(task_.slot.words().first(1), std::numeric_limits<Word>::max());
    task_.shop.fill(task_.slot.words().last(1), 0);
  }

  void record(vk::CommandBuffer commands) override {
    const bool computes = stage_ == Stage::compute_shader;
    const auto point = computes ? vk::PipelineBindPoint::eCompute : vk::PipelineBindPoint::eGraphics;
    for (Run& run : runs_) {
      if (is_transient()) describe(run);
      if (task_.writes()) run.parameters.word = task_.word(run.piece);
      if (!computes) {
        const std::uint32_t rows =
            stage_ == Stage::fragment_shader ? run.parameters.invocations / canvas_side : 1;
        canvas_->begin(commands, {canvas_side, rows});
      }
      commands.bindPipeline(point, *pipeline_.handle);
      commands.bindDescriptorSets(point, *pipeline_.layout, 0, run.set, {});
      commands.pushConstants(*pipeline_.layout, vk::ShaderStageFlagBits::eAll, 0, sizeof run.parameters,
                             &run.parameters);
      computes ? dispatch(commands, run) : draw(commands, run);
      if (!computes) canvas_->end(commands);
    }
  }

 private:
  struct Run {
    Piece piece;
    vk::DescriptorSet set;
    ShaderParameters parameters;
    vk::Buffer constants;
    vk::UniqueBufferView texels;
  };

  bool is_transient() const { return task_.shop.plan.lifetimes[task_.touch.region.resource].transient; }

  // Leaves room for moving a descriptor's start down to its alignment.
  std::uint64_t most_bytes() const {
    if (with_.method == Method::uniform) return uniform_bytes - largest_alignment;
    const std::uint64_t texel_bytes =
        std::uint64_t{task_.shop.context.limits().maxTexelBufferElements} * sizeof(Word);
    const std::uint64_t aligned = texel_bytes / largest_alignment * largest_alignment;
    return with_.method == Method::sampled ? std::min(most_piece_bytes, aligned - largest_alignment)
                                           : most_piece_bytes;
  }

  ShaderParameters parameters_for(const Piece& piece) const {
    const std::uint64_t wanted = align_up(divide_up(piece.words(), words_per_invocation), workgroup_size);
    const bool paged = task_.shop.scenario.resources[task_.touch.region.resource].paged();
    const std::uint64_t page_bytes = task_.shop.objects.geometry().page_bytes;
    ShaderParameters parameters{
        .count = piece.words(),
        .invocations = static_cast<std::uint32_t>(std::min<std::uint64_t>(wanted, most_invocations)),
        .page_step = paged ? task_.shop.code.page_step() : 0,
        .words_per_page = static_cast<std::uint32_t>(page_bytes / sizeof(Word)),
        .phase = static_cast<std::uint32_t>(piece.bytes.begin % page_bytes / sizeof(Word)),
        .spins = spins_for(task_)};
    if (piece.box != nullptr) {
      parameters.width = piece.box->extent.width;
      parameters.height = piece.box->extent.height;
      parameters.origin = piece.box->offset;
    }
    return parameters;
  }

  void write_descriptor(const Run& run, Binding binding, vk::WriteDescriptorSet write) const {
    write.dstSet = run.set;
    write.dstBinding = static_cast<std::uint32_t>(binding);
    write.descriptorCount = 1;
    write.descriptorType = descriptor_types[write.dstBinding];
    task_.shop.device.updateDescriptorSets(write, {});
  }

  // A descriptor covers no more than it must, so that the validation layer can judge the step by it.
  static vk::DescriptorBufferInfo cover(vk::Buffer buffer, Range bytes, std::uint64_t alignment,
                                        std::uint32_t& first_word) {
    const std::uint64_t start = bytes.begin - bytes.begin % std::max<std::uint64_t>(alignment, sizeof(Word));
    first_word = static_cast<std::uint32_t>((bytes.begin - start) / sizeof(Word));
    return {buffer, start, bytes.end - start};
  }

  void describe(Run& run) const {
    const vk::PhysicalDeviceLimits& limits = task_.shop.context.limits();
    const Piece& piece = run.piece;
    std::uint32_t& first = run.parameters.first;
    if (!task_.writes()) {
      const Slot slot = with_.takes_parameters() ? task_.slot : task_.slot.part(piece.in_slot());
      const auto info =
          cover(slot.handle(), slot.bytes, limits.minStorageBufferOffsetAlignment, run.parameters.slot_first);
      write_descriptor(run, Binding::slot, {.pBufferInfo = &info});
    }
    if (piece.box != nullptr) {
      const vk::DescriptorImageInfo info{pipelines_.sampler(), task_.image()->view(*piece.box),
                                         task_.image_layout()};
      write_descriptor(run, *data_binding(task_), {.pImageInfo = &info});
    } else if (with_.method == Method::storage) {
      const auto info = cover(task_.buffer(), piece.bytes, limits.minStorageBufferOffsetAlignment, first);
      write_descriptor(run, Binding::storage_buffer, {.pBufferInfo = &info});
    } else if (with_.method == Method::uniform) {
      const auto info =
          cover(task_.buffer(), {piece.bytes.begin, align_up(piece.bytes.end, uniform_vector_bytes)},
                std::max(limits.minUniformBufferOffsetAlignment, uniform_vector_bytes), first);
      write_descriptor(run, Binding::uniform_buffer, {.pBufferInfo = &info});
    } else if (with_.method == Method::sampled) {
      const auto info = cover(task_.buffer(), piece.bytes, limits.minTexelBufferOffsetAlignment, first);
      run.texels = task_.shop.device.createBufferViewUnique(
          {.buffer = info.buffer, .format = image_format, .offset = info.offset, .range = info.range});
      write_descriptor(run, Binding::texel_buffer, {.pTexelBufferView = &*run.texels});
    }
  }

  void dispatch(vk::CommandBuffer commands, const Run& run) const {
    if (with_.method == Method::indirect_dispatch)
      return commands.dispatchIndirect(task_.buffer(), run.piece.bytes.begin);
    if (with_.launch == Launch::indirect) return commands.dispatchIndirect(run.constants, 0);
    commands.dispatch(run.parameters.invocations / workgroup_size, 1, 1);
  }

  void draw(vk::CommandBuffer commands, const Run& run) const {
    const vk::DeviceSize offset = run.piece.bytes.begin;
    switch (with_.method) {
      case Method::vertex_attribute:
        commands.bindVertexBuffers(0, task_.buffer(), offset);
        return commands.draw(run.piece.words(), 1, 0, 0);
      case Method::index:
        commands.bindIndexBuffer(task_.buffer(), offset, vk::IndexType::eUint32);
        return commands.drawIndexed(run.piece.words(), 1, 0, 0, 0);
      case Method::indirect_draw:
        return commands.drawIndirect(task_.buffer(), offset, 1, 0);
      case Method::indirect_draw_indexed:
        commands.bindIndexBuffer(run.constants, 0, vk::IndexType::eUint32);
        return commands.drawIndexedIndirect(task_.buffer(), offset, 1, 0);
      default:
        return commands.draw(stage_ == Stage::fragment_shader ? 3 : run.parameters.invocations, 1, 0, 0);
    }
  }

  Task task_;
  const Operation& with_;
  Stage stage_;
  Pipelines& pipelines_;
  const Pipeline& pipeline_;
  std::optional<Canvas> canvas_;
  std::vector<Run> runs_;
};

}  // namespace

std::unique_ptr<Work> make_shader_work(const Task& task, Supplies& supplies) {
  return std::make_unique<ShaderWork>(task, supplies);
}

}  // namespace vksynctest
