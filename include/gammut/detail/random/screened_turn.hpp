// A whole turn at a draw of a count, in float, from the parameters on. screened_attempt.hpp explains the screen and its
// units. Where a turn is not sure, its caller takes that turn again in double.
#pragma once

#include <gammut/detail/random/counts.hpp>

namespace gammut::detail {
namespace {
namespace scalar::screen {

// A parameter as the nearest float.
struct parameter {
  real value;
  bool is_exact;

  GAMMUT_MEMBER real error() const { return is_exact ? 0 : unit; }
  // Whether it lies in [+0, 2^binades).
  GAMMUT_MEMBER bool is_below(int binades) const { return bits_within(value, 0, format<float>::power_of_two(binades)); }
  GAMMUT_MEMBER bool is_count() const { return is_exact && is_below(count_binades) && is_whole(value); }
  // Whether it is known to be on the same side of x as the double is.
  GAMMUT_MEMBER bool is_clear_of(float x) const { return is_exact || !(value == x); }
  // A gamma's method changes at a shape of 1.
  GAMMUT_MEMBER bool is_shape() const { return is_moderate(value) && is_clear_of(1); }
};

template <class Number>
GAMMUT_MEMBER parameter parameter_of(Number x) {
  const real value = real::from_raw(convert<float>(x));
  if constexpr (std::is_same_v<Number, double>) {
    return {value, bit_cast<std::uint64_t>(convert<double>(value.r)) == bit_cast<std::uint64_t>(x)};
  } else {
    return {value, !std::is_integral_v<Number> || abs(value) < 0x1p24F};
  }
}

// The count is the draw if the turn is sure, and has left the source finished.
struct turn {
  bit_source<real> source;
  bool is_sure = true;

  // Whether there is any point in going on.
  GAMMUT_MEMBER bool needs(bool condition) {
    is_sure = is_sure && condition;
    return is_sure && !source.unfinished;
  }
};

template <bool Binomial>
struct count_method {
  static constexpr draw_part part = draw_part::count;
  law of;
  bool& is_sure;

  GAMMUT_MEMBER proposal<real> propose(const bit_source<real>& source, std::uint32_t number) const {
    const outcome found = attempt<Binomial>(of, source.block(part, number));
    is_sure = is_sure && found.is_sure;
    return {found.count, found.is_accepted};
  }
};

[[maybe_unused]] GAMMUT_MEMBER real poisson_count(turn& now, real mean, real error) {
  return first_accepted(now.source, count_method<false>{{0, 0, {mean, 0}, error}, now.is_sure}, real(0));
}

// `rare` is the lesser of the two chances, and `swapped` says that it is that of a miss.
[[maybe_unused]] GAMMUT_MEMBER real binomial_count(turn& now, real n, real rare, bool swapped, real error) {
  const count_method<true> method{{n, rare, two_product(n, rare), error}, now.is_sure};
  const real k = first_accepted(now.source, method, real(0));
  return swapped ? n - k : k;
}

// The float's own attempt at a gamma, as in standard_gamma.hpp, for a shape with an error of up to 2 units.
//
// z has an error of 3 + 12 |z| units, and so t has one of 1.3 + 19 |t|. The body has 3/(1 + t) times that, and 13 units
// of its own. The margin's slope by t is z² t/(3 (1 + t)), and its terms are ln v and some of size z²/(1 + t). A
// boost's logarithm is the margin over the shape, and the quotient adds under half of the margin's error.
struct gamma_method {
  real a;
  draw_part part;
  bool& is_sure;
  real& error;  // gains the relative error of the body times its boost

