// Calls compiled with OpenMP. Each kernel takes seconds to compile, so each kind of call is tried in one type.
#include <atomic>
#include <cstddef>
#include <functional>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/evidential_loss.hpp>
#include <gammut/lbeta.hpp>
#include <gammut/lgamma.hpp>
#include <thread>
#include <vector>

#include "resources/thread_checks.hpp"
#include "support/expect.hpp"
#include "support/placed.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

using gammut::rows;
using std::size_t;

// The least work for which a call takes another thread.
constexpr size_t least_of_one_input = 16384, least_of_several_inputs = 4096, least_components = 2048;

/// Mostly ordinary values, with a wild one every so often in each thread's part.
spread kind_at(size_t i) { return i % 101 == 0 ? spread::wild : spread::ordinary; }

template <class T>
std::vector<T> parameters(random_source<T>& random, size_t count) {
  std::vector<T> values;
  for (size_t i = 0; i < count; ++i) values.push_back(samples::parameter(random, kind_at(i)));
  return values;
}

TEST_CASE("a call of one input has the serial bits on any number of threads") {
  random_source<float> random;
  std::vector<float> x;
  for (size_t i = 0; i < for_five(least_of_one_input); ++i) x.push_back(samples::real(random, kind_at(i))[0]);
  for (const layout how : all_layouts) {
    expect_serial_bits<float>([&] {
      placed<float> in(x, 1, how), out(x.size(), 1, how);
      gammut::lgamma(in.vector(), out.vector());
      CHECK(out.guards_intact());
      return out.values();
    });
  }
  const auto in_place = [&] {
    std::vector<float> both = x;
    gammut::lgamma(both, both);
    return both;
  };
  expect_serial_bits<float>(in_place);
  expect_independent_of_workers<float>(in_place);
}

TEST_CASE("threads share a call on matrices, also in the middle of a line") {
  constexpr size_t height = 7, cols = 5 * least_of_one_input / height + 1;
  random_source<float> random;
  const std::vector<float> x = parameters(random, height * cols);
  for (const layout how : {layout::packed, layout::padded}) {
    expect_serial_bits<float>([&] {
      placed<float> in(x, cols, how), out(height, cols);
      gammut::lgamma(in.matrix(), out.matrix());
      CHECK(out.guards_intact());
      return out.values();
    });
  }
}

TEST_CASE("a call of several inputs and outputs has the serial bits on any number of threads") {
  constexpr size_t size = for_five(least_of_several_inputs);
  random_source<double> random;
  const std::vector<double> a = parameters(random, size), b = parameters(random, size);
  const auto with_b = [&](const auto& second) {
    return [&] {
      placed<double> first(a, 1, layout::reversed), d_a(size, 1, layout::padded);
      std::vector<double> value(size), d_b(size);
      gammut::lbeta_grad(first.vector(), second, value, d_a.vector(), d_b);
      return joined<double>({value, d_a.values(), d_b});
    };
  };
  const double number = 2.7;
  expect_serial_bits<double>(with_b(b));
  expect_serial_bits<double>(with_b(number));
  expect_independent_of_workers<double>(with_b(b));

  // Another thread overwrites the element while the rest of the call still needs its old value.
  for (const size_t where : {size_t{1}, size / 2, size - 1}) {
    CAPTURE(where);
    const auto in_place = [&] {
      std::vector<double> both = a, d_a(size), d_b(size);
      gammut::lbeta_grad(both, both[where], both, d_a, d_b);
      return joined<double>({both, d_a, d_b});
    };
    expect_serial_bits<double>(in_place);
    expect_same_bits(in_place(), with_b(a[where])());
  }
}

TEST_CASE("dirichlet_kl has the serial bits on any number of threads") {
  random_source<float> random;
  for (const size_t width : {2, 7, 33, 3000}) {
    CAPTURE(width);
    const size_t count = 5 * (least_components / width + 1) + 2;
    const std::vector<float> p = parameters(random, count * width);
    const std::vector<float> q = samples::dirichlet(random, spread::ordinary, count, width).q;
    const auto against = [&](gammut::matrix_view<const float> second, layout how) {
      return [&, second, how] {
        placed<float> first(p, width, how), value(count, 1, rotated(how, 1));
        placed<float> d_p(count, width, rotated(how, 2)), d_q(count, width, rotated(how, 3));
        gammut::dirichlet_kl_grad(first.matrix(), second, value.vector(), d_p.matrix(), d_q.matrix());
        return joined<float>({value.values(), d_p.values(), d_q.values()});
      };
    };
    for (const layout how : all_layouts) expect_serial_bits<float>(against(rows(q, width), how));
    const std::vector<float> prior = slice(q, 0, width);
    expect_serial_bits<float>(against(rows(prior, width), layout::packed));
    expect_independent_of_workers<float>(against(rows(q, width), layout::packed));
  }
}

