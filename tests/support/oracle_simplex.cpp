#include "support/oracle_simplex.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <stdexcept>

namespace oracle::simplex {
namespace {

namespace mp = boost::multiprecision;
using real = mp::number<mp::cpp_bin_float<256, mp::digit_base_2>, mp::et_off>;
using integer = mp::number<mp::cpp_int_backend<>, mp::et_off>;
using std::size_t;

/// Zero where the result is too small to matter and might leave the range of the exponent.
real exponential(const real& x) { return x < -1e9 ? real(0) : exp(x); }

/// ln(1 + r), to a relative 2^-160 for |r| < 2^-40.
real short_series(const real& r) { return r * (1 - r * (0.5 - r * (real(1) / 3 - r / 4))); }

/// Corrects double's logarithm, which is ten times faster than Boost's series.
real ln(const real& x) {
  int exponent = 0;
  const real fraction = frexp(x, &exponent);
  const real guess = std::log(static_cast<double>(fraction));
  return exponent * real(mp::default_ops::get_constant_ln2<real::backend_type>()) + guess +
         short_series(fraction * exp(-guess) - 1);
}

real ln_1p(const real& r) { return abs(r) < 0x1p-50 ? short_series(r) : ln(1 + r); }
real exp_m1(const real& x) { return abs(x) < 0x1p-80 ? x + x * x / 2 : exponential(x) - 1; }

/// For x >= 0; 0^0 counts as 0.
real power(const real& x, const real& y) {
  if (x == 0 || y == 1) return x;
  if (y == 0) return 1;
  return y == 2 ? x * x : exponential(y * ln(x));
}

int binade(const real& x) { return x == 0 ? std::numeric_limits<int>::min() : static_cast<int>(ilogb(x)); }

reference to_reference(const real& truth, const real& floor = 0) {
  const int exponent = std::max({binade(truth), binade(floor), std::numeric_limits<double>::min_exponent - 1});
  if (binade(truth) < exponent - 200) return {0, 0, exponent};
  const real scaled = ldexp(truth, -exponent);
  const auto head = static_cast<double>(scaled);
  return {head, static_cast<double>(scaled - head), exponent};
}

/// Equal logits, which share all the work.
struct level {
  real z;
  size_t count;
  real p = 0;
};

/// entmax as in [2]: p = [b (z - t)]_+^(1/b) with b = alpha - 1, and t such that p sums to 1.
class solution {
 public:
  /// The levels go from the largest logit down.
  solution(std::vector<level> sorted, const real& alpha) : levels(std::move(sorted)), b_(alpha - 1) {
    if (b_ == 0) {
      normalise_exponentials();
      return;
    }
    inverse_b_ = 1 / b_;
    const auto end = std::partition_point(levels.begin() + 1, levels.end(), [&](const level& l) { return is_in(l); });
    support_ = static_cast<size_t>(end - levels.begin());
    find_threshold();
  }

  std::vector<level> levels;
  real threshold = 0;
  /// logsumexp less the largest logit, for alpha = 1.
  real log_total = 0;

  /// (p - e_y).z + H(p), with Tsallis's entropy H = (1 - sum p^alpha) / (alpha b), as in [2].
  /// 1 - p^alpha of the largest p is taken from the sum of the others, since it can be too small to subtract for.
  [[nodiscard]] real loss(const real& target_logit) const {
    const real& top = levels[0].z;
    if (b_ == 0) return (top - target_logit) + log_total;
    real others = 0, expected = 0, powers = 0;
    for (size_t i = 0; i < support_; ++i) {
      const real mass = levels[i].p * (levels[i].count - (i == 0 ? 1 : 0));
      others += mass;
      expected += mass * (levels[i].z - top);
      powers += mass * power(levels[i].p, b_);
    }
    return (top - target_logit) + (expected - (exp_m1((b_ + 1) * ln_1p(-others)) + powers) / ((b_ + 1) * b_));
  }

