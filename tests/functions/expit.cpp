#include <gammut/expit.hpp>

#include "case.hpp"

namespace test::expit_case {

struct expit : elementwise_arguments<1> {
  template <class T>
  static constexpr auto draw = samples::real<T>;

  /// Where exp(-|x|) changes its power of two, is lost beside 1, and underflows. It serves log_expit, softplus and
  /// log1mexp too.
  template <class T>
  static std::vector<T> hard() {
    using namespace gammut::testing::detail;
    constexpr double ln2 = 0.6931471805599453;
    std::vector<T> edges = rounded<T>({0x1p-64, 0x1.cp-65, 0x1p-53, 0x1p-24, 0.2876820724517809, 17, 37});
    for (const int halves : {1, 2, 3, 4, 2 * limits<T>::digits, -2 * normal_exponent<T>, 2 * overflow_exponent<T>,
                             -2 * subnormal_exponent<T>, 2 - 2 * subnormal_exponent<T>}) {
      edges.push_back(static_cast<T>(halves * ln2 / 2));
    }
    std::vector<T> all = special_numbers<T>();
    for (const T x : around(edges)) all.insert(all.end(), {x, negated(x)});
    return all;
  }
};

struct log_of_chance : expit {
  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const T x = samples::real(random, kind)[0];
    return {kind == spread::wild || to_bits(x) >= detail::sign_bit<T> ? x : negated(x)};
  }
};

struct logit : elementwise_arguments<1> {
  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    return {kind != spread::ordinary && random.one_in(4) ? random.close_to(0.5) : samples::fraction(random, kind)};
  }

  /// The root, the ends, and where the odds change their power of two.
  template <class T>
  static std::vector<T> hard() {
    using namespace gammut::testing::detail;
    const std::vector<T> edges = rounded<T>({0x1p-64, 0x1p-24, 0.1453, 0.25, 1.0 / 3, 0.4114, 3.0 / 7, 0.5, 0.75, 1});
    return joined<T>({special_numbers<T>(), around(edges)});
  }
};

struct logaddexp : elementwise_arguments<2> {
  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const T a = samples::real(random, kind)[0];
    return {a, random.one_in(8) ? a : samples::real(random, kind)[0]};
  }

  template <class T>
  static detail::argument_lists<T, 2> hard() {
    constexpr double most = detail::largest<T>, infinite = detail::inf<double>;
    return detail::with_specials<T, 2>({{1.5, -0.25},
                                        {-1000, -1000},
                                        {1e-10, -40},
                                        {0, -100},
                                        {-0.6931471805599453, -0.6931471805599453},
                                        {-1e-20, -46.0517018598809},
                                        {most, most},
                                        {most, -most},
                                        {infinite, infinite},
                                        {-infinite, infinite},
                                        {-infinite, -infinite}});
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& a, const N& b) {
    return {abs(a < b ? b : a)};
  }
};

GAMMUT_FORM(expit, expit, 0x9f486e2044825eb1, 0x0033b7e5d080dd99);
GAMMUT_FORM(expit_grad, expit, 0xac545fc8f92f78a2, 0xabeaf09067c655a6);
GAMMUT_FORM(log_expit, expit, 0x613940aedf7d0cc9, 0xdb4a0540c7eabed5);
GAMMUT_FORM(log_expit_grad, expit, 0x9ded9fc84f2107e8, 0xc9499be82bf97178);
GAMMUT_FORM(logit, logit, 0x7ea1c88de2cddf41, 0x0057b3f45688067c);
GAMMUT_FORM(logit_grad, logit, 0x74547b5fc32e53e8, 0xf9e6910c8ec25c5a);
GAMMUT_FORM(softplus, expit, 0x1f679600a5337d35, 0xb13edd23f017ab2d);
GAMMUT_FORM(softplus_grad, expit, 0x8214d9fd61a1ab47, 0x19b8087caa7040b0);
GAMMUT_FORM(log1mexp, log_of_chance, 0xae7a9768f1313bad, 0x0942c2551944c605);
GAMMUT_FORM(log1mexp_grad, log_of_chance, 0x1cf587b7cca68af8, 0x32e7fb026e23a5f2);
GAMMUT_FORM(logaddexp, logaddexp, 0xbf79a0aa9dec3f35, 0x11f1499fa2f95d54);
GAMMUT_FORM(logaddexp_grad, logaddexp, 0x308626280b2c877c, 0x31f87595a5908d8d);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("expit, log_expit and softplus at special values") {
  const T ln2 = static_cast<T>(0.6931471805599453);
  for (const T far : {T{1000}, largest<T>, inf<T>}) {
    expect_exactly(form<T>("expit_grad"), {{far, 1, 0}, {-far, 0, 0}});
    expect_exactly(form<T>("log_expit_grad"), {{far, -0.0, 0}, {-far, -far, 1}});
    expect_exactly(form<T>("softplus_grad"), {{far, far, 1}, {-far, 0, 0}});
  }
  for (const T small : {T{0}, T{-0.0}, tiniest<T>, -tiniest<T>}) {
    expect_exactly(form<T>("expit_grad"), {{small, 0.5, 0.25}});
    expect_exactly(form<T>("log_expit_grad"), {{small, -ln2, 0.5}});
    expect_exactly(form<T>("softplus_grad"), {{small, ln2, 0.5}});
  }
  for (const char* name : {"expit", "log_expit", "softplus"}) with_gradient<T>(name).expect_nan({0}, 0, {nan<T>});
}

