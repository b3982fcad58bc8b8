// Runs a sampler of rows, with a row in each element of a lane. Its kernel goes through the components in order, so a
// row has the same bits in any lane, and in a thread of a GPU.
//
// Such a sampler is a tag that derives from `sampler`, and one overload on lanes:
//   draw_rows(tag, rows, source)    writes each component of the output, and NaN in a row whose inputs are not valid
// `rows` has the members of `lane_of_rows`. A kernel may read back what it wrote, unless it draws counts. It must not
// read a component of an input after it has written that of the output, since the two may be one.
// A scalar lane may take the turns of drivers/sampler.hpp, so a kernel draws a component until source.end_turn().
//
// If the tag `shares_rows`, a row may have several *members*, which are threads of a GPU. Each reads and writes the
// components member(), member() + members()... alone, and all must call of_member together.
#if !defined(GAMMUT_DETAIL_ROWS_ROW_SAMPLER)
#define GAMMUT_DETAIL_ROWS_ROW_SAMPLER

#include <gammut/detail/drivers/draw_call.hpp>
#include <gammut/detail/rows/executor.hpp>

namespace gammut::detail {

// Where the host writes rows that may be of another type than T.
template <class T>
struct any_output {
  using writer_type = void (*)(void* origin, std::ptrdiff_t offset, T value);
  void* origin;
  std::size_t height, width;
  std::ptrdiff_t row_stride, col_stride;
  writer_type writer;  // null if the elements are of type T
};

// The inputs are rows of parameters, and then up to two more. A number of trials is the second, as a column; if that
// has no columns, `trials` serves for all rows. An input that serves for all rows has a row stride of 0.
template <class Sampler, class T, class Out = any_output<T>, class First = any_matrix<T>, class Second = First,
          class Third = First>
struct row_draws {
  std::uint64_t key, index;
  First first;
  Second second;
  Third third;
  T trials;
  Out out;
};

// Rows [begin, end) of a call on the host.
template <class Sampler, class T>
struct row_draws_job {
  const row_draws<Sampler, T>& call;
  std::size_t begin, end;
};

}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/rows/row_sampler.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int>
void draw_rows() = delete;  // hides a user's name, as in lane.inl

template <class V>
struct sole_member {
  GAMMUT_INLINE unsigned members() const { return 1; }
  GAMMUT_INLINE unsigned member() const { return 0; }
  // The x that member i gives.
  GAMMUT_INLINE V of_member(V x, unsigned /*i*/) const { return x; }
};

// `count` rows from `row` on. The other elements of a lane read as 1.
template <class Sampler, class T>
struct lane_of_rows : sole_member<lane<T>> {
  using V = lane<T>;
  const row_draws<Sampler, T>& call;
  std::size_t row;
  int count;

  GAMMUT_INLINE std::size_t width() const { return call.out.width; }
  GAMMUT_INLINE V first(std::size_t j) const { return read(call.first, j); }
  GAMMUT_INLINE V second(std::size_t j) const { return read(call.second, j); }
  GAMMUT_INLINE V third(std::size_t j) const { return read(call.third, j); }
  GAMMUT_INLINE V trials() const { return call.second.cols() == 0 ? V::broadcast(&call.trials) : second(0); }

  GAMMUT_FN V written(std::size_t j) const {
    return load_strided(static_cast<const T*>(call.out.origin) + offset(j), call.out.row_stride, count, T{1});
  }

  GAMMUT_FN void write(std::size_t j, V y) const {
    const any_output<T>& out = call.out;
    if (out.writer == nullptr)
      return store_strided(static_cast<T*>(out.origin) + offset(j), out.row_stride, count, y, V(1) > 0);
    T each[V::size];
    store(each, y);
    for (int i = 0; i < count; ++i) out.writer(out.origin, offset(j) + i * out.row_stride, each[i]);
  }

 private:
  GAMMUT_INLINE std::ptrdiff_t offset(std::size_t j) const {
    return static_cast<std::ptrdiff_t>(row) * call.out.row_stride +
           static_cast<std::ptrdiff_t>(j) * call.out.col_stride;
  }

  GAMMUT_FN V read(const any_matrix<T>& input, std::size_t j) const {
    T room[V::size];
    const strided_span<const T> part = input.column(j).part(row, static_cast<std::size_t>(count), room);
    return load_strided(part.data(), part.stride(), count, T{1});
  }
};

template <class Sampler, class T>
GAMMUT_FN void run(target /*isa*/, const row_draws_job<Sampler, T>& job) {
  using V = lane<T>;
  for (std::size_t row = job.begin; row < job.end; row += V::size) {
    bit_source<V> source = source_from<V>(job.call.key, job.call.index + row, Sampler::stream, most_attempts);
    const int count = job.end - row < V::size ? static_cast<int>(job.end - row) : V::size;
    draw_rows(Sampler{}, lane_of_rows<Sampler, T>{{}, job.call, row, count}, source);
  }
}

#if GAMMUT_VECTOR_BYTES == 0
// One row of a call whose views keep their types, as on a GPU.
template <class Call, class T>
struct one_row : sole_member<lane<T>> {
  using V = lane<T>;
  const Call& call;
  std::size_t row;

  GAMMUT_INLINE std::size_t width() const { return call.out.cols(); }
  GAMMUT_INLINE V first(std::size_t j) const { return V::from_raw(convert<T>(call.first(row, j))); }
  GAMMUT_INLINE V second(std::size_t j) const { return V::from_raw(convert<T>(call.second(row, j))); }
  GAMMUT_INLINE V third(std::size_t j) const { return V::from_raw(convert<T>(call.third(row, j))); }
  GAMMUT_INLINE V trials() const { return call.second.cols() == 0 ? V::from_raw(call.trials) : second(0); }
  GAMMUT_INLINE V written(std::size_t j) const { return V::from_raw(call.out(row, j)); }
  GAMMUT_INLINE void write(std::size_t j, V y) const { call.out(row, j) = as_output<entry_t<decltype(call.out)>>(y.r); }
};

template <class Sampler, class Row>
GAMMUT_INLINE void draw_one_row(const Row& one) {
  auto source = source_from<typename Row::V>(one.call.key, one.call.index + one.row, Sampler::stream, 1);
  draw_rows(Sampler{}, one, source);
}
#endif

#endif
