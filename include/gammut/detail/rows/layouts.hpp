// The ways in which pairs of rows, p and q, fill lanes. All give the same bits.
//
// A layout has width() and steps(); p(i) and q(i), which read step i and fill what lies past the end with ones;
// without_padding(i, x), which zeroes those elements; wants_d_p() and set_d_p(i, x) for the derivatives by p, and the
// same for q; greatest(x), the largest of the values that a row has in a lane; and a type `sum`, which adds in the
// order of sums/row_sums.hpp. A GPU has one more, in gpu/dirichlet_rows.cuh.
//
// For a job with further inputs there are job(); of_row(each), the rows' elements of a matrix of one column; and
// position(i), the indices in their rows of the elements of step i.
#if !defined(GAMMUT_DETAIL_ROWS_LAYOUTS)
#define GAMMUT_DETAIL_ROWS_LAYOUTS

#include <gammut/detail/rows/columns.hpp>
#include <gammut/detail/sums/row_sums.hpp>

namespace gammut::detail {

// One row of p and of q per value; an input that is one row for all has a row stride of 0. An unwanted gradient has
// no columns. P and Q are each a matrix_view or an any_matrix.
//
// A Hessian by p is diag(d) + c·11ᵀ. It is wanted if `common` has a column, which takes c. Then d_q takes d.
template <class Op, class T, class P, class Q>
struct rows_job {
  using op = Op;
  using value_type = T;
  P p;
  Q q;
  strided_span<T> value;
  matrix_view<T> d_p = {}, d_q = {}, common = {};
};

}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/rows/layouts.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class Job>
class job_rows {
 public:
  static constexpr bool can_want_d_q = true;

  GAMMUT_INLINE job_rows(const Job& job, std::size_t first) : job_(job), first_(first) {}
  GAMMUT_INLINE const Job& job() const { return job_; }
  GAMMUT_INLINE std::size_t width() const { return job_.p.cols(); }
  GAMMUT_INLINE bool wants_d_p() const { return job_.d_p.cols() != 0; }
  GAMMUT_INLINE bool wants_d_q() const { return job_.d_q.cols() != 0; }
  GAMMUT_INLINE bool wants_hessian() const { return job_.common.cols() != 0; }

 protected:
  const Job& job_;
  std::size_t first_;
};

#if GAMMUT_VECTOR_BYTES
// Each element of the lane is a row, from `first` on. For rows of at most row_slots elements. They are transposed once
// on the way in and once on the way out, so that a pass moves only whole lanes.
template <class Job, class T = typename Job::value_type>
class across_rows : public job_rows<Job> {
  using job_rows<Job>::job_;
  using job_rows<Job>::first_;
  static constexpr std::size_t size = lane<T>::size;

 public:
  using lane_type = lane<T>;
  using sum = serial_sum<lane_type>;

  GAMMUT_INLINE across_rows(const Job& job, std::size_t first, int count) : job_rows<Job>(job, first), count_(count) {
    load_columns(job.p, first, p_);
    load_columns(job.q, first, q_);
  }
  GAMMUT_INLINE std::size_t steps() const { return this->width(); }
  GAMMUT_INLINE lane_type p(std::size_t i) const { return lane_type::load(p_ + i * size); }
  GAMMUT_INLINE lane_type q(std::size_t i) const { return lane_type::load(q_ + i * size); }
  GAMMUT_INLINE lane_type without_padding(std::size_t /*i*/, lane_type x) const { return x; }
  GAMMUT_INLINE lane_type greatest(lane_type x) const { return x; }
  GAMMUT_INLINE lane_type position(std::size_t i) const { return convert<T>(i); }
  template <class Column>
  GAMMUT_INLINE lane_type of_row(const Column& each) const {
    return fetch(each.column(0), first_, lane_type(0));
  }
  GAMMUT_INLINE void set_d_p(std::size_t i, lane_type x) { store(d_p_ + i * size, x); }
  GAMMUT_INLINE void set_d_q(std::size_t i, lane_type x) { store(d_q_ + i * size, x); }

  // The other rows are left as they are, since an output may be the input that they are still to be computed from.
  GAMMUT_INLINE void write(strided_span<T> to, lane_type x, mask_of<T> rows) const {
    store_strided(&to[first_], to.stride(), count_, x, rows);
  }
  GAMMUT_INLINE void write_derivatives(mask_of<T> rows) const {
    if (this->wants_d_p()) store_columns(d_p_, job_.d_p, first_, count_, rows);
    if (this->wants_d_q()) store_columns(d_q_, job_.d_q, first_, count_, rows);
  }

 private:
  alignas(64) T p_[row_slots * size], q_[row_slots * size], d_p_[row_slots * size], d_q_[row_slots * size];
  int count_;
};
#else
// The same for the one row of a scalar lane, which needs no copy.
template <class Job, class T = typename Job::value_type>
class across_rows : public job_rows<Job> {
  using job_rows<Job>::job_;
  using job_rows<Job>::first_;

 public:
  using lane_type = lane<T>;
  using sum = serial_sum<lane_type>;

  GAMMUT_INLINE across_rows(const Job& job, std::size_t first, int /*count*/) : job_rows<Job>(job, first) {}
  GAMMUT_INLINE std::size_t steps() const { return this->width(); }
  GAMMUT_INLINE lane_type p(std::size_t i) const { return fetch(job_.p.column(i), first_, lane_type(1)); }
  GAMMUT_INLINE lane_type q(std::size_t i) const { return fetch(job_.q.column(i), first_, lane_type(1)); }
  GAMMUT_INLINE lane_type without_padding(std::size_t /*i*/, lane_type x) const { return x; }
  GAMMUT_INLINE lane_type greatest(lane_type x) const { return x; }
  GAMMUT_INLINE lane_type position(std::size_t i) const { return convert<T>(i); }
  template <class Column>
  GAMMUT_INLINE lane_type of_row(const Column& each) const {
    return fetch(each.column(0), first_, lane_type(0));
  }
  GAMMUT_INLINE void set_d_p(std::size_t i, lane_type x) { job_.d_p(first_, i) = x.r; }
  GAMMUT_INLINE void set_d_q(std::size_t i, lane_type x) { job_.d_q(first_, i) = x.r; }

