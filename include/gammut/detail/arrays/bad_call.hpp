// Reports a call whose arguments do not fit together.
#pragma once

#include <gammut/detail/lanes/config.hpp>

#if !defined(__CUDACC_RTC__)
#include <cstdio>
#include <cstdlib>

// <stdexcept> would take a tenth of the compile time of each file of gammut::compiled, so src/bad_call.cpp throws for
// them all.
#if !defined(GAMMUT_DETAIL_LIBRARY)
#include <stdexcept>
#endif
#endif

namespace gammut::detail {

// Defined only in gammut::compiled.
[[noreturn]] void refuse_in_library(const char* message);

namespace {

#if defined(__CUDACC_RTC__)
// Only the host's calls come here, and NVRTC has no host.
template <class... Details>
[[noreturn]] void refuse(const char* /*function*/, const char* /*problem*/, Details... /*details*/) {
  for (;;) __trap();
}
#else
struct failure_message {
  char text[256];

  // `problem` is a printf format for the details.
  template <class... Details>
  failure_message(const char* function, const char* problem, Details... details) {
    const auto used = static_cast<std::size_t>(std::snprintf(text, sizeof text, "gammut::%s: ", function));
    std::snprintf(text + used, sizeof text - used, problem, details...);
  }
};

template <class Error>
[[noreturn]] GAMMUT_NEVER_INLINE void fail(const char* message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw Error(message);
#else
  std::fprintf(stderr, "%s\n", message);
  std::abort();
#endif
}

template <class... Details>
[[noreturn]] GAMMUT_NEVER_INLINE void refuse(const char* function, const char* problem, Details... details) {
  const failure_message message(function, problem, details...);
#if defined(GAMMUT_DETAIL_LIBRARY)
  refuse_in_library(message.text);
#else
  fail<std::invalid_argument>(message.text);
#endif
}
#endif

// The same for names and sizes alone. Sizes go with %zu.
template <class... Details>
[[noreturn]] void bad_call(const char* function, const char* problem, Details... details) {
  static_assert(((std::is_same_v<Details, std::size_t> || std::is_same_v<Details, const char*>)&&...));
  refuse(function, problem, details...);
}

}  // namespace
}  // namespace gammut::detail
