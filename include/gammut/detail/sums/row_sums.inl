// What the other elements of a row add up to.
template <class V>
GAMMUT_INLINE V without(double_word<V> total, V part) {
  return (total.hi - part) + total.lo;
}

// Each element of the lane is a row of its own, and step i brings element i of each.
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

// A slot takes any number of values, so it is normalised each time: else its low word would grow, and round as a plain
// sum does. Adding zero still changes nothing.
template <class V, class Addend>
GAMMUT_INLINE double_word<V> add_to_slot(double_word<V> slot, Addend x) {
  return normalised(accumulate(slot, x));
}

// One row, of which each step brings the next lane's worth. The total fills every element.
template <class T>
class slotted_sum {
  using V = lane<T>;
  static constexpr std::size_t size = V::size;

 public:
  template <class Rows>
  GAMMUT_INLINE explicit slotted_sum(const Rows& rows) : width_(rows.width()), hi_{}, lo_{} {}

  template <class Addend>
  GAMMUT_INLINE void add(std::size_t step, Addend x) {
    const std::size_t slot = step * size % row_slots;
    put(slot, add_to_slot(get(slot), x));
  }

  // Ends the sum.
  GAMMUT_RARE double_word<V> total() {
    if (width_ <= row_slots) {
      double_word<V> sum{0, 0};
      for (std::size_t j = 0; j < width_; ++j) sum = accumulate(sum, double_word<V>{hi_[j], lo_[j]});
      return sum;
    }
    for (std::size_t half = row_slots / 2; half > 0; half /= 2) {
      for (std::size_t j = 0; j < half; j += size) put(j, accumulate(get(j), get(j + half)));
    }
    return {hi_[0], lo_[0]};
  }

 private:
  GAMMUT_INLINE double_word<V> get(std::size_t slot) const { return {V::load(hi_ + slot), V::load(lo_ + slot)}; }
  GAMMUT_INLINE void put(std::size_t slot, double_word<V> x) {
    store(hi_ + slot, x.hi);
    store(lo_ + slot, x.lo);
  }

  std::size_t width_;
  T hi_[row_slots], lo_[row_slots];
};
