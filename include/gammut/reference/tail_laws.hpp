// What the tails and quantiles of every distribution share: the gamma and beta laws, in tracked numbers.
#pragma once

#include <algorithm>
#include <gammut/reference/fixed.hpp>
#include <gammut/reference/incomplete_ratio.hpp>
#include <gammut/reference/newton.hpp>

namespace gammut::reference::detail {

/// `f`, which computes in tracked numbers, in the caller's type.
template <class Real, class F, class... Arguments>
auto from_tracked(const F& f, const Arguments&... arguments) {
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(f, arguments...);
  } else {
    return f(arguments...);
  }
}

template <class Real>
struct four_tails {
  Real cdf, sf, logcdf, logsf;

  [[nodiscard]] four_tails reversed() const { return {sf, cdf, logsf, logcdf}; }
  [[nodiscard]] const Real& of(bool is_upper, bool is_log) const {
    return is_log ? (is_upper ? logsf : logcdf) : (is_upper ? sf : cdf);
  }
};
using tracked_tails = four_tails<tracked>;

inline tracked_tails invalid_tails() { return {not_a_number, not_a_number, not_a_number, not_a_number}; }
/// Where all the mass lies on one side of the point.
inline tracked_tails certain_tails(bool is_below) {
  const tracked_tails none_below{0, 1, -infinity, 0};
  return is_below ? none_below.reversed() : none_below;
}

/// From the logarithm of the lower tail.
inline tracked_tails tails_from_log(const tracked& log) {
  const tracked lower = exponential(log), upper = -exp_m1(log);
  return {lower, upper, log, log < -1 ? ln_1p(-lower) : ln(upper)};
}

/// x and y = 1 - x, with logarithms that outlast their underflow. For the gamma, y is 1.
struct tail_point {
  tracked x, y, ln_x, ln_y;
};

inline tail_point gamma_point(const tracked& x) { return {x, 1, ln(x), 0}; }
inline tail_point beta_point(const tracked& x) { return {x, 1 - x, ln(x), ln_1p(-x)}; }
inline tail_point point_of_log_odds(const tracked& u) {
  const tracked odds = exponential(-magnitude(u)), ln_larger = -ln_1p(odds);
  const tracked larger = 1 / (1 + odds), smaller = odds * larger;
  return u < 0 ? tail_point{smaller, larger, u + ln_larger, ln_larger}
               : tail_point{larger, smaller, ln_larger, ln_larger - u};
}

/// A beta law, or for an infinite b a gamma law. Its variable u is ln(x/y).
struct shaped_law {
  tracked a, b = infinity;

  [[nodiscard]] bool is_gamma() const { return !is_finite(b); }
  [[nodiscard]] tracked ln_norm() const { return is_gamma() ? ln_gamma(a) : ln_gamma(a) - ln_gamma_step(b, a); }
  /// Of u.
  [[nodiscard]] tracked ln_density(const tail_point& at) const {
    return a * at.ln_x + (is_gamma() ? -at.x : b * at.ln_y) - ln_norm();
  }
  /// Of x.
  [[nodiscard]] tracked ln_density_of_x(const tail_point& at) const { return ln_density(at) - at.ln_x - at.ln_y; }

  /// The density of u changes by a factor of e over no less than about 1/(surplus + width).
  [[nodiscard]] tracked surplus(const tail_point& at) const {
    return magnitude(is_gamma() ? at.x - a : b * at.x - a * at.y);
  }
  [[nodiscard]] tracked width() const { return sqrt(is_gamma() ? a : a * b / (a + b)) + 1; }

  /// The errors of the arguments move the ratio by less than they move the density, which tracks them. So the ratio
  /// needs only the bits that the density has left.
  [[nodiscard]] tracked_tails tails(const tail_point& at) const {
    const tracked log = ln_density(at);
    const int bits = static_cast<int>(std::clamp<long long>(-log.error(), 16, working_bits)) + 16;
    const one_tail one = incomplete_ratio(a.value(), b.value(), at.x.value(), at.y.value(), bits);
    const tracked_tails found = tails_from_log(log + ln(tracked(one.ratio, binade(one.ratio) - bits)));
    return one.is_upper ? found.reversed() : found;
  }

