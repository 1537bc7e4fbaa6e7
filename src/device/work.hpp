#pragma once

#include <memory>

#include "device/slots.hpp"

namespace vksynctest {

// One read or write command, with whatever the tool keeps for it.
class Work {
 public:
  virtual ~Work() = default;

  // Before each iteration. The commands go to the tool's own set-up, which ends before the scenario starts.
  virtual void set_up(vk::CommandBuffer /*commands*/) {}
  virtual void record(vk::CommandBuffer commands) = 0;
  // After each iteration, in the tool's own read-back.
  virtual void read_back(vk::CommandBuffer /*commands*/) {}
};

// A part of a step's range that one command can take: a box of an image, or a run of a buffer's bytes.
struct Piece {
  // Of the resource, and from the start of the step's range.
  Range bytes;
  std::uint64_t offset = 0;
  std::uint64_t page = 0;
  const Box* box = nullptr;

  std::uint32_t words() const { return static_cast<std::uint32_t>(bytes.size() / sizeof(Word)); }
  Range in_slot() const { return {offset, offset + bytes.size()}; }
};

// What every kind of work knows about its step.
struct Task {
  Workshop& shop;
  const Touch& touch;
  // None for a read.
  PatternId pattern;
  // Where a read stores what it saw.
  Slot slot;
  Layout layout = Layout::undefined;

  bool writes() const { return static_cast<bool>(pattern); }
  Image* image() const { return shop.objects.image(touch.region.resource); }
  vk::Buffer buffer() const { return shop.buffer(touch.region.resource); }
  vk::ImageLayout image_layout() const { return static_cast<vk::ImageLayout>(layout); }
  Word word(const Piece& piece) const { return shop.code.word(pattern, piece.page); }
  std::vector<Piece> pieces(std::uint64_t most_bytes) const;
};

// Things that all the work of a case draws on.
class Supplies {
 public:
  explicit Supplies(Workshop& shop);

  SlotPool& host_slots() { return host_slots_; }
  vk::DescriptorSet take_descriptor_set(vk::DescriptorSetLayout layout);
  // A buffer that starts with the words. Lavapipe 22 ignores the offset of indices in an indirect draw.
  vk::Buffer constants(const std::vector<Word>& words);

 private:
  Workshop& shop_;
  SlotPool host_slots_;
  std::vector<vk::UniqueDescriptorPool> pools_;
  std::uint32_t sets_left_ = 0;
  std::map<std::vector<Word>, Buffer> constants_;
};

std::unique_ptr<Work> make_transfer_work(const Task& task, Supplies& supplies);
std::unique_ptr<Work> make_shader_work(const Task& task, Supplies& supplies);
std::unique_ptr<Work> make_attachment_work(const Task& task, Supplies& supplies);

// How long a slow shader spins.
std::uint32_t spins_for(const Task& task);
vk::BufferImageCopy copy_of(const Box& box, vk::DeviceSize buffer_offset);
vk::ClearColorValue clear_value(Word word);
void change_layout(vk::CommandBuffer commands, vk::Image image, const vk::ImageSubresourceRange& range,
                   Layout from, Layout to);

}  // namespace vksynctest
