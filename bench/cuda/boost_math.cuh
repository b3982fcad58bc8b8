// Boost.Math's functions run on a device from version 1.87 on. With an older one, or none, its peers are null.
#pragma once

#if __has_include(<boost/version.hpp>)
#include <boost/version.hpp>
#endif

#if BOOST_VERSION >= 108700
#include <boost/math/distributions/poisson.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace bench {
namespace policies = boost::math::policies;
/// Boost's fastest, which does not compute a float in double. A count's quantile is as SciPy defines it.
using policy = policies::policy<policies::promote_float<false>, policies::promote_double<false>,
                                policies::discrete_quantile<policies::integer_round_up>>;
}  // namespace bench

#define BENCH_BOOST(parameters, ...) "Boost.Math", BENCH_FORMULA(parameters, boost::math::__VA_ARGS__)
#else
#define BENCH_BOOST(parameters, ...) "", nullptr
#endif
