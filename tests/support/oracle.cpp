#include "support/oracle.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include "support/oracle_distributions.hpp"
#include "support/oracle_number.hpp"

namespace oracle {
namespace {

/// The 70 promised bits, and 14 for the rounding errors of many terms.
constexpr int required_bits = 84;

template <unsigned Bits>
typename formulas<Bits>::results by_definition(formula f, const std::vector<double>& arguments) {
  using N = number<Bits>;
  using F = distribution_formulas<Bits>;
  const std::vector<N> x(arguments.begin(), arguments.end());
  const auto middle = x.begin() + static_cast<std::ptrdiff_t>(x.size() / 2);
  switch (f) {
    case formula::log:
      return {{ln(x[0])}};
    case formula::log1p:
      return {{ln(1 + x[0])}};
    case formula::exp:
      return {{N(exp(x[0].value))}};
    case formula::expm1:
      return {{N(exp(x[0].value)) - 1}};
    case formula::lgamma:
      return {{ln_gamma(x[0]), F::negative_axis_floor(x[0])}};
    case formula::gammasgn:
      return {{x[0].value > 0 || sine_of_half_turns(x[0].value) > 0 ? 1.0 : -1.0}};  // DLMF 5.5.3
    case formula::digamma:
      return {{psi(x[0]), F::negative_axis_floor(x[0])}};
    case formula::trigamma:
      return {{psi1(x[0])}};
    case formula::lbeta_grad:
      return F::lbeta_grad(x[0], x[1]);
    case formula::lchoose:
      return {{F::ln_choose(x[0], x[1]), 1}};
    case formula::log_rising_factorial:
      return {F::log_rising_factorial(x[0], x[1])};
    case formula::digamma_difference:
      return {{psi(x[0] + x[1]) - psi(x[0])}};
    case formula::beta_binomial_logpmf_grad:
      return F::beta_binomial(x[0], x[1], x[2], x[3]);
    case formula::dirichlet_kl_grad:
      return F::dirichlet_kl({x.begin(), middle}, {middle, x.end()});
    case formula::evidential_sample_loss_grad:
      return F::evidential_sample(x);
    case formula::poisson_logpmf_grad:
      return F::poisson(x[0], x[1]);
    case formula::binomial_logpmf_grad:
      return F::binomial(x[0], x[1], x[2]);
    case formula::negative_binomial_logpmf_grad:
      return F::negative_binomial(x[0], x[1], x[2]);
    case formula::beta_binomial_rho_logpmf_grad:
      return F::beta_binomial_rho(x[0], x[1], x[2], x[3]);
    case formula::beta_binomial_logpmf_hessian:
      return F::beta_binomial_hessian(x[0], x[1], x[2], x[3]);
    case formula::beta_binomial_tails:
      return F::beta_binomial_tails(arguments[0], arguments[1], x[2], x[3]);
    case formula::inverse_digamma:
      return F::inverse_digamma(arguments[0]);
    case formula::gamma_logpdf_grad:
      return F::gamma_logpdf(x[0], x[1], x[2]);
    case formula::beta_logpdf_grad:
      return F::beta_logpdf(x[0], x[1], x[2]);
    case formula::gamma_kl_grad:
      return F::gamma_kl(x[0], x[1], x[2], x[3]);
    case formula::dirichlet_multinomial_logpmf_grad:
      return F::dirichlet_multinomial({x.begin(), middle}, {middle, x.end()});
    case formula::dirichlet_logpdf_grad:
      return F::dirichlet_logpdf({x.begin(), middle}, {middle, x.end() - 1}, x.back());
    case formula::dirichlet_entropy_grad:
      return F::dirichlet_entropy(x);
    case formula::dirichlet_expected_log:
      return F::dirichlet_expected_log(x);
    case formula::sum:
      return {{F::total(x)}};
  }
  throw std::invalid_argument("oracle: unknown formula");
}

/// Nothing, if cancellation leaves too few of the `Bits` bits.
template <unsigned Bits>
std::optional<std::vector<reference>> attempt(formula f, const std::vector<double>& arguments) {
  constexpr int smallest_normal = std::numeric_limits<double>::min_exponent - 1;
  std::vector<reference> references;
  for (const auto& [truth, floor] : by_definition<Bits>(f, arguments)) {
    const int exponent = std::max({binade(truth.value), binade(floor.value), smallest_normal});
    const int lost_bits = std::max(truth.scale, floor.scale) - exponent;
    if (lost_bits + required_bits > static_cast<int>(Bits)) return std::nullopt;
    const real<Bits> scaled = ldexp(truth.value, -exponent);
    const auto head = static_cast<double>(scaled);
    references.push_back({head, static_cast<double>(scaled - head), exponent});
  }
  return references;
}

}  // namespace

std::vector<reference> evaluate(formula f, const std::vector<double>& arguments) {
  // Each step costs about six times the last. They suffice for ordinary arguments, for the whole range of float, for
  // one end of the range of double, and for both ends at once.
  for (const auto at_precision : {attempt<192>, attempt<512>, attempt<1216>, attempt<2304>}) {
    if (const auto references = at_precision(f, arguments)) return *references;
  }
  throw std::range_error("oracle: not enough precision");
}

}  // namespace oracle
