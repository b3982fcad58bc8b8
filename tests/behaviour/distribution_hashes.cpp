// Every distribution against its pins. The other tests tie the scalar calls to these array calls.
#include <cstddef>

#include "pinned/distributions.hpp"
#include "support/compiled_distributions.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

template <class T>
distribution_form<T> array_form() {
#define GAMMUT_TEST_ENTRY(function, inputs, outputs, sampler) compiled::function<T>().strided,
  distribution_form<T> calls{"array", {GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_ENTRY)}, {}};
  for (std::size_t i = 0; i < calls.rows.size(); ++i) calls.rows[i] = compiled::rows_of<T>(i).batch;
  return calls;
}

TEST_SUITE("arrays") {
  TEST_CASE("the distributions have their pinned hashes") {
    const auto of_float = distribution_hashes(array_form<float>());
    const auto of_double = distribution_hashes(array_form<double>());
    int mismatches = count_mismatches<float>(of_float, distribution_pins, "array");
    mismatches += count_mismatches<double>(of_double, distribution_pins, "array");
    if (mismatches != 0) print_pins(of_float, of_double);
    CHECK(mismatches == 0);
  }
}

}  // namespace
}  // namespace test