  /// The derivative of a tail's logarithm by one shape. It is a central difference on the smaller tail, with a step
  /// whose error is no larger than the tracked one of the difference.
  [[nodiscard]] tracked log_slope(tracked shaped_law::*shape, const tail_point& at, const tracked_tails& here,
                                  bool is_upper) const {
    const tracked size = this->*shape;
    const bool smaller = here.logsf < here.logcdf;
    const long long error = std::clamp<long long>(here.of(smaller, true).relative_error(), -working_bits, -6);
    const tracked step(ldexp(bigfloat(1), std::min(binade(size), binade(size) / 2) + error / 3), no_error);
    const auto log_after = [&](const tracked& change) {
      shaped_law moved = *this;
      moved.*shape = size + change;
      return moved.tails(at).of(smaller, true);
    };
    const tracked slope = (log_after(step) - log_after(-step)) / (2 * step);
    return is_upper == smaller ? slope : -slope * here.of(smaller, false) / here.of(is_upper, false);
  }

  [[nodiscard]] tail_point point_at(const tracked& u) const {
    return is_gamma() ? tail_point{exponential(u), 1, u, 0} : point_of_log_odds(u);
  }

  /// The u at which a tail is p, for 0 < p < 1. The logarithm of a tail is concave in u, so Newton's method converges.
  [[nodiscard]] tracked root(const tracked& p, bool is_upper) const {
    const tracked ln_lower = is_upper ? ln_1p(-p) : ln(p), ln_upper = is_upper ? ln(p) : ln_1p(-p);
    const bool smaller = ln_upper < ln_lower;
    return newton(start(ln_lower, ln_upper), [&](const tracked& u) {
      const tail_point at = point_at(u);
      const tracked log = tails(at).of(smaller, true), slope = exponential(ln_density(at) - log);
      tracked change = (smaller ? log - ln_upper : ln_lower - log) / slope;
      // An overshoot into a tail that falls as exp(-exp(u)) would take a step for each unit of u to undo.
      while (is_finite(change) && surplus(point_at(exactly(u + change))) > 4 * (surplus(at) + width())) change /= 2;
      return newton_step{change, 1 + surplus(at) + slope};
    });
  }

 private:
  /// Near an end of the support, the root of the power law that holds there; else the mean.
  [[nodiscard]] tracked start(const tracked& ln_lower, const tracked& ln_upper) const {
    const tracked reach = is_gamma() ? tracked(2) : 2 + ln_1p(a + b);
    if (tracked low = (ln_lower + ln(a) + ln_norm()) / a; low < -reach) return low;
    if (is_gamma()) return ln(a);
    const tracked high = -(ln_upper + ln(b) + ln_norm()) / b;
    return high > reach ? high : ln(a / b);
  }
};

/// How far a relative error of 1 in the smaller tail moves a quantile's u, and its x. The floors are made of these.
struct conditioning {
  tracked of_u, of_x;
};
inline conditioning quantile_condition(const tracked& a, const tracked& b, const tracked& p, bool is_upper) {
  if (!are_positive(p, 1 - p)) return {0, 0};
  const shaped_law law{a, b};
  const tail_point at = law.point_at(law.root(p, is_upper));
  const tracked log = ln(p < 0.5 ? p : 1 - p) - law.ln_density(at);
  return {exponential(log), exponential(log + at.ln_x + at.ln_y)};
}

/// A quantile of a law from 0 to `top`. `of_root` turns the root's u into it.
template <class F>
tracked positive_quantile(const shaped_law& law, const tracked& p, bool is_upper, const tracked& top,
                          const F& of_root) {
  if (!is_chance(p)) return not_a_number;
  if (is_zero(p) || p == 1) return is_zero(p) == is_upper ? top : 0;
  return of_root(law.root(p, is_upper));
}

/// The least count up to `last` whose lower tail reaches p, or whose upper tail falls to it. `tails_at` takes a count.
template <class F>
tracked least_count(const tracked& p, bool is_upper, const tracked& last, const F& tails_at) {
  if (!is_chance(p) || is_nan(tails_at(tracked(-1)).cdf)) return not_a_number;
  if (is_zero(p) || p == 1) return is_zero(p) == is_upper ? magnitude(last) : -1;
  tracked below = -1, above = magnitude(last);
  while (below + 1 < above) {
    const tracked k = std::min(2 * below + 3, exactly(tracked(floor(((below + above) / 2).value()), no_error)));
    const tracked tail = tails_at(k).of(is_upper, false), margin = is_upper ? p - tail : tail - p;
    // A margin that is lost in the error counts as a tie, once the tail itself is sure.
    if (k.error() != no_error || !is_sure(truth_bits, tail)) return {0, any_error};
    (margin >= 0 || margin.relative_error() > -8 ? above : below) = k;
  }
  return above;
}

}  // namespace gammut::reference::detail
