#include <gammut/dirichlet_entropy.hpp>

#include "case.hpp"
#include "functions/concentrations.hpp"

#if defined(GAMMUT_TEST_CHECKS)
#include <gammut/dirichlet_kl.hpp>
#endif

namespace test::dirichlet_entropy_case {

struct with_floors : dirichlet_entropy {
  static constexpr row_pin pins[] = {{{"dirichlet_entropy", 0x075c77abd7863e3a, 0xf5c661d749239da5}}};

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const std::vector<N>& alpha, const std::vector<N>& /*other*/) {
    const N s = total(alpha);
    const N shared = 1 - (s - alpha.size()) * psi1(s);
    std::vector<N> all{alpha.size() == 3 ? 1 : 0};
    for (const N& a : alpha) all.push_back(larger(1 - (a - 1) * psi1(a), shared));
    return all;
  }
};

GAMMUT_ROW_FORMS(dirichlet_entropy, dirichlet_entropy_grad, with_floors);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("dirichlet_entropy is 0 for one component, and never above 0") {
  const auto f = row_form<T>("dirichlet_entropy");
  for (const T a : {tiniest<T>, T{0.3F}, T{1}, T{7e6}, largest<T>}) CHECK(f.results({a}) == std::vector<T>{0, 0});
  for_short_rows<T>([&](const auto& alpha, const auto& /*counts*/) { CHECK(f.results(alpha)[0] <= 0); });
}

TEST_BOTH_TYPES("dirichlet_entropy is the uniform's, less the divergence from it") {
  random_source<T> random;
  for (const size_t width : {2, 5, 40}) {
    std::vector<T> alpha(width);
    for (T& a : alpha) a = random.binades(-4, 7);
    const std::vector<T> uniform(width, 1);
    const double want = -std::lgamma(width) - gammut::dirichlet_kl(alpha, uniform);
    expect_close<T>(row_form<T>("dirichlet_entropy").results(alpha)[0], want, 48, {want, 1});
  }
}

TEST_ACCURACY("dirichlet_entropy and its gradient keep their bound") {
  bound_check<T> check("dirichlet_entropy_grad");
  check.on("two components near the uniform, where it vanishes", 60, [&] {
    return std::vector<T>{check.random.close_to(1, 0), check.random.one_in(4) ? 1 : check.random.close_to(1, 0)};
  });
  check_widths(check, [](const std::vector<T>& alpha) { return alpha; });
}

#endif

}  // namespace test::dirichlet_entropy_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(dirichlet_entropy) {
  for (const std::size_t width : {16, 1024}) {
    time_on({"dirichlet_entropy", "dirichlet_entropy_grad"}, "K=" + std::to_string(width), {concentrations(27)}, width);
  }
  textbook_row_peers("dirichlet_entropy", [](auto lib, auto r) {
    const auto total = r.total(r.alpha);
    const auto beyond_uniform = total - static_cast<decltype(total)>(r.size);
    const auto shared = r.with_gradient ? beyond_uniform * lib.trigamma(total) : 0;
    auto y = beyond_uniform * lib.digamma(total) - lib.lgamma(total);
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto a = r.alpha[i];
      y += lib.lgamma(a) - (a - 1) * lib.digamma(a);
      if (r.with_gradient) r.d_alpha[i] = shared - (a - 1) * lib.trigamma(a);
    }
    return y;
  });
}
#endif
