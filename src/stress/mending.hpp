#pragma once

#include "scenario/draft.hpp"

namespace vksynctest {

// Takes out what the model refuses in a draft that has been cut, such as the waits whose signals are gone.
// False if a few rounds of that do not make it valid.
bool mend(Draft& draft);

}  // namespace vksynctest
