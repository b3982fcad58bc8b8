// What NVRTC compiles: for each call, a kernel NAME_float and a kernel NAME_double that make it in each thread.
// They stay in one file because that exhausts the compiler's budget for inlining, which no other test does.

// CuPy and Jitify declare parts of the standard library themselves, before gammut's headers or after them.
namespace std {
template <bool, class T = void>
struct enable_if;
using size_t = decltype(sizeof 0);
}  // namespace std

#define GAMMUT_TEST_KERNEL(name, T)                                             \
  extern "C" __global__ void name##_##T(const inputs<T>* in, outputs<T>* out) { \
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;                   \
    run_##name(in[i], out[i]);                                                  \
  }
#define GAMMUT_TEST_EXPORT(name) GAMMUT_TEST_KERNEL(name, float) GAMMUT_TEST_KERNEL(name, double)
#include "cuda/nvrtc_calls.hpp"

namespace std {
template <class A, class B>
constexpr int is_same_v = 2;
}  // namespace std

using namespace gammut;
static_assert(std::is_same_v<int, int> == 2 && sizeof(std::uint64_t) == 8);