TEST_BOTH_TYPES("logit at special values") {
  expect_exactly(form<T>("logit_grad"),
                 {{0, -inf<T>, inf<T>}, {-0.0, -inf<T>, inf<T>}, {0.5, 0, 4}, {1, inf<T>, inf<T>}});
  with_gradient<T>("logit").expect_nan({0}, 0, {-tiniest<T>, stepped(T{1}, 1), 2, inf<T>, -inf<T>, nan<T>, -nan<T>});
}

TEST_BOTH_TYPES("log1mexp at special values") {
  const with_gradient<T> f("log1mexp");
  for (const T zero : {T{0}, T{-0.0}}) f.expect({zero}, -inf<T>, -inf<T>);
  for (const T far : {T{1000}, largest<T>, inf<T>}) f.expect({-far}, -0.0, -0.0);
  f.expect_nan({0}, 0, {tiniest<T>, 1, inf<T>, nan<T>, -nan<T>});
}

TEST_BOTH_TYPES("logaddexp at special values") {
  const auto f = form<T>("logaddexp_grad");
  for (const T x : {-largest<T>, T{-3}, T{0}, tiniest<T>, largest<T>}) {
    expect_exactly(f, {{x, -inf<T>, x, 1, 0}, {-inf<T>, x, x, 0, 1}, {x, inf<T>, inf<T>, 0, 1}});
  }
  for (const T x : {-inf<T>, -largest<T>, largest<T>, inf<T>}) expect_exactly(f, {{x, x, x, 0.5, 0.5}});
  expect_exactly(f, {{inf<T>, -inf<T>, inf<T>, 1, 0}, {-largest<T>, largest<T>, largest<T>, 0, 1}});
  for (const std::size_t position : {0, 1}) {
    for (const T x : {-inf<T>, T{1}, inf<T>}) with_gradient<T>("logaddexp").expect_nan({x, x}, position, {nan<T>});
  }
}

TEST_BOTH_TYPES("the logistic functions keep their symmetries, bit for bit") {
  using numbers = std::vector<T>;
  const auto expit_of = form<T>("expit"), softplus_of = form<T>("softplus"), logit_of = form<T>("logit");
  const auto sum_of = form<T>("logaddexp_grad");
  expect_results(form<T>("softplus_grad"), 1, [&](const numbers& x) { return expit_of.results(x); });
  expect_results(form<T>("log_expit_grad"), 0, [&](const numbers& x) {
    return numbers{-softplus_of(-x[0]), expit_of(-x[0])};
  });
  expect_results(sum_of, 0, [&](const numbers& x) {
    const numbers swapped = sum_of.results({x[1], x[0]});
    return numbers{swapped[0], swapped[2], swapped[1]};
  });
  random_source<T> random;
  for (int i = 0; i < 200; ++i) {
    const T p = random.binades(-1, 0);
    CHECK(logit_of(p) == -logit_of(1 - p));
  }
}

TEST_BOTH_TYPES("logit undoes expit, and log1mexp turns a log-chance into its complement's") {
  random_source<T> random;
  for (int i = 0; i < 200; ++i) {
    const T x = -random.binades(-10, 6);
    expect_close<T>(form<T>("logit")(form<T>("expit")(x)), x, 4, {x, 1});
    expect_close<T>(form<T>("log1mexp")(form<T>("log_expit")(-x)), form<T>("log_expit")(x), 4, {x, 1});
  }
}

/// Runs `check` below 0, and above it too if `both_signs`.
template <class T>
void check_log_odds(bound_check<T>& check, bool both_signs) {
  random_source<T>& random = check.random;
  const auto with_sign = [&](T x) { return both_signs ? random.either_sign(x) : -x; };
  const auto exp_within = [&](int low, int high) {
    const int whole = random.between(low, high - 1);
    return with_sign(static_cast<T>(-(whole + double{uniform(random)}) * std::log(2.0)));
  };
  check.on("ordinary", 600, [&] { return with_sign(random.binades(-4, 5)); });
  check.on("small", 150, [&] { return with_sign(random.binades(-70, -4)); });
  check.on("tiny", 30, [&] { return with_sign(random.binades(subnormal_exponent<T>, -70)); });
  check.on("far", 150, [&] { return exp_within(normal_exponent<T>, -8); });
  check.on("around underflow", 150, [&] { return exp_within(subnormal_exponent<T> - 2, normal_exponent<T> + 8); });
}

