// The state of the calling thread, on which no result may depend and which no call may change.
#pragma once

#include <functional>
#include <vector>

namespace test {

/// `compute` leaves errno and signgam alone. It gives the same bits under every rounding mode, with flush-to-zero and
/// with traps enabled, and leaves each mode as it found it. It must do no floating-point arithmetic of its own.
template <class T>
void expect_independent_of_environment(const std::function<std::vector<T>()>& compute);

}  // namespace test
