#include <gammut/gamma_shape_derivative.hpp>

#include "case.hpp"

namespace test::gamma_shape_derivative_case {

struct gamma_shape_derivative : elementwise_arguments<2> {
  static constexpr std::size_t pinned_per_spread = 51;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const T shape = samples::parameter(random, kind);
    return {kind != spread::wild && random.one_in(2) ? random.close_to(shape, 1) : samples::parameter(random, kind),
            shape};
  }

  template <class T>
  static detail::argument_lists<T, 2> hard() {
    return detail::with_specials<T, 2>({{2, 2.5}, {1000, 3}, {1e-30, 0.02}, {0.9, 1e-20}, {1, 1e6}, {1e15, 1e15}});
  }
};

GAMMUT_FORM(gamma_shape_derivative, gamma_shape_derivative, 0x1b4bb3f36fec5eaf, 0x0f30a0abc016df3a);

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
}

#endif

}  // namespace test::gamma_shape_derivative_case
