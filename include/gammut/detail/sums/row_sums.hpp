// The order in which a row is summed. It depends on the row's width alone, so every vector width reproduces it.
//
// A row of at most 32 elements is summed from first to last. In a longer one, element i goes to slot i mod 32, and
// the slots are then folded in halves: slot j takes slot j + 16, then j + 8, and so on. Every sum is compensated.
#if !defined(GAMMUT_DETAIL_SUMS_ROW_SUMS)
#define GAMMUT_DETAIL_SUMS_ROW_SUMS

#include <gammut/detail/lanes/wide.hpp>

namespace gammut::detail {
namespace {
inline constexpr std::size_t row_slots = 32;
}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/sums/row_sums.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// What the other elements of a row add up to.
template <class V>
GAMMUT_INLINE V without(double_word<V> total, V part) {
  return (total.hi - part) + total.lo;
}

template <class V>
GAMMUT_INLINE double_word<V> as_words(V x) {
  return {x, 0};
}
template <class V>
GAMMUT_INLINE double_word<V> as_words(double_word<V> x) {
  return x;
}

// The sum of a short row. Each element of the lane is a row of its own, and step i brings element i of each.
template <class V>
class running_sum {
 public:
  template <class Rows>
  GAMMUT_INLINE explicit running_sum(const Rows& /*rows*/) : sum_{0, 0} {}

  template <class Addend>
  GAMMUT_INLINE void add(std::size_t /*step*/, Addend x) {
    sum_ = accumulate(sum_, x);
  }
  GAMMUT_INLINE double_word<V> total() const { return sum_; }

 private:
  double_word<V> sum_;
};

// The sum of any number of values. A low word that took them all would round as a plain sum does. So `rest` is
// normalised at each step, and the largest value, which could push every other into the low word, is added last.
// Adding zero changes nothing.
template <class V>
struct slot_sum {
  V largest;
  double_word<V> rest;

  GAMMUT_INLINE slot_sum(V kept, double_word<V> others) : largest(kept), rest(others) {}
  template <class Rows>
  GAMMUT_INLINE explicit slot_sum(const Rows& /*rows*/) : largest(0), rest{0, 0} {}

  // With one word added to a normalised pair, the quick normalisation is exact (Joldes et al., algorithm 4).
  GAMMUT_INLINE void add(std::size_t /*step*/, V x) {
    const auto sum = accumulate(rest, keep_larger(x));
    rest = fast_two_sum(sum.hi, sum.lo);
  }
  GAMMUT_INLINE void add(std::size_t /*step*/, double_word<V> x) {
    rest = normalised(accumulate(rest, double_word<V>{keep_larger(x.hi), x.lo}));
  }
  GAMMUT_INLINE double_word<V> total() const { return accumulate(rest, largest); }

 private:
  // Returns the other of the two.
  GAMMUT_INLINE V keep_larger(V x) {
    const auto replaces = abs(x) > abs(largest);
    const V other = select(replaces, largest, x);
    largest = select(replaces, x, largest);
    return other;
  }
};

// For a layout that brings a row's elements one at a time. On lanes those rows are short; on `wide` they need not be.
template <class V>
using serial_sum = std::conditional_t<std::is_same_v<V, scalar::wide>, slot_sum<V>, running_sum<V>>;

// One row, of which each step brings the next lane's worth. The total fills every element.
// The elements of a short row are only stored, and then go through running_sum, so the two cannot disagree.
template <class T>
class slotted_sum {
  using V = lane<T>;
  static constexpr std::size_t size = V::size;

 public:
  template <class Rows>
  GAMMUT_INLINE explicit slotted_sum(const Rows& rows) : width_(rows.width()), largest_{}, hi_{}, lo_{} {}

  template <class Addend>
  GAMMUT_INLINE void add(std::size_t step, Addend x) {
    const std::size_t first = step * size % row_slots;
    if (width_ <= row_slots) return put(first, as_words(x));
    slot_sum<V> sum = slots(first);
    sum.add(step, x);
    store(largest_ + first, sum.largest);
    put(first, sum.rest);
  }

  // Ends the sum.
  GAMMUT_OUT_OF_LINE double_word<V> total() {
    if (width_ <= row_slots) {
      running_sum<V> sum(*this);
      for (std::size_t j = 0; j < width_; ++j) sum.add(j, double_word<V>{hi_[j], lo_[j]});
      return sum.total();
    }
    for (std::size_t j = 0; j < row_slots; j += size) put(j, slots(j).total());
    for (std::size_t half = row_slots / 2; half > 0; half /= 2) {
      for (std::size_t j = 0; j < half; j += size) put(j, accumulate(get(j), get(j + half)));
    }
    return {hi_[0], lo_[0]};
  }

 private:
  GAMMUT_INLINE double_word<V> get(std::size_t first) const { return {V::load(hi_ + first), V::load(lo_ + first)}; }
  GAMMUT_INLINE slot_sum<V> slots(std::size_t first) const { return {V::load(largest_ + first), get(first)}; }
  GAMMUT_INLINE void put(std::size_t first, double_word<V> x) {
    store(hi_ + first, x.hi);
    store(lo_ + first, x.lo);
  }

  std::size_t width_;
  T largest_[row_slots], hi_[row_slots], lo_[row_slots];
};

#endif
