// Draws of the multinomial and the Dirichlet-multinomial, in double. The classes take their counts in turn from the
// trials that are left. Each has a weight, p or α, and its count is a binomial or a beta-binomial of that weight
// against the sum of the later ones. The last class that has a weight takes all the rest.
//
// That sum is the total less the earlier weights, in two words. It is wrong only where it is below 2^-100 of the total,
// and the chance that a trial gets that far is as small.
#if !defined(GAMMUT_DETAIL_RANDOM_MULTINOMIAL)
#define GAMMUT_DETAIL_RANDOM_MULTINOMIAL

#include <gammut/detail/distributions/dirichlet_rows.hpp>
#include <gammut/detail/random/screened_turn.hpp>
#include <gammut/detail/rows/row_draw_call.hpp>

namespace gammut::detail {
struct multinomial_sampler : sampler<stream_of::multinomial, 2> {
  static constexpr const char *first_name = "p", *second_name = "n", *third_name = "";
};
struct dirichlet_multinomial_sampler : sampler<stream_of::dirichlet_multinomial, 2> {
  static constexpr const char *first_name = "alpha", *second_name = "n", *third_name = "";
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/multinomial.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct class_weights {
  double_word<V> total;
  V last;  // the last class whose weight is not 0
  typename V::mask are_valid;
};

template <class Rows, class V = typename Rows::V>
GAMMUT_INLINE class_weights<V> weights_of(const Rows& rows, bool may_be_zero) {
  class_weights<V> all{{0, 0}, 0, is_moderate_count(rows.trials())};
  V place = 0;
  for (std::size_t j = 0; j < rows.width(); ++j, place = place + 1) {
    const V weight = rows.first(j);
    all.are_valid =
        all.are_valid && (may_be_zero ? is_nonnegative_finite(weight) && weight <= 1 : is_positive_finite(weight));
    all.total = accumulate(all.total, weight);
    all.last = select(is_zero(weight), all.last, place);
  }
  return all;
}

// On a GPU, a row is always drawn in turns.
template <class V>
GAMMUT_INLINE V class_count(bit_source<V>& source, V n, V a, V b) {
#if defined(GAMMUT_BACKEND_CUDA)
  if (const auto found = screen::turn_for_doubles(beta_binomial_sampler{}, source, n, a, b); found.is_sure) {
    return V::from_raw(convert<double>(found.count.r));
  }
#endif
  return beta_binomial_count(source, n, a, b);
}

template <bool Dirichlet, class Rows, class V>
GAMMUT_INLINE void share_out_trials(const Rows& rows, bit_source<V>& source, class_weights<V> all) {
  V left = select(all.are_valid, abs(rows.trials()), V(0)), place = 0;
  for (std::size_t j = 0; j < rows.width();) {
    const V weight = rows.first(j);
    const double_word<V> rest = accumulate(all.total, -weight);
    const V later = rounded(rest);
    const auto is_last = place == all.last || later <= 0, is_drawn = left > 0 && weight > 0 && !is_last;
    V k = select(is_last && weight > 0, left, V(0));
    if (any(is_drawn)) {
      const V a = select(is_drawn, weight, V(1)), b = select(is_drawn, later, V(1)), n = select(is_drawn, left, V(0));
      source.component = static_cast<std::uint32_t>(j);
      if constexpr (Dirichlet) {
        k = select(is_drawn, class_count(source, n, a, b), k);
      } else {
        k = select(is_drawn, binomial_count(source, n, a / (a + b), b / (a + b)), k);
      }
    }
    const bool is_finished = source.end_turn();
    if (is_finished) {
      all.total = rest, left = left - k, place = place + 1;
      rows.write(j, select(all.are_valid, k, quiet_nan<V>()));
    }
    j += is_finished ? 1 : 0;
  }
}

template <class Rows, class V>
GAMMUT_FN void draw_rows(multinomial_sampler /*tag*/, const Rows& rows, bit_source<V>& source) {
  class_weights<V> all = weights_of(rows, true);
  all.are_valid = all.are_valid && is_on_simplex(rounded(all.total) - 1);
  share_out_trials<false>(rows, source, all);
}

template <class Rows, class V>
GAMMUT_FN void draw_rows(dirichlet_multinomial_sampler /*tag*/, const Rows& rows, bit_source<V>& source) {
  class_weights<V> all = weights_of(rows, false);
  all.are_valid = all.are_valid && is_finite(rounded(all.total));
  share_out_trials<true>(rows, source, all);
}

#endif
