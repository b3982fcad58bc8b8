// Distribution functions, beside CUDA's or Boost.Math's. Neighbouring elements have unrelated shapes, so the threads of
// a warp need different methods.
#include <gammut/gpu/betainc.cuh>
#include <gammut/gpu/binomial_cdf.cuh>
#include <gammut/gpu/gammainc.cuh>
#include <gammut/gpu/ndtr.cuh>

#include "boost_math.cuh"
#include "table.cuh"

namespace bench {

template <class T>
void tails(table<T>& t) {
  const device_array<T> z(t.uniform(-6, 6));
  t.elementwise(BENCH_CALL(ndtr), "(-6, 6)", "CUDA", BENCH_FORMULA((T x), normcdf(x)), z);

  // The logarithm of a gamma, or the logit of a beta, has about this variance. The points lie within three deviations.
  const auto deviate = [](double variance, double u) { return std::exp(3 * std::sqrt(variance) * (2 * u - 1)); };
  const std::vector<T> as = t.log_uniform(0.1, 1000), bs = t.log_uniform(0.1, 1000);
  const device_array<T> a(as), b(bs);

  const device_array<T> x(
      t.draw([&](std::size_t i, double u) { return as[i] * deviate(1 / (as[i] + 1), u); }, t.size()));
  t.elementwise(BENCH_CALL(gammainc), "0.1 to 1000", BENCH_BOOST((T a, T x), gamma_p(a, x, policy{})), a, x);

  const auto share = [&](std::size_t i, double u) {
    return as[i] / (as[i] + bs[i] * deviate(1 / (as[i] + 1) + 1 / (bs[i] + 1), u));
  };
  const device_array<T> y(t.draw(share, t.size()));
  t.elementwise(BENCH_CALL(betainc), "0.1 to 1000", BENCH_BOOST((T a, T b, T x), ibeta(a, b, x, policy{})), a, b, y);

  const device_array<T> k(t.whole(0, 99)), n(t.whole(100, 100)), p(t.uniform(0, 1));
  t.elementwise(BENCH_CALL(binomial_cdf), "n = 100", BENCH_BOOST((T k, T n, T p), ibetac(k + 1, n - k, p, policy{})), k,
                n, p);
}

BENCH_FAMILY(tails);

}  // namespace bench
