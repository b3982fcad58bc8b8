// Quantiles of uniform chances, beside CUDA's or Boost.Math's. Neighbouring elements have unrelated shapes.
#include <gammut/gpu/betaincinv.cuh>
#include <gammut/gpu/erfinv.cuh>
#include <gammut/gpu/gammaincinv.cuh>
#include <gammut/gpu/ndtri.cuh>
#include <gammut/gpu/poisson_cdf.cuh>

#include "boost_math.cuh"
#include "table.cuh"

namespace bench {

template <class T>
void quantiles(table<T>& t) {
  const device_array<T> p(t.uniform(0, 1)), a(t.log_uniform(0.1, 1000)), b(t.log_uniform(0.1, 1000));
  t.elementwise(BENCH_CALL(erfinv), "(0, 1)", "CUDA", BENCH_FORMULA((T y), erfinv(y)), p);
  t.elementwise(BENCH_CALL(ndtri), "(0, 1)", "CUDA", BENCH_FORMULA((T p), normcdfinv(p)), p);
  t.elementwise(BENCH_CALL(gammaincinv), "0.1 to 1000", BENCH_BOOST((T a, T p), gamma_p_inv(a, p, policy{})), a, p);
  t.elementwise(BENCH_CALL(betaincinv), "0.1 to 1000", BENCH_BOOST((T a, T b, T p), ibeta_inv(a, b, p, policy{})), a, b,
                p);
  t.elementwise(BENCH_CALL(poisson_ppf), "0.1 to 1000",
                BENCH_BOOST((T p, T mean), quantile(boost::math::poisson_distribution<T, policy>(mean), p)), p, a);
}

BENCH_FAMILY(quantiles);

}  // namespace bench
