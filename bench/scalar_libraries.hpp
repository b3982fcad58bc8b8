// The special functions of glibc and Boost.Math, as the libraries that textbook.hpp takes.
#pragma once

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/expm1.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/log1p.hpp>
#include <boost/math/special_functions/trigamma.hpp>

#include <cmath>

namespace bench {

// By default Boost computes a double in long double, which is several times slower.
namespace policies = boost::math::policies;
using unpromoted = policies::policy<policies::promote_float<false>, policies::promote_double<false>>;

template <class T>
struct boost_math {
  static T log1p(T x) { return boost::math::log1p(x, unpromoted()); }
  static T expm1(T x) { return boost::math::expm1(x, unpromoted()); }
  static T lgamma(T x) { return boost::math::lgamma(x, unpromoted()); }
  static T lgamma(T x, int* sign) { return boost::math::lgamma(x, sign, unpromoted()); }
  static T digamma(T x) { return boost::math::digamma(x, unpromoted()); }
  static T trigamma(T x) { return boost::math::trigamma(x, unpromoted()); }
};

// glibc has no digamma or trigamma, so a composite that needs them borrows Boost's.
template <class T>
struct glibc : boost_math<T> {
  static T log1p(T x) { return std::log1p(x); }
  static T expm1(T x) { return std::expm1(x); }
  static T lgamma(T x) { return std::lgamma(x); }
  static float lgamma(float x, int* sign) { return ::lgammaf_r(x, sign); }
  static double lgamma(double x, int* sign) { return ::lgamma_r(x, sign); }
};

}  // namespace bench
