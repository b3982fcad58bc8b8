// The derivatives of entmax for any α, in doubles: by the logits, as in backward.hpp, and by α.
//
// A slope p^(2-α) is exp((2 - α) ln p). The exponent would magnify a rounding of ln p, so that is kept in two words.
#if !defined(GAMMUT_DETAIL_SIMPLEX_ENTMAX_BACKWARD)
#define GAMMUT_DETAIL_SIMPLEX_ENTMAX_BACKWARD

#include <gammut/detail/simplex/backward.hpp>
#include <gammut/detail/simplex/entmax_search.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/entmax_backward.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

struct general_slopes {
  using lane_type = doubles;
  static constexpr bool is_costly = true, vanishes_with_p = false;
  doubles exponent;  // 2 - α
  double_word<doubles> pivot_logarithm;
  bool wants_own;
  slope_memory* memory;

  GAMMUT_INLINE general_slopes(doubles alpha, bool own, slope_memory& room)
      : exponent(larger(2 - alpha, doubles(-largest_beta))),
        pivot_logarithm{0, 0},
        wants_own(own),
        memory(doubles::size > 1 ? &room : nullptr) {}
  GAMMUT_INLINE bool falls() const { return all(exponent < 0); }
  GAMMUT_INLINE void measure_from(doubles pivot) { pivot_logarithm = precise_logarithm(pivot); }

  // Without `wants_own`, both are the relative slope, which cannot overflow.
  GAMMUT_FN entry_slope<doubles> operator()(doubles p) const {
    const auto logarithm = precise_logarithm(p);
    const doubles relative = raised(normalised(accumulate(logarithm, -pivot_logarithm)), exponent);
    return {wants_own ? raised(logarithm, exponent) : relative, relative};
  }
};

template <class Team, class Job>
GAMMUT_OUT_OF_LINE void run_general(backward_task /*task*/, const Team& team, const Job& job, std::size_t row,
                                    bool /*steep*/) {
  slope_memory room;
  run_backward(team, job, row, general_slopes(convert<double>(job.alpha[row]), true, room));
}

// Differentiating p^β = β (z - t) by α gives ∂p/∂α = p (1 + βL) / β² + c·s, with L = -ln p and a c that keeps the mass
// (Correia, Niculae and Martins 2019). Since Σ s (g - m) = 0, any multiple of s may be dropped from it.
// Dropping s / β² = p e^(βL) / β² leaves -p (e^(βL) - 1 - βL) / β², which has a limit at β = 0.
// The result is Σ (g - m) times either form. Its terms have both signs, so its error is relative to their magnitudes.
template <class Job>
struct alpha_terms : gradient_row<Job, doubles> {
  doubles beta, mean;

  template <int>
  GAMMUT_FN doubles at(std::size_t i) const {
    // From this β on, the 1/β² of the first form is at most 4, whereas e^(βL) in the second can overflow.
    constexpr double large_beta = 0.5;
    // (e^x - 1 - x) / x² is the series of exp as far as that is fitted. From large_x on, e^x would magnify the rounding
    // of x = βL, and is taken from the two words of ln p.
    constexpr double series_reach = 0.35, large_x = 2;
    const auto [inside, p, h] = this->entry(i);
    if (!any(inside)) return 0;
    const auto logarithm = precise_logarithm(p);
    const doubles surprise = -logarithm.hi, x = smaller(beta, doubles(largest_beta)) * surprise;
    const doubles lift = select(p < nearly_subnormal, doubles(0x1p100), doubles(1));  // keeps the slope normal
    doubles slope;
    if (all(beta >= large_beta)) {
      slope = (p * lift) * ((1 / beta + surprise) / beta);
    } else {
      const doubles growth = select(x < large_x, formula(expm1_op{}, x).v[0], raised(logarithm, -beta) - 1);
      const doubles tail = select(x < series_reach, x * polynomial<exp_series>(x) + 0.5, (growth - x) / (x * x));
      slope = -((p * lift) * tail) * (surprise * surprise);
    }
    return select(inside, (slope * (h - mean)) / lift, doubles(0));
  }
};

template <class Team, class Job>
GAMMUT_OUT_OF_LINE void run_alpha(const Team& team, const Job& job, std::size_t row) {
  const doubles alpha = convert<double>(job.alpha[row]);
  slope_memory room;
  backward_terms<Job, general_slopes> terms(team, job, row, general_slopes(alpha, false, room));
  if (!terms.centre(team)) return fill_with_nan(team, job, row);
  put_value(team, job, row, sum_terms<0>(team, alpha_terms<Job>{terms, alpha - 1, terms.shift}).hi);
}

#endif
