// Maps onto the simplex and their backward passes, beside textbook kernels with a team per row.
#include <gammut/gpu/simplex.cuh>

#include "table.cuh"

namespace bench {

// A map is p = power(max((α - 1) z - τ, 0)), and its backward pass weighs by s = weight(p) = p^(2 - α).
template <class T>
struct softmax_form {
  __device__ static T weight(T p) { return p; }
};
template <class T>
struct sparsemax_form {
  static constexpr T alpha = 2;
  __device__ static T power(T x) { return x; }
  __device__ static T weight(T p) { return p > 0 ? 1 : 0; }
};
template <class T>
struct entmax15_form {
  static constexpr T alpha = 1.5;
  __device__ static T power(T x) { return x * x; }
  __device__ static T weight(T p) { return std::sqrt(p); }
};
template <class T>
struct entmax_form {
  static constexpr T alpha = T(1.3);
  __device__ static T power(T x) { return std::pow(x, 1 / (alpha - 1)); }
  __device__ static T weight(T p) { return std::pow(p, 2 - alpha); }
};

template <class T, unsigned Team>
__device__ void forward(softmax_form<T> /*form*/, row_part<Team> r, const T* z, T* p) {
  const T top = r.largest(z), scale = 1 / r.sum_of([&](std::size_t i) { return std::exp(z[i] - top); });
  r.each([&](std::size_t i) { p[i] = scale * std::exp(z[i] - top); });
}

// By bisection, with a step for each digit of T.
template <class Form, class T, unsigned Team>
__device__ void forward(Form /*form*/, row_part<Team> r, const T* z, T* p) {
  const auto at = [&](std::size_t i, T tau) { return Form::power(std::fmax((Form::alpha - 1) * z[i] - tau, T{0})); };
  T low = (Form::alpha - 1) * r.largest(z) - 1, width = 1;
  for (int step = 0; step < (sizeof(T) == sizeof(float) ? 24 : 53); ++step) {
    width /= 2;
    if (r.sum_of([&](std::size_t i) { return at(i, low + width); }) >= 1) low += width;
  }
  r.each([&](std::size_t i) { p[i] = at(i, low); });
}

template <class T>
using matrix = gammut::matrix_view<T>;

// The rows of map(z, p) and of backward(p, d_p, d_z).
template <class Form, unsigned Team, class T>
void both_passes(table<T>& t, const std::string& function, const std::function<void(matrix<const T>, matrix<T>)>& map,
                 const std::function<void(matrix<const T>, matrix<const T>, matrix<T>)>& backward, std::size_t width) {
  if (t.size() % width != 0) return;
  const std::size_t rows = t.size() / width;
  const device_array<T> z_array(t.uniform(-2, 2)), d_p_array(t.uniform(-1, 1));
  device_array<T> p_array(t.size());
  const T *const z = z_array.data(), *const d_p = d_p_array.data(), *const p = p_array.data();

  const launch<T> ours = [&](gammut::span<T> y) { map(gammut::rows(z_array, width), gammut::rows(y, width)); };
  const launch<T> textbook =
      on_rows<T, Team>(rows, width, [=] __device__(row_part<Team> r, T * y) { forward(Form{}, r, z, y); });
  t.row(function, of_width(width), t.size(), ours, {"textbook", textbook});

  if (!t.has(function + "_backward")) return;
  textbook(p_array);
  const auto textbook_backward = [=] __device__(row_part<Team> r, T * d_z) {
    T weights = 0, weighted = 0;
    r.each([&](std::size_t i) {
      const T s = Form::weight(p[i]);
      weights += s, weighted += s * d_p[i];
    });
    const T mean = r.total(weighted) / r.total(weights);
    r.each([&](std::size_t i) { d_z[i] = Form::weight(p[i]) * (d_p[i] - mean); });
  };
  t.row(function + "_backward", of_width(width), t.size(),
        [&](gammut::span<T> y) {
          backward(gammut::rows(p_array, width), gammut::rows(d_p_array, width), gammut::rows(y, width));
        },
        {"textbook", on_rows<T, Team>(rows, width, textbook_backward)});
}

template <class Form, class T, class Map, class Backward>
void all_widths(table<T>& t, const std::string& function, Map map, Backward backward) {
  both_passes<Form, 1, T>(t, function, map, backward, 8);
  both_passes<Form, warp, T>(t, function, map, backward, long_row);
  both_passes<Form, block, T>(t, function, map, backward, 32768);
}

template <class T>
void simplex(table<T>& t) {
  namespace gpu = gammut::gpu;
  all_widths<softmax_form<T>>(t, BENCH_CALL(softmax), [](auto... x) { gpu::softmax_backward(x...); });
  all_widths<sparsemax_form<T>>(t, BENCH_CALL(sparsemax), [](auto... x) { gpu::sparsemax_backward(x...); });
  all_widths<entmax15_form<T>>(t, BENCH_CALL(entmax15), [](auto... x) { gpu::entmax15_backward(x...); });
  all_widths<entmax_form<T>>(
      t, "entmax", [](auto z, auto p) { gpu::entmax(z, T{entmax_form<T>::alpha}, p); },
      [](auto p, auto d_p, auto d_z) { gpu::entmax_backward(p, T{entmax_form<T>::alpha}, d_p, d_z); });
}

BENCH_FAMILY(simplex);

}  // namespace bench