TEST_CASE("the evidential losses have the serial bits on any number of threads") {
  constexpr size_t size = for_five(least_of_several_inputs), heads = 2;
  random_source<double> random;
  // Losses of many magnitudes, whose rounded sum would depend on the order.
  const auto in = samples::evidential(random, spread::wide, size * heads);
  const gammut::evidential_options<double> options;
  const auto mean = [&](const std::vector<double>& alpha) {
    return [&] {
      std::vector<double> d_alpha(alpha.size());
      const double loss = gammut::evidential_loss_grad(rows(alpha, 2), in.labels, options, rows(d_alpha, 2));
      return joined<double>({{loss}, d_alpha});
    };
  };
  REQUIRE(mean(in.alpha)()[0] < inf<double>);
  expect_serial_bits<double>(mean(in.alpha));
  expect_independent_of_workers<double>(mean(in.alpha));

  std::vector<double> spoilt = in.alpha;
  spoilt.back() = nan<double>;  // Only the last thread's sum sees it.
  expect_serial_bits<double>(mean(spoilt));

  expect_serial_bits<double>([&] {
    std::vector<double> losses(size * heads), d_alpha(in.alpha.size());
    gammut::evidential_sample_loss_grad(rows(in.alpha, 2), 0.7, options, losses, rows(d_alpha, 2));
    return joined<double>({losses, d_alpha});
  });
  expect_serial_bits<double>([&] {
    std::vector<double> d_alpha(in.alpha.size());
    const double loss = gammut::evidential_multihead_loss_grad(rows(in.alpha, 2 * heads), rows(in.labels, heads),
                                                               std::vector(heads, options), rows(d_alpha, 2 * heads));
    return joined<double>({{loss}, d_alpha});
  });
}

TEST_CASE("a call stays on its thread until it has enough work for two") {
  use_threads(2);
  const auto expect_split_from = [](size_t size, const std::function<void(size_t)>& call) {
    CAPTURE(size);
    CHECK(threads_used([&] { call(size - 1); }) == 1);
    CHECK(threads_used([&] { call(size); }) == 2);
  };
  expect_split_from(2 * least_of_one_input, [](size_t size) {
    std::vector<float> x(size, 2.7F);
    gammut::lgamma(x, x);
  });
  expect_split_from(2 * least_of_several_inputs, [](size_t size) {
    std::vector<double> x(size, 2.7), d_a(size), d_b(size);
    gammut::lbeta_grad(x, 1.3, x, d_a, d_b);
  });
  expect_split_from(2 * least_of_several_inputs, [](size_t size) {
    std::vector<double> alpha(2 * size, 2.7), d_alpha(2 * size);
    gammut::evidential_loss_grad(rows(alpha, 2), 1, {}, rows(d_alpha, 2));
  });
  // However long, one row is never split.
  for (const size_t width : {size_t{16}, 8 * least_components}) {
    expect_split_from(2 * ((least_components - 1) / width + 1), [&](size_t count) {
      const std::vector<float> p(count * width, 2.7F), q(count * width, 1.3F);
      std::vector<float> value(count), d_p(p.size()), d_q(p.size());
      gammut::dirichlet_kl_grad(rows(p, width), rows(q, width), value, rows(d_p, width), rows(d_q, width));
    });
  }
}

// A nested team has threads of its own, which threads_used cannot reach. So this watches the function that splits
// every call.
TEST_CASE("a call inside a parallel region stays on its thread, even where nesting is allowed") {
  use_threads(3);
  omp_set_max_active_levels(2);
  std::atomic<int> parts{0}, on_other_threads{0};
  const auto call = [&] {
    const std::thread::id caller = std::this_thread::get_id();
    gammut::detail::for_parts(1000, 1, [&](size_t /*first*/, size_t /*last*/) {
      ++parts;
      on_other_threads += std::this_thread::get_id() == caller ? 0 : 1;
    });
  };
  on_each_thread(call);
  in_region_of_one(call);
  CHECK(parts == 3 + 1);
  CHECK(on_other_threads == 0);
  call();
  CHECK(on_other_threads == 2);
  omp_set_max_active_levels(1);
}

}  // namespace
}  // namespace test
