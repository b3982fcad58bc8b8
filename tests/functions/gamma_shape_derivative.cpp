#include <gammut/gamma_shape_derivative.hpp>

#include "case.hpp"

namespace test::gamma_shape_derivative_case {

struct gamma_shape_derivative : elementwise_arguments<2> {
  static constexpr std::size_t pinned_per_spread = 51;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    if (random.one_in(8)) return {random.binades(-1, 0), random.binades(-6, -1)};
    const T shape = samples::parameter(random, kind);
    return {kind != spread::wild && random.one_in(2) ? random.close_to(shape, 1) : samples::parameter(random, kind),
            shape};
  }

  template <class T>
  static detail::argument_lists<T, 2> hard() {
    return detail::with_specials<T, 2>({{2, 2.5},
                                        {1000, 3},
                                        {1e-30, 0.02},
                                        {0.9, 1e-20},
                                        {0x1.effd9e55b1153p-1, 0x1.392bc4210297dp-8},
                                        {1, 1e6},
                                        {1e15, 1e15}});
  }
};

GAMMUT_FORM(gamma_shape_derivative, gamma_shape_derivative, 0xe021b186b1993acb, 0xec5c46c890851bf3);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("gamma_shape_derivative at special values") {
  const auto f = form<T>("gamma_shape_derivative");
  expect_exactly(f, {{0, 0.5, 0}, {-T{0}, 2, 0}, {inf<T>, 2, inf<T>}, {-tiniest<T>, 2, nan<T>}, {nan<T>, 2, nan<T>}});
  for (const T shape : joined<T>({negative_or_not_finite<T>, {0}})) expect_exactly(f, {{1, shape, nan<T>}});
}

TEST_ACCURACY("gamma_shape_derivative keeps its bound") {
  bound_check<T> check("gamma_shape_derivative");
  random_source<T>& random = check.random;
  check_parameter_ranges<T>(check, "either tail", 48, [&](const draw_one<T>& parameter) {
    const T a = parameter();
    return std::vector<T>{random.pick({beside(random, a, a), beside(random, a, 30.0 * a + 1), parameter()}), a};
  });
  check.on("a small shape, where the series ends", 40, [&] {
    return std::vector<T>{random.binades(-2, 1), random.binades(-12, 1)};
  });
  check.on("a small shape, where the fraction begins", 24, [&] {
    const T x = random.close_to(random.template pick<T>({0.75, 1}));
    return std::vector<T>{x, random.one_in(2) ? random.close_to(0.25) : random.binades(-60, -2)};
  });
}

#endif

}  // namespace test::gamma_shape_derivative_case
