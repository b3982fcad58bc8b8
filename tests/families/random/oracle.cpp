// The true gradients through a draw. accuracy_gradients.cpp lays out the arguments.
#include <cstddef>
#include <vector>

#include "roles/truth.hpp"

namespace test::gradient_oracle {
namespace {

namespace ref = gammut::reference::detail;
using ref::shaped_law;

/// Of (index, shape, rate, stretch, x, ln x): x is the draw at a rate of 1, or 0 if its logarithm says more. The
/// stretch is the derivative of the function's value by ln x.
struct through_gamma {
  template <class N>
  static std::vector<N> values(const std::vector<N>& in) {
    const N &shape = in[1], &rate = in[2], &stretch = in[3], &x = in[4], &log_x = in[5];
    if (stretch == 0) return {0, 0};
    const ref::tail_point at = x > 0 ? ref::gamma_point(x) : ref::tail_point{exp(log_x), 1, log_x, 0};
    const N slope = is_finite(log_x) ? implicit_slope({shape}, &shaped_law::a, at) : N(ref::infinity);
    return {slope * stretch, -stretch / rate};
  }
  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const std::vector<N>& /*in*/) {
    return {};
  }
};

/// Of (index, a, b, logit, share, scale): the lesser of x and 1 - x is share · scale, unless that is 0 and the logit
/// says more.
template <bool Logit>
struct through_beta {
  template <class N>
  static std::vector<N> values(const std::vector<N>& in) {
    const shaped_law law{in[1], in[2]};
    const N &logit = in[3], lesser = in[4] * in[5];
    if (!Logit && lesser == 0) return {0, 0};
    if (!is_finite(logit)) {
      // The slope by the shape that governs that end overflows too, and the other has a limit.
      if (logit < 0) return {ref::infinity, -psi_step(law.b, law.a) / law.a};
      return {psi_step(law.a, law.b) / law.b, -ref::infinity};
    }
    const auto at = lesser > 0 ? ref::point_of_log_share(ln(lesser), logit > 0) : ref::point_of_log_odds(logit);
    const N stretch = Logit ? N(1) : at.x * at.y;
    return {implicit_slope(law, &shaped_law::a, at) * stretch, implicit_slope(law, &shaped_law::b, at) * stretch};
  }
  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const std::vector<N>& /*in*/) {
    return {};
  }
};

/// Of three rows: alpha, the draw or its logarithm, and the gradient by that.
template <bool Logarithm>
struct through_dirichlet {
  template <class N>
  static std::vector<N> row(const std::vector<N>& in, std::size_t i) {
    const auto width = static_cast<std::ptrdiff_t>(in.size() / 3), first = static_cast<std::ptrdiff_t>(i) * width;
    return {in.begin() + first, in.begin() + first + width};
  }

  template <class N>
  static std::vector<N> values(const std::vector<N>& in) {
    std::vector<N> d_alpha;
    if constexpr (Logarithm) {
      gammut::reference::dirichlet_log_sample_backward<N>(row(in, 1), row(in, 0), row(in, 2), d_alpha);
    } else {
      gammut::reference::dirichlet_sample_backward<N>(row(in, 1), row(in, 0), row(in, 2), d_alpha);
    }
    return d_alpha;
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const std::vector<N>& in) {
    std::vector<N> x, log_x = row(in, 1), size = row(in, 2), all;
    for (std::size_t j = 0; j < log_x.size(); ++j) {
      x.push_back(Logarithm ? exp(log_x[j]) : log_x[j]);
      size[j] = abs(Logarithm ? size[j] : size[j] * x[j]);
      if (!Logarithm) log_x[j] = ln(x[j]);
    }
    for (std::size_t j = 0; j < x.size(); ++j) {
      const N terms = size[j] * total_without(x, j) + x[j] * total_without(size, j);
      all.push_back(terms == 0 ? terms : terms * component_logit_slope(log_x, row(in, 0), j));
    }
    return all;
  }
};

[[maybe_unused]] const bool added[] = {add(definition{"gamma_sample_grad", settled<through_gamma>}),
                                       add(definition{"gamma_log_sample_grad", settled<through_gamma>}),
                                       add(definition{"beta_sample_grad", settled<through_beta<false>>}),
                                       add(definition{"beta_logit_sample_grad", settled<through_beta<true>>}),
                                       add(definition{"dirichlet_sample_backward", settled<through_dirichlet<false>>,
                                                      in_fifty_digits<through_dirichlet<false>>}),
                                       add(definition{"dirichlet_log_sample_backward", settled<through_dirichlet<true>>,
                                                      in_fifty_digits<through_dirichlet<true>>})};

}  // namespace
}  // namespace test::gradient_oracle
