#include "scenario/vocabulary.hpp"

namespace vksynctest {

std::span<const Named<Api>> names_of(Api /*kind*/) {
  using enum Api;
  static constexpr Named<Api> names[] = {
      {"sync1", sync1},
      {"sync2", sync2},
  };
  return names;
}

std::span<const Named<Rendering>> names_of(Rendering /*kind*/) {
  static constexpr Named<Rendering> names[] = {
      {"render_pass", Rendering::render_pass},
      {"dynamic", Rendering::dynamic},
  };
  return names;
}

std::span<const Named<Stage>> names_of(Stage /*kind*/) {
  using enum Stage;
  static constexpr Named<Stage> names[] = {
      {"none", none},
      {"top_of_pipe", top_of_pipe},
      {"draw_indirect", draw_indirect},
      {"vertex_input", vertex_input},
      {"index_input", index_input},
      {"vertex_attribute_input", vertex_attribute_input},
      {"pre_rasterization_shaders", pre_rasterization_shaders},
      {"vertex_shader", vertex_shader},
      {"tessellation_control_shader", tessellation_control_shader},
      {"tessellation_evaluation_shader", tessellation_evaluation_shader},
      {"geometry_shader", geometry_shader},
      {"early_fragment_tests", early_fragment_tests},
      {"fragment_shader", fragment_shader},
      {"late_fragment_tests", late_fragment_tests},
      {"color_attachment_output", color_attachment_output},
      {"compute_shader", compute_shader},
      {"transfer", transfer},
      {"copy", copy},
      {"resolve", resolve},
      {"blit", blit},
      {"clear", clear},
      {"bottom_of_pipe", bottom_of_pipe},
      {"host", host},
      {"all_graphics", all_graphics},
      {"all_commands", all_commands},
      {"all_transfer", transfer},
  };
  return names;
}

std::span<const Named<Access>> names_of(Access /*kind*/) {
  using enum Access;
  static constexpr Named<Access> names[] = {
      {"none", none},
      {"indirect_command_read", indirect_command_read},
      {"index_read", index_read},
      {"vertex_attribute_read", vertex_attribute_read},
      {"uniform_read", uniform_read},
      {"shader_read", shader_read},
      {"shader_write", shader_write},
      {"shader_sampled_read", shader_sampled_read},
      {"shader_storage_read", shader_storage_read},
      {"shader_storage_write", shader_storage_write},
      {"color_attachment_read", color_attachment_read},
      {"color_attachment_write", color_attachment_write},
      {"transfer_read", transfer_read},
      {"transfer_write", transfer_write},
      {"host_read", host_read},
      {"host_write", host_write},
      {"memory_read", memory_read},
      {"memory_write", memory_write},
  };
  return names;
}

std::span<const Named<Layout>> names_of(Layout /*kind*/) {
  using enum Layout;
  static constexpr Named<Layout> names[] = {
      {"undefined", undefined},
      {"general", general},
      {"color_attachment", color_attachment},
      {"shader_read_only", shader_read_only},
      {"transfer_src", transfer_src},
      {"transfer_dst", transfer_dst},
  };
  return names;
}

std::span<const Named<Capability>> names_of(Capability /*kind*/) {
  using enum Capability;
  static constexpr Named<Capability> names[] = {
      {"graphics", graphics}, {"compute", compute},       {"transfer", transfer},
      {"sparse", sparse},     {"sparse_binding", sparse},
  };
  return names;
}

std::span<const Named<Sparse>> names_of(Sparse /*kind*/) {
  using enum Sparse;
  static constexpr Named<Sparse> names[] = {
      {"binding", binding},
      {"residency", residency},
      {"aliased", aliased},
  };
  return names;
}

}  // namespace vksynctest
