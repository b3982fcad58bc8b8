#include "support/oracle_simplex.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <gammut/reference/entmax.hpp>
#include <gammut/reference/softmax.hpp>
#include <map>

namespace oracle::simplex {
namespace {

namespace mp = boost::multiprecision;
namespace ref = gammut::reference;
using real = mp::number<mp::cpp_bin_float<256, mp::digit_base_2>, mp::et_off>;
using reals = std::vector<real>;
using integer = mp::number<mp::cpp_int_backend<>, mp::et_off>;
using gammut::testing::make_truth;
using std::size_t;

reals converted(const row& x) { return {x.begin(), x.end()}; }

references truths(const reals& values, const real& floor = 0) {
  references all;
  all.reserve(values.size());
  for (const real& value : values) all.push_back(make_truth(value, floor));
  return all;
}

real magnitudes(const reals& values) {
  real sum = 0;
  for (const real& value : values) sum += abs(value);
  return sum;
}

real largest_magnitude(const reals& values) {
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  return std::max(-*least, *most);
}

constexpr double difference_step = 0x1p-72;

reals moved(const row& z, const row& direction) {
  reals all = converted(z);
  for (size_t j = 0; j < z.size(); ++j) all[j] += real(difference_step) * direction[j];
  return all;
}

double quotient(const real& difference) { return static_cast<double>(difference) / difference_step; }

/// x in units of the smallest subnormal.
integer in_units(double x) {
  const int shift = std::max(std::ilogb(x == 0 ? 1 : x), -1022) - 52;
  const integer magnitude = integer(static_cast<long long>(std::ldexp(std::abs(x), -shift))) << (shift + 1074);
  return x < 0 ? -magnitude : magnitude;
}

}  // namespace

// This and `backward` take all of a row's results from one solution, which the reference's functions only pick from.
entmax_truth entmax(const row& z, double alpha, size_t target) {
  const auto index = static_cast<long long>(target);
  const ref::detail::entmax_solution<real> solved("entmax", converted(z), alpha, index);
  const auto top = static_cast<size_t>(std::max_element(z.begin(), z.end()) - z.begin());
  const real& largest = solved.p[top];
  entmax_truth truth{};
  truth.p = truths(solved.p, alpha == 1 ? 0 : largest);
  truth.loss_gradient = truths(solved.loss_gradient(index), largest);
  if (alpha == 1) {
    truth.loss = make_truth(solved.loss);
    return truth;
  }
  truth.threshold = make_truth(solved.threshold, (z[top] - solved.threshold) * std::max(1.0, alpha - 1));
  // Near the margin a loss is what remains of terms as large as its root, of which 256 bits resolve 2^-170. For a
  // general alpha the library rounds the margin itself.
  const real least = alpha == 1.5 || alpha == 2 ? 0x1p-170 : 0x1p-52;
  truth.loss = make_truth(solved.loss, std::max(least, ref::detail::power(solved.loss, real(0.5))));
  return truth;
}

logarithms_truth logarithms(const row& z, double d_value) {
  reals log_p, d_z;
  ref::log_softmax<real>(z, log_p);
  ref::logsumexp_backward<real>(z, d_value, d_z);
  const double top = *std::max_element(z.begin(), z.end());
  return {truths(log_p), make_truth(ref::logsumexp<real>(z), std::min(top, 0.0)), truths(d_z)};
}

backward_truth backward(const row& p, double alpha, const row& d_p) {
  const ref::detail::jacobian_product<real> product("entmax_backward", converted(p), alpha, converted(d_p));
  const reals d_z = product.d_z(), terms = product.d_alpha_terms();
  const real from_mean = magnitudes(d_z) * (largest_magnitude(product.s()) / magnitudes(product.s()));
  return {truths(d_z, std::max(largest_magnitude(d_z), from_mean)),
          make_truth(ref::detail::total(terms), magnitudes(terms))};
}

references log_softmax_backward(const row& log_p, const row& d_log_p, double epsilon) {
  reals d_z, g(log_p.size());
  ref::log_softmax_backward<real>(log_p, d_log_p, d_z);
  for (size_t j = 0; j < g.size(); ++j) g[j] = std::isfinite(log_p[j]) ? std::abs(d_log_p[j]) : 0;
  const real all = magnitudes(g), slack = epsilon * largest_magnitude(g);
  references found;
  for (size_t j = 0; j < g.size(); ++j) {
    // A floor needs few digits, but p may be below the range of double.
    const double x = std::max(log_p[j], -1e4), doublings = std::floor(x / std::log(2.0));
    const real p = ldexp(real(std::exp(x - doublings * std::log(2.0))), static_cast<int>(doublings));
    found.push_back(make_truth(d_z[j], std::max(g[j] * -std::expm1(x), p * (all - g[j] + slack))));
  }
  return found;
}

difference_quotients differentiate(const row& z, double alpha, size_t target, const row& direction) {
  const reals shifted = moved(z, direction);
  reals here, along, sparser;
  ref::entmax<real>(z, alpha, here);
  ref::entmax<real>(shifted, alpha, along);
  ref::entmax<real>(z, real(alpha) + difference_step, sparser);
  row of_p;
  real by_alpha = 0;
  for (size_t j = 0; j < z.size(); ++j) {
    of_p.push_back(quotient(along[j] - here[j]));
    by_alpha += direction[j] * (sparser[j] - here[j]);
  }
  const auto index = static_cast<long long>(target);
  return {of_p, quotient(ref::entmax_loss<real>(shifted, alpha, index) - ref::entmax_loss<real>(z, alpha, index)),
          quotient(by_alpha)};
}

row differentiate_logarithms(const row& z, const row& weights) {
  const size_t width = z.size();
  reals here, along;
  ref::log_softmax<real>(z, here);
  row gradients(2 * width);
  for (size_t j = 0; j < width; ++j) {
    row axis(width);
    axis[j] = 1;
    const reals shifted = moved(z, axis);
    ref::log_softmax<real>(shifted, along);
    real change = 0;
    for (size_t i = 0; i < width; ++i) change += std::isfinite(z[i]) ? weights[i] * (along[i] - here[i]) : 0;
    gradients[j] = quotient(change);
    gradients[width + j] = quotient(ref::logsumexp<real>(shifted) - ref::logsumexp<real>(z));
  }
  return gradients;
}

bool is_above_threshold(const row& z, double alpha, double t, double shift) {
  if (std::isinf(t)) return t > 0;
  std::map<double, size_t> above;
  for (const double x : z) {
    if (std::isfinite(x) && x - t >= std::min(shift, 0.0)) ++above[x];
  }
  const integer trial = in_units(t) + in_units(shift);
  integer mass = 0;
  for (const auto& [x, count] : above) {
    const integer excess = in_units(x) - trial;
    if (excess > 0) mass += (alpha == 2 ? excess : excess * excess) * count;
  }
  return mass < (alpha == 2 ? in_units(1) : in_units(2) * in_units(2));
}

}  // namespace oracle::simplex
