// Makes trials, and gammut's calls, of the records that the cases in tests/functions/ add.
#include <array>
#include <chrono>
#include <cstddef>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "records.hpp"

namespace bench {
namespace {

using std::size_t;

/// For a function of rows whose case states no inputs.
constexpr size_t default_width = 16;

template <class T>
std::vector<truth> true_results(const char* function, const std::vector<double>& arguments) {
  return test::true_results(function, arguments, std::numeric_limits<T>::epsilon());
}

/// Adds a trial for each of the inputs that the case states, or else for one without arrays.
template <class T, class Make, class Truths>
void add_trials(const std::string& function, const Make& make, const Truths& truths) {
  std::vector<case_inputs> stated;
  for (const case_inputs& given : test::every<case_inputs>()) {
    if (given.function == function || given.same_as == function) stated.push_back(given);
  }
  if (stated.empty()) stated.push_back({function, "ordinary", {}, default_width});
  for (const case_inputs& given : stated) {
    test::add(trial<T>{given.function, given.label, [=] { return make(given); }, truths});
  }
}

template <class T>
void call_elementwise(const test::elementwise<T>& f, workload<T>& w) {
  std::array<test::vector_in<T>, 6> in;
  std::array<test::vector_out<T>, 10> out;
  for (size_t i = 0; i < f.inputs; ++i) in.at(i) = w.argument(i);
  for (size_t i = 0; i < f.outputs; ++i) out.at(i) = gammut::span<T>(w.out[i]);
  for (size_t i = 0; i < f.inputs; ++i) {
    if (in[i].stride() == 0) return f.with_number(i, in[i][0], in.data(), out.data());
  }
  f.contiguous(in.data(), out.data());
}

template <class T>
void add_elementwise(const test::elementwise<T>& f) {
  const auto make = [&f](const case_inputs& given) {
    test::random_source<T> random;
    return workload<T>{
        given.arrays.empty() ? f.draw(random, std::array{test::spread::ordinary}, elements) : drawn<T>(given.arrays),
        test::table<T>(f.outputs, std::vector<T>(elements))};
  };
  const auto truths = [&f](const workload<T>& w) {
    test::table<truth> all(f.outputs);
    std::vector<double> arguments(f.inputs);
    // The reference can take tens of milliseconds for a quantile.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    for (size_t i = 0; i < w.count && std::chrono::steady_clock::now() < deadline; ++i) {
      for (size_t j = 0; j < f.inputs; ++j) arguments[j] = w.argument(j)[i];
      const std::vector<truth> results = true_results<T>(f.name, arguments);
      for (size_t j = 0; j < f.outputs; ++j) all[j].push_back(results[j]);
    }
    return all;
  };
  add_trials<T>(f.name, make, truths);
  test::add(contender<T>{f.name, "gammut", [&f](workload<T>& w) { call_elementwise(f, w); }});
}

/// The form that writes the value, if there is one, this many matrices, and a Hessian's common terms.
template <class T>
void add_rows(const test::rows_of<T>& f, const char* name, size_t matrices) {
  const size_t values = f.has_value ? 1 : 0;
  const auto make = [=, &f](const case_inputs& given) {
    workload<T> w{drawn<T>(given.arrays), test::table<T>(values + matrices, std::vector<T>(elements)), elements,
                  given.width};
    if (w.in.empty()) {
      test::random_source<T> random;
      const auto [alpha, other] = f.draw(random, test::spread::ordinary, elements / w.width, w.width);
      w.in = {alpha, other};
    }
    w.in.resize(f.has_other ? 2 : 1);
    if (f.has_value) w.out[0].resize(elements / w.width);
    if (f.is_hessian) w.out.emplace_back(elements / w.width);
    return w;
  };
  const auto truths = [=, &f](const workload<T>& w) {
    test::table<truth> all(values + f.matrices + (f.is_hessian ? 1 : 0));
    for (size_t first = 0; first < w.count; first += w.width) {
      std::vector<double> arguments;
      for (const std::vector<T>& x : w.in) arguments.insert(arguments.end(), &x[first], &x[first] + w.width);
      const std::vector<truth> results = true_results<T>(f.name_of_gradient, arguments);
      for (size_t i = 0; i < results.size(); ++i) {
        all[i < values ? 0 : values + (i - values) / w.width].push_back(results[i]);
      }
    }
    return all;
  };
  const auto call = [=, &f](workload<T>& w) {
    const auto in = [&](const std::vector<T>& x) { return gammut::rows(x, w.width); };
    const auto out = [&](size_t i) {
      return i < matrices ? gammut::rows(w.out[values + i], w.width) : test::matrix_out<T>{};
    };
    f.batch(
        {in(w.in.front()), in(w.in.back()), gammut::span<T>(w.out[0]), out(0), out(1), gammut::span<T>(w.out.back())});
  };
  add_trials<T>(name, make, truths);
  test::add(contender<T>{name, "gammut", call});
}

template <class T>
void add_cases_in() {
  for (const auto& f : test::every<test::elementwise<T>>()) add_elementwise(f);
  for (const auto& f : test::every<test::rows_of<T>>()) {
    if (f.fewest_matrices() == 0) add_rows(f, f.name, 0);
    add_rows(f, f.name_of_gradient, f.matrices);
  }
}

/// A misspelt name would otherwise lose its row in silence.
void require_trial(const std::string& function) {
  for (const trial<float>& t : test::every<trial<float>>()) {
    if (t.function == function) return;
  }
  throw std::invalid_argument("the benchmark has inputs or a peer for " + function + ", which no case has");
}

}  // namespace

void add_cases() {
  add_cases_in<float>();
  add_cases_in<double>();
  for (const case_inputs& given : test::every<case_inputs>()) require_trial(given.function);
  for (const contender<float>& c : test::every<contender<float>>()) {
    if (c.library != "gammut") require_trial(c.function);
  }
}

}  // namespace bench
