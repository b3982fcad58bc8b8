// What the cases in functions/ add to a program, behind plain signatures, and how the runners find it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gammut/testing/ulp_error.hpp>
#include <gammut/views.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/samples.hpp"

namespace test {

template <class Record>
std::vector<Record>& every() {
  static std::vector<Record> added;
  return added;
}

/// Returns a value, so that a constant's initialiser can call it.
template <class... Records>
bool add(const Records&... records) {
  (every<Records>().push_back(records), ...);
  return true;
}

template <class Record>
const Record* find(std::string_view name) {
  for (const Record& record : every<Record>()) {
    if (name == record.name) return &record;
  }
  return nullptr;
}

template <class Record>
const Record& named(std::string_view name) {
  if (const auto* const record = find<Record>(name)) return *record;
  throw std::invalid_argument("no case in this program has " + std::string(name));
}

template <class T>
using vector_in = gammut::strided_span<const T>;
template <class T>
using vector_out = gammut::strided_span<T>;
template <class T>
using matrix_in = gammut::matrix_view<const T>;
template <class T>
using matrix_out = gammut::matrix_view<T>;

/// One row per case: its arguments, or its results.
template <class T>
using table = std::vector<std::vector<T>>;

/// The members of a scalar call's result.
template <class T, class Result>
std::vector<T> members(const Result& result) {
  std::vector<T> all(sizeof result / sizeof(T[1]));
  std::memcpy(all.data(), &result, sizeof result);
  return all;
}

/// A hash of a function's output, which every back end must reproduce. Changing one is a release note.
struct pin {
  const char* name;
  std::uint64_t of_float, of_double;
};

/// `in` and `out` point to one entry per input and per output.
template <class T>
using array_call = void (*)(const vector_in<T>* in, const vector_out<T>* out);

template <class T>
struct elementwise_function {
  const char* name;
  std::size_t inputs, outputs;
  std::vector<T> (*sample)(random_source<T>& random, spread kind);
  pin pinned;
  std::size_t pinned_per_spread;

  /// `count` arguments of each of the kinds, as an array per input.
  template <class Kinds>
  table<T> draw(random_source<T>& random, const Kinds& kinds, std::size_t count) const {
    table<T> in(inputs);
    for (const spread kind : kinds) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::vector<T> drawn = sample(random, kind);
        for (std::size_t j = 0; j < inputs; ++j) in[j].push_back(drawn[j]);
      }
    }
    return in;
  }
};

/// The host's forms of an elementwise function.
template <class T>
struct elementwise : elementwise_function<T> {
  void (*scalar)(const T* in, T* out);
  array_call<T> strided;

  // Only roles/every_call.hpp fills in these four.
  /// Passes the arrays as spans. Their strides must be 1.
  array_call<T> contiguous = nullptr;
  /// Passes `number` in place of the input at `position`.
  void (*with_number)(std::size_t position, T number, const vector_in<T>* in, const vector_out<T>* out) = nullptr;
  /// Passes `integers` in place of the first input.
  void (*with_integers)(const std::vector<int>& integers, const vector_in<T>* in, const vector_out<T>* out) = nullptr;
  /// Goes through the arrays one xsimd::batch at a time. Their length must be a multiple of 16, their strides 1.
  array_call<T> batches = nullptr;

  /// All results of the scalar form.
  [[nodiscard]] std::vector<T> results(const std::vector<T>& arguments) const {
    std::vector<T> out(this->outputs);
    scalar(arguments.data(), out.data());
    return out;
  }

  /// The first result of the scalar form.
  template <class... Arguments>
  T operator()(Arguments... arguments) const {
    return results({static_cast<T>(arguments)...})[0];
  }
};

template <class T>
elementwise<T> form(std::string_view name) {
  return named<elementwise<T>>(name);
}

/// `other` is the counts, the point or the second distribution. An output without columns is not wanted, and selects
/// the function that does not compute it. dirichlet_expected_log writes to d_alpha alone. A Hessian has its diagonal in
/// d_other, and no other function writes `common`.
template <class T>
struct row_arguments {
  matrix_in<T> alpha, other;
  vector_out<T> value;
  matrix_out<T> d_alpha = {}, d_other = {};
  vector_out<T> common = {};
};

template <class T>
using row_call = void (*)(const row_arguments<T>&);

struct shape {
  std::size_t rows, width;
};

/// The pin of the form that writes this many matrices, or of all the forms in turn.
struct row_pin {
  static constexpr std::size_t all_forms = ~std::size_t{0};
  pin pinned;
  std::size_t matrices = all_forms;
};

template <class T>
struct row_function {
  const char *name, *name_of_gradient;
  bool has_other, has_value, is_hessian, takes_logits;
  std::size_t matrices;
  void (*sample)(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn);
  gammut::span<const row_pin> pins;
  gammut::span<const shape> pinned_shapes;

  /// Its forms write from this many matrices up to `matrices`.
  [[nodiscard]] std::size_t fewest_matrices() const { return has_value && !is_hessian ? 0 : matrices; }

  samples::dirichlet_rows<T> draw(random_source<T>& random, spread kind, std::size_t rows, std::size_t width) const {
    samples::dirichlet_rows<T> drawn;
    for (std::size_t i = 0; i < rows; ++i) sample(random, kind, width, drawn);
    return drawn;
  }
};

/// The host's forms of a function of Dirichlet rows: one call on matrices, and a call on arrays for each row.
template <class T>
struct rows_of : row_function<T> {
  row_call<T> batch, row_by_row;

  /// The value, every matrix and then a Hessian's common term, for one row.
  [[nodiscard]] std::vector<T> results(const std::vector<T>& alpha, const std::vector<T>& other = {}) const {
    const std::size_t width = alpha.size(), first = this->has_value ? 1 : 0;
    const std::size_t last = this->is_hessian ? 1 : 0;
    std::vector<T> all(first + this->matrices * width + last);
    const auto out = [&](std::size_t i) {
      return i < this->matrices ? matrix_out<T>{&all[first + i * width], 1, width, 0, 1} : matrix_out<T>{};
    };
    const auto in = [&](const std::vector<T>& row) { return gammut::matrix(row, 1, width); };
    row_by_row({in(alpha),
                in(this->has_other ? other : alpha),
                {all.data(), first, 1},
                out(0),
                out(1),
                {&all.back(), last, 1}});
    return all;
  }
};

template <class T>
rows_of<T> row_form(std::string_view name) {
  return named<rows_of<T>>(name);
}

using gammut::testing::truth;

/// A function of <gammut/reference.hpp>. Two rows of arguments are joined, the concentrations first.
struct definition {
  const char* name;
  /// Each result, good to 70 bits of the larger of itself and its floor. Some floors depend on the tested type's
  /// epsilon; for one of 0 there are no floors.
  std::vector<truth> (*settled)(const std::vector<double>& arguments, double epsilon);
  /// Each result from a type of 50 digits.
  std::vector<truth> (*in_fixed_precision)(const std::vector<double>& arguments) = nullptr;
  /// The hard inputs of float, and of double.
  std::array<table<double> (*)(), 2> hard = {};
};

inline std::vector<truth> true_results(std::string_view name, const std::vector<double>& arguments,
                                       double epsilon = 0x1p-52) {
  return named<definition>(name).settled(arguments, epsilon);
}

}  // namespace test
