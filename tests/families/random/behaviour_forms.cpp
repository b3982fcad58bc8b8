// Every way of calling a sampler gives the same bits.
#include <cstddef>
#include <cstdint>
#include <gammut/count_sample.hpp>
#include <string>
#include <vector>
#include <xsimd/xsimd.hpp>

#include "families/random/calls.hpp"
#include "families/random/forms.hpp"
#include "support/environment.hpp"
#include "support/expect.hpp"

namespace test::sampler_calls {
namespace {

using std::size_t;

template <class T>
void expect_results(const results<T>& found, const results<T>& want) {
  expect_same_bits(found.all(), want.all());
  CHECK(found.guards_intact);
}

template <class T>
void on_batches(const call<T>& c) {
  using vector = xsimd::batch<T>;
  for (size_t i = 0; i < c.out[0].rows(); i += vector::size) {
    vector x[3] = {}, y[3] = {};
    for (size_t j = 0; j < signature_of(c.f).inputs; ++j) x[j] = vector::load_unaligned(&c.in[j](i, 0));
    const int outputs = call_by_value(c.f, gammut::random_key(c.seed), c.first + i, x, y);
    for (int j = 0; j < outputs; ++j) y[j].store_unaligned(&c.out[j](i, 0));
  }
}

/// The counts of a batch, in an output of another type.
template <class Out, class In>
std::vector<Out> counts_as(const batch<In>& given) {
  std::vector<Out> counts(given.rows * given.width);
  call<In, Out> c{given.f, given.seed, given.first, {}, {gammut::rows(counts, given.width)}};
  for (size_t j = 0; j < given.in.size(); ++j) c.in[j] = gammut::rows(given.in[j], given.width_of(j));
  call_for_counts(c);
  return counts;
}

template <class Out>
void expect_counts_or_all_bits(const batch<double>& given, const std::vector<double>& want) {
  const std::vector<Out> found = counts_as<Out>(given);
  const double too_large = from_bits<double>(power_of_two_bits<double>(limits<Out>::digits));
  size_t wrong = 0;
  for (size_t i = 0; i < want.size(); ++i) {
    wrong += found[i] == (want[i] < too_large ? static_cast<Out>(want[i]) : static_cast<Out>(-1)) ? 0 : 1;
  }
  CHECK_MESSAGE(wrong == 0, "in integers of ", limits<Out>::digits, " digits");
}

TEST_SUITE_BEGIN("arrays");

TEST_BOTH_TYPES("arrays of draws have the scalar calls' bits, in any length and pieces") {
  random_source<T> random;
  for (const function f : number_functions) {
    INFO(std::string(name_of(f)));
    batch<T> given = drawn_batch(random, f, 24, 1);
    given.first = before_wrap - 30;
    const results<T> want = run(compiled<T>::one_by_one, given);
    for (const layout how : all_layouts) expect_results(run(compiled<T>::on_arrays, given, how), want);
    for (const size_t length : {0, 1, 2, 3, 7, 8, 9, 15, 16, 17, 33}) {
      const size_t start = random.below(given.rows - length);
      results<T> part;
      for (const std::vector<T>& output : want.out) part.out.push_back(slice(output, start, length));
      expect_results(run(compiled<T>::on_arrays, given.part(start, length)), part);
    }
  }
}

// Many elements of these wait for a second attempt, while the first attempts overwrite their inputs.
TEST_BOTH_TYPES("a long array of draws may replace its parameters") {
  random_source<T> random;
  for (const function f : {function::gamma_sample, function::beta_logit_sample, function::poisson_sample,
                           function::beta_binomial_sample}) {
    INFO(std::string(name_of(f)));
    const batch<T> given = drawn_batch(random, f, 1100, 1, std::array{spread::ordinary});
    const results<T> want = run(compiled<T>::one_by_one, given);
    expect_results(run(compiled<T>::on_arrays, given, layout::packed, 0), want);
    expect_results(run(compiled<T>::on_arrays, given, layout::reversed, given.in.size() - 1), want);
  }
}

TEST_BOTH_TYPES("a matrix of draws counts row after row, in any layout and in place") {
  random_source<T> random;
  for (const function f : all_functions) {
    for (const size_t width : {1, 5}) {
      INFO(std::string(name_of(f)), " on rows of ", width);
      const batch<T> given = drawn_batch(random, f, draws_rows(f) ? 7 : 2, width);
      const results<T> want = run(compiled<T>::one_by_one, given);
      for (const layout how : all_layouts) expect_results(run(compiled<T>::on_matrices, given, how), want);
      for (size_t j = 0; j < given.in.size(); ++j) {
        if (given.width_of(j) != width) continue;
        expect_results(run(compiled<T>::on_matrices, given, all_layouts.at(j), j), want);
      }
    }
  }
}

TEST_SUITE_END();

TEST_BOTH_TYPES("element i of a batch is the draw index + i") {
  random_source<T> random;
  for (const function f : number_functions) {
    INFO(std::string(name_of(f)));
    const batch<T> given = drawn_batch(random, f, 16, 1);
    expect_results(run(on_batches<T>, given), run(compiled<T>::one_by_one, given));
  }
}

TEST_BOTH_TYPES("one number or one row of parameters serves for all draws") {
  random_source<T> random;
  for (const function f : all_functions) {
    INFO(std::string(name_of(f)));
    batch<T> given = drawn_batch(random, f, 11, 3, std::array{spread::ordinary});
    const size_t period = draws_rows(f) ? given.width : 1;
    for (size_t j = 0; j < given.in.size(); ++j) {
      for (size_t i = 0; i < given.in[j].size(); ++i) given.in[j][i] = given.in[j][is_column(f, j) ? 0 : i % period];
    }
    expect_results(run(compiled<T>::with_shared_inputs, given, layout::padded), run(compiled<T>::on_matrices, given));
  }
}

TEST_BOTH_TYPES("a draw with its gradient has the plain draw's bits") {
  random_source<T> random;
  for (const function f : number_functions) {
    if (signature_of(f).outputs == 1) continue;
    INFO(std::string(name_of(f)));
    batch<T> given = drawn_batch(random, f, 60, 1);
    const results<T> with_gradient = run(compiled<T>::on_arrays, given);
    given.f = static_cast<function>(static_cast<int>(f) - 1);
    expect_same_bits(with_gradient.out[0], run(compiled<T>::on_arrays, given).out[0]);
  }
}

TEST_CASE("counts are the same in every type, and an integer that cannot hold one has all its bits set") {
  random_source<float> random;
  for (const function f : count_functions) {
    INFO(std::string(name_of(f)));
    const batch<float> floats = drawn_batch(random, f, 20, 3);
    batch<double> doubles{f, floats.rows, floats.width, {}};
    for (const std::vector<float>& input : floats.in) doubles.in.emplace_back(input.begin(), input.end());
    const std::vector<double> want = run(compiled<double>::on_matrices, doubles).out[0];
    expect_same_bits(run(compiled<float>::on_matrices, floats).out[0], std::vector<float>(want.begin(), want.end()));
    expect_counts_or_all_bits<std::int8_t>(doubles, want);
    expect_counts_or_all_bits<std::uint16_t>(doubles, want);
    expect_counts_or_all_bits<std::int32_t>(doubles, want);
    expect_counts_or_all_bits<std::int64_t>(doubles, want);
    expect_counts_or_all_bits<std::uint64_t>(doubles, want);
  }
}

TEST_CASE("an integer holds a count up to its largest value") {
  const auto certain = [](const std::vector<double>& n) {
    return batch<double>{function::binomial_sample, n.size(), 1, {n, std::vector<double>(n.size(), 1)}};
  };
  CHECK(counts_as<std::int8_t>(certain({0, 127, 128, 256})) == std::vector<std::int8_t>{0, 127, -1, -1});
  CHECK(counts_as<std::uint16_t>(certain({65534, 65536})) == std::vector<std::uint16_t>{65534, 65535});
  CHECK(counts_as<std::int64_t>(certain({0x1p63 - 1024, 0x1p63})) == std::vector<std::int64_t>{INT64_MAX - 1023, -1});
}

TEST_CASE("integer parameters count as their doubles, even for float draws of counts") {
  const gammut::random_key key(5);
  const std::vector<std::int64_t> n{0, 7, (1 << 24) + 1, (std::int64_t{1} << 40) + 1, -1};
  const std::vector<std::uint8_t> shapes{1, 2, 200, 255, 0};
  std::vector<std::int64_t> counts(n.size());
  std::vector<float> rounded(n.size());
  std::vector<double> x(n.size());
  gammut::binomial_sample(key, 9, n, 0.25F, counts);
  gammut::binomial_sample(key, 9, n, 0.25F, rounded);
  gammut::gamma_sample(key, 9, shapes, 2, x);
  for (size_t i = 0; i < n.size(); ++i) {
    const double count = gammut::binomial_sample(key, 9 + i, static_cast<double>(n[i]), 0.25);
    CHECK(counts[i] == (n[i] < 0 ? -1 : static_cast<std::int64_t>(count)));
    CHECK(same_bits(rounded[i], static_cast<float>(count)));
    CHECK(same_bits(gammut::binomial_sample(key, 9 + i, n[i], 0.25F), rounded[i]));
    CHECK(same_bits(x[i], gammut::gamma_sample(key, 9 + i, static_cast<double>(shapes[i]), 2.0)));
  }

  const batch<int> whole{function::dirichlet_multinomial_sample, 2, 2, {{100, (1 << 24) + 1}, {1, 2, 30, 4}}};
  const batch<double> real{whole.f, 2, 2, {{100, (1 << 24) + 1}, {1, 2, 30, 4}}};
  CHECK(counts_as<std::int32_t>(whole) == counts_as<std::int32_t>(real));
}

TEST_BOTH_TYPES("draws do not depend on the floating-point environment") {
  random_source<T> random;
  for (const function f : all_functions) {
    INFO(std::string(name_of(f)));
    const batch<T> given = drawn_batch(random, f, 8, 2, std::array{spread::wide, spread::wild});
    std::vector<form<T>> forms{compiled<T>::on_matrices, compiled<T>::one_by_one, compiled<T>::with_shared_inputs};
    for (const form<T> make : forms) expect_independent_of_environment<T>([&] { return run(make, given).all(); });
    if (draws_rows(f)) continue;
    const batch<T> column = drawn_batch(random, f, 16, 1, std::array{spread::wild});
    expect_independent_of_environment<T>([&] { return run(on_batches<T>, column).all(); });
  }
}

TEST_CASE("a batch of floats does not round the number of trials beside it") {
  using floats = xsimd::batch<float>;
  constexpr int n = 1000000030;
  const gammut::random_key key(7);
  for (std::uint64_t first = 0; first < 64; first += floats::size) {
    float drawn[floats::size];
    gammut::binomial_sample(key, first, n, floats(0.01F)).store_unaligned(drawn);
    for (std::size_t i = 0; i < floats::size; ++i) CHECK(drawn[i] == gammut::binomial_sample(key, first + i, n, 0.01F));
  }
}

}  // namespace
}  // namespace test::sampler_calls
