// The ways in which rows of a kl_job fill lanes, and the choice among them. All give the same bits.
//
// A layout has steps(); p(i) and q(i), which read step i and fill what lies past the end with ones;
// without_padding(i, x), which zeroes those elements; set_d_p and set_d_q; and a type `sum`.

template <class Job>
class job_rows {
 public:
  static constexpr bool can_want_d_q = true;

  GAMMUT_INLINE job_rows(const Job& job, std::size_t first) : job_(job), first_(first) {}
  GAMMUT_INLINE std::size_t width() const { return job_.p.cols(); }
  GAMMUT_INLINE bool wants_d_p() const { return job_.d_p.cols() != 0; }
  GAMMUT_INLINE bool wants_d_q() const { return job_.d_q.cols() != 0; }

 protected:
  const Job& job_;
  std::size_t first_;
};

// Each element of the lane is a row, from `first` on. For rows of at most row_slots elements.
template <class Job, class T = typename Job::value_type>
class across_rows : public job_rows<Job> {
  using job_rows<Job>::job_;
  using job_rows<Job>::first_;

 public:
  using lane_type = lane<T>;
  using sum = running_sum<lane_type>;

  GAMMUT_INLINE across_rows(const Job& job, std::size_t first, int count)
      : job_rows<Job>(job, first), count_(count), written_() {}
  GAMMUT_INLINE std::size_t steps() const { return this->width(); }
  GAMMUT_INLINE lane_type p(std::size_t i) const { return read(job_.p, i); }
  GAMMUT_INLINE lane_type q(std::size_t i) const { return read(job_.q, i); }
  GAMMUT_INLINE lane_type without_padding(std::size_t /*i*/, lane_type x) const { return x; }

  // The other rows are left as they are, since an output may be the input that they are still to be computed from.
  GAMMUT_INLINE void write_only(mask_of<T> rows) { written_ = rows; }
  GAMMUT_INLINE void set_d_p(std::size_t i, lane_type x) { write(job_.d_p.column(i), x); }
  GAMMUT_INLINE void set_d_q(std::size_t i, lane_type x) { write(job_.d_q.column(i), x); }
  GAMMUT_INLINE void write(strided_span<T> to, lane_type x) {
    store_strided(&to[first_], to.stride(), count_, x, written_);
  }

 private:
  template <class U>
  GAMMUT_INLINE lane_type read(matrix_view<const U> from, std::size_t i) const {
    return load_strided(&from(first_, i), from.row_stride(), count_, T(1));
  }

  int count_;
  mask_of<T> written_;
};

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
  GAMMUT_INLINE lane_type p(std::size_t i) const { return read(job_.p, i); }
  GAMMUT_INLINE lane_type q(std::size_t i) const { return read(job_.q, i); }
  GAMMUT_INLINE lane_type without_padding(std::size_t i, lane_type x) const {
    if (count(i) == lane_type::size) return x;
    T values[size];
    store(values, x);
    return load_some(values, 1, count(i), T(0));
  }
  GAMMUT_INLINE void set_d_p(std::size_t i, lane_type x) { write(job_.d_p, i, x); }
  GAMMUT_INLINE void set_d_q(std::size_t i, lane_type x) { write(job_.d_q, i, x); }

 private:
  GAMMUT_INLINE int count(std::size_t i) const {
    const std::size_t left = this->width() - i * size;
    return static_cast<int>(left < size ? left : size);
  }
  template <class U>
  GAMMUT_INLINE lane_type read(matrix_view<const U> from, std::size_t i) const {
    return load_strided(&from(first_, i * size), from.col_stride(), count(i), T(1));
  }
  GAMMUT_INLINE void write(matrix_view<T> to, std::size_t i, lane_type x) {
    store_strided(&to(first_, i * size), to.col_stride(), count(i), x, lane_type(1) == lane_type(1));
  }
};

#if GAMMUT_VECTOR_BYTES == 0
// One row, an element at a time, with an unbounded exponent.
template <class Job, class T = typename Job::value_type>
class wide_row : public job_rows<Job> {
  using job_rows<Job>::job_;
  using job_rows<Job>::first_;

 public:
  using lane_type = wide;
  using sum = running_sum<wide>;

  GAMMUT_INLINE wide_row(const Job& job, std::size_t row) : job_rows<Job>(job, row) {}
  GAMMUT_INLINE std::size_t steps() const { return this->width(); }
  GAMMUT_INLINE wide p(std::size_t i) const { return convert<double>(job_.p(first_, i)); }
  GAMMUT_INLINE wide q(std::size_t i) const { return convert<double>(job_.q(first_, i)); }
  GAMMUT_INLINE wide without_padding(std::size_t /*i*/, wide x) const { return x; }
  GAMMUT_INLINE void set_d_p(std::size_t i, wide x) { job_.d_p(first_, i) = x.template to<T>(); }
  GAMMUT_INLINE void set_d_q(std::size_t i, wide x) { job_.d_q(first_, i) = x.template to<T>(); }
};

template <class Job, class T = typename Job::value_type>
GAMMUT_FN void fill_row_with_nan(const Job& job, std::size_t row) {
  const T nan = quiet_nan<lane<T>>().r;
  for (std::size_t i = 0; i < job.d_p.cols(); ++i) job.d_p(row, i) = nan;
  for (std::size_t i = 0; i < job.d_q.cols(); ++i) job.d_q(row, i) = nan;
  job.value[row] = nan;
}

// A row with a parameter that is invalid or not moderate. The job is copied so that the caller's can stay in registers.
template <class Job, class T = typename Job::value_type>
GAMMUT_RARE void run_outlier_row(const Job job, std::size_t row) {
  bool valid = true;
  for (std::size_t i = 0; i < job.p.cols(); ++i) {
    valid = valid && is_positive_finite(lane<T>(convert<T>(job.p(row, i)))) &&
            is_positive_finite(lane<T>(convert<T>(job.q(row, i))));
  }
  if (!valid) return fill_row_with_nan(job, row);
  wide_row<Job> rows(job, row);
  job.value[row] = dirichlet_kl(rows, sum_totals(rows)).template to<T>();
}
#endif

template <class Job>
GAMMUT_FN void run_across(const Job& job, std::size_t first, int count) {
  across_rows<Job> rows(job, first, count);
  const auto totals = sum_totals(rows);
  rows.write_only(totals.moderate);
  if (any(totals.moderate)) rows.write(job.value, dirichlet_kl(rows, totals));
  if (all(totals.moderate)) return;
  for (int i = 0; i < count; ++i) {
    if (!holds_at(totals.moderate, i)) scalar::run_outlier_row(job, first + static_cast<std::size_t>(i));
  }
}

template <class Job>
GAMMUT_FN void run_along(const Job& job, std::size_t row) {
  along_row<Job> rows(job, row);
  const auto totals = sum_totals(rows);
  if (!all(totals.moderate)) return scalar::run_outlier_row(job, row);
  job.value[row] = element(dirichlet_kl(rows, totals), 0);
}

template <class T, class P, class Q>
GAMMUT_FN void run(target /*isa*/, const kl_job<T, P, Q>& job) {
  constexpr std::size_t size = lane<T>::size;
  const std::size_t width = job.p.cols();
  for (std::size_t row = 0; row < job.value.size();) {
    const std::size_t left = job.value.size() - row, count = left < size ? left : size;
    // Either way, the totals cost about one step more.
    if (width <= row_slots && width + 1 <= count * ((width + size - 1) / size + 1)) {
      run_across(job, row, static_cast<int>(count));
      row += count;
    } else {
      run_along(job, row++);
    }
  }
}
