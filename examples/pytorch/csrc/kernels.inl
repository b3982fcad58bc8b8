// Defines the members of `kernels`, for the CPU or for CUDA. The including file defines GAMMUT_TORCH_CALL(f, ...) as
// the call of gammut's f there, and GAMMUT_TORCH_CALL_WITH_SCRATCH likewise for those that can need a workspace.
#include <type_traits>

#include "kernels.hpp"

namespace gammut_torch {

template <class T, class Place>
void kernels<T, Place>::lgamma(in x, out y) const {
  GAMMUT_TORCH_CALL(lgamma, x, y);
}

template <class T, class Place>
void kernels<T, Place>::digamma(in x, out y) const {
  GAMMUT_TORCH_CALL(digamma, x, y);
}

template <class T, class Place>
void kernels<T, Place>::trigamma(in x, out y) const {
  GAMMUT_TORCH_CALL(trigamma, x, y);
}

template <class T, class Place>
void kernels<T, Place>::beta_binomial_logpmf(in k, in n, in a, in b, out value) const {
  GAMMUT_TORCH_CALL(beta_binomial_logpmf, k, n, a, b, value);
}

template <class T, class Place>
void kernels<T, Place>::beta_binomial_logpmf_grad(in k, in n, in a, in b, out value, out d_a, out d_b) const {
  GAMMUT_TORCH_CALL(beta_binomial_logpmf_grad, k, n, a, b, value, d_a, d_b);
}

template <class T, class Place>
void kernels<T, Place>::dirichlet_kl(in_rows p, in_rows q, out value) const {
  GAMMUT_TORCH_CALL(dirichlet_kl, p, q, value);
}

template <class T, class Place>
void kernels<T, Place>::dirichlet_kl_grad(in_rows p, in_rows q, out value, out_rows d_p) const {
  GAMMUT_TORCH_CALL(dirichlet_kl_grad, p, q, value, d_p);
}

template <class T, class Place>
void kernels<T, Place>::dirichlet_kl_grad(in_rows p, in_rows q, out value, out_rows d_p, out_rows d_q) const {
  GAMMUT_TORCH_CALL(dirichlet_kl_grad, p, q, value, d_p, d_q);
}

template <class T, class Place>
void kernels<T, Place>::evidential_sample_loss(in_rows alpha, in labels, const head& options, out losses) const {
  GAMMUT_TORCH_CALL(evidential_sample_loss, alpha, labels, options, losses);
}

template <class T, class Place>
void kernels<T, Place>::evidential_sample_loss_grad(in_rows alpha, in labels, const head& options, out losses,
                                                    out_rows d_alpha) const {
  GAMMUT_TORCH_CALL(evidential_sample_loss_grad, alpha, labels, options, losses, d_alpha);
}

template <class T, class Place>
void kernels<T, Place>::evidential_multihead_loss(in_rows alpha, in_rows labels, heads options, out loss) const {
  if constexpr (std::is_same_v<Place, on_cpu>) {
    loss[0] = gammut::evidential_multihead_loss(alpha, labels, options);
  } else {
    GAMMUT_TORCH_CALL_WITH_SCRATCH(evidential_multihead_loss, alpha, labels, options, loss);
  }
}

template <class T, class Place>
void kernels<T, Place>::evidential_multihead_loss_grad(in_rows alpha, in_rows labels, heads options, out loss,
                                                       out_rows d_alpha) const {
  if constexpr (std::is_same_v<Place, on_cpu>) {
    loss[0] = gammut::evidential_multihead_loss_grad(alpha, labels, options, d_alpha);
  } else {
    GAMMUT_TORCH_CALL_WITH_SCRATCH(evidential_multihead_loss_grad, alpha, labels, options, loss, d_alpha);
  }
}

template <class T, class Place>
void kernels<T, Place>::sparsemax(in_rows z, out_rows p) const {
  GAMMUT_TORCH_CALL(sparsemax, z, p);
}

template <class T, class Place>
void kernels<T, Place>::sparsemax_backward(in_rows p, in_rows d_p, out_rows d_z) const {
  GAMMUT_TORCH_CALL(sparsemax_backward, p, d_p, d_z);
}

template <class T, class Place>
void kernels<T, Place>::entmax15(in_rows z, out_rows p) const {
  GAMMUT_TORCH_CALL(entmax15, z, p);
}

template <class T, class Place>
void kernels<T, Place>::entmax15_backward(in_rows p, in_rows d_p, out_rows d_z) const {
  GAMMUT_TORCH_CALL(entmax15_backward, p, d_p, d_z);
}

template <class T, class Place>
void kernels<T, Place>::cumsum(in_rows x, out_rows y) const {
  GAMMUT_TORCH_CALL_WITH_SCRATCH(cumsum, x, y);
}

template <class T, class Place>
void kernels<T, Place>::sum(in_rows x, out y) const {
  GAMMUT_TORCH_CALL_WITH_SCRATCH(sum, x, y);
}

}  // namespace gammut_torch
