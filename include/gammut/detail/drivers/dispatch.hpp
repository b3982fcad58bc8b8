// Hands a job to the `run` of the active instruction set. A job holds pointers and numbers, never a vector.
#pragma once

#include <gammut/detail/lanes/lanes.hpp>
#include <gammut/isa.hpp>

namespace gammut::detail {
namespace {

template <int>
void run() = delete;  // hides a user's name, as in lane.inl

template <class Job>
void run_on(isa set, const Job& job) {
  switch (set) {
// For tests: a build may leave out the kernels that its machine will never reach, to compile faster.
#if defined(GAMMUT_AVX_KERNELS) && !defined(GAMMUT_DETAIL_SKIP_AVX512)
    case isa::avx512:
      run(avx512::target{}, job);
      return avx512::end_of_job();
#endif
#if defined(GAMMUT_AVX_KERNELS) && !defined(GAMMUT_DETAIL_EMULATE_AVX512)
    case isa::avx2:
      run(avx2::target{}, job);
      return avx2::end_of_job();
#endif
#if defined(GAMMUT_VECTOR_KERNELS)
    case isa::sse2:
    case isa::neon:
      return run(baseline::target{}, job);
#endif
    default:
      return run(scalar::target{}, job);
  }
}

template <class Job>
void dispatch(const Job& job) {
  run_on(active_isa(), job);
}

// The widest instruction set, of at most this many bytes, that the including file's own flags guarantee.
constexpr isa guaranteed_isa([[maybe_unused]] std::size_t bytes) {
#if defined(GAMMUT_BACKEND_AVX) && defined(__AVX2__) && defined(__FMA__)
#if defined(__AVX512DQ__) && defined(__AVX512VL__)
  if (bytes >= 64) return isa::avx512;
#endif
  if (bytes >= 32) return isa::avx2;
#endif
#if defined(GAMMUT_BACKEND_X86)
  return isa::sse2;
#elif defined(GAMMUT_BACKEND_NEON)
  return isa::neon;
#else
  return isa::scalar;
#endif
}

// Runs a job on a set from guaranteed_isa, and compiles it for no other.
template <isa Set, class Job>
void run_on_guaranteed(const Job& job) {
#if defined(GAMMUT_AVX_KERNELS)
  using avx = std::conditional_t<Set == isa::avx512, avx512::target, avx2::target>;
  run(std::conditional_t<Set == isa::sse2, baseline::target, avx>{}, job);
#elif defined(GAMMUT_VECTOR_KERNELS)
  run(baseline::target{}, job);
#else
  run(scalar::target{}, job);
#endif
}

}  // namespace
}  // namespace gammut::detail
