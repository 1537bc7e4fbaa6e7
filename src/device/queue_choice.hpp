#pragma once

#include <stdexcept>

#include "device/device_info.hpp"

namespace vksynctest {

// The device cannot run a case. The message names what it lacks.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct QueueSlot {
  FamilyId family;
  std::uint32_t index = 0;

  bool operator==(const QueueSlot&) const = default;
};

// The device queues behind one of a scenario's. They differ only if no family can both work and bind.
struct QueueChoice {
  QueueSlot work;
  QueueSlot binds;
};

// How many of each family's first queues are in use. Empty means none.
using QueueCounts = Table<FamilyId, std::uint32_t>;

void count_in(QueueCounts& counts, const QueueChoice& choice);

// Checks a scenario's requirements, and gives each of its queues a device queue of its own. Throws
// Unsupported.
Table<QueueId, QueueChoice> choose_queues(const Requirements& requirements, const DeviceInfo& device,
                                          const QueueCounts& taken = {});

}  // namespace vksynctest
