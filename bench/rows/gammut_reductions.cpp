// gammut's sums and products, compiled as a user would: -O2 and no -m flag.
#include <gammut/cumsum.hpp>
#include <gammut/dot.hpp>
#include <gammut/matmul.hpp>
#include <gammut/sum.hpp>

#include "rows/workload.hpp"

namespace bench::rows {

template <class T>
kernel_map<T> gammut_reductions() {
  using W = workload<T>;
  using gammut::rows;
  return {
      {"sum",
       [](W& w) {
         if (w.rows != 1) return gammut::sum(rows(w.a, w.width), w.out);
         w.out[0] = gammut::sum(w.a);
       }},
      {"dot", [](W& w) { w.out[0] = gammut::dot(w.a, w.b); }},
      {"cumsum",
       [](W& w) {
         if (w.rows != 1) return gammut::cumsum(rows(w.a, w.width), rows(w.out, w.width));
         gammut::cumsum(w.a, w.out);
       }},
      {"matmul", [](W& w) { gammut::matmul(rows(w.a, w.width), rows(w.b, w.columns), rows(w.out, w.columns)); }},
      {"matmul_AtB",
       [](W& w) { gammut::matmul(rows(w.a, w.rows).transposed(), rows(w.b, w.columns), rows(w.out, w.columns)); }},
      {"matmul_ABt",
       [](W& w) { gammut::matmul(rows(w.a, w.width), rows(w.b, w.width).transposed(), rows(w.out, w.columns)); }},
      {"matvec", [](W& w) { gammut::matvec(rows(w.a, w.width), w.b, w.out); }},
      {"matvec_At", [](W& w) { gammut::matvec(rows(w.a, w.rows).transposed(), w.b, w.out); }},
  };
}

template kernel_map<float> gammut_reductions();
template kernel_map<double> gammut_reductions();

}  // namespace bench::rows
