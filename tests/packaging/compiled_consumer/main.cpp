// Every form of a call must have the bits of a header-only file in the same program.
#include <cstdio>
#include <cstdlib>
#include <gammut/exp.hpp>
#include <stdexcept>
#include <valarray>
#include <vector>
#include <xsimd/xsimd.hpp>

#if defined(WITH_EIGEN)
#include <Eigen/Core>
#endif

void from_headers(gammut::span<const double> x, gammut::span<double> y);
void in_shared_library(gammut::span<const double> x, gammut::span<double> y);

namespace {

int failures = 0;

void expect(bool holds, const char* claim) {
  if (!holds) std::printf("not true: %s\n", claim), ++failures;
}

#if defined(_OPENMP) && defined(__linux__)
int thread_count() {
  std::FILE* const status = std::fopen("/proc/self/status", "r");
  char line[256];
  int count = 0;
  while (std::fgets(line, sizeof line, status) != nullptr) std::sscanf(line, "Threads: %d", &count);  // NOLINT
  std::fclose(status);
  return count;
}
#endif

}  // namespace

int main() {
  const std::size_t size = 100003;
  std::vector<int> whole(size);
  for (std::size_t i = 0; i < size; ++i) whole[i] = static_cast<int>(i % 1400) - 700;
  const std::vector<double> x(whole.begin(), whole.end());
  std::vector<double> expected(size), shared(size), y(size);
  from_headers(x, expected);

  in_shared_library(x, shared);
  expect(shared == expected, "a shared library gives the same bits");
#if defined(_OPENMP) && defined(__linux__)
  expect(thread_count() == 1, "a file without OpenMP starts no thread");
#endif

  gammut::exp(whole, y);
  expect(y == expected, "an array call gives the same bits");
#if defined(_OPENMP) && defined(__linux__)
  expect(thread_count() == 3, "a file with OpenMP uses its three threads");
#endif

  expect(gammut::exp(x[9]) == expected[9], "a scalar call gives the same bits");
  expect(gammut::exp(xsimd::batch<double>::load_unaligned(&x[8])).get(1) == expected[9], "so does a batch");

  const std::valarray<double> square(x.data(), 4);
  double transposed[4];
  gammut::exp(gammut::matrix(square, 2, 2).transposed(), gammut::matrix(transposed, 2, 2));
  expect(transposed[1] == expected[2], "a valarray's elements are paired by row and column");
#if defined(WITH_EIGEN)
  Eigen::MatrixXd by_columns = Eigen::MatrixXd::Zero(3, 3);
  gammut::exp(gammut::matrix(square, 2, 2), by_columns.block(1, 1, 2, 2));
  expect(by_columns(1, 2) == expected[1], "so are an Eigen block's");
#endif

  bool refused = false;
  try {
    gammut::exp(x, gammut::span<double>(y.data(), 1));
  } catch (const std::invalid_argument&) {
    refused = true;
  }
  expect(refused, "a bad call throws");
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
