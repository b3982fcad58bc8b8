// The samplers: their inputs and gammut's calls. Every parameter differs by element, but for a rate, a mean of 0 and n.
#include <cstddef>
#include <gammut/beta_sample.hpp>
#include <gammut/count_sample.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/normal_sample.hpp>
#include <string>
#include <vector>

#include "inputs.hpp"
#include "records.hpp"

namespace bench {
namespace {

constexpr gammut::random_key key(1);
constexpr std::size_t classes = 16;

template <class T>
void add_draws_in() {
  using gammut::rows;
  const auto add = [](const char* function, const char* label, const std::vector<input>& arrays, std::size_t outputs,
                      void (*call)(workload<T>&)) {
    const auto make = [=] { return workload<T>{drawn<T>(arrays), test::table<T>(outputs, std::vector<T>(elements))}; };
    test::add(trial<T>{function, label, make, nullptr});
    test::add(contender<T>{function, "gammut", call});
  };
  const input first = shapes(40), second = shapes(41);
  add("uniform_sample", "Q", {first}, 1, [](auto& w) { gammut::uniform_sample(key, 0, 0, w.in[0], w.out[0]); });
  add("normal_sample", "Q", {first}, 1, [](auto& w) { gammut::normal_sample(key, 0, 0, w.in[0], w.out[0]); });
  add("gamma_sample", "Q", {first}, 1, [](auto& w) { gammut::gamma_sample(key, 0, w.in[0], 1, w.out[0]); });
  add("gamma_sample_grad", "Q", {first}, 3,
      [](auto& w) { gammut::gamma_sample_grad(key, 0, w.in[0], 1, w.out[0], w.out[1], w.out[2]); });
  add("beta_sample", "Q", {first, second}, 1, [](auto& w) { gammut::beta_sample(key, 0, w.in[0], w.in[1], w.out[0]); });
  add("beta_sample_grad", "Q", {first, second}, 3,
      [](auto& w) { gammut::beta_sample_grad(key, 0, w.in[0], w.in[1], w.out[0], w.out[1], w.out[2]); });
  add("dirichlet_sample", "K=16", {first}, 1,
      [](auto& w) { gammut::dirichlet_sample(key, 0, rows(w.in[0], classes), rows(w.out[0], classes)); });
  add("poisson_sample", "Q", {first}, 1, [](auto& w) { gammut::poisson_sample(key, 0, w.in[0], w.out[0]); });
  add("binomial_sample", "n=100", {uniform(42, 0, 1)}, 1,
      [](auto& w) { gammut::binomial_sample(key, 0, 100, w.in[0], w.out[0]); });
  add("negative_binomial_sample", "Q", {first}, 1,
      [](auto& w) { gammut::negative_binomial_sample(key, 0, w.in[0], 0.25, w.out[0]); });
  add("beta_binomial_sample", "n=100", {first, second}, 1,
      [](auto& w) { gammut::beta_binomial_sample(key, 0, 100, w.in[0], w.in[1], w.out[0]); });
  add("multinomial_sample", "K=16", {normalised(first, classes)}, 1,
      [](auto& w) { gammut::multinomial_sample(key, 0, 100, rows(w.in[0], classes), rows(w.out[0], classes)); });
  add("dirichlet_multinomial_sample", "K=16", {first}, 1, [](auto& w) {
    gammut::dirichlet_multinomial_sample(key, 0, 100, rows(w.in[0], classes), rows(w.out[0], classes));
  });
}

}  // namespace
}  // namespace bench

GAMMUT_BENCH(random) {
  add_draws_in<float>();
  add_draws_in<double>();
}
