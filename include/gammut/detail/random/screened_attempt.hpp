// Foretells in float what an attempt of counts.hpp gives in double, which many GPUs run at 1/64 speed.
//
// An attempt's result is a whole number and a verdict, and both follow from comparisons. The *screen* makes each
// comparison in float, with a bound on its error. It is *sure* only if the two sides are further apart than that. So a
// sure result is the double's, and no bit depends on how the screen rounds.
//
// Errors are counted in units of 2^-24, the most by which one rounding moves a float, relative to it. The counts are
// worst cases, to first order. Beside them the errors of the double are nothing.
#pragma once

#include <gammut/detail/drivers/philox.hpp>
#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/elementary/log.hpp>
#include <gammut/detail/random/count_hat.hpp>

namespace gammut::detail {
namespace {
namespace scalar::screen {

using real = lane<float>;

inline constexpr float unit = 0x1p-24F;
// Below 2^this, a mean plus any offset that the screen is sure of is below 2^23, so a float holds it.
inline constexpr int count_binades = 22;
// The screen gives up at this relative error in a parameter, so that the error's square stays small beside it.
inline constexpr float most_error = 0x1p-8F;

// The parameters of count_method. The mean, and p with it, may differ from the double's by the relative `error`.
// Besides, n and p may have been rounded once.
struct law {
  real n, p;
  double_word<real> mean;
  real error;
};

struct outcome {
  real count;
  bool is_accepted, is_sure;
};

// For x from -80 to 0, with an error of 2 units.
[[maybe_unused]] GAMMUT_MEMBER real bounded_exp(real x) { return exp_from(reduce_exp(x)); }

// The state of a search at the count k: P(X = k), and the gap P(X > k) - u. It ends at the first gap below 0.
template <bool Binomial>
struct search {
  real n, odds;  // for the Poisson, the mean stands for the odds
  real k, term, gap;

