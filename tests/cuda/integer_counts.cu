#include <gammut/gpu/dirichlet_multinomial.cuh>
#include <gammut/gpu/evidential_multiclass.cuh>

#include "cuda/harness.hpp"
#include "cuda/records.hpp"

namespace test {
namespace {

GPU_TEST(rows, integer_counts_against_one_row_of_concentrations) {
  const managed<int> counts{3, 0, 9, 0, 0, 4, 1, -1, 2};
  const managed<float> real_counts(counts.begin(), counts.end()), alpha{0.25, 3, 1.5};
  managed<float> found(3), want(3);
  gammut::gpu::dirichlet_multinomial_logpmf(gammut::rows(counts, 3), gammut::rows(alpha, 3), found, stream());
  named<gpu_rows_of<float>>("dirichlet_multinomial_logpmf")
      .queued({gammut::rows(alpha, 3), gammut::rows(real_counts, 3), {want.data(), 3, 1}});
  expect_equal_bits(found, want, "integer counts");
}

// The first label and the last are no class.
GPU_TEST(rows, integer_labels_with_one_weight_for_all) {
  constexpr std::size_t rows = 5;
  for (const int classes : {3, 70, 1030}) {
    const auto width = static_cast<std::size_t>(classes);
    const managed<int> labels{-1, 0, classes / 2, classes - 1, classes};
    const managed<float> weight{0.25};
    managed<float> alpha(rows * width), other(alpha.size(), weight[0]), found(rows), want(rows);
    random_source<float> random;
    for (float& a : alpha) a = random.binades(-4, 7);
    for (std::size_t i = 0; i < rows; ++i) other[i * width] = static_cast<float>(labels[i]);
    const matrix_in<float> batch = gammut::rows(alpha, width);
    named<gpu_rows_of<float>>("evidential_mse_loss")
        .in_kernel({batch, gammut::rows(other, width), {want.data(), rows, 1}});

    gammut::gpu::evidential_mse_loss(batch, labels, 0.25, found, stream());
    finish();
    expect_equal_bits(found, want, "a weight that is a number");
    found.assign(rows, 0);
    gammut::gpu::evidential_mse_loss(batch, labels, vector_in<float>(weight.data(), rows, 0), found, stream());
    finish();
    expect_equal_bits(found, want, "a weight with a stride of 0");
  }
}

}  // namespace
}  // namespace test
