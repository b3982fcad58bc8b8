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
//
// From a counter to a gamma draw is too long a chain of steps for a CPU to overlap with the next. So an array call
// takes the first attempt in stages, each over many lanes: the bits, each step to their *variates*, and then the
// draws.
//
// A thread of a GPU works in *turns*. In each it gives every method one attempt, the first that it has not seen
// rejected. The draw is finished by the first turn that meets no rejection.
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

// What the bits of a counter are turned into. Each has three steps, which give up to two numbers:
//   fractions_of(tag, block)
//   variates_of(tag, those)
//   with_input(tag, those, input)    for the sampler's first input; by default it changes nothing
struct uniform_variates {};
struct normal_variates {};
struct gamma_variates {};

// A sampler of counts computes in double, whatever it is given.
template <stream_of Stream, int Inputs, int Outputs = 1, int Counts = 0>
struct sampler {
  static constexpr stream_of stream = Stream;
  static constexpr int inputs = Inputs, outputs = Outputs, counts = Counts;
  static constexpr bool draws_counts = Stream >= stream_of::poisson && Stream <= stream_of::dirichlet_multinomial;
  static constexpr bool rejects = Stream > stream_of::normal;
  static constexpr bool shares_rows = false;  // see rows/row_sampler.hpp
  // Those of its first part, unless it draws counts.
  using variates = std::conditional_t<Stream == stream_of::uniform, uniform_variates,
                                      std::conditional_t<Stream == stream_of::normal, normal_variates, gamma_variates>>;
};

// Element i of a job is the draw index + i.
template <class Sampler>
struct draw_op : operation<Sampler::inputs, Sampler::outputs, Sampler::counts> {
  using sampler_type = Sampler;
  static constexpr bool is_draw = true;
  std::uint64_t key = 0, index = 0;
};

namespace {
// No method rejects more than a third of its attempts, so all of these fail with a chance below 1e-120.
inline constexpr std::uint32_t most_attempts = 256;
// An array call makes the variates of this many lanes together, and their bits two lanes at a time.
inline constexpr std::size_t lanes_at_once = 16;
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
template <int>
void fractions_of() = delete;
template <int>
void variates_of() = delete;

template <class Tag, class V>
GAMMUT_INLINE values<V, 2> with_input(Tag /*tag*/, values<V, 2> variates, V /*input*/) {
  return variates;
}

// The bits of one draw in each element.
template <class V>
struct bit_source {
  std::uint64_t key, start;
  typename V::words offset;  // of each element's index from `start`
  stream_of stream;
  std::uint32_t component;  // of a row
  std::uint32_t attempts;   // how many a method may make
  typename V::mask unfinished;
  const values<V, 2>* ready;  // the variates of the first attempt of the first part, if they have been made
  std::uint32_t rejections;   // those of earlier turns, in a byte for each of the parts 0, 2 and 4

  GAMMUT_INLINE std::uint32_t first_attempt(draw_part part) const {
    return V::size == 1 ? rejections >> 4 * static_cast<unsigned>(part) & 0xffU : 0;
  }

  // Notes where a method is left open before the attempt `next`. Only a turn's first rejection counts, since a later
  // method may have been given the rejected value.
  GAMMUT_INLINE void leave(draw_part part, std::uint32_t next, typename V::mask is_open) {
    if constexpr (V::size == 1) {
      is_open = is_open && next < most_attempts;
      if (is_open && !unfinished) rejections += 1U << 4 * static_cast<unsigned>(part);
    }
    unfinished = unfinished || is_open;
  }

  // Whether the draw is finished. Either way, the source is then ready for the next turn. A vector takes no turns.
  GAMMUT_INLINE bool end_turn() {
    if constexpr (V::size == 1) {
      const bool is_finished = !unfinished;
      rejections = is_finished ? 0 : rejections;
      unfinished = false;
      return is_finished;
    } else {
      return true;
    }
  }

  // The last word of the counter.
  GAMMUT_INLINE std::uint32_t purpose(draw_part part, std::uint32_t attempt) const {
    return static_cast<std::uint32_t>(stream) << 24U | static_cast<std::uint32_t>(part) << 16U | attempt;
  }
  GAMMUT_INLINE random_block<V> block(draw_part part, std::uint32_t attempt = 0) const {
    return philox_block<V>(key, start, offset, component, purpose(part, attempt));
  }

  template <class Tag>
  GAMMUT_INLINE values<V, 2> variates(Tag tag, V input, draw_part part = draw_part::first,
                                      std::uint32_t attempt = 0) const {
    // Each is copied alone: g++ would copy the pair in 16-byte pieces, and a wider load then waits for them all.
    V first, second;
    if (V::size > 1 && ready != nullptr && part == draw_part::first && attempt == 0) {
      first.r = ready->v[0].r, second.r = ready->v[1].r;
    } else {
      const values<V, 2> made = new_variates(tag, input, part, attempt);
      first.r = made.v[0].r, second.r = made.v[1].r;
    }
    return {{first, second}};
  }

