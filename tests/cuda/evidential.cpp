// The evidential loss of gammut::gpu against the host's bits, above all where blocks must combine their sums.
#include <cmath>
#include <cstddef>
#include <vector>

#include "cuda/evidential.hpp"
#include "cuda/harness.hpp"
#include "cuda/runtime_spy.hpp"
#include "families/evidential/pins.hpp"

namespace test {
namespace {

using std::size_t;

template <class T>
samples::evidential_rows<T> draw(size_t rows, spread kind = spread::wide) {
  random_source<T> random(rows);
  return samples::evidential(random, kind, rows);
}

/// Checks sample_loss or mean_loss with and without the gradient, and returns the losses.
template <class T, class Member>
std::vector<T> check(Member call, size_t losses, const samples::evidential_rows<T>& in,
                     const gammut::evidential_options<T>& head, layout how) {
  const size_t rows = in.labels.size();
  std::vector<T> loss(losses), d_alpha(2 * rows);
  (host_evidential<T>().*call)(gammut::rows(in.alpha, 2), view(in.labels), head, view(loss), gammut::rows(d_alpha, 2));

  on_device<T> alpha(in.alpha, 2, how), labels(in.labels, 1, how), alone(losses, 1, how), found(losses, 1, how);
  (gpu_evidential<T>().*call)(alpha.matrix(), labels.vector(), head, alone.vector(), {});
  (gpu_evidential<T>().*call)(alpha.matrix(), labels.vector(), head, found.vector(), alpha.matrix());
  expect_output(alone, loss, case_name("loss", {rows}));
  expect_output(found, loss, case_name("loss with its gradient", {rows}));
  expect_output(alpha, d_alpha, case_name("d_alpha, in place", {rows}));
  return found.values();
}

template <class T>
T check_mean(const samples::evidential_rows<T>& in, const gammut::evidential_options<T>& head = {},
             layout how = layout::packed) {
  return check(&evidential_form<T>::mean_loss, 1, in, head, how)[0];
}

GPU_TEST_OF_REALS(evidential, each_sample) {
  size_t turn = 0;
  for (const size_t rows : {0, 1, 33, 257}) {
    ++turn;
    check(&evidential_form<T>::sample_loss, rows, draw<T>(rows, spread::wild), head_options<T>()[turn % 3],
          all_layouts[turn % 4]);
  }
}

GPU_TEST_OF_REALS(evidential, mean_over_several_blocks) {
  size_t turn = 0;
  for (const size_t rows : {1, 31, 32, 33, 255, 256, 257, 1500}) {
    ++turn;
    EXPECT(std::isfinite(check_mean(draw<T>(rows), head_options<T>()[turn % 3], all_layouts[turn % 4])));
  }
}

GPU_TEST_OF_REALS(evidential, mean_of_more_samples_than_the_grid_has_threads) {
  runtime_spy spy;
  spy.most_blocks = 2;
  EXPECT(std::isfinite(check_mean(draw<T>(1100))));
}

GPU_TEST_OF_REALS(evidential, mean_of_losses_far_apart_in_size) {
  gammut::evidential_options<T> head;
  head.kl_weight = 0;
  head.negative_weight = limits<T>::min();
  for (const T weight : {limits<T>::denorm_min(), T(1), limits<T>::max() / 128}) {
    head.positive_weight = weight;  // with the last, the sum overflows and the mean does not
    EXPECT(std::isfinite(check_mean(draw<T>(600, spread::ordinary), head)));
  }
}

GPU_TEST_OF_REALS(evidential, mean_with_one_sample_that_is_not_finite) {
  constexpr size_t rows = 520;
  for (const size_t at : {size_t{0}, rows - 1}) {
    auto in = draw<T>(rows, spread::ordinary);
    in.alpha[2 * at] = limits<T>::denorm_min();  // its divergence from the prior overflows
    EXPECT(check_mean(in) == limits<T>::infinity());
    in.labels[300] = 2;
    EXPECT(std::isnan(check_mean(in)));
  }
}

GPU_TEST_OF_REALS(evidential, a_block_sums_exactly_at_every_exponent) {
  const auto sum_of = [](const std::vector<T>& x) {
    const managed<T> copy = managed_copy(x);
    return sum_in_one_block<T>({copy.data(), copy.size(), 1});
  };
  // x less its two parts leaves exactly 0, if no bit of any of them is lost or misplaced.
  random_source<T> random;
  std::vector<T> cancelling;
  for (T x = limits<T>::max(); x > 0; x /= 2) {
    const T part = x * random.binades(-1, 0);  // at least half of x, so the other part is exact
    cancelling.insert(cancelling.end(), {x, -part, part - x});
  }
  for (const T left : {T(0), limits<T>::denorm_min(), -limits<T>::min(), T(1) / 3, limits<T>::max()}) {
    cancelling.push_back(left);
    EXPECT(sum_of(cancelling) == left);
    cancelling.pop_back();
  }
  EXPECT(sum_of({1, -limits<T>::infinity()}) == -limits<T>::infinity());
  EXPECT(std::isnan(sum_of({limits<T>::infinity(), -limits<T>::infinity()})));
}

GPU_TEST(evidential, a_block_holds_as_many_values_as_it_is_given) {
  const managed<float> all_ones(1, limits<float>::max() * 0x1p-30F);
  const size_t count = most_in_one_block<float>();
  EXPECT(sum_in_one_block<float>({all_ones.data(), count, 0}) == all_ones[0] * static_cast<float>(count));
}

GPU_TEST_OF_REALS(evidential, several_heads) {
  constexpr size_t rows = 300;
  const auto options = head_options<T>();
  for (const size_t count : {1, 3}) {
    const gammut::span<const gammut::evidential_options<T>> heads(options.data(), count);
    const auto in = draw<T>(rows * count);
    std::vector<T> loss(1), d_alpha(in.alpha.size());
    host_evidential<T>().multihead_loss(gammut::rows(in.alpha, 2 * count), gammut::rows(in.labels, count), heads,
                                        view(loss), gammut::rows(d_alpha, 2 * count));
    EXPECT(std::isfinite(loss[0]));

    on_device<T> alpha(in.alpha, 2 * count, layout::padded), labels(in.labels, count, layout::transposed);
    on_device<T> alone(1, 1), found(1, 1), found_d_alpha(rows, 2 * count, layout::reversed);
    gpu_evidential<T>().multihead_loss(alpha.matrix(), labels.matrix(), heads, alone.vector(), {});
    gpu_evidential<T>().multihead_loss(alpha.matrix(), labels.matrix(), heads, found.vector(), found_d_alpha.matrix());
    expect_output(alone, loss, case_name("loss", {count}));
    expect_output(found, loss, case_name("loss with its gradient", {count}));
    expect_output(found_d_alpha, d_alpha, case_name("d_alpha", {count}));
  }
}

}  // namespace
}  // namespace test