TEST_ACCURACY("expit keeps its bound") {
  bound_check<T> check("expit_grad");
  check_log_odds(check, true);
}

TEST_ACCURACY("softplus and log_expit keep their bound") {
  bound_check<T> check({"softplus_grad", "log_expit_grad"});
  check_log_odds(check, true);
}

TEST_ACCURACY("log1mexp keeps its bound") {
  bound_check<T> check("log1mexp_grad");
  check_log_odds(check, false);
}

TEST_ACCURACY("logit keeps its bound") {
  bound_check<T> check("logit_grad");
  random_source<T>& random = check.random;
  check.on("ordinary", 600, [&] { return random.binades(-5, 0); });
  check.on("beside the root", 200, [&] { return random.close_to(0.5); });
  check.on("beside 1", 100, [&] { return stepped(T{1}, -random.count(fraction_bits<T>)); });
  check.on("small", 200, [&] { return random.binades(subnormal_exponent<T>, -5); });
  check.on("subnormal", 50, [&] { return random.binades(subnormal_exponent<T>, normal_exponent<T>); });
}

TEST_ACCURACY("logaddexp keeps its bound") {
  using pair = std::vector<T>;
  bound_check<T> check("logaddexp_grad");
  random_source<T>& random = check.random;
  const auto within = [&](int low, int high) { return random.either_sign(random.binades(low, high)); };
  check.on("ordinary", 400, [&] { return pair{within(-4, 5), within(-4, 5)}; });
  check.on("close together", 200, [&] {
    const T a = within(-20, 30);
    return pair{a, a + within(-20, 7)};
  });
  check.on("a small term that shows, whose distance from the other rounds", 200, [&] {
    const T b = -random.binades(2, sizeof(T) == 4 ? 7 : 10);
    return pair{static_cast<T>(std::exp(double{b})) * within(-3, 3), b};
  });
  check.on("chances that sum to nearly 1", 200, [&] {
    const T a = -random.binades(-12, 0);
    return pair{a, random.close_to(gammut::log1mexp(a))};
  });
  check.on("extreme", 40, [&] {
    return pair{random.either_sign(extreme(random)), random.either_sign(extreme(random))};
  });
}

#endif

}  // namespace test::expit_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(expit) {
  time_on_ranges({"expit", "expit_grad", "log_expit", "log_expit_grad", "softplus", "softplus_grad"}, {"+-A"});
  time_on_ranges({"log1mexp", "log1mexp_grad"}, {"-A"});
  time_on({"logit", "logit_grad"}, "(0,1)", {uniform(25, 0, 1)});
  time_on({"logaddexp", "logaddexp_grad"}, "+-A", {uniform(21, -20, 20), uniform(22, -20, 20)});
  const auto softplus = [](auto x) { return (x > 0 ? x : 0) + std::log1p(std::exp(-std::abs(x))); };
  glibc_peer("expit", [](auto x) { return 1 / (1 + std::exp(-x)); });
  xsimd_peer("expit", [](auto x) { return decltype(x)(1) / (decltype(x)(1) + xsimd::exp(-x)); });
  eigen_peer("expit", [](const auto& x) { return x.logistic(); });
  glibc_peer("log_expit", [=](auto x) { return -softplus(-x); });
  glibc_peer("softplus", softplus);
  glibc_peer("logit", [](auto p) { return std::log(p / (1 - p)); });
  glibc_peer("log1mexp", [](auto x) { return x < -0.693F ? std::log1p(-std::exp(x)) : std::log(-std::expm1(x)); });
  glibc_peer("logaddexp", [](auto a, auto b) { return (a > b ? a : b) + std::log1p(std::exp(-std::abs(a - b))); });
}
#endif

#if defined(GAMMUT_TEST_SWEEP)
// Beyond 200, exp(-|x|) is far below the subnormals of float.
GAMMUT_SWEEP(expit, [](auto x) { return x > 200 ? 1 : x < -200 ? 0 : 1 / (1 + std::exp(-x)); });
GAMMUT_SWEEP(log_expit, [](auto x) { return x > 200 ? -0.0 : x < -200 ? x : -std::log1p(std::exp(-x)); });
GAMMUT_SWEEP(softplus, [](auto x) { return x > 200 ? x : x < -200 ? 0 : std::log1p(std::exp(x)); });
GAMMUT_SWEEP(logit, [](auto p) -> decltype(p) {
  if (p < 0 || p > 1) return not_a_number;
  if (p == 0 || p == 1) return p == 0 ? -infinity : infinity;
  return p < 0.25 ? std::log(p / (1 - p)) : std::log1p((2 * p - 1) / (1 - p));
});
GAMMUT_SWEEP(log1mexp, [](auto x) -> decltype(x) {
  if (x >= 0) return x == 0 ? -infinity : not_a_number;
  return x < -200 ? -0.0 : x < -1 ? std::log1p(-std::exp(x)) : std::log(-std::expm1(x));
});
#endif