 private:
  template <class Tag>
  GAMMUT_SHARED_ON_HOST values<V, 2> new_variates(Tag tag, V input, draw_part part, std::uint32_t attempt) const {
    return with_input(tag, variates_of(tag, fractions_of(tag, block(part, attempt))), input);
  }
};

// The source for the indices start, start + 1...
template <class V>
GAMMUT_INLINE bit_source<V> source_from(std::uint64_t key, std::uint64_t start, stream_of stream,
                                        std::uint32_t attempts) {
  typename format<typename V::value_type>::word each[V::size];
  for (unsigned i = 0; i < V::size; ++i) each[i] = i;
  bit_source<V> source{key, start, {}, stream, 0, attempts, V(0) > 0, nullptr, 0};
  memcpy(&source.offset, each, sizeof each);
  return source;
}

// The source for a turn at one draw, in a scalar lane.
template <class V, class Sampler>
GAMMUT_INLINE bit_source<V> source_for_turn(draw_op<Sampler> op, std::uint32_t rejections) {
  bit_source<V> source = source_from<V>(op.key, op.index, Sampler::stream, 1);
  source.rejections = rejections;
  return source;
}

// A value, or several that `select` takes as one.
template <class V, class Value = V>
struct proposal {
  Value value;
  typename V::mask is_accepted;
};

// The first of method.propose(source, attempt) that is accepted. An element that runs out of attempts gets `otherwise`.
// method.part says whose attempts they are.
template <class Method, class V, class Value>
GAMMUT_INLINE Value first_accepted(bit_source<V>& source, const Method& method, Value otherwise) {
  auto is_open = V(1) > 0;
  const std::uint32_t first = source.first_attempt(method.part);
  std::uint32_t made = 0;
  do {
    const proposal<V, Value> next = method.propose(source, first + made);
    otherwise = select(is_open && next.is_accepted, next.value, otherwise);
    is_open = is_open && !next.is_accepted;
  } while (++made < source.attempts && any(is_open));
  source.leave(method.part, first + made, is_open);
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

// A lane from `count` elements or more, padded with 1.
template <class T>
GAMMUT_INLINE lane<T> load_up_to(const T* from, std::size_t count) {
  return count >= lane<T>::size ? lane<T>::load(from) : load_some(from, 1, static_cast<int>(count), T{1});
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

// The variates of the first lanes_at_once lanes, or of as many as `count` elements need.
template <class Tag, class T>
GAMMUT_OUT_OF_LINE void make_variates(Tag tag, bit_source<lane<T>> source, const T* inputs, std::size_t count,
                                      values<lane<T>, 2>* variates) {
  using V = lane<T>;
  const std::size_t lanes = count < lanes_at_once * V::size ? (count + V::size - 1) / V::size : lanes_at_once;
  random_block<V> blocks[lanes_at_once];
  const std::uint32_t purpose = source.purpose(draw_part::first, 0);
  for (std::size_t j = 0; j < lanes; j += 2) {
    auto x = counters_of<V>(source.start + j * V::size, source.offset, 0, purpose);
    auto y = counters_of<V>(source.start + (j + 1) * V::size, source.offset, 0, purpose);
    philox(source.key, x, y);
    blocks[j] = bits_of_lane(x), blocks[j + 1] = bits_of_lane(y);
  }
  for (std::size_t j = 0; j < lanes; ++j) variates[j] = fractions_of(tag, blocks[j]);
  for (std::size_t j = 0; j < lanes; ++j) variates[j] = variates_of(tag, variates[j]);
  for (std::size_t j = 0; j < lanes; ++j)
    variates[j] = with_input(tag, variates[j], load_up_to(inputs + j * V::size, count - j * V::size));
}

// For fewer than 2^32 elements.
template <class Sampler, class T>
GAMMUT_FN void run(target /*isa*/, const elementwise_job<draw_op<Sampler>, T>& job) {
  using V = lane<T>;
  constexpr std::size_t size = V::size;
  waiting_draws<T, Sampler::inputs> waiting{};
  [[maybe_unused]] values<V, 2> variates[lanes_at_once];
  bit_source<V> source = source_from<V>(job.op.key, job.op.index, Sampler::stream, size == 1 ? most_attempts : 1);
  for (std::size_t first = 0; first < job.count; first += size, source.start += size) {
    const std::size_t left = job.count - first, count = left < size ? left : size;
    if constexpr (!Sampler::draws_counts && size > 1) {
      const std::size_t j = first / size % lanes_at_once;
      if (j == 0) make_variates(typename Sampler::variates{}, source, job.in[0] + first, left, variates);
      source.ready = variates + j;
    }
    source.unfinished = V(0) > 0;
    values<V, Sampler::inputs> x;
    for (int j = 0; j < Sampler::inputs; ++j) x.v[j] = load_up_to(job.in[j] + first, left);
    const auto y = draw_lane<Sampler>(source, x, std::make_integer_sequence<int, Sampler::inputs>{});
    if (any(source.unfinished)) {
      for (std::size_t i = 0; i < count; ++i) {  // a place is taken only if its element waits
        waiting.place[waiting.count] = static_cast<typename format<T>::word>(first + i);
        for (int j = 0; j < Sampler::inputs; ++j) waiting.in[j][waiting.count] = job.in[j][first + i];
        waiting.count += holds_at(source.unfinished, static_cast<int>(i)) ? 1 : 0;
      }
    }
    for (int j = 0; j < Sampler::outputs; ++j) {
      count == size ? store(job.out[j] + first, y.v[j])
                    : store_strided(job.out[j] + first, 1, static_cast<int>(count), y.v[j], V(1) > 0);
    }
    if (waiting.count >= size) finish_draws(job, waiting);
  }
  if (waiting.count != 0) finish_draws(job, waiting);
}

#endif
