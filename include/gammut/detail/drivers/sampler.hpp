// How a sampler gets its random bits, and how it runs on lanes and contiguous arrays.
//
// A sampler is a tag that derives from `sampler`, and overloads on lanes:
//   are_parameters(tag, inputs...)     whether they are valid. Any other element gets NaN in all its outputs.
//   drawn(tag, source, inputs...)      the outputs, as values<V, Outputs>, for valid inputs or ones that are all 1
// draw_op makes an operation of it, which the drivers of operation.hpp can run.
//
// An array call first gives each rejection method one attempt. The elements that it leaves unfinished are gathered, and
// are then drawn again with as many attempts as they need. A draw depends on its counters alone, so that changes
// nothing.
#if !defined(GAMMUT_DETAIL_DRIVERS_SAMPLER)
#define GAMMUT_DETAIL_DRIVERS_SAMPLER

#include <gammut/detail/drivers/operation.hpp>
#include <gammut/detail/drivers/philox.hpp>

namespace gammut::detail {

// These two go into the counter, so their numbers never change. docs/guide/random.md lists them.
enum class stream_of : std::uint8_t {
  split,
  uniform,
  normal,
  gamma,
  beta,
  dirichlet,
  poisson,
  binomial,
  negative_binomial,
  beta_binomial,
  multinomial,
  dirichlet_multinomial,
};
enum class draw_part : std::uint8_t { first, first_boost, second, second_boost, count };

// A sampler of counts computes in double, whatever it is given.
template <stream_of Stream, int Inputs, int Outputs = 1, int Counts = 0>
struct sampler {
  static constexpr stream_of stream = Stream;
  static constexpr int inputs = Inputs, outputs = Outputs, counts = Counts;
  static constexpr bool draws_counts = Stream >= stream_of::poisson;
};

// Element i of a job is the draw index + i.
template <class Sampler>
struct draw_op : operation<Sampler::inputs, Sampler::outputs, Sampler::counts> {
  using sampler_type = Sampler;
  std::uint64_t key, index;
};

namespace {
// No method rejects more than a third of its attempts, so all of these fail with a chance below 1e-120.
inline constexpr std::uint32_t most_attempts = 256;
}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/drivers/sampler.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Each sampler overloads these later. They hide a user's names, as in lane.inl.
template <int>
void are_parameters() = delete;
template <int>
void drawn() = delete;

// The bits of one draw in each element.
template <class V>
struct bit_source {
  std::uint64_t key, start;
  typename V::words offset;  // of each element's index from `start`
  stream_of stream;
  std::uint32_t component;  // of a row
  std::uint32_t attempts;   // how many a method may make
  typename V::mask unfinished;

