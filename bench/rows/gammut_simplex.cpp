// gammut's maps onto the simplex, compiled as a user would: -O2 and no -m flag.
#include <gammut/entmax.hpp>
#include <gammut/entmax15.hpp>
#include <gammut/softmax.hpp>
#include <gammut/sparsemax.hpp>

#include "rows/workload.hpp"

namespace bench::rows {

template <class T>
kernel_map<T> gammut_simplex() {
  using W = workload<T>;
  using gammut::rows;
  return {
      {"softmax", [](W& w) { gammut::softmax(rows(w.a, w.width), rows(w.out, w.width)); }},
      {"sparsemax", [](W& w) { gammut::sparsemax(rows(w.a, w.width), rows(w.out, w.width)); }},
      {"entmax15", [](W& w) { gammut::entmax15(rows(w.a, w.width), rows(w.out, w.width)); }},
      {"entmax", [](W& w) { gammut::entmax(rows(w.a, w.width), w.alpha, rows(w.out, w.width)); }},
      {"softmax_backward",
       [](W& w) { gammut::softmax_backward(rows(w.a, w.width), rows(w.b, w.width), rows(w.out, w.width)); }},
      {"entmax15_backward",
       [](W& w) { gammut::entmax15_backward(rows(w.a, w.width), rows(w.b, w.width), rows(w.out, w.width)); }},
  };
}

template kernel_map<float> gammut_simplex();
template kernel_map<double> gammut_simplex();

}  // namespace bench::rows
