#include "support/oracle.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include "support/oracle_formulas.hpp"
#include "support/oracle_number.hpp"

namespace oracle {
namespace {

/// The 70 promised bits, and 14 for the rounding errors of many terms.
constexpr int required_bits = 84;

/// Nothing, if cancellation leaves too few of the `Bits` bits.
template <unsigned Bits>
std::optional<std::vector<reference>> attempt(formula f, const std::vector<double>& arguments) {
  constexpr int smallest_normal = std::numeric_limits<double>::min_exponent - 1;
  std::vector<reference> references;
  for (const auto& [truth, floor] : formulas<Bits>::evaluate(f, arguments)) {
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
