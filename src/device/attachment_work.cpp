#include "device/canvas.hpp"
#include "device/work.hpp"

namespace vksynctest {
namespace {

// Writes each subresource as the colour attachment of a render pass of its own.
class AttachmentWork final : public Work {
 public:
  AttachmentWork(const Task& task, Supplies& supplies)
      : task_(task),
        with_(*task.touch.with),
        indices_(supplies.constants({0, 1, 2})),
        command_(supplies.constants({3, 1, 0, 0, 0})) {
    if (with_.method == Method::draw) {
      pipeline_ = &task.shop.context.pipelines().get(
          {"write_colour", Stage::fragment_shader, task.shop.scenario.rendering}, {});
    }
    const auto load = with_.method == Method::load_op_clear ? vk::AttachmentLoadOp::eClear
                                                            : vk::AttachmentLoadOp::eDontCare;
    for (const Piece& piece : task.pieces(0)) {
      const vk::Extent2D area{piece.box->extent.width, piece.box->extent.height};
      targets_.push_back(
          {piece, area, Canvas(task.shop, task.image()->view(*piece.box), area, task.layout, load)});
    }
  }

  void record(vk::CommandBuffer commands) override {
    for (const Subresource& target : targets_) {
      const Word word = task_.word(target.piece);
      target.canvas.begin(commands, target.area, word);
      if (with_.method == Method::draw) draw(commands, word);
      if (with_.method == Method::clear_attachment) {
        const vk::ClearAttachment clear{vk::ImageAspectFlagBits::eColor, 0, {clear_value(word)}};
        commands.clearAttachments(clear, vk::ClearRect{{{}, target.area}, 0, 1});
      }
      target.canvas.end(commands);
    }
  }

 private:
  struct Subresource {
    Piece piece;
    vk::Extent2D area;
    Canvas canvas;
  };

  void draw(vk::CommandBuffer commands, Word word) const {
    const ShaderParameters parameters{.word = word, .spins = spins_for(task_)};
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_->handle);
    commands.pushConstants(*pipeline_->layout, vk::ShaderStageFlagBits::eAll, 0, sizeof parameters,
                           &parameters);
    commands.bindIndexBuffer(indices_, 0, vk::IndexType::eUint32);
    switch (with_.launch) {
      case Launch::direct:
        return commands.draw(3, 1, 0, 0);
      case Launch::indexed:
        return commands.drawIndexed(3, 1, 0, 0, 0);
      case Launch::indirect:
        return commands.drawIndirect(command_, 0, 1, 0);
      case Launch::indexed_indirect:
        return commands.drawIndexedIndirect(command_, 0, 1, 0);
    }
  }

  Task task_;
  const Operation& with_;
  vk::Buffer indices_;
  // Serves both kinds of indirect draw: three vertices or indices, one instance.
  vk::Buffer command_;
  const Pipeline* pipeline_ = nullptr;
  std::vector<Subresource> targets_;
};

}  // namespace

std::unique_ptr<Work> make_attachment_work(const Task& task, Supplies& supplies) {
  return std::make_unique<AttachmentWork>(task, supplies);
}

}  // namespace vksynctest
