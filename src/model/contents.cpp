#include "model/contents.hpp"

#include <fmt/format.h>

#include "model/scopes.hpp"
#include "model/sorting.hpp"

namespace vksynctest {
namespace {

bool is_write(const Use& use) { return use.is_transition() || covers(Access::memory_write, use.access); }

std::string_view noun(const Use& use) {
  return use.is_transition() ? "transition" : is_write(use) ? "write" : "read";
}

// Neighbours that differ in nothing but their range become one part.
void append(std::vector<Expectation>& parts, const Expectation& part) {
  const auto rest = [](const Expectation& each) {
    return std::tie(each.content, each.hop, each.view, each.written_through);
  };
  if (parts.empty() || parts.back().range.end != part.range.begin || rest(parts.back()) != rest(part))
    return parts.push_back(part);
  parts.back().range.end = part.range.end;
}

std::vector<Expectation> in_address_order(std::vector<Expectation> parts) {
  sort_by_key(std::span(parts), [](const Expectation& part) { return part.range.begin; });
  return parts;
}

std::string mend_for(const Use& earlier, const Use& later, bool same_view) {
  if (!earlier.queue && !later.queue) return "let one thread wait on a timeline that the other signals";
  if (!earlier.queue) {
    return is_write(earlier) ? "write before the submit, or gate the batch and begin it with a barrier from "
                               "host and all_commands"
                             : "read before the submit, or gate the batch";
  }
  if (!later.queue) {
    return is_write(earlier)
               ? "end the commands with a barrier to the host stage, and then wait for a fence or timeline"
               : "wait for a fence or timeline that covers the read first";
  }
  if (earlier.queue != later.queue)
    return "signal a semaphore after the one, and wait on it before the other, at their stages";
  const auto scope = [&](const Use& use) {
    if (use.is_transition()) return std::string("the barrier itself");
    return is_write(earlier) || !same_view ? fmt::format("{} ({})", name_of(use.stage), name_of(use.access))
                                           : std::string(name_of(use.stage));
  };
  return fmt::format("order them with an event or barrier from {} to {}{}", scope(earlier), scope(later),
                     same_view ? "" : ", with a global memory barrier, as they use different aliases");
}

}  // namespace

Contents::Contents(const Inquiry& inquiry, Uses& uses, Bindings& bindings, DataPlan& plan)
    : in_(inquiry),
      uses_(uses),
      bindings_(bindings),
      plan_(plan),
      visibility_(inquiry, uses),
      of_resources_(inquiry.scenario.resources.size()),
      of_memories_(inquiry.scenario.memories.size()) {}

IntervalMap<Contents::Cell>& Contents::cells_of(ObjectId object) {
  const auto* memory = std::get_if<MemoryId>(&object);
  return memory != nullptr ? of_memories_[*memory] : of_resources_[std::get<ResourceId>(object)];
}

void Contents::reset(ObjectId object, PatternId pattern) {
  cells_of(object) = IntervalMap<Cell>(
      Cell{.content = {pattern ? Content::Kind::pattern : Content::Kind::unknown, pattern}, .shared = true});
}

Contents::Location Contents::locate(ResourceId resource, const Bindings::Piece& piece) {
  if (piece.memory)
    return {of_memories_[piece.memory], piece.shift, piece.view, false, plan_.shared[piece.memory]};
  return {of_resources_[resource], 0, piece.view, !in_.scenario.resources[resource].sparse.empty(), false};
}

// Only in the general layout can two images be trusted to read memory alike.
bool Contents::is_general(const Use& use) const {
  if (!in_.scenario.resources[use.resource].image) return true;
  return !use.is_transition() && plan_.layouts[use.step].back() == Layout::general;
}

Content Contents::seen_through(const Cell& cell, const Location& location, ResourceId resource,
                               bool general) {
  if (location.hole) return {Content::Kind::hole};
  bool agrees = cell.view == location.view;
  if (!agrees && location.shared && cell.shared && general) {
    // A block that is bound after the write holds nothing that an image may rely on (N20).
    agrees = !in_.scenario.resources[resource].image ||
             (cell.write && in_.precedence.certainty(plan_.views[location.view].node,
                                                     uses_[cell.write].node) == Certainty::sound);
  }
  return agrees ? cell.content.moved(-location.shift) : Content();
}

void Contents::refuse_race(const Use& earlier, const Use& use, Range range, bool same_view) {
  const std::string what = in_.scenario.describe(use.resource, range);
  if (earlier.node == use.node) {
    const bool copies = in_.site(use.step).op == Op::copy;
    return in_.faults.add({copies ? rules::copy_overlap : rules::alias_hazard, in_.site(use.step),
                           "this step reaches the memory of " + what + " twice, and writes it",
                           "use ranges that do not share memory"});
  }
  const bool ordered = in_.precedence.precedes(earlier.node, use.node);
  const Rule& rule = ordered && !use.queue       ? rules::host_visibility
                     : ordered && !earlier.queue ? rules::late_host_write
                     : same_view                 ? rules::data_race
                                                 : rules::alias_hazard;
  in_.faults.add(
      {rule, in_.site(use.step),
       ordered ? fmt::format("this {} of {} runs after a {}, but no memory dependency {}", noun(use), what,
                             noun(earlier), is_write(earlier) ? "makes that visible to it" : "separates them")
               : fmt::format("this {} of {} races with a {}: nothing orders them", noun(use), what,
                             noun(earlier)),
       mend_for(earlier, use, same_view), in_.site(earlier.step)});
}

HopId Contents::follow_write(const Cell& cell, const Use& use, Range range, ViewId view) {
  if (!cell.write) return {};
  const Use& write = uses_[cell.write];
  const bool same_view = cell.view == view;
  std::optional<Passage> passage;
  for (std::uint64_t address = range.begin; address < range.end; address = passage->end) {
    uses_.spend(use.step);
    passage = write.node == use.node ? std::nullopt : visibility_.find(write, use, address, same_view);
    if (!passage) {
      refuse_race(write, use, {address, range.end}, same_view);
      return {};
    }
  }
  if (const HopId last(plan_.hops.size() - 1); !plan_.hops.empty()) {
    const Hop& hop = plan_.hops[last];
    if (hop.earlier == cell.hop && hop.writer == write.step && hop.reader == use.step &&
        hop.sink == passage->sink)
      return last;
  }
  return plan_.hops.add({cell.hop, write.step, use.step, passage->source, passage->sink});
}

// A write needs only execution order after a read (G5), unless that went through another alias (V34).
HopId Contents::follow_all(const Cell& cell, UseId id, Range range, ViewId view) {
  const Use& use = uses_[id];
  const auto precedes = [&](const Use& reader) {
    return in_.ordered(reader.node, reader.resource == use.resource ? use.node : use.visible);
  };
  if (const Use* reader = uses_.find_unordered(cell.readers, use.node, precedes)) {
    refuse_race(*reader, use, range, reader->resource == use.resource);
    return {};
  }
  // The reads have seen the write before them, so it is available; but to the host or the device, not both.
  const bool out_of_the_way =
      cell.readers && cell.write && uses_[cell.write].queue && use.queue && cell.view == view;
  return out_of_the_way ? cell.hop : follow_write(cell, use, range, view);
}

std::vector<Expectation> Contents::read(UseId id, Range range) {
  const Use& use = uses_[id];
  const bool general = is_general(use);
  const std::vector<Bindings::Piece> pieces = bindings_.use(id, range);
  std::vector<Expectation> parts;
  make_room(parts, pieces.size());
  for (const Bindings::Piece& piece : pieces) {
    const Location location = locate(use.resource, piece);
    location.cells.update(piece.range.shifted(piece.shift), [&](Range in_memory, Cell& cell) {
      uses_.spend(use.step);
      const Range part = in_memory.shifted(-piece.shift);
      append(parts, {part, seen_through(cell, location, use.resource, general),
                     follow_write(cell, use, part, piece.view), piece.view, cell.view});
      cell.readers = uses_.with(cell.readers, id);
    });
  }
  return in_address_order(std::move(parts));
}

void Contents::write(UseId id, std::span<const Expectation> parts) {
  const Use& use = uses_[id];
  const bool general = is_general(use);
  for (const Expectation& part : parts) {
    for (const Bindings::Piece& piece : bindings_.use(id, part.range)) {
      const Cell written{part.content.moved(piece.shift), part.hop, id, {}, piece.view, general};
      const auto overwrite = [&](Range in_memory, const Cell& cell) {
        uses_.spend(use.step);
        const Range old = in_memory.shifted(-piece.shift);
        if (cell.readers && uses_.newest(cell.readers).node == use.node)
          return refuse_race(use, use, old, true);
        follow_all(cell, id, old, piece.view);
      };
      locate(use.resource, piece).cells.replace(piece.range.shifted(piece.shift), written, overwrite);
    }
  }
}

void Contents::transform(UseId id, Range range, bool discards) {
  const Use& use = uses_[id];
  for (const Bindings::Piece& piece : bindings_.use(id, range)) {
    locate(use.resource, piece)
        .cells.update(piece.range.shifted(piece.shift), [&](Range in_memory, Cell& cell) {
          uses_.spend(use.step);
          // One barrier may reach a block through two pages.
          if (cell.write == id) return void(cell.content = {});
          const HopId hop = follow_all(cell, id, in_memory.shifted(-piece.shift), piece.view);
          cell = {
              discards || cell.view != piece.view ? Content() : cell.content, hop, id, {}, piece.view, false};
        });
  }
}

HopId Contents::hop_to_end(const Cell& cell) {
  if (!cell.write) return {};
  const Use& write = uses_[cell.write];
  const HopId last(plan_.hops.size() - 1);
  const bool known = !plan_.hops.empty() && !plan_.hops[last].reader &&
                     plan_.hops[last].writer == write.step && plan_.hops[last].earlier == cell.hop;
  return known ? last : plan_.hops.add({cell.hop, write.step, {}, write.node, in_.ordering.end});
}

std::vector<Expectation> Contents::at_end(ObjectId object) {
  std::vector<Expectation> parts;
  const auto add = [&](Range range, const Content& content, const Cell& cell, ViewId view) {
    if (content.kind != Content::Kind::unknown)
      append(parts, {range, content, hop_to_end(cell), view, cell.view});
  };
  if (const auto* memory = std::get_if<MemoryId>(&object)) {
    of_memories_[*memory].for_each(
        page_range(0, *in_.scenario.memories[*memory].pages),
        [&](Range range, const Cell& cell) { add(range, cell.content, cell, {}); });
    return parts;
  }
  const auto resource = std::get<ResourceId>(object);
  const bool general = !in_.scenario.resources[resource].image;
  const std::vector<Bindings::Piece> pieces = bindings_.pieces_of(resource);
  make_room(parts, pieces.size());
  for (const Bindings::Piece& piece : pieces) {
    const Location location = locate(resource, piece);
    if (location.hole) continue;
    location.cells.for_each(piece.range.shifted(piece.shift), [&](Range in_memory, const Cell& cell) {
      add(in_memory.shifted(-piece.shift), seen_through(cell, location, resource, general), cell, piece.view);
    });
  }
  return in_address_order(std::move(parts));
}

}  // namespace vksynctest
