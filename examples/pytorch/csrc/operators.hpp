// The operators, written once for the CPU and for CUDA. An operator's inputs are all float or all double, with any
// strides. Its outputs are contiguous. Rows lie along the last dimension.
#pragma once

#include <torch/library.h>

#include <tuple>

#include "evidential.hpp"
#include "tensors.hpp"

namespace gammut_torch {

// For an operator whose output has the shape of its input. The body gets the kernels and the output.
template <class Scope, class Body>
Tensor map(const char* name, at::TensorList inputs, const Body& body) {
  Tensor y = output(inputs[0], inputs[0].sizes());
  run<Scope>(name, inputs, [&](auto call) { body(call, y); });
  return y;
}

// The same for an operator on rows, which has nothing to do where there are no elements.
template <class Scope, class Body>
Tensor map_rows(const char* name, at::TensorList inputs, const Body& body) {
  check_has_rows(name, inputs[0].sizes());
  TORCH_CHECK_VALUE(inputs.back().sizes() == inputs[0].sizes(), "gammut::", name, " got both the shapes ",
                    inputs[0].sizes(), " and ", inputs.back().sizes());
  return map<Scope>(name, inputs, [&](auto call, const Tensor& y) {
    if (y.numel() != 0) body(call, rows(y));
  });
}

template <class Scope>
struct operators {
  static Tensor lgamma(const Tensor& x) {
    return map<Scope>("lgamma", x, [&](auto call, const Tensor& y) { call.lgamma(flat(x), flat(y)); });
  }
  static Tensor digamma(const Tensor& x) {
    return map<Scope>("digamma", x, [&](auto call, const Tensor& y) { call.digamma(flat(x), flat(y)); });
  }
  static Tensor trigamma(const Tensor& x) {
    return map<Scope>("trigamma", x, [&](auto call, const Tensor& y) { call.trigamma(flat(x), flat(y)); });
  }

  static Tensor beta_binomial_logpmf(const Tensor& k, const Tensor& n, const Tensor& a, const Tensor& b) {
    const auto shape = broadcast_shape({k, n, a, b});
    const auto in = [&](const Tensor& x) { return flat(expanded(x, shape)); };
    Tensor value = output(a, shape);
    run<Scope>("beta_binomial_logpmf", {k, n, a, b},
               [&](auto call) { call.beta_binomial_logpmf(in(k), in(n), in(a), in(b), flat(value)); });
    return value;
  }
  static std::tuple<Tensor, Tensor, Tensor> beta_binomial_logpmf_grad(const Tensor& k, const Tensor& n, const Tensor& a,
                                                                      const Tensor& b) {
    const auto shape = broadcast_shape({k, n, a, b});
    const auto in = [&](const Tensor& x) { return flat(expanded(x, shape)); };
    const Tensor value = output(a, shape), d_a = output(a, shape), d_b = output(a, shape);
    run<Scope>("beta_binomial_logpmf", {k, n, a, b}, [&](auto call) {
      call.beta_binomial_logpmf_grad(in(k), in(n), in(a), in(b), flat(value), flat(d_a), flat(d_b));
    });
    return {value, d_a, d_b};
  }

  static Tensor dirichlet_kl(const Tensor& p, const Tensor& q) { return std::get<0>(divergence<0>(p, q)); }
  static std::tuple<Tensor, Tensor> dirichlet_kl_grad_p(const Tensor& p, const Tensor& q) {
    const auto [value, d_p, d_q] = divergence<1>(p, q);
    return {value, d_p};
  }

  // The value, and the first so many of d_p and d_q.
  template <int Gradients>
  static std::tuple<Tensor, Tensor, Tensor> divergence(const Tensor& p, const Tensor& q) {
    const auto shape = broadcast_shape({p, q});
    check_has_rows("dirichlet_kl", shape);
    const operand ps = rows(expanded(p, shape)), qs = rows(expanded(q, shape));
    const Tensor value = output(p, all_but_last(shape));
    const Tensor d_p = Gradients > 0 ? output(p, shape) : Tensor(), d_q = Gradients > 1 ? output(p, shape) : Tensor();
    run<Scope>("dirichlet_kl", {p, q}, [&](auto call) {
      if (Gradients == 0) call.dirichlet_kl(ps, qs, flat(value));
      if (Gradients == 1) call.dirichlet_kl_grad(ps, qs, flat(value), rows(d_p));
      if (Gradients == 2) call.dirichlet_kl_grad(ps, qs, flat(value), rows(d_p), rows(d_q));
    });
    return {value, d_p, d_q};
  }

  static Tensor sparsemax(const Tensor& z) {
    return map_rows<Scope>("sparsemax", z, [&](auto call, const operand& p) { call.sparsemax(rows(z), p); });
  }
  static Tensor sparsemax_backward(const Tensor& p, const Tensor& d_p) {
    return map_rows<Scope>("sparsemax_backward", {p, d_p},
                           [&](auto call, const operand& d_z) { call.sparsemax_backward(rows(p), rows(d_p), d_z); });
  }
  static Tensor entmax15(const Tensor& z) {
    return map_rows<Scope>("entmax15", z, [&](auto call, const operand& p) { call.entmax15(rows(z), p); });
  }
  static Tensor entmax15_backward(const Tensor& p, const Tensor& d_p) {
    return map_rows<Scope>("entmax15_backward", {p, d_p},
                           [&](auto call, const operand& d_z) { call.entmax15_backward(rows(p), rows(d_p), d_z); });
  }

  static Tensor cumsum(const Tensor& x) {
    return map_rows<Scope>("cumsum", x, [&](auto call, const operand& y) { call.cumsum(rows(x), y); });
  }
  static Tensor sum(const Tensor& x) {
    check_has_rows("sum", x.sizes());
    Tensor y = output(x, all_but_last(x.sizes()));
    run<Scope>("sum", x, [&](auto call) { call.sum(rows(x), flat(y)); });
    return y;
  }

  static void implement(torch::Library& library) {
    library.impl("lgamma", &lgamma);
    library.impl("digamma", &digamma);
    library.impl("trigamma", &trigamma);
    library.impl("beta_binomial_logpmf", &beta_binomial_logpmf);
    library.impl("beta_binomial_logpmf_grad", &beta_binomial_logpmf_grad);
    library.impl("dirichlet_kl", &dirichlet_kl);
    library.impl("dirichlet_kl_grad_p", &dirichlet_kl_grad_p);
    library.impl("dirichlet_kl_grad", &divergence<2>);
    library.impl("evidential_loss", &evidential_loss<Scope, false>);
    library.impl("evidential_loss_grad", &evidential_loss<Scope, true>);
    library.impl("evidential_sample_loss", &evidential_sample_loss<Scope, false>);
    library.impl("evidential_sample_loss_grad", &evidential_sample_loss<Scope, true>);
    library.impl("sparsemax", &sparsemax);
    library.impl("sparsemax_backward", &sparsemax_backward);
    library.impl("entmax15", &entmax15);
    library.impl("entmax15_backward", &entmax15_backward);
    library.impl("cumsum", &cumsum);
    library.impl("sum", &sum);
  }
};

}  // namespace gammut_torch
