// Special functions and links, beside CUDA's built-in functions or the textbook formulas.
#include <gammut/gpu/special.cuh>

#include "peers.cuh"
#include "table.cuh"

namespace bench {

template <class T>
void special(table<T>& t) {
  const auto lgamma = [] __device__(T x) { return std::lgamma(x); };
  for (const bool is_wide : {false, true}) {
    const char* const inputs = is_wide ? "1e-3 to 1e6" : "(0, 20)";
    const device_array<T> x(is_wide ? t.log_uniform(1e-3, 1e6) : t.uniform(0, 20));
    t.elementwise(BENCH_CALL(log), inputs, "CUDA", BENCH_FORMULA((T x), std::log(x)), x);
    t.elementwise(BENCH_CALL(lgamma), inputs, "CUDA", lgamma, x);
    t.elementwise(BENCH_CALL(digamma), inputs, "textbook", BENCH_FORMULA((T x), peers::digamma(x)), x);
  }
  const device_array<T> negative(t.uniform(-20, 0)), a(t.log_uniform(0.01, 100)), b(t.log_uniform(0.01, 100));
  t.elementwise(BENCH_CALL(lgamma), "(-20, 0)", "CUDA", lgamma, negative);
  t.elementwise(BENCH_CALL(exp), "(-20, 0)", "CUDA", BENCH_FORMULA((T x), std::exp(x)), negative);
  t.elementwise(BENCH_CALL(trigamma), "0.01 to 100", "textbook", BENCH_FORMULA((T x), peers::trigamma(x)), a);
  t.elementwise(BENCH_CALL(lbeta), "0.01 to 100", "textbook", BENCH_FORMULA((T a, T b), peers::lbeta(a, b)), a, b);

  const device_array<T> z(t.uniform(-6, 6)), p(t.uniform(0, 1));
  t.elementwise(BENCH_CALL(erf), "(-6, 6)", "CUDA", BENCH_FORMULA((T x), std::erf(x)), z);
  t.elementwise(BENCH_CALL(expit), "(-6, 6)", "textbook", BENCH_FORMULA((T x), 1 / (1 + std::exp(-x))), z);
  t.elementwise(BENCH_CALL(softplus), "(-6, 6)", "textbook", BENCH_FORMULA((T x), std::log1p(std::exp(x))), z);
  t.elementwise(BENCH_CALL(logit), "(0, 1)", "textbook", BENCH_FORMULA((T p), std::log(p / (1 - p))), p);
}

BENCH_FAMILY(special);

}  // namespace bench
