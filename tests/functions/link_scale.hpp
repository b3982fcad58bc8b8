// What the cases of the likelihoods on the link scale share.
#pragma once

#include <array>
#include <cmath>
#include <string>

#include "case.hpp"
#include "functions/reported.hpp"

namespace test {

/// The wide ones pass the ends of the vector range, in float and in double.
template <class T>
T predictor(random_source<T>& random, spread kind) {
  const T size = kind == spread::wild && random.one_in(3) ? samples::parameter(random, kind)
                 : kind == spread::ordinary               ? random.binades(-4, 3)
                                                          : random.binades(-6, random.one_in(8) ? 10 : 5);
  return random.either_sign(size);
}

/// What a change of epsilon in eta moves each result by, over epsilon. `results` is the reference's, as a function of
/// eta.
template <class N, class Results>
std::vector<N> moved_by_predictor(const N& epsilon, const N& eta, const Results& results) {
  const auto here = results(eta), above = results(eta + epsilon), below = results(eta - epsilon);
  std::vector<N> moved;
  for (std::size_t i = 0; i < here.size(); ++i)
    moved.push_back(larger(above[i] - here[i], below[i] - here[i]) / epsilon);
  return moved;
}

#if defined(GAMMUT_TEST_CHECKS)

/// Runs `check` from an eta near 0 to the largest. `make` builds a case from one.
template <class T>
void check_predictors(bound_check<T>& check, std::size_t count, const std::function<std::vector<T>(T)>& make) {
  random_source<T>& random = check.random;
  const auto on = [&](const char* group, std::size_t cases, const draw_one<T>& size) {
    check.on(group, cases, [&] { return make(random.either_sign(size())); });
  };
  on("an ordinary eta", count, [&] { return random.binades(-3, 4); });
  on("a small eta", count / 4, [&] { return random.binades(-40, -3); });
  on("to the ends of the range of exp", count / 2, [&] { return random.binades(4, sizeof(T) == 4 ? 7 : 10); });
  on("where a path ends", count / 4, [&] {
    return random.close_to(random.template pick<T>({27.7F, 55, 83.2F, 550, 5000}), 0);
  });
  on("beyond the range of exp", count / 8, [&] { return random.binades(10, limits<T>::max_exponent); });
}

/// The `_grad` and the `_hessian` of this function each begin with the bits of the form before. No value is above 0,
/// and no finite one has a derivative that is NaN.
template <class T>
void expect_one_likelihood(const std::string& name) {
  const auto plain = form<T>(name), grad = form<T>(name + "_grad"), hessian = form<T>(name + "_hessian");
  expect_results(grad, 0, [&](const std::vector<T>& x) { return plain.results(x); });
  expect_results(hessian, 0, [&](const std::vector<T>& x) { return grad.results(x); });
  with_gradient<T>(plain, hessian).expect_consistent(1, 0);
}

template <class T>
with_gradient<T> with_hessian(const std::string& name) {
  return {form<T>(name), form<T>(name + "_hessian")};
}

/// A mean for drawing counts, which is finite whatever eta is.
inline double usable_mean(double eta) { return std::exp(std::clamp(eta, -60.0, 60.0)); }

#endif

}  // namespace test
