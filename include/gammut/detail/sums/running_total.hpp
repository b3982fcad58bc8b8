// An exact sum whose leading digits are a few doubles. Only what falls out of those reaches the wide exact_sum, so most
// sums never touch it.
//
// A value joins the first word by two_sum, whose error joins the next word in the same way. So nothing is ever lost.
#pragma once

#include <gammut/detail/sums/estimate.hpp>
#include <gammut/detail/sums/exact_sum.hpp>

namespace gammut::detail {
namespace {

// The *rest* of a running_total: an exact_sum for what falls out of the words. It is not cleared until it is needed.
template <class T>
class own_rest {
 public:
  GAMMUT_MEMBER own_rest() {}  // NOLINT(modernize-use-equals-default): leaves the digits alone

  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE exact_sum<T>& digits() {
    if (!cleared_) sum_ = {};
    cleared_ = true;
    return sum_;
  }
  GAMMUT_HOST_DEVICE void take(const sum_term& term) { add_term(cleared_ ? sum_ : digits(), term); }

 private:
  exact_sum<T> sum_;
  bool cleared_ = false;
};

// Products of doubles fill two words at once, and would spill from the start without a third.
template <class T, bool Products>
inline constexpr int words_for = Products && sizeof(T) == 8 ? 3 : 2;

// The sum is that of the words and the rest. Needs a default_fp_mode in scope.
template <class T, class Rest = own_rest<T>, int Words = 2>
class running_total {
  using real = scalar::doubles;

 public:
  GAMMUT_MEMBER explicit running_total(Rest& rest) : rest_(rest) { clear(0); }

  GAMMUT_MEMBER void add(double x) {
    if (is_summable(real(x))) return cascade<0>(x);
    spill(rest_, x);
    slack_ = scalar::infinity<real>();
  }

  // For two values of T.
  GAMMUT_MEMBER void add_product(double a, double b) {
    if constexpr (format<T>::single) {
      add((real(a) * b).r);
    } else if (is_safe_factor(real(a)) && is_safe_factor(real(b))) {
      const auto product = scalar::two_product<real>(a, b);
      cascade<0>(product.hi);
      cascade<1>(product.lo);
    } else {
      spill_product(rest_, a, b);
      slack_ = scalar::infinity<real>();
    }
  }

  GAMMUT_MEMBER sum_estimate estimate() const {
    real slack = slack_;
    for (int i = 2; i < Words; ++i) slack = slack + abs(words_[i]);
    return {words_[0].r, words_[1].r, slack.r};
  }

  GAMMUT_MEMBER T rounded() {
    T result;
    return scalar::certify(estimate(), result) ? result : rounded_sum<T>(flushed());
  }

  // Moves the words into the rest, which is then the whole sum.
  GAMMUT_MEMBER exact_sum<T>& flushed() {
    exact_sum<T>& sum = rest_.digits();
    for (int i = 0; i < Words; ++i) spill(rest_, words_[i].r);
    clear(scalar::infinity<real>());
    return sum;
  }

  // The estimate, after moving the rest's leading digits into the words if nothing is known of it.
  // If an infinity or NaN was added, that is the high word.
  GAMMUT_MEMBER sum_estimate refreshed() {
    if (is_finite(slack_)) return estimate();
    exact_sum<T>& sum = flushed();
    if (sum.specials != 0) return {rounded_sum<double>(sum), 0, slack_.r};
    for (int i = 0; i < 2; ++i) {
      const real leading = rounded_sum<double>(sum);
      if (!is_summable(leading)) return estimate();
      words_[i] = leading;
      spill(rest_, (-leading).r);
    }
    slack_ = abs(real(rounded_sum<double>(sum)));  // it cannot underflow, since no products are scanned
    return estimate();
  }

 private:
  GAMMUT_MEMBER void clear(real slack) {
    for (real& word : words_) word = 0;
    slack_ = slack;
  }

  template <int Index>
  GAMMUT_MEMBER void cascade(real x) {
    if constexpr (Index < Words) {
      const auto sum = two_sum(words_[Index], x);
      words_[Index] = sum.hi;
      // A sum of floats is mostly exact in one double.
      if (!(format<T>::single || Index + 1 == Words) || !is_zero(sum.lo)) cascade<Index + 1>(sum.lo);
    } else {
      spill(rest_, x.r);
      slack_ = slack_ + abs(x);
    }
  }

  // These are static so that the words can stay in registers.
  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE static void spill(Rest& rest, double x) { rest.take(term_of<T>(unpack(x))); }
  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE static void spill_product(Rest& rest, double a, double b) {
    for (const sum_term& term : product_terms<T>(a, b).v) rest.take(term);
  }

  real words_[Words];
  real slack_;  // bounds the rest; infinite if nothing is known of it
  Rest& rest_;
};

// A sum on one thread, an element at a time.
template <class Summands, class T = typename Summands::value_type>
GAMMUT_HOST_DEVICE T serial_sum(const Summands& terms) {
  own_rest<T> rest;
  running_total<T, own_rest<T>, words_for<T, Summands::are_products>> total(rest);
  for (std::size_t i = 0; i < terms.size(); ++i) terms.add_to(total, i);
  return total.rounded();
}

}  // namespace
}  // namespace gammut::detail