 private:
  void normalise_exponentials() {
    real others = levels[0].count - 1;
    levels[0].p = 1;
    for (size_t i = 1; i < levels.size(); ++i) {
      levels[i].p = exponential(levels[i].z - levels[0].z);
      others += levels[i].count * levels[i].p;
    }
    log_total = ln_1p(others);
    const real scale = 1 / (1 + others);
    for (level& l : levels) l.p *= scale;
  }

  /// A logit is in the support if a threshold there leaves the sum short of 1.
  [[nodiscard]] bool is_in(const level& candidate) const {
    if (b_ * (levels[0].z - candidate.z) >= 1) return false;
    real mass = 0;
    for (const level* l = levels.data(); l != &candidate && mass < 1; ++l) {
      mass += l->count * power(b_ * (l->z - candidate.z), inverse_b_);
    }
    return mass < 1;
  }

  /// With q the smallest positive p and w = q^b, each p is (b (z - z_last) + w)^(1/b), which has no cancellation
  /// however small w is. The sum is convex in q for b >= 1, and its b-th power is convex in w for b < 1, both being
  /// norms. So Newton's method comes down to the root from above.
  void find_threshold() {
    level& last = levels[support_ - 1];
    const bool in_q = b_ >= 1;
    real unknown = in_q ? real(1) / last.count : 1 - b_ * (levels[0].z - last.z);
    for (int step = 0; step < 200; ++step) {
      const real w = in_q ? power(unknown, b_) : unknown;
      last.p = in_q ? unknown : power(w, inverse_b_);
      real mass = last.count * last.p, slope = mass;  // The slope is d mass / d ln q.
      for (size_t i = 0; i + 1 < support_; ++i) {
        const real base = b_ * (levels[i].z - last.z) + w;
        levels[i].p = power(base, inverse_b_);
        mass += levels[i].count * levels[i].p;
        slope += levels[i].count * levels[i].p * w / base;
      }
      threshold = last.z - w * inverse_b_;
      if (unknown == 0 || abs(mass - 1) < 0x1p-240 * (1 + inverse_b_)) return;
      const real excess = in_q ? mass - 1 : mass * (1 - power(mass, -b_));
      unknown *= std::max(real(0), 1 - excess / slope);
    }
    throw std::range_error("oracle: Newton's method did not converge");
  }

  real b_, inverse_b_ = 0;
  size_t support_ = 0;
};

/// The distinct values of a row from the largest down, and which of them each element is.
struct grouping {
  /// Leaves out -inf, and what lies further than `reach` below the largest value.
  explicit grouping(const row& z, double reach = std::numeric_limits<double>::infinity()) {
    const double top = *std::max_element(z.begin(), z.end());
    std::map<double, size_t, std::greater<>> seen;
    for (const double x : z) {
      if (std::isfinite(x) && top - x <= reach) ++seen[x];
    }
    for (auto& [x, count_then_index] : seen) {
      levels.push_back({x, count_then_index});
      count_then_index = levels.size() - 1;
    }
    for (const double x : z) level_of.push_back(x < seen.rbegin()->first ? levels.size() : seen[x]);
  }

  /// `of_level(i)` for each element, or `rest` for those that were left out.
  [[nodiscard]] references spread(const std::function<reference(size_t)>& of_level, const reference& rest) const {
    references distinct(levels.size() + 1, rest), all(level_of.size());
    for (size_t i = 0; i < levels.size(); ++i) distinct[i] = of_level(i);
    for (size_t j = 0; j < all.size(); ++j) all[j] = distinct[level_of[j]];
    return all;
  }

