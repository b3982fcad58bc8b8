// The Dirichlet KL on device memory.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/dirichlet_kl.hpp>

namespace gammut::detail {
namespace {

using kl_on_device = dirichlet_on_device;

template <class... Arguments>
void kl_of_rows(const kl_on_device& run, const char* function, Arguments&... arguments) {
  dirichlet_rows<dirichlet_kl_op>(run, function, arguments...);
}

}  // namespace
}  // namespace gammut::detail
