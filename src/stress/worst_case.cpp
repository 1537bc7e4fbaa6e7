#include "runner/worker_pool.hpp"
#include "stress/stress.hpp"

namespace vksynctest {

const Case& find_worst_case(std::span<const Case> cases, const RunSettings& settings) {
  constexpr Seconds time_to_fail{2};
  WorkerPool pool(cases, settings);
  const DeviceInfo* device = pool.open();
  const Case* worst = nullptr;
  Outcome worst_status = Outcome::pass;
  for (std::size_t index = 0; index < cases.size() && device != nullptr; ++index) {
    if (!cases[index].skip_reason_on(*device).empty()) continue;
    const auto result = pool.run_alone({.index = index,
                                        .budget = time_to_fail / static_cast<double>(cases.size()),
                                        .stop_at = StopAt::finding,
                                        .timeout = settings.timeout});
    if (!result || result->status == Outcome::skip) continue;
    if (fails_gate(result->status)) return cases[index];
    if (worst != nullptr && result->status <= worst_status) continue;
    worst = &cases[index];
    worst_status = result->status;
  }
  if (worst == nullptr)
    throw NoDevice(pool.lacks_device() ? pool.obstacle() : "the device can run none of the cases");
  return *worst;
}

}  // namespace vksynctest
