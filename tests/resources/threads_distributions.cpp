// The functions of Dirichlet rows that have no values to share out, or further inputs. The others are split as
// dirichlet_kl is.
#include <cstddef>
#include <gammut/dirichlet_expected_log.hpp>
#include <gammut/evidential_multiclass.hpp>
#include <vector>

#include "resources/thread_checks.hpp"
#include "support/bits.hpp"

namespace test {
namespace {

TEST_CASE("threads give dirichlet_expected_log the bits that it has on one") {
  constexpr std::size_t width = 8;
  random_source<float> random;
  std::vector<float> alpha(width * for_five(2048 / width));
  for (float& a : alpha) a = random.binades(-4, 7);
  expect_serial_bits<float>([&] {
    std::vector<float> out(alpha.size());
    gammut::dirichlet_expected_log(gammut::rows(alpha, width), gammut::rows(out, width));
    return out;
  });
}

TEST_CASE("threads give each row of a K-class loss its own label and weight") {
  constexpr std::size_t width = 8, rows = for_five(2048 / width);
  random_source<float> random;
  std::vector<float> alpha(width * rows), weights(rows);
  std::vector<int> labels(rows);
  for (float& a : alpha) a = random.binades(-4, 7);
  for (float& w : weights) w = random.binades(-4, 0);
  for (int& label : labels) label = static_cast<int>(random.below(width));
  expect_serial_bits<float>([&] {
    std::vector<float> value(rows), d_alpha(alpha.size());
    gammut::evidential_mse_loss_grad(gammut::rows(alpha, width), labels, weights, value, gammut::rows(d_alpha, width));
    return joined<float>({value, d_alpha});
  });
}

}  // namespace
}  // namespace test
