// Instantiates every function that a kernel may call. No kernel does, so no time goes on optimising them.
#define GAMMUT_TEST_EXPORT(name)                                                                                  \
  inline __device__ void use_##name(inputs<float>& a, outputs<float>& b, inputs<double>& c, outputs<double>& d) { \
    run_##name(a, b), run_##name(c, d);                                                                           \
  }
#include "cuda/nvrtc_calls.hpp"
