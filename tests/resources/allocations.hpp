#pragma once

#include <cstddef>
#include <functional>

namespace test {

/// How many times `call` asks the heap for memory.
std::size_t allocations_in(const std::function<void()>& call);

}  // namespace test
