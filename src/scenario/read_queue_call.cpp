#include "scenario/read_masks.hpp"
#include "scenario/reading.hpp"

namespace vksynctest {

// The values of a boundary's `kind`.
enum class Cut : std::uint8_t { none, command_buffer, secondary, batch, submit };

static std::span<const Named<Cut>> names_of(Cut /*kind*/) {
  static constexpr Named<Cut> names[] = {{"none", Cut::none},
                                         {"command_buffer", Cut::command_buffer},
                                         {"secondary", Cut::secondary},
                                         {"batch", Cut::batch},
                                         {"submit", Cut::submit}};
  return names;
}

namespace {

constexpr std::array<std::string_view, 4> submit_batch_keys = {"wait", "signal", "commands", "resubmit"};
constexpr std::array<std::string_view, 3> bind_batch_keys = {"wait", "signal", "binds"};

class CallReader {
 public:
  CallReader(Site site, Reading& reading, std::vector<StepId>& program)
      : reading_(reading),
        scenario_(reading.scenario),
        program_(program),
        binds_(site.op == Op::bind_sparse) {
    if (binds_) batch_keys_ = bind_batch_keys;
  }

  void read(const Value& step, Site site) {
    step.allow_keys({"op", "label", "queue", "fence", "batches"}, batch_keys_);
    if (const auto queue = step.find("queue")) {
      queue_ = reading_.symbols.queues.one(*queue);
    } else if (scenario_.queues.size() > 1) {
      queue_ = main_queue(step);
    }
    open_call(site);
    if (const auto batches = step.find("batches")) {
      for (const auto key : batch_keys_) step.forbid(key, "with \"batches\", it belongs in one of them");
      batches->for_each([&](const Value& batch) {
        batch.allow_keys({"label"}, batch_keys_);
        read_batch(batch, read_labelled_site(batch, Op::batch, reading_));
      });
    } else {
      read_batch(step, site);
    }
    if (const auto fence = step.find("fence")) call().fence = reading_.symbols.fences.one(*fence);
  }

 private:
  QueueId main_queue(const Value& step) const {
    for (const QueueId id : scenario_.queues.ids()) {
      if (scenario_.queues[id].name == "main") return id;
    }
    step.fail("the key \"queue\" is missing: there are several queues, and none is named \"main\"");
  }

  QueueCall& call() { return std::get<QueueCall>(scenario_.steps[program_.back()].action); }
  Batch& batch() { return scenario_.batches[batch_]; }

  void open_call(Site site) {
    const std::uint32_t next = scenario_.batches.size();
    program_.push_back(scenario_.steps.add({site, {}, QueueCall{binds_, queue_, {next, next}}}));
  }

  void open_batch(Site site) {
    const std::uint32_t next = scenario_.steps.size();
    batch_ = scenario_.batches.add({.site = site, .call = program_.back(), .commands = {next, next}});
    call().batches.last = scenario_.batches.size();
  }

  template <typename Action>
  void add_command(Site site, Action action) {
    scenario_.steps.add({site, batch_, std::move(action)});
    batch().commands.last = scenario_.steps.size();
  }

  std::vector<SemaphorePoint> read_points(const Value& owner, std::string_view key, Op op) const {
    std::vector<SemaphorePoint> points;
    if (const auto list = owner.find(key)) {
      list->for_each([&](const Value& point) {
        if (binds_ && point.kind() == JsonKind::object) point.forbid("stage", "a bind has no stages");
        points.push_back(read_semaphore_point(point, op, reading_));
        points.back().in_bind = binds_;
      });
    }
    return points;
  }

  void read_batch(const Value& value, Site site) {
    open_batch(site);
    batch().waits = read_points(value, "wait", Op::semaphore_wait);
    if (const auto binds = value.find("binds")) {
      binds->for_each([&](const Value& bind) { push(batch().binds, read_bind(bind, reading_)); });
    } else if (const auto label = value.find("resubmit")) {
      value.forbid("commands", "the batch submits another's commands");
      read_resubmit(*label);
    } else if (const auto commands = value.find("commands")) {
      commands->for_each([&](const Value& command) { read_command(command, false); });
      end_secondary(site);
    }
    batch().signals = read_points(value, "signal", Op::semaphore_signal);
  }

  void read_resubmit(const Value& label) {
    const std::string name = label.text();
    const auto original = reading_.labelled_batches.find(name);
    if (original == reading_.labelled_batches.end())
      label.fail_unknown("earlier batch with commands", name, {});
    batch().resubmits = original->second;
    const IdRange<StepId> commands = scenario_.batches[original->second].commands;
    label.spend(commands.size());
    for (const StepId id : commands) {
      const Step step = scenario_.steps[id];
      if (const auto* barrier = step.as<Barrier>())
        label.spend((barrier->events.size() + 1) * (barrier->entries.size() + 1) - 1);
      add_command(step.site, step.action);
    }
  }

