// What the tests of the bounds leave untried in <gammut/reference.hpp>: a fixed precision, the forms that only
// gather or pick results, and bad calls.
#include <cmath>
#include <cstddef>
#include <gammut/reference.hpp>
#include <gammut/testing.hpp>
#include <stdexcept>
#include <vector>

#include "families/evidential/calls.hpp"
#include "families/reductions/calls.hpp"
#include "families/simplex/calls.hpp"
#include "support/expect.hpp"
#include "support/records.hpp"

namespace test {
namespace {

TEST_SUITE_BEGIN("accuracy");

namespace ref = gammut::reference;
namespace hard_inputs = gammut::testing::hard_inputs;
using gammut::testing::sweep;
namespace mp = boost::multiprecision;
using real = mp::number<mp::cpp_bin_float<192, mp::digit_base_2>, mp::et_off>;
using reals = std::vector<real>;
using row = std::vector<double>;

/// Errors are counted in ULPs of `floor` at least.
template <class T>
void expect_near(const std::vector<T>& got, const reals& want, double ulps, double floor = 0) {
  REQUIRE(got.size() == want.size());
  for (std::size_t i = 0; i < got.size(); ++i) CHECK_MESSAGE(ulp_error(got[i], want[i], floor) <= ulps, "result ", i);
}

TEST_CASE("the reference reflects at -1/2 and far along the negative axis") {
  // ψ(-1/2) = ψ(3/2), and Γ alternates in sign between its poles.
  CHECK(abs(ref::digamma<real>(-0.5) - ref::digamma<real>(1.5)) < 0x1p-180);
  CHECK(ref::gammasgn<real>(-0x1p40 - 0.5) == -1);
  CHECK(ref::gammasgn<real>(-0x1p40 - 1.5) == 1);
  for (const double pole : {-0.0, -1.0, -2.0, -0x1p900}) {
    CHECK(ref::lgamma<real>(pole) == inf<double>);
    CHECK(ref::trigamma<real>(pole) == inf<double>);
  }
}

TEST_CASE("the reference has the precision of its type") {
  CHECK(abs(ref::exp<real>(ref::log<real>(7)) - 7) < 0x1p-184);
  CHECK(abs(ref::expm1<real>(ref::log1p<real>(0x1p-30)) - 0x1p-30) < 0x1p-215);
  CHECK(abs(ref::inverse_digamma<real>(ref::digamma<real>(7)) - 7) < 0x1p-180);
  CHECK(abs(ref::exp<real>(ref::lchoose<real>(10, 3)) - 120) < 0x1p-175);
  CHECK(ref::sum<real>(row{1, 0x1p-191}) - 1 == 0x1p-191);
  CHECK(ref::sum<real>(row{1, 0x1p-192}) == 1);
  CHECK(ref::sum<real>(row{-1, -0x1p-192, -tiniest<double>}) + 1 == -0x1p-191);
}

TEST_CASE("the reference keeps the precision of its type where its definitions cancel") {
  // ψ(x + 1) - ψ(x) = 1/x, and B(x, 1) = 1/x. The first argument is no double.
  const real x = real(0x1p900) / 3;
  CHECK(abs(ref::digamma_difference<real>(x, 1) * x - 1) < 0x1p-189);
  CHECK(abs(ref::lbeta<real>(x, 1) / ref::log<real>(x) + 1) < 0x1p-189);
  CHECK(abs(ref::lbeta_grad<real>(x, 1).d_a * x + 1) < 0x1p-189);
  reals expected_log;
  ref::dirichlet_expected_log<real>({x, 1}, expected_log);
  CHECK(abs(expected_log.at(0) * x + 1) < 0x1p-189);
  CHECK_THROWS_AS(static_cast<void>(ref::lbeta<real>(ldexp(x, 20000), 1)), std::range_error);
}

TEST_CASE("the reference's other forms give the fast functions' results, in their order") {
  const auto [value, d_x] = ref::lgamma_grad<real>(-2.25);
  expect_near(form<double>("lgamma_grad").results({-2.25}), {value, d_x}, 2);
  const auto kl = ref::beta_kl_grad<real>(3.25, 0.75, 1.5, 2.25);
  expect_near(form<double>("beta_kl_grad").results({3.25, 0.75, 1.5, 2.25}),
              {ref::beta_kl<real>(3.25, 0.75, 1.5, 2.25), kl.d_a_p, kl.d_b_p, kl.d_a_q, kl.d_b_q}, 32);
  expect_near(row{form<double>("beta_binomial_cdf")(2, 9, 3, 5), form<double>("beta_binomial_sf")(2, 9, 3, 5),
                  form<double>("beta_binomial_logcdf")(2, 9, 3, 5), form<double>("beta_binomial_logsf")(2, 9, 3, 5)},
              {ref::beta_binomial_cdf<real>(2, 9, 3, 5), ref::beta_binomial_sf<real>(2, 9, 3, 5),
               ref::beta_binomial_logcdf<real>(2, 9, 3, 5), ref::beta_binomial_logsf<real>(2, 9, 3, 5)},
              8);
  reals d_alpha;
  const real density = ref::dirichlet_logpdf_grad<real>({0.25, 0.75}, {3, 5}, d_alpha);
  expect_near(slice(form<double>("beta_logpdf_grad").results({0.25, 3, 5}), 0, 3), {density, d_alpha[0], d_alpha[1]},
              16, 4);
}

TEST_CASE("the reference's evidential losses count votes, weigh them and average as the fast ones do") {
  using api = compiled::evidential<float>;
  std::vector<gammut::evidential_options<float>> heads(2);
  heads[1].annotators = 5;
  heads[1].positive_weight = 3;
  heads[1].prior = {2, 0.5};
  const std::vector<float> alphas{2, 7, 1.5, 3, 9, 4, 6, 2.5, 1, 8, 5, 5};
  const std::vector<float> votes{0.5, 0.1F, 1, 0.5, 0.3F, 0.6F};
  const auto alpha = gammut::rows(alphas, 4);
  const auto labels = gammut::rows(votes, 2);
  std::vector<float> d_alpha(alphas.size());
  reals want;
  const float all_heads = api::multihead_loss_grad(alpha, labels, heads, gammut::rows(d_alpha, 4));
  expect_near<float>({all_heads, all_heads},
                     {ref::evidential_multihead_loss<real>(alpha, labels, heads),
                      ref::evidential_multihead_loss_grad<real>(alpha, labels, heads, want)},
                     32);
  expect_near(d_alpha, want, 32, 0.25);

  const auto pairs = gammut::rows(alphas, 2);
  const float mean = api::loss_grad(pairs, view(votes), heads[1], gammut::rows(d_alpha, 2));
  expect_near<float>({mean, mean},
                     {ref::evidential_loss<real>(pairs, votes, heads[1]),
                      ref::evidential_loss_grad<real>(pairs, votes, heads[1], want)},
                     32);
  expect_near(d_alpha, want, 32, 0.25);

  const auto found = sweep([](float a0, float a1, float y) { return api::sample_loss(a0, a1, y, {}); },
                           [](float a0, float a1, float y) { return ref::evidential_sample_loss<real>(a0, a1, y); },
                           hard_inputs::evidential_sample_loss<float>());
  CHECK_MESSAGE(found.worst_ulps <= 32, found);
}

TEST_CASE("the reference's losses of K classes have the values of their gradient forms") {
  const row alpha{2, 3, 5}, label_and_weight{1, 0, 0.25}, votes{0, 2, 1};
  const auto fast = [&](const char* name, const row& other) { return row_form<double>(name).results(alpha, other)[0]; };
  expect_near(row{fast("evidential_log_loss", label_and_weight), fast("evidential_digamma_loss", label_and_weight),
                  fast("evidential_mse_loss", label_and_weight), fast("evidential_votes_loss", votes)},
              {ref::evidential_log_loss<real>(alpha, 1, 0.25), ref::evidential_digamma_loss<real>(alpha, 1, 0.25),
               ref::evidential_mse_loss<real>(alpha, 1, 0.25), ref::evidential_votes_loss<real>(alpha, votes, 1)},
              32);
}

/// In the order of simplex::results::all.
reals simplex_reference(simplex::function f, const row& x, double alpha, int target, const row& g) {
  reals y;
  const auto then = [&](const real& value) { return joined<real>({y, {value}}); };
  const auto of_support = [](const ref::support_result<real>& found) { return reals{found.threshold, found.size}; };
  using is = simplex::function;
  // clang-format off
  switch (f) {
    case is::softmax: ref::softmax(x, y); break;
    case is::softmax_backward: ref::softmax_backward(x, g, y); break;
    case is::log_softmax: ref::log_softmax(x, y); break;
    case is::log_softmax_backward: ref::log_softmax_backward(x, g, y); break;
    case is::logsumexp: return {ref::logsumexp<real>(x)};
    case is::logsumexp_backward: ref::logsumexp_backward(x, 1, y); break;
    case is::sparsemax: ref::sparsemax(x, y); break;
    case is::sparsemax_backward: ref::sparsemax_backward(x, g, y); break;
    case is::sparsemax_support: return of_support(ref::sparsemax_support<real>(x));
    case is::sparsemax_loss: return {ref::sparsemax_loss<real>(x, target)};
    case is::sparsemax_loss_grad: return then(ref::sparsemax_loss_grad(x, target, y));
    case is::entmax15: ref::entmax15(x, y); break;
    case is::entmax15_backward: ref::entmax15_backward(x, g, y); break;
    case is::entmax15_support: return of_support(ref::entmax15_support<real>(x));
    case is::entmax15_loss: return {ref::entmax15_loss<real>(x, target)};
    case is::entmax15_loss_grad: return then(ref::entmax15_loss_grad(x, target, y));
    case is::entmax: ref::entmax(x, alpha, y); break;
    case is::entmax_backward: ref::entmax_backward(x, alpha, g, y); break;
    case is::entmax_backward_alpha: return {ref::entmax_backward_alpha<real>(x, alpha, g)};
    case is::entmax_support: return of_support(ref::entmax_support<real>(x, alpha));
    case is::entmax_loss: return {ref::entmax_loss<real>(x, alpha, target)};
    case is::entmax_loss_grad: return then(ref::entmax_loss_grad(x, alpha, target, y));
  }
  // clang-format on
  return y;
}

TEST_CASE("the reference's simplex functions have the fast ones' results and special values") {
  using namespace simplex;
  const table<double> rows{{0.25, -0.125, 0.5}, {0.75, 0, 0.25},     {-0.5, -inf<double>, -1}, {0, -9, 0},
                           {1, nan<double>, 0}, {1, inf<double>, 0}, row(3, -inf<double>),     {0, 0, 0}};
  const auto expect_agreement = [&](double alpha, int target, const row& g) {
    for (const function f : all_functions) {
      for (const row& x : rows) {
        INFO(name_of(f), " of ", show(x), " with the gradient ", show(g), " and target ", target);
        expect_near(simplex::compiled<double>::of_row(f, x, alpha, target, g).all(),
                    simplex_reference(f, x, alpha, target, g), 64, 1);
      }
    }
  };
  expect_agreement(1, 0, {1.5, 3, -0.25});
  expect_agreement(1.25, 1, {1.5, nan<double>, -0.25});
  expect_agreement(3, 2, {1.5, -2, 4});
  expect_agreement(1.75, 3, {0, 1, inf<double>});
  expect_agreement(1.75, -1, {2, 1, 0});
}

TEST_CASE("the hard logits have the reference's probabilities") {
  const auto fast = [](const row& z) { return simplex::compiled<double>::of_row(simplex::function::softmax, z).y; };
  const auto truths = [](const row& z) { return simplex_reference(simplex::function::softmax, z, 1, 0, {}); };
  const auto found = sweep(fast, truths, hard_inputs::softmax<double>());
  CHECK_MESSAGE(found.worst_ulps <= 8, found);
}

TEST_BOTH_TYPES("the reference's dot product has the fast one's bits on the hard inputs") {
  for (const auto& [x, y] : hard_inputs::dot<T>()) {
    expect_same_bits<T>({compiled::reductions<T>::dot(view(x), view(y))}, {ref::dot<T>(x, y)});
  }
}

TEST_CASE("the reference's matrix products are exact, whatever the strides") {
  const row a{0x1p80, 1, -0x1p80, 2, 3, 4}, b{1, 5, 1, 0, 7, 2};
  row c;
  ref::matmul(gammut::rows(a, 3), gammut::rows(b, 3).transposed(), c);
  CHECK(c == row{5, -0x1p81, 21, 29});
  ref::matvec(gammut::rows(a, 3), std::vector<int>{1, 5, 1}, c);
  CHECK(c == row{5, 21});
}

TEST_CASE("a bad call of the reference throws, naming the function and the sizes") {
  const row two{1, 2}, three{1, 2, 3}, none;
  reals out;
  gammut::evidential_options<double> invalid;
  invalid.annotators = 0;
  expect_bad_call([&] { ref::dirichlet_kl_grad(two, three, out); }, "dirichlet_kl", {2, 3});
  expect_bad_call([&] { ref::dirichlet_entropy_grad(none, out); }, "dirichlet_entropy");
  expect_bad_call([&] { ref::softmax(none, out); }, "softmax");
  expect_bad_call([&] { ref::softmax_backward(two, three, out); }, "softmax_backward", {2, 3});
  expect_bad_call([&] { ref::entmax(two, 0.5, out); }, "entmax");
  expect_bad_call([&] { ref::matvec(gammut::rows(two, 2), three, out); }, "matvec", {2, 3});
  expect_bad_call([&] { ref::evidential_loss_grad(gammut::rows(two, 2), three, {}, out); }, "evidential_loss", {1, 3});
  expect_bad_call([&] { ref::evidential_loss_grad(gammut::rows(none, 2), none, {}, out); }, "evidential_loss");
  expect_bad_call([&] { ref::evidential_loss_grad(gammut::rows(two, 2), row{1}, invalid, out); }, "evidential_loss");
  CHECK(isnan(ref::evidential_sample_loss<real>(1, 2, 1, invalid)));
}

}  // namespace
}  // namespace test
