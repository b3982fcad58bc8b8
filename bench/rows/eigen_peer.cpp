// Eigen's reductions and products, compiled with the peers' flags.
#include <Eigen/Core>
#include <cstddef>
#include <vector>

#include "rows/workload.hpp"

namespace bench::rows {
namespace {

template <class T>
using matrix = Eigen::Map<Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;

template <class T>
matrix<T> mapped(std::vector<T>& values, std::size_t width) {
  return {values.data(), static_cast<Eigen::Index>(values.size() / width), static_cast<Eigen::Index>(width)};
}

template <class T>
Eigen::Map<Eigen::Matrix<T, Eigen::Dynamic, 1>> mapped(std::vector<T>& values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

template <class T>
void softmax(workload<T>& w) {
  matrix<T> z = mapped(w.a, w.width), p = mapped(w.out, w.width);
  for (Eigen::Index i = 0; i < z.rows(); ++i) {
    p.row(i) = (z.row(i).array() - z.row(i).maxCoeff()).exp();
    p.row(i) *= 1 / p.row(i).sum();
  }
}

template <class T>
void softmax_backward(workload<T>& w) {
  matrix<T> p = mapped(w.a, w.width), d_p = mapped(w.b, w.width), d_z = mapped(w.out, w.width);
  for (Eigen::Index i = 0; i < p.rows(); ++i) {
    d_z.row(i) = p.row(i).array() * (d_p.row(i).array() - p.row(i).dot(d_p.row(i)));
  }
}

}  // namespace

template <class T>
kernel_map<T> eigen_kernels() {
  using W = workload<T>;
  return {
      {"sum",
       [](W& w) {
         if (w.rows == 1) {
           w.out[0] = mapped(w.a).sum();
         } else {
           mapped(w.out) = mapped(w.a, w.width).rowwise().sum();
         }
       }},
      {"dot", [](W& w) { w.out[0] = mapped(w.a).dot(mapped(w.b)); }},
      {"matmul", [](W& w) { mapped(w.out, w.columns).noalias() = mapped(w.a, w.width) * mapped(w.b, w.columns); }},
      {"matmul_AtB",
       [](W& w) { mapped(w.out, w.columns).noalias() = mapped(w.a, w.rows).transpose() * mapped(w.b, w.columns); }},
      {"matmul_ABt",
       [](W& w) { mapped(w.out, w.columns).noalias() = mapped(w.a, w.width) * mapped(w.b, w.width).transpose(); }},
      {"matvec", [](W& w) { mapped(w.out).noalias() = mapped(w.a, w.width) * mapped(w.b); }},
      {"matvec_At", [](W& w) { mapped(w.out).noalias() = mapped(w.a, w.rows).transpose() * mapped(w.b); }},
      {"softmax", softmax<T>},
      {"softmax_backward", softmax_backward<T>},
  };
}

template kernel_map<float> eigen_kernels();
template kernel_map<double> eigen_kernels();

}  // namespace bench::rows
