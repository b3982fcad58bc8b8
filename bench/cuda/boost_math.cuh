// Boost.Math's functions run on a device from version 1.87 on. With an older one, or none, its peers are null.
#pragma once

#if __has_include(<boost/version.hpp>)
#include <boost/version.hpp>
#endif

#if BOOST_VERSION >= 108700
#define BOOST_MATH_PROMOTE_FLOAT_POLICY false  // its fastest, as in the benchmark of the CPU
#include <boost/math/distributions/poisson.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace bench {
/// A count's quantile as SciPy defines it.
using rounding_up =
    boost::math::policies::policy<boost::math::policies::discrete_quantile<boost::math::policies::integer_round_up>>;
}  // namespace bench

#define BENCH_BOOST(parameters, ...) "Boost.Math", BENCH_FORMULA(parameters, boost::math::__VA_ARGS__)
#else
#define BENCH_BOOST(parameters, ...) "", nullptr
#endif