  GAMMUT_INLINE random_block<V> block(draw_part part, std::uint32_t attempt = 0) const {
    const std::uint32_t purpose = static_cast<std::uint32_t>(stream) << 8U | static_cast<std::uint32_t>(part);
    return philox_block<V>(key, start, offset, component, purpose << 16U | attempt);
  }
};

// The source for the indices start, start + 1...
template <class V>
GAMMUT_INLINE bit_source<V> source_from(std::uint64_t key, std::uint64_t start, stream_of stream,
                                        std::uint32_t attempts) {
  typename format<typename V::value_type>::word each[V::size];
  for (unsigned i = 0; i < V::size; ++i) each[i] = i;
  bit_source<V> source{key, start, {}, stream, 0, attempts, V(0) > 0};
  memcpy(&source.offset, each, sizeof each);
  return source;
}

template <class V>
struct proposal {
  V value;
  typename V::mask is_accepted;
};

// The first of method.propose(block) that is accepted. An element that runs out of attempts gets `otherwise`.
template <class Method, class V>
GAMMUT_INLINE V first_accepted(bit_source<V>& source, draw_part part, const Method& method, V otherwise) {
  auto is_open = V(1) > 0;
  for (std::uint32_t attempt = 0; attempt < source.attempts && any(is_open); ++attempt) {
    const proposal<V> next = method.propose(source.block(part, attempt));
    otherwise = select(is_open && next.is_accepted, next.value, otherwise);
    is_open = is_open && !next.is_accepted;
  }
  source.unfinished = source.unfinished || is_open;
  return otherwise;
}

template <class Sampler, class V, class... More>
GAMMUT_INLINE values<V, Sampler::outputs> draw_or_nan(bit_source<V>& source, More... inputs) {
  const auto valid = are_parameters(Sampler{}, inputs...);
  values<V, Sampler::outputs> y = drawn(Sampler{}, source, select(valid, inputs, V(1))...);
  for (V& output : y.v) output = select(valid, output, quiet_nan<V>());
  return y;
}

template <class Sampler, class V, class... More>
GAMMUT_INLINE values<V, Sampler::outputs> formula(draw_op<Sampler> op, V first, More... more) {
  bit_source<V> source = source_from<V>(op.key, op.index, Sampler::stream, most_attempts);
  return draw_or_nan<Sampler>(source, first, more...);
}

// Elements of a job that wait to be drawn again: their places in it, and their inputs, which an output may have
// replaced.
template <class T, int Inputs>
struct waiting_draws {
  static constexpr std::size_t room = 2 * lane<T>::size;
  typename format<T>::word place[room];
  T in[Inputs][room];
  std::size_t count;
};

template <class Sampler, class T, int... In>
GAMMUT_OUT_OF_LINE values<lane<T>, Sampler::outputs> draw_lane(bit_source<lane<T>>& source,
                                                               const values<lane<T>, Sampler::inputs>& x,
                                                               std::integer_sequence<int, In...> /*inputs*/) {
  return draw_or_nan<Sampler>(source, x.v[In]...);
}

// Draws the last lane of those that wait, or all if they are fewer.
template <class Sampler, class T>
GAMMUT_OUT_OF_LINE void finish_draws(const elementwise_job<draw_op<Sampler>, T>& job,
                                     waiting_draws<T, Sampler::inputs>& waiting) {
  using V = lane<T>;
  const std::size_t end = waiting.count, first = end > V::size ? end - V::size : 0;
  bit_source<V> source = source_from<V>(job.op.key, job.op.index, Sampler::stream, most_attempts);
  memcpy(&source.offset, waiting.place + first, sizeof source.offset);
  values<V, Sampler::inputs> x;
  for (int j = 0; j < Sampler::inputs; ++j) x.v[j] = V::load(waiting.in[j] + first);
  const auto y = draw_lane<Sampler>(source, x, std::make_integer_sequence<int, Sampler::inputs>{});
  for (int j = 0; j < Sampler::outputs; ++j) {
    T each[V::size];
    store(each, y.v[j]);
    for (std::size_t i = first; i < end; ++i) job.out[j][waiting.place[i]] = each[i - first];
  }
  waiting.count = first;
}

// For fewer than 2^32 elements.
template <class Sampler, class T>
GAMMUT_FN void run(target /*isa*/, const elementwise_job<draw_op<Sampler>, T>& job) {
  using V = lane<T>;
  constexpr std::size_t size = V::size;
  waiting_draws<T, Sampler::inputs> waiting{};
  for (std::size_t first = 0; first < job.count; first += size) {
    const int count = static_cast<int>(job.count - first < size ? job.count - first : size);
    bit_source<V> source =
        source_from<V>(job.op.key, job.op.index + first, Sampler::stream, size == 1 ? most_attempts : 1);
    values<V, Sampler::inputs> x;
    for (int j = 0; j < Sampler::inputs; ++j) x.v[j] = load_strided(job.in[j] + first, 1, count, T{1});
    const auto y = draw_lane<Sampler>(source, x, std::make_integer_sequence<int, Sampler::inputs>{});
    for (int i = 0; i < count && any(source.unfinished); ++i) {  // a place is taken only if its element waits
      waiting.place[waiting.count] = static_cast<typename format<T>::word>(first + i);
      for (int j = 0; j < Sampler::inputs; ++j) waiting.in[j][waiting.count] = job.in[j][first + i];
      waiting.count += holds_at(source.unfinished, i) ? 1 : 0;
    }
    for (int j = 0; j < Sampler::outputs; ++j) store_strided(job.out[j] + first, 1, count, y.v[j], V(1) > 0);
    if (waiting.count >= size) finish_draws(job, waiting);
  }
  if (waiting.count != 0) finish_draws(job, waiting);
}

#endif
