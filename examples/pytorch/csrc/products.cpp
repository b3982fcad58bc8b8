// The operators dot and matmul.
#include <ATen/ExpandUtils.h>
#include <ATen/ops/empty.h>

#include "tensors.hpp"

namespace gammut_torch {
namespace {

Tensor dot(const Tensor& x, const Tensor& y) {
  static const implementation& code = implementation_of("dot");
  launch call(code, x);
  call.check(y);
  TORCH_CHECK_VALUE(x.dim() == 1 && x.sym_sizes() == y.sym_sizes(),
                    "gammut::dot needs two vectors of one length, not the shapes ", x.sym_sizes(), " and ",
                    y.sym_sizes());
  Tensor out = at::empty({}, x.options());
  if (!x.is_meta()) call.array(x).array(y).array(out).run();
  return out;
}

// The leading dimensions broadcast, and each of their elements takes a call.
void multiply(const launch& empty_call, const Tensor& a, const Tensor& b, const Tensor& c) {
  if (c.dim() == 2) return launch(empty_call).rows(a).rows(b).rows(c).run();
  for (std::int64_t i = 0; i < c.size(0); ++i) {
    const auto part = [&](const Tensor& x) { return x.dim() < c.dim() ? x : x.select(0, x.size(0) == 1 ? 0 : i); };
    multiply(empty_call, part(a), part(b), c.select(0, i));
  }
}

Tensor matmul(const Tensor& a, const Tensor& b) {
  static const implementation& code = implementation_of("matmul");
  const launch call(code, a);
  call.check(b);
  TORCH_CHECK_VALUE(a.dim() >= 2 && b.dim() >= 2 && a.sym_size(-1) == b.sym_size(-2),
                    "gammut::matmul needs the shapes [..., m, k] and [..., k, n], not ", a.sym_sizes(), " and ",
                    b.sym_sizes());
  at::SymDimVector shape =
      at::infer_size_symdimvector(all_but_last(all_but_last(a.sym_sizes())), all_but_last(all_but_last(b.sym_sizes())));
  shape.append({a.sym_size(-2), b.sym_size(-1)});
  Tensor c = at::empty_symint(shape, a.options());
  if (a.is_meta() || c.numel() == 0) return c;
  // A row of c depends on its row of a alone, so against one matrix all of a's make one.
  b.dim() == 2 ? launch(call).rows(a).rows(b).rows(c).run() : multiply(call, a, b, c);
  return c;
}

[[maybe_unused]] const bool are_defined = [] {
  define("dot(Tensor x, Tensor y) -> Tensor", [] { return torch::CppFunction(dot); });
  define("matmul(Tensor a, Tensor b) -> Tensor", [] { return torch::CppFunction(matmul); });
  return true;
}();

}  // namespace
}  // namespace gammut_torch
