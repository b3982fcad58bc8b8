// Drives a peer that works on one register at a time, at the widest that the compiler's flags allow.
#pragma once

#include <cstddef>
#include <xsimd/xsimd.hpp>

#include "workload.hpp"

namespace bench {

/// The number of elements must be a multiple of the batch's size.
template <class T, class F>
void each_batch(workload<T>& w, F f) {
  using batch = xsimd::batch<T>;
  const T* const in = w.in[0].data();
  T* const out = w.out[0].data();
  for (std::size_t i = 0, count = w.count; i < count; i += batch::size) {
    batch(f(batch::load_unaligned(in + i))).store_unaligned(out + i);
  }
}

}  // namespace bench