  std::vector<level> levels;
  std::vector<size_t> level_of;
};

/// The forward passes at z + step * direction, element by element.
struct shifted {
  shifted(const row& z, const real& alpha, size_t target, double step, const row& direction) : p(z.size()) {
    std::vector<real> moved;
    std::vector<size_t> order;
    for (size_t j = 0; j < z.size(); ++j) {
      moved.push_back(z[j] + real(step) * direction[j]);
      if (std::isfinite(z[j])) order.push_back(j);
    }
    std::sort(order.begin(), order.end(), [&](size_t i, size_t j) { return moved[i] > moved[j]; });
    std::vector<level> levels;
    levels.reserve(order.size());
    for (const size_t j : order) levels.push_back({moved[j], 1});
    const solution solved(levels, alpha);
    for (size_t i = 0; i < order.size(); ++i) p[order[i]] = solved.levels[i].p;
    loss = solved.loss(moved[target]);
    logsumexp = levels[0].z + solved.log_total;
  }

  std::vector<real> p;
  real loss, logsumexp;
};

constexpr double difference_step = 0x1p-72;

/// x in units of the smallest subnormal.
integer in_units(double x) {
  const int shift = std::max(std::ilogb(x == 0 ? 1 : x), -1022) - 52;
  const integer magnitude = integer(static_cast<long long>(std::ldexp(std::abs(x), -shift))) << (shift + 1074);
  return x < 0 ? -magnitude : magnitude;
}

}  // namespace

entmax_truth entmax(const row& z, double alpha, size_t target) {
  const grouping groups(z, 1.01 / (alpha - 1));
  const solution solved(groups.levels, alpha);
  const real largest = solved.levels[0].p;
  const auto p_with_floor = [&](const real& floor) {
    return groups.spread([&](size_t i) { return to_reference(solved.levels[i].p, floor); }, to_reference(0, floor));
  };
  entmax_truth truth{};
  truth.loss_gradient = p_with_floor(largest);
  truth.p = alpha == 1 ? p_with_floor(0) : truth.loss_gradient;
  const size_t of_target = groups.level_of[target];
  truth.loss_gradient[target] =
      to_reference((of_target < groups.levels.size() ? solved.levels[of_target].p : real(0)) - 1, largest);
  truth.threshold = to_reference(solved.threshold, (solved.levels[0].z - solved.threshold) * std::max(1.0, alpha - 1));
  if (std::isfinite(z[target])) {
    // Near the margin a loss is what remains of terms as large as its root, of which 256 bits resolve 2^-170. For a
    // general alpha the library rounds the margin itself.
    const real least = alpha == 1 ? 0 : alpha == 1.5 || alpha == 2 ? 0x1p-170 : 0x1p-52;
    const real loss = std::max(real(0), solved.loss(z[target]));
    truth.loss = to_reference(loss, std::max(least, alpha == 1 ? real(0) : power(loss, 0.5)));
  }
  return truth;
}

logarithms_truth logarithms(const row& z, double d_value) {
  const grouping groups(z);
  const solution solved(groups.levels, 1);
  const real top = solved.levels[0].z;
  const reference zero = to_reference(0);
  return {groups.spread([&](size_t i) { return to_reference(solved.levels[i].z - top - solved.log_total); }, zero),
          to_reference(top + solved.log_total, std::min(top, real(0))),
          groups.spread([&](size_t i) { return to_reference(solved.levels[i].p * d_value); }, zero)};
}

// The Jacobian is diag(s) - s s' / sum(s) with s = p^(2 - alpha) on the support [2]. The derivative by
// alpha is that of [3], in two forms that differ by sum(s (g - m)) = 0.
backward_truth backward(const row& p, double alpha, const row& d_p) {
  const grouping groups(p);
  const real b = real(alpha) - 1;
  std::vector<real> s, alpha_weight;
  for (const level& l : groups.levels) {
    const real surprise = l.z == 0 ? real(0) : -ln(l.z), x = b * surprise;
    s.push_back(l.z == 0 ? real(0) : alpha == 1 ? l.z : exponential(x - surprise));
    if (alpha >= 1.5) {
      alpha_weight.push_back(l.z * (1 + x) / (b * b));
    } else {
      alpha_weight.push_back(-l.z * (x < 0x1p-40 ? surprise * surprise * (3 + x) / 6 : (exp(x) - 1 - x) / (b * b)));
    }
  }
  std::vector<size_t> support;
  for (size_t j = 0; j < p.size(); ++j) {
    if (p[j] > 0) support.push_back(j);
  }
  // One s may outweigh all others by more than the precision, so gradients are measured from its own.
  const auto s_of = [&](size_t j) -> const real& { return s[groups.level_of[j]]; };
  const size_t heaviest =
      *std::max_element(support.begin(), support.end(), [&](size_t i, size_t j) { return s_of(i) < s_of(j); });
  const real origin = d_p[heaviest];
  real total = 0, mean = 0;
  for (const size_t j : support) {
    total += s_of(j);
    mean += s_of(j) * (d_p[j] - origin);
  }
  mean /= total;

  std::vector<real> d_z(p.size());
  real floor = 0, d_z_magnitudes = 0, d_alpha = 0, magnitudes = 0;
  for (const size_t j : support) {
    const real centred = d_p[j] - origin - mean, term = alpha_weight[groups.level_of[j]] * centred;
    d_z[j] = s_of(j) * centred;
    floor = std::max(floor, abs(d_z[j]));
    d_z_magnitudes += abs(d_z[j]);
    d_alpha += term;
    magnitudes += abs(term);
  }
  floor = std::max(floor, d_z_magnitudes * (s_of(heaviest) / total));
  backward_truth truth{{}, to_reference(d_alpha, magnitudes)};
  for (const real& x : d_z) truth.d_z.push_back(to_reference(x, floor));
  return truth;
}

references log_softmax_backward(const row& log_p, const row& d_log_p, double epsilon) {
  const grouping groups(log_p);
  std::vector<real> p, complement;
  for (const level& l : groups.levels) {
    p.push_back(exponential(l.z));
    complement.push_back(l.z < -1 ? 1 - p.back() : -exp_m1(l.z));
  }
  real sum = 0, magnitudes = 0;
  double largest = 0;
  for (size_t j = 0; j < log_p.size(); ++j) {
    if (!std::isfinite(log_p[j])) continue;
    sum += d_log_p[j];
    magnitudes += std::abs(d_log_p[j]);
    largest = std::max(largest, std::abs(d_log_p[j]));
  }
  references d_z(log_p.size(), to_reference(0));
  for (size_t j = 0; j < log_p.size(); ++j) {
    if (!std::isfinite(log_p[j])) continue;
    const size_t i = groups.level_of[j];
    const real g = d_log_p[j], own = g * complement[i];
    d_z[j] = to_reference(own - p[i] * (sum - g), std::max(abs(own), p[i] * (magnitudes - abs(g) + epsilon * largest)));
  }
  return d_z;
}

difference_quotients differentiate(const row& z, double alpha, size_t target, const row& direction) {
  const shifted here(z, alpha, target, 0, direction), along(z, alpha, target, difference_step, direction);
  const shifted sparser(z, real(alpha) + difference_step, target, 0, direction);
  const auto quotient = [](const real& difference) { return static_cast<double>(difference) / difference_step; };
  row of_p;
  real by_alpha = 0;
  for (size_t j = 0; j < z.size(); ++j) {
    of_p.push_back(quotient(along.p[j] - here.p[j]));
    by_alpha += direction[j] * (sparser.p[j] - here.p[j]);
  }
  return {of_p, quotient(along.loss - here.loss), quotient(by_alpha)};
}

row differentiate_logarithms(const row& z, const row& weights) {
  const size_t width = z.size();
  const shifted here(z, 1, 0, 0, weights);
  row gradients(2 * width);
  for (size_t j = 0; j < width; ++j) {
    row axis(width);
    axis[j] = 1;
    const shifted along(z, 1, 0, difference_step, axis);
    real change = 0;
    for (size_t i = 0; i < width; ++i) change += std::isfinite(z[i]) ? weights[i] * ln(along.p[i] / here.p[i]) : 0;
    gradients[j] = static_cast<double>(change) / difference_step;
    gradients[width + j] = static_cast<double>(along.logsumexp - here.logsumexp) / difference_step;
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
