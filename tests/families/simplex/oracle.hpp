// True values of the simplex family, from <gammut/reference.hpp> at 256 bits.
// Each reference carries the floor that the function's bound has. Logits are finite or -inf, and not all -inf.
#pragma once

#include <cstddef>
#include <gammut/testing/ulp_error.hpp>
#include <limits>
#include <vector>

namespace oracle::simplex {

using reference = gammut::testing::truth;

using row = std::vector<double>;
using references = std::vector<reference>;

/// What the floors need to know of the working type.
struct precision {
  double epsilon, least_normal;
};
template <class T>
inline constexpr precision precision_of{std::numeric_limits<T>::epsilon(), std::numeric_limits<T>::min()};

struct entmax_truth {
  references p;
  /// Meaningless for alpha = 1. Its floor is what an error of one ULP in the largest p amounts to.
  reference threshold;
  /// Meaningless for a masked target.
  reference loss;
  references loss_gradient;
};
[[nodiscard]] entmax_truth entmax(const row& z, double alpha, std::size_t target, precision type);

struct logarithms_truth {
  references log_p;
  reference logsumexp;
  references logsumexp_backward;
};
[[nodiscard]] logarithms_truth logarithms(const row& z, double d_value);

/// For any row, even an empty one: the backward pass for a d_value of 1, then logsumexp.
[[nodiscard]] row logsumexp_of_any(const row& z);

/// The backward passes, as functions of the p or log p that they are given.
struct backward_truth {
  references d_z;
  reference d_alpha;
};
[[nodiscard]] backward_truth backward(const row& p, double alpha, const row& d_p, precision type);
[[nodiscard]] references log_softmax_backward(const row& log_p, const row& d_log_p);

/// Difference quotients of the forward passes, which use no formula for a derivative. They are good to about 60
/// bits where no logit is at the threshold.
struct difference_quotients {
  /// Of p, along `direction`. The Jacobian is symmetric, so this is also the backward pass of `direction`.
  row p;
  /// Of the loss, along `direction`.
  double loss;
  /// Of the dot product of p and `direction`, by alpha.
  double by_alpha;
};
[[nodiscard]] difference_quotients differentiate(const row& z, double alpha, std::size_t target, const row& direction);
/// The gradient of the dot product of log_softmax(z) and `weights`, then that of logsumexp(z).
[[nodiscard]] row differentiate_logarithms(const row& z, const row& weights);

/// Whether t + shift is above the true threshold, for alpha = 1.5 or 2. It is decided in integers, with no rounding.
[[nodiscard]] bool is_above_threshold(const row& z, double alpha, double t, double shift = 0);

}  // namespace oracle::simplex
