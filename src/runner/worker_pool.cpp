#include "runner/worker_pool.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runner/job_plan.hpp"
#include "runner/whereabouts.hpp"
#include "verdict/drawing.hpp"
#include "verdict/findings.hpp"

namespace vksynctest {
namespace {

constexpr std::chrono::milliseconds watch_interval{50};
constexpr unsigned most_default_jobs = 8;

Finished cut_off(WorkerHandle& worker) {
  CaseResult result = std::move(worker.interim);
  result.iterations = std::max(result.iterations, worker.progress().iteration.load());
  result.timings.total_seconds = Seconds(Progress::Clock::now() - worker.assigned_at).count();
  return {worker.release_job(), std::move(result)};
}

}  // namespace

WorkerPool::WorkerPool(std::span<const Case> cases, RunSettings settings,
                       std::optional<std::uint32_t> most_queues)
    : cases_(cases), settings_(std::move(settings)) {
  DriverOptions& driver = settings_.driver;
  driver.queues_per_family =
      most_queues.value_or(vksynctest::most_queues(cases)) * settings_.threads + (settings_.load ? 1 : 0);
  if (most_queues || settings_.threads > 1 || settings_.load) return;
  for (const Case& each : cases) driver.only_for.push_back(&each.requirements);
}

const DeviceInfo* WorkerPool::open() {
  workers_.emplace_back();
  while (!device_ && obstacle().empty()) collect();
  return device_ ? &*device_ : nullptr;
}

// Processes take turns on a GPU, and one that hangs it would hang the others' cases too.
void WorkerPool::grow(std::size_t job_count, unsigned workers_per_core) {
  const unsigned wanted = settings_.jobs.value_or(
      device_->is_cpu ? std::min(workers_per_core * os::usable_cores(), most_default_jobs) : 1);
  while (workers_.size() < std::min<std::size_t>(wanted, job_count)) workers_.emplace_back();
}

bool WorkerPool::has_room() const { return std::ranges::any_of(workers_, &WorkerHandle::is_idle); }

const Job* WorkerPool::any_job() const {
  const auto busy =
      std::ranges::find_if(workers_, [](const WorkerHandle& worker) { return worker.job().has_value(); });
  return busy == workers_.end() ? nullptr : &*busy->job();
}

void WorkerPool::submit(Job job) {
  std::ranges::find_if(workers_, &WorkerHandle::is_idle)->assign(std::move(job));
}

bool WorkerPool::lacks_device() const { return std::ranges::all_of(workers_, &WorkerHandle::retired); }

std::string WorkerPool::obstacle() const {
  if (os::interrupt_signal() != 0) return "the run was interrupted";
  return lacks_device() ? start_failure_ : "";
}

std::vector<Finished> WorkerPool::collect() {
  std::vector<os::Channel*> channels;
  for (WorkerHandle& worker : workers_) {
    if (worker.retired) continue;
    if (!worker.is_running()) worker.start(cases_, settings_);
    channels.push_back(&worker.channel());
  }
  os::wait_for_any(channels, watch_interval);
  std::vector<Finished> finished;
  for (WorkerHandle& worker : workers_) {
    while (worker.is_running()) {
      const auto line = worker.channel().try_receive();
      if (!line) break;
      handle(worker, decode_worker_message(*line), finished);
    }
    if (worker.is_running()) watch(worker, finished);
  }
  return finished;
}

std::optional<CaseResult> WorkerPool::run_alone(Job job) {
  while (!has_room() && obstacle().empty()) collect();
  if (obstacle().empty()) submit(std::move(job));
  while (obstacle().empty()) {
    for (Finished& finished : collect()) return std::move(finished.result);
  }
  return std::nullopt;
}

void WorkerPool::handle(WorkerHandle& worker, WorkerMessage message, std::vector<Finished>& finished) {
  using Kind = WorkerMessage::Kind;
  switch (message.kind) {
    case Kind::ready:
      if (std::string lack = settings_.demands.unmet_by(message.devices.at(0)); !lack.empty())
        return retire(worker, std::move(lack));
      if (!device_) device_ = message.devices.at(0);
      return worker.set_ready();
    case Kind::no_device:
      return retire(worker, message.result.reason);
    case Kind::interim:
      worker.interim = std::move(message.result);
      return;
    case Kind::finished_and_spent:
      worker.stop();
      [[fallthrough]];
    case Kind::finished:
      return finished.push_back({worker.release_job(), std::move(message.result)});
  }
}

void WorkerPool::retire(WorkerHandle& worker, std::string reason) {
  worker.stop();
  worker.retired = true;
  start_failure_ = std::move(reason);
}

void WorkerPool::watch(WorkerHandle& worker, std::vector<Finished>& finished) {
  const bool died = worker.channel().is_closed();
  if (!died && worker.is_idle()) return;
  const Seconds limit = worker.job() ? worker.job()->timeout : settings_.start_timeout();
  if (!died && worker.silence() < limit) return;
  const std::string ending = worker.stop();
  const std::string what =
      died ? "the worker " + ending : fmt::format("the worker made no progress for {:g} s", limit.count());
  if (!worker.is_ready()) return retire(worker, what + " while opening the device");
  if (!worker.job()) return;

  const std::unique_ptr<const Plan> plan = plan_of(*worker.job(), cases_);
  CaseResult& result = finished.emplace_back(cut_off(worker)).result;
  result.reason = what + ' ' + whereabouts(worker.progress(), *plan->scenario);
  if (settings_.driver.validates())
    result.notes.emplace_back(
        "the validation layer has stalls and crashes of its own; repeat this without it");
  result.standstill = draw_standstill(*plan, worker.progress().step);
  // Only a stall in the scenario's own steps can be due to its ambiguous parts.
  const Phase phase = worker.progress().phase;
  if (died || !plan->stall_doubt() || (phase != Phase::running && phase != Phase::draining)) {
    result.status = died ? Outcome::crash : Outcome::timeout;
    return;
  }
  result.reason +=
      "; that is only a warning, because of " + Findings::describe_doubt(*plan, *plan->stall_doubt());
  if (result.status != Outcome::fail) result.status = Outcome::warn;
}

std::vector<Finished> WorkerPool::abort() {
  std::vector<Finished> unfinished;
  for (WorkerHandle& worker : workers_) {
    worker.stop();
    if (worker.job()) unfinished.push_back(cut_off(worker));
  }
  return unfinished;
}

}  // namespace vksynctest
