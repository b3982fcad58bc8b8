// Declares torch.ops.gammut, and implements it on the CPU. The Python package adds shapes and derivatives.
#include <ATen/Parallel.h>

#include <string>

#include "operators.hpp"

namespace {

struct cpu_scope {
  // gammut asks OpenMP for the number of threads. In a new thread, this first gives OpenMP torch.set_num_threads's.
  explicit cpu_scope(at::Device /*device*/) { at::get_num_threads(); }
  gammut_torch::on_cpu place() const { return {}; }
};

}  // namespace

TORCH_LIBRARY(gammut, library) {
  const auto declare = [&](const std::string& schema) { library.def(schema.c_str(), {at::Tag::pt2_compliant_tag}); };
  const std::string counts = "(Tensor k, Tensor n, Tensor a, Tensor b)";
  const std::string batch = "(Tensor alpha, Tensor labels, int[] annotators, float[] settings)";

  declare("lgamma(Tensor x) -> Tensor");
  declare("digamma(Tensor x) -> Tensor");
  declare("trigamma(Tensor x) -> Tensor");
  declare("beta_binomial_logpmf" + counts + " -> Tensor");
  declare("beta_binomial_logpmf_grad" + counts + " -> (Tensor value, Tensor d_a, Tensor d_b)");
  declare("dirichlet_kl(Tensor p, Tensor q) -> Tensor");
  declare("dirichlet_kl_grad_p(Tensor p, Tensor q) -> (Tensor value, Tensor d_p)");
  declare("dirichlet_kl_grad(Tensor p, Tensor q) -> (Tensor value, Tensor d_p, Tensor d_q)");
  declare("evidential_loss" + batch + " -> Tensor");
  declare("evidential_loss_grad" + batch + " -> (Tensor value, Tensor d_alpha)");
  declare("evidential_sample_loss" + batch + " -> Tensor");
  declare("evidential_sample_loss_grad" + batch + " -> (Tensor value, Tensor d_alpha)");
  declare("sparsemax(Tensor z) -> Tensor");
  declare("sparsemax_backward(Tensor p, Tensor d_p) -> Tensor");
  declare("entmax15(Tensor z) -> Tensor");
  declare("entmax15_backward(Tensor p, Tensor d_p) -> Tensor");
  declare("cumsum(Tensor x) -> Tensor");
  declare("sum(Tensor x) -> Tensor");
}

TORCH_LIBRARY_IMPL(gammut, CPU, library) { gammut_torch::operators<cpu_scope>::implement(library); }