  // Step is a constant, so that it needs no division.
  template <int Step>
  GAMMUT_MEMBER bool goes_on() {
    if (sign_bit(gap)) return false;
    constexpr float per_count = 1.0F / (Step + 1);
    k = Step + 1;
    term = term * (odds * (Binomial ? (n - Step) * per_count : real(per_count)));
    gap = gap - term;
    return true;
  }
  template <int... Step>
  GAMMUT_MEMBER void run(std::integer_sequence<int, Step...> /*steps*/) {
    static_cast<void>((goes_on<Step>() && ...));
  }
};

// P(X > this) is below the least error of a gap.
inline constexpr int search_steps = 32;

// A gap's error is 7 units from u and the first term, and at most one for each count up to the draw from the
// subtractions, since the gaps add up to less than the mean. Each step adds 3 units to a term, or 7 to a binomial's,
// and the terms weigh those by the mean. A binomial's n ln(1 - p) adds 4.2 times the mean. An error in the mean moves a
// tail by that times mean · P(X = k), which is below 2.
template <bool Binomial>
GAMMUT_MEMBER outcome by_search(const law& of, real u) {
  const real q = 1 - of.p, mean = of.mean.hi;
  const real none = bounded_exp(Binomial ? of.n * one_word_log(reduce_log(-of.p, q)) : -mean);
  search<Binomial> at{of.n, Binomial ? of.p / q : mean, 0, none, (1 - u) - none};
  at.run(std::make_integer_sequence<int, search_steps>{});
  const real error = (mean * ((Binomial ? 14 : 5) * unit) + 12 * unit) + of.error * smaller(mean, real(2));
  return {at.k, true, at.gap < -error && at.gap + at.term > error};
}

// For a cell of k >= 1, whose expected count is k + shortfall: its deviance, as in deviance.hpp, plus Stirling's
// remainder S(k) = 1/(12k) - 1/(360k³) + ... The next term, 1/(1260k⁵), bounds the rest (DLMF 5.11.1).
struct cell {
  real depth, left_out;
};
[[maybe_unused]] GAMMUT_MEMBER cell cell_of(real k, real shortfall, real expected) {
  const real r = 1 / k, square = r * r;
  return {k * log_excess(shortfall * r, expected * r) + r * (1.0F / 12 - square * (1.0F / 360)),
          (square * square) * (r * (1.0F / 1260))};
}

// Whether bar/spread <= P(k), for 0 < k < n. By poisson.hpp and binomial.hpp, P(k) = exp(-depth)/√width, where the
// depth is that of the cells, less S(n), and the width is 2πk (n - k)/n. So the test is
//
//   bar² · width <= spread² · exp(-2 depth).
//
// The sides' quotient has an error of 80 units, and 48 times the depth. An error in the mean moves the hat by twice as
// much, and ln P(k) by up to 2 |k - mean| times as much; the squares double those.
template <bool Binomial>
GAMMUT_MEMBER outcome tested(const law& of, real k, real bar, real spread) {
  constexpr float two_pi = 6.2831853F, deepest = 40;  // from there on, exp(-2 depth) is only bounded above
  const real shortfall = (of.mean.hi - k) + of.mean.lo;
  cell all = cell_of(k, shortfall, of.mean.hi);
  real width = k * two_pi;
  if constexpr (Binomial) {
    const real misses = of.n - k, r = 1 / of.n;  // n >= 20, so two terms give S(n)
    const cell other = cell_of(misses, -shortfall, of.n - of.mean.hi);
    all = {(all.depth + other.depth) - r * (1.0F / 12 - (r * r) * (1.0F / 360)), all.left_out + other.left_out};
    width = width * (misses * r);
  }
  const real depth = smaller(all.depth, real(deepest));
  const real left = (bar * width) * bar, right = (spread * spread) * bounded_exp(depth * -2);
  const real error = ((depth * (64 * unit) + 128 * unit) + all.left_out * 2.5F) + of.error * ((abs(shortfall) + 1) * 5);
  const bool is_accepted = left < right;
  // Below an error of 1/4, exp(error) is within what the factors above have to spare.
  return {k, is_accepted, abs(left - right) > right * error && error < 0.25F && (!is_accepted || depth < deepest)};
}

// The candidate's distance from the mean has an error of 26 units, most of them from the cancellation in a. The error
// of t adds less than 2 units of b. A candidate too far out for the shifter to round has an error above 1.
template <bool Binomial>
GAMMUT_MEMBER outcome by_rejection(const law& of, random_block<real> bits) {
  constexpr float shifter = 0x1.8p23F;
  constexpr float most_at_end = 5e-5F;  // P(0) <= exp(-mean) and P(n) <= 2^-n, where the mean is 10 or more
  const count_hat<real> hat = hat_for(sqrt(Binomial ? of.mean.hi * (1 - of.p) : of.mean.hi), of.p);
  const auto u = folded(bits.first);
  const real per_tail = 1 / u.tail, slope = hat.a * per_tail, size = (slope * 2 + hat.b) * (0.5F - u.tail);
  const real whole = (of.mean.hi + shifter) - shifter;
  // The candidate is the floor of this plus 1/2, so it is the nearest whole number.
  const real x = select(u.is_upper, size, -size) + ((of.mean.hi - whole) + of.mean.lo);
  const real offset = (x + shifter) - shifter, k = whole + offset;
  const real error = (size * 13 + hat.b) * (2 * unit) + of.error * (of.mean.hi + size * 2);
  if (!(abs(x - offset) + error < 0.5F)) return {};
  if (k < 0 || (Binomial && k > of.n)) return {k, false, true};
  const real bar = fraction_of(bits.second) * hat.height, spread = slope * per_tail + hat.b;
  if (k == 0 || (Binomial && k == of.n)) return {k, false, bar > spread * most_at_end};
  return tested<Binomial>(of, k, bar, spread);
}

// For a valid law, with p <= 1/2.
template <bool Binomial>
GAMMUT_MEMBER outcome attempt(law of, random_block<real> bits) {
  const real surplus = (of.mean.hi - static_cast<float>(least_rejection_mean)) + of.mean.lo;
  if (!bits_within(of.mean.hi, 0, format<float>::power_of_two(count_binades)) || !(of.error < most_error) ||
      abs(surplus) < of.error * of.mean.hi * 2) {
    return {};
  }
  of.error = of.error * (1 + 4 * most_error);  // for the terms of second order
  return surplus < 0 ? by_search<Binomial>(of, fraction_of(bits.first)) : by_rejection<Binomial>(of, bits);
}

[[maybe_unused]] GAMMUT_MEMBER real narrowed(doubles x) { return real::from_raw(convert<float>(x.r)); }
[[maybe_unused]] GAMMUT_MEMBER random_bits<real> narrowed(random_bits<doubles> x) {
  return {static_cast<std::uint32_t>(x.high), static_cast<std::uint32_t>(x.low)};
}

// The same for the double's own parameters. With a moderate n, a p that underflows has no weight.
template <bool Binomial>
GAMMUT_MEMBER outcome attempt_for_doubles(doubles n, doubles p, doubles mean, random_block<doubles> bits) {
  const real head = narrowed(mean), rest = narrowed(mean - doubles::from_raw(convert<double>(head.r)));
  const law of{Binomial ? narrowed(n) : real(0), Binomial ? narrowed(p) : real(0), {head, rest}, 0};
  return of.n < 0x1p40F ? attempt<Binomial>(of, {narrowed(bits.first), narrowed(bits.second)}) : outcome{};
}

}  // namespace scalar::screen
}  // namespace
}  // namespace gammut::detail
