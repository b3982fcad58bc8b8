// Reports a call whose arguments do not fit together.
#pragma once

#include <gammut/detail/lanes/config.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace gammut::detail {
namespace {

// `problem` is a printf format for the details.
template <class Error, class... Details>
[[noreturn]] GAMMUT_NEVER_INLINE void fail(const char* function, const char* problem, Details... details) {
  char message[256];
  const auto used = static_cast<std::size_t>(std::snprintf(message, sizeof message, "gammut::%s: ", function));
  std::snprintf(message + used, sizeof message - used, problem, details...);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw Error(message);
#else
  std::fprintf(stderr, "%s\n", message);
  std::abort();
#endif
}

// Sizes go with %zu.
template <class... Details>
[[noreturn]] void bad_call(const char* function, const char* problem, Details... details) {
  static_assert(((std::is_same_v<Details, std::size_t> || std::is_same_v<Details, const char*>)&&...));
  fail<std::invalid_argument>(function, problem, details...);
}

}  // namespace
}  // namespace gammut::detail
