// Reports a call whose arguments do not fit together.
#pragma once

#include <gammut/detail/lanes/config.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace gammut::detail {
namespace {

// `problem` is a printf format that takes the sizes as %zu.
template <class... Sizes>
[[noreturn]] GAMMUT_NEVER_INLINE void bad_call(const char* function, const char* problem, Sizes... sizes) {
  static_assert((std::is_same_v<Sizes, std::size_t> && ...));
  char message[256];
  const auto used = static_cast<std::size_t>(std::snprintf(message, sizeof message, "gammut::%s: ", function));
  if constexpr (sizeof...(Sizes) == 0) {
    std::snprintf(message + used, sizeof message - used, "%s", problem);
  } else {
    std::snprintf(message + used, sizeof message - used, problem, sizes...);
  }
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw std::invalid_argument(message);
#else
  std::fprintf(stderr, "%s\n", message);
  std::abort();
#endif
}

}  // namespace
}  // namespace gammut::detail
