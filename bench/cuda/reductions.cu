// Sums, scans and products, beside CUB, cuBLAS, or a textbook kernel for rows. The peers' bits depend on the launch.
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <gammut/gpu/reductions.cuh>

#include "blas.cuh"
#include "table.cuh"

namespace bench {

// `call` takes CUB's first two arguments and the results. It gets its scratch memory beforehand.
template <class T, class Call>
void beside_cub(table<T>& t, const char* function, std::size_t outputs, const launch<T>& ours, Call call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes, nullptr));
  device_array<char> scratch(bytes);
  t.row(function, "one array", outputs, ours,
        {"CUB", [&](gammut::span<T> y) { check(call(scratch.data(), bytes, y.data())); }});
}

// The team divides the width.
template <unsigned Team, class T>
void sums_of_rows(table<T>& t, std::size_t width, const device_array<T>& array) {
  const auto matrix = gammut::rows(array, width);
  const T* const x = array.data();
  const auto sum = [=] __device__(row_part<Team> r, T * y) {
    const T total = r.sum_of([&](std::size_t i) { return x[i]; });
    if (r.leads()) y[r.row] = total;
  };
  t.row("sum", of_width(width), matrix.rows(), [&](gammut::span<T> y) { gammut::gpu::sum(matrix, y); },
        {"textbook", on_rows<T, Team>(matrix.rows(), width, sum)});

  const auto cumsum = [=] __device__(row_part<Team> r, T * y) {
    T carried = 0;
    r.each([&](std::size_t i) {
      T prefix = x[i];
      for (unsigned step = 1; step < Team; step *= 2) {
        const T earlier = __shfl_up_sync(~0U, prefix, step, Team);
        if (threadIdx.x % Team >= step) prefix += earlier;
      }
      y[i] = carried + prefix;
      carried += __shfl_sync(~0U, prefix, Team - 1, Team);
    });
  };
  t.row("cumsum", of_width(width), t.size(),
        [&](gammut::span<T> y) { gammut::gpu::cumsum(matrix, gammut::rows(y, width)); },
        {"textbook", on_rows<T, Team>(matrix.rows(), width, cumsum)});
}

template <class T>
void reductions(table<T>& t) {
  using output = gammut::span<T>;
  const device_array<T> x(t.uniform(-2, 2)), w(t.uniform(-2, 2));
  const int n = static_cast<int>(t.size());
  if (static_cast<std::size_t>(n) != t.size()) throw std::runtime_error("CUB and cuBLAS take under 2^31 elements");
  const blas<T> library{};

  beside_cub<T>(
      t, "sum", 1, [&](output y) { gammut::gpu::sum(x, y); },
      [&](void* scratch, std::size_t& bytes, T* y) { return cub::DeviceReduce::Sum(scratch, bytes, x.data(), y, n); });
  beside_cub<T>(
      t, "cumsum", t.size(), [&](output y) { gammut::gpu::cumsum(x, y); },
      [&](void* scratch, std::size_t& bytes, T* y) {
        return cub::DeviceScan::InclusiveSum(scratch, bytes, x.data(), y, n);
      });
  t.row("dot", "one array", 1, [&](output y) { gammut::gpu::dot(x, w, y); },
        {"cuBLAS", library.dot(n, x.data(), w.data())});
  sums_of_rows<16>(t, 16, x);
  sums_of_rows<warp>(t, long_row, x);

  constexpr int side = long_row;
  const auto a = gammut::rows(x, side);
  const device_array<T> b(t.draw([](std::size_t, double u) { return 2 * u - 1; }, side * side));
  t.row("matvec", of_width(side), a.rows(),
        [&](output y) { gammut::gpu::matvec(a, gammut::span<const T>(b.data(), side), y); },
        {"cuBLAS", library.matvec(n / side, side, x.data(), b.data())});
  t.row("matmul", "rows times 512 x 512", t.size(),
        [&](output y) { gammut::gpu::matmul(a, gammut::rows(b, side), gammut::rows(y, side)); },
        {"cuBLAS", library.matmul(n / side, side, x.data(), b.data())});
}

BENCH_FAMILY(reductions);

}  // namespace bench
