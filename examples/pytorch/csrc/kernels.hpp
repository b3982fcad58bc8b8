// The calls of gammut that the operators use. PyTorch's headers and gammut's kernels are both slow to compile, and this
// declaration keeps them in separate files.
#pragma once

#include <gammut/evidential_loss.hpp>
#include <gammut/views.hpp>

struct CUstream_st;

namespace gammut_torch {

// Where a call runs.
struct on_cpu {};
struct on_cuda {
  CUstream_st* stream;
  // For scratch memory, which may be released as soon as the work that uses it is queued on the stream.
  void* (*allocate)(std::size_t bytes);
  void (*release)(void* memory);
};

// Each member has the arguments of its namesake in gammut::gpu, less the stream and the workspace.
template <class T, class Place>
struct kernels {
  using value_type = T;
  using in = gammut::strided_span<const T>;
  using out = gammut::strided_span<T>;
  using in_rows = gammut::matrix_view<const T>;
  using out_rows = gammut::matrix_view<T>;
  using head = gammut::evidential_options<T>;
  using heads = gammut::span<const head>;

  void lgamma(in x, out y) const;
  void digamma(in x, out y) const;
  void trigamma(in x, out y) const;

  void beta_binomial_logpmf(in k, in n, in a, in b, out value) const;
  void beta_binomial_logpmf_grad(in k, in n, in a, in b, out value, out d_a, out d_b) const;

  void dirichlet_kl(in_rows p, in_rows q, out value) const;
  void dirichlet_kl_grad(in_rows p, in_rows q, out value, out_rows d_p) const;
  void dirichlet_kl_grad(in_rows p, in_rows q, out value, out_rows d_p, out_rows d_q) const;

  void evidential_sample_loss(in_rows alpha, in labels, const head& options, out losses) const;
  void evidential_sample_loss_grad(in_rows alpha, in labels, const head& options, out losses, out_rows d_alpha) const;
  void evidential_multihead_loss(in_rows alpha, in_rows labels, heads options, out loss) const;
  void evidential_multihead_loss_grad(in_rows alpha, in_rows labels, heads options, out loss, out_rows d_alpha) const;

  void sparsemax(in_rows z, out_rows p) const;
  void sparsemax_backward(in_rows p, in_rows d_p, out_rows d_z) const;
  void entmax15(in_rows z, out_rows p) const;
  void entmax15_backward(in_rows p, in_rows d_p, out_rows d_z) const;

  void cumsum(in_rows x, out_rows y) const;
  void sum(in_rows x, out y) const;

  Place place;
};

}  // namespace gammut_torch
