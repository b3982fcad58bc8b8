// Splits a large call across OpenMP's threads, where the including file is compiled with OpenMP.
#pragma once

#include <gammut/detail/lanes/fp_mode.hpp>

#if defined(_OPENMP)
#include <omp.h>
#endif

namespace gammut::detail {
namespace {

// Calls body(first, last) on parts that cover [0, count), each under a default_fp_mode. A thread gets at least `least`
// items, which should outweigh waking it. A call from inside a parallel region stays on its thread.
template <class Body>
void for_parts(std::size_t count, [[maybe_unused]] std::size_t least, const Body& body) {
#if defined(_OPENMP)
  if (count / least >= 2 && omp_get_level() == 0) {
    const auto most = static_cast<std::size_t>(omp_get_max_threads());
    const std::size_t parts = count / least < most ? count / least : most;
    const auto threads = static_cast<int>(parts);
#pragma omp parallel for schedule(static) num_threads(threads)
    for (int thread = 0; thread < threads; ++thread) {
      const auto part = static_cast<std::size_t>(thread);
      const default_fp_mode mode;
      body(count / parts * part, part + 1 == parts ? count : count / parts * (part + 1));
    }
    return;
  }
#endif
  const default_fp_mode mode;
  body(std::size_t{0}, count);
}

// Runs body on one thread at a time.
template <class Body>
void in_turn(const Body& body) {
#if defined(_OPENMP)
#pragma omp critical(gammut_in_turn)
#endif
  body();
}

}  // namespace
}  // namespace gammut::detail