  void read_command(const Value& step, bool nested) {
    const Site site = read_step_site(step, Place::command, reading_);
    if (batch().commands.empty() && batch().site.label) {
      reading_.labelled_batches[scenario_.sites.labels[batch().site.label]] = batch_;
    }
    switch (site.op) {
      case Op::write:
        return add_command(site, Write{read_touch(step, site.op, Place::command, reading_)});
      case Op::read:
        return add_command(site, Read{read_touch(step, site.op, Place::command, reading_)});
      case Op::copy:
        return add_command(site, read_copy(step, reading_));
      case Op::set_event:
      case Op::reset_event:
        return add_command(site, read_event_change(step, site.op == Op::set_event));
      case Op::wait_events:
      case Op::barrier:
        return add_command(site, read_barrier(step, site.op, reading_));
      default:
        if (nested) step.fail(fmt::format("a {} cannot stand inside a secondary", name_of(site.op)));
        return site.op == Op::boundary ? read_boundary(step, site) : read_secondary(step, site);
    }
  }

  ChangeEvent read_event_change(const Value& step, bool set) const {
    set ? step.allow_keys({"op", "label", "event", "stage"})
        : step.allow_keys({"op", "label", "event", "stage", "sync1"});
    const bool in_sync1 = step.flag("sync1");
    if (in_sync1) step.forbid("stage", "the APIs differ in their stages, so this reset is at all_commands");
    return {reading_.symbols.events.one(step.at("event")), set,
            read_stages(step, "stage").value_or(Stage::all_commands), in_sync1};
  }

  void begin_secondary(Site site) {
    end_secondary(site);
    add_command(site, Boundary::begin_secondary);
    in_secondary_ = true;
  }

  void end_secondary(Site site) {
    if (std::exchange(in_secondary_, false)) add_command(site, Boundary::end_secondary);
  }

  void read_secondary(const Value& step, Site site) {
    step.allow_keys({"op", "label", "commands"});
    begin_secondary(site);
    step.at("commands").for_each([&](const Value& command) { read_command(command, true); });
    end_secondary(site);
  }

  void read_boundary(const Value& step, Site site) {
    step.allow_keys({"op", "label", "kind"});
    const auto kind = step.find("kind");
    const Cut cut = kind ? kind->choice<Cut>("boundary") : Cut::command_buffer;
    if (cut == Cut::none) return;
    if (cut == Cut::secondary) return begin_secondary(site);
    end_secondary(site);
    if (cut == Cut::command_buffer) return add_command(site, Boundary::new_primary);
    if (cut == Cut::submit) open_call(site.as(Op::submit));
    open_batch(site.as(Op::batch));
  }

  Reading& reading_;
  Scenario& scenario_;
  std::vector<StepId>& program_;
  bool binds_;
  std::span<const std::string_view> batch_keys_ = submit_batch_keys;
  QueueId queue_{0};
  BatchId batch_;
  bool in_secondary_ = false;
};

}  // namespace

SemaphorePoint read_semaphore_point(const Value& value, Op op, const Reading& reading) {
  SemaphorePoint point{.id = PointId(reading.scenario.point_count++), .site = value.site(op)};
  const bool is_object = value.kind() == JsonKind::object;
  if (is_object && op != Op::signal) value.allow_keys({"semaphore", "value", "stage"});
  point.semaphore = reading.symbols.semaphores.one(is_object ? value.at("semaphore") : value);
  if (is_object) point.stage = read_stages(value, "stage").value_or(Stage::all_commands);
  const Semaphore& semaphore = reading.scenario.semaphores[point.semaphore];
  if (semaphore.timeline) {
    if (!is_object || !value.find("value")) {
      value.fail(fmt::format("a timeline needs a value: {{\"semaphore\": {}, \"value\": 1}}",
                             in_quotes(semaphore.name)));
    }
    point.value = value.at("value").number();
  } else if (op == Op::signal || op == Op::wait) {
    value.fail(fmt::format("the host can use only timeline semaphores, and {} is binary",
                           in_quotes(semaphore.name)));
  } else if (is_object) {
    value.forbid("value", "the semaphore is binary");
  }
  return point;
}

void read_queue_call(const Value& step, Site site, Reading& reading, std::vector<StepId>& program) {
  CallReader(site, reading, program).read(step, site);
}

}  // namespace vksynctest