  GAMMUT_MEMBER proposal<real, gamma_factors<real>> propose(const bit_source<real>& source,
                                                            std::uint32_t number) const {
    constexpr float surely_negative = -0x1p-16F;  // for 1 + t, whose error there is 21 units
    const auto given = variates_of(gamma_variates{}, fractions_of(gamma_variates{}, source.block(part, number)));
    const auto y = with_input(gamma_variates{}, given, a);
    const real z = given.v[0], margin = y.v[1], t = cube_terms_of(z, a).t, per_root = 1 / abs(t + 1);
    const real of_margin = (((abs(margin) - given.v[1]) + 1) + ((z * z) * (t * t + 1)) * per_root) * (8 * unit);
    error = error + ((abs(t) * 57 + 4) * per_root + 16) * unit;
    is_sure = is_sure && (abs(margin) > of_margin || t + 1 < surely_negative);
    if (a < 1) {
      error = error + of_margin * 1.5F / a;
      is_sure = is_sure && abs(margin - static_cast<float>(coarse_depth)) > of_margin;
    }
    return {{y.v[0], margin}, margin > 0};
  }
};

[[maybe_unused]] GAMMUT_MEMBER real count_of(poisson_sampler /*tag*/, turn& now, parameter mean) {
  return poisson_count(now, mean.value, mean.error());
}

// 1 - p is exact, so it has the absolute error of p.
[[maybe_unused]] GAMMUT_MEMBER real count_of(binomial_sampler /*tag*/, turn& now, parameter n, parameter p) {
  if (!now.needs(n.is_count() && p.is_below(1) && p.value <= 1 && p.is_clear_of(0.5F))) return 0;
  const bool swapped = p.value > 0.5F;
  const real rare = swapped ? 1 - p.value : p.value;
  return binomial_count(now, n.value, rare, swapped, swapped && !p.is_exact ? unit / rare : p.error());
}

// The boost, the products and the parameters add 8 units. A mean that underflows has no weight.
[[maybe_unused]] GAMMUT_MEMBER real count_of(negative_binomial_sampler /*tag*/, turn& now, parameter mean,
                                             parameter dispersion) {
  real factor = 1, error = 8 * unit;
  if (bits(dispersion.value) != 0) {
    if (!now.needs(mean.is_below(count_binades) && dispersion.is_shape())) return 0;
    const real shape = 1 / dispersion.value;
    const auto g = gamma_by(now.source, gamma_method{shape, draw_part::first, now.is_sure, error});
    if (!now.needs(true)) return 0;
    factor = boosted(g, shape) * dispersion.value;
  }
  return poisson_count(now, mean.value * factor, error);
}

// A share has the errors of both gammas, and 12 units from the boost, the sum and the quotient.
[[maybe_unused]] GAMMUT_MEMBER real count_of(beta_binomial_sampler /*tag*/, turn& now, parameter n, parameter a,
                                             parameter b) {
  if (!now.needs(n.is_count() && a.is_shape() && b.is_shape())) return 0;
  real error = 12 * unit;
  const auto first = gamma_by(now.source, gamma_method{a.value, draw_part::first, now.is_sure, error});
  const auto second = gamma_by(now.source, gamma_method{b.value, draw_part::second, now.is_sure, error});
  const auto shares = shares_of_gammas(first, second, a.value, b.value);
  if (!now.needs(now.source.unfinished || abs(shares.x - shares.y) > error)) return 0;
  return binomial_count(now, n.value, smaller(shares.x, shares.y), shares.x > shares.y, error);
}

// The same in a turn of the double's own source, which takes over the rejections if the screen is sure.
template <class Sampler, class... V>
GAMMUT_MEMBER outcome turn_for_doubles(Sampler tag, bit_source<doubles>& source, V... x) {
  turn now{{source.key, source.start, 0, source.stream, source.component, 1, false, nullptr, source.rejections}};
  const real count = count_of(tag, now, parameter_of(x.r)...);
  if (now.is_sure) source.unfinished = now.source.unfinished, source.rejections = now.source.rejections;
  return {count, !now.source.unfinished, now.is_sure};
}

}  // namespace scalar::screen
}  // namespace
}  // namespace gammut::detail
