#include <gammut/trigamma_difference.hpp>

#include "case.hpp"
#include "functions/shifts.hpp"

#if defined(GAMMUT_TEST_CHECKS)
#include <gammut/trigamma.hpp>
#endif

namespace test::trigamma_difference_case {

GAMMUT_FORM(trigamma_difference, log_rising_factorial, 0x4c2858b301904ef4, 0xfecec82631d9124b);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("trigamma_difference at special values") {
  expect_special_values_of_shift<T>(form<T>("trigamma_difference"), [](T x) { return -gammut::trigamma(x); });
}

TEST_BOTH_TYPES("trigamma_difference(x, d) is -1 / x^2 - ... - 1 / (x + d - 1)^2") {
  random_source<T> random;
  for (int i = 0; i < 100; ++i) {
    const T x = samples::parameter(random, spread::wide);
    double sum = 0;
    for (int d = 1; d <= 12; ++d) {
      const double point = double{x} + (d - 1);
      sum -= 1 / (point * point);
      expect_close<T>(form<T>("trigamma_difference")(x, d), sum, 10 + d / 2.0, {sum});
    }
  }
}

TEST_ACCURACY("trigamma_difference keeps its bound") {
  bound_check<T> check("trigamma_difference");
  check_shifts(check);
}

#endif

}  // namespace test::trigamma_difference_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(trigamma_difference) {
  time_on({"trigamma_difference"}, "C", {concentrations(4), concentrations(5)});
  textbook_peer<boost_math>("trigamma_difference",
                            [](auto lib, auto x, auto d) { return lib.trigamma(x + d) - lib.trigamma(x); });
}
#endif