  GAMMUT_INLINE void write(strided_span<T> to, lane_type x, bool /*rows*/) const { to[first_] = x.r; }
  GAMMUT_INLINE void write_derivatives(bool /*rows*/) const {}
};
#endif

// The first `count` elements of x, and then zeros.
template <class T>
GAMMUT_OUT_OF_LINE lane<T> first_of_lane(lane<T> x, int count) {
  T values[lane<T>::size];
  store(values, x);
  return load_some(values, 1, count, T(0));
}

// The lane holds neighbouring elements of one row.
template <class Job, class T = typename Job::value_type>
class along_row : public job_rows<Job> {
  using job_rows<Job>::job_;
  using job_rows<Job>::first_;
  static constexpr std::size_t size = lane<T>::size;

 public:
  using lane_type = lane<T>;
  using sum = slotted_sum<T>;

  GAMMUT_INLINE along_row(const Job& job, std::size_t row) : job_rows<Job>(job, row) {}
  GAMMUT_INLINE std::size_t steps() const { return (this->width() + size - 1) / size; }
  GAMMUT_INLINE lane_type p(std::size_t i) const { return fetch(job_.p.row(first_), i * size, lane_type(1)); }
  GAMMUT_INLINE lane_type q(std::size_t i) const { return fetch(job_.q.row(first_), i * size, lane_type(1)); }
  GAMMUT_INLINE lane_type without_padding(std::size_t i, lane_type x) const {
    const std::size_t count = filled<lane_type>(this->width(), i * size);
    return count == size ? x : first_of_lane(x, static_cast<int>(count));
  }
  GAMMUT_INLINE lane_type greatest(lane_type x) const { return lane_team{}.reduce(x, larger_of_two{}); }
  GAMMUT_INLINE lane_type position(std::size_t i) const {
    T offsets[size];
    for (std::size_t j = 0; j < size; ++j) offsets[j] = static_cast<T>(j);
    return lane_type::load(offsets) + convert<T>(i * size);
  }
  template <class Column>
  GAMMUT_INLINE lane_type of_row(const Column& each) const {
    return convert<T>(each(first_, 0));
  }
  GAMMUT_INLINE void set_d_p(std::size_t i, lane_type x) { put(job_.d_p.row(first_), i * size, x); }
  GAMMUT_INLINE void set_d_q(std::size_t i, lane_type x) { put(job_.d_q.row(first_), i * size, x); }
};

// One row, an element at a time, with an unbounded exponent.
template <class Job, class T = typename Job::value_type>
class wide_row : public job_rows<Job> {
  using job_rows<Job>::job_;
  using job_rows<Job>::first_;

 public:
  using wide = scalar::wide;
  using lane_type = wide;
  using sum = serial_sum<wide>;

  GAMMUT_INLINE wide_row(const Job& job, std::size_t row) : job_rows<Job>(job, row) {}
  GAMMUT_INLINE std::size_t steps() const { return this->width(); }
  GAMMUT_INLINE wide p(std::size_t i) const { return scalar::widened(convert<T>(job_.p(first_, i))); }
  GAMMUT_INLINE wide q(std::size_t i) const { return scalar::widened(convert<T>(job_.q(first_, i))); }
  GAMMUT_INLINE wide without_padding(std::size_t /*i*/, wide x) const { return x; }
  GAMMUT_INLINE wide greatest(wide x) const { return x; }
  GAMMUT_INLINE wide position(std::size_t i) const { return convert<double>(i); }
  template <class Column>
  GAMMUT_INLINE wide of_row(const Column& each) const {
    return scalar::widened(convert<T>(each(first_, 0)));
  }
  GAMMUT_INLINE void set_d_p(std::size_t i, wide x) { job_.d_p(first_, i) = x.template to<T>(); }
  GAMMUT_INLINE void set_d_q(std::size_t i, wide x) { job_.d_q(first_, i) = x.template to<T>(); }
};

// Rows of two components that are already in lanes, as a layout. No member is indexed or chosen by address, which would
// put them all in a GPU's local memory.
template <class V, bool CanWantDQ>
struct pair_rows {
  using lane_type = V;
  using sum = serial_sum<V>;
  static constexpr bool can_want_d_q = CanWantDQ;

  V a_p, b_p, a_q, b_q;
  bool gradient;
  V d_a_p, d_b_p, d_a_q, d_b_q;

  GAMMUT_INLINE std::size_t width() const { return 2; }
  GAMMUT_INLINE std::size_t steps() const { return 2; }
  GAMMUT_INLINE V p(std::size_t i) const { return i == 0 ? V(a_p) : V(b_p); }
  GAMMUT_INLINE V q(std::size_t i) const { return i == 0 ? V(a_q) : V(b_q); }
  GAMMUT_INLINE V without_padding(std::size_t /*i*/, V x) const { return x; }
  GAMMUT_INLINE bool wants_d_p() const { return gradient; }
  GAMMUT_INLINE bool wants_d_q() const { return gradient; }
  GAMMUT_INLINE void set_d_p(std::size_t i, V x) { d_a_p = i == 0 ? x : V(d_a_p), d_b_p = x; }
  GAMMUT_INLINE void set_d_q(std::size_t i, V x) { d_a_q = i == 0 ? x : V(d_a_q), d_b_q = x; }
};

#endif
