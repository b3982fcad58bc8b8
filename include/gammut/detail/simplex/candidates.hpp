// The logits of a row that can still be in its support. visit(cut, pass) calls pass(z) on lanes that hold every logit
// above the cut. They may hold others too, and -inf, which a pass must ignore. They have the cut's type, which is
// doubles or the lanes of the logits.
//
// Candidates are made from a team, a row and `lowest`, a hint of the lowest cut. Those that `can_guess` also estimate a
// threshold, for closed_forms.hpp.
#if !defined(GAMMUT_DETAIL_SIMPLEX_CANDIDATES)
#define GAMMUT_DETAIL_SIMPLEX_CANDIDATES

#include <gammut/detail/simplex/passes.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/candidates.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Few logits are near the largest, so those are copied to the stack once, and each pass reads only them.
// While they are too many, each pass sifts the row again.
template <class Team, class U>
class listed_candidates {
  using T = working_t<U>;
  using V = lane<T>;
  static constexpr std::size_t capacity = 2048;  // in double 16 KiB, half of a first-level cache
  static constexpr std::size_t group = position_set<T>::capacity;

 public:
  template <int Power>
  static constexpr bool can_guess = false;

  GAMMUT_INLINE listed_candidates(const Team& /*team*/, strided_span<const U> logits, V lowest)
      : cut_(lowest), logits_(logits), count_(0), complete_(false), is_new_(true) {}

  template <class Cut, class Pass>
  GAMMUT_INLINE void visit(Cut cut, Pass& pass) {
    const V least = as<T>(cut);  // if the cut rounds up, no logit lies between the two
    const bool kept = complete_ && all(least >= cut_);
    // A search can step back, so the first list reaches as low as any cut is likely to.
    const V reach = is_new_ ? smaller(least, cut_) : least;
    is_new_ = false;
    std::size_t next = kept ? logits_.size() : 0;
    do {
      if (!kept) next = sift(next, reach);
      for (std::size_t i = 0; i < count_; i += Cut::size) {
        if constexpr (std::is_same_v<Cut, V>) {
          pass(V::load(list_ + i));
        } else {
          pass(load_doubles(list_ + i));
        }
      }
    } while (next < logits_.size());
  }

 private:
  template <std::size_t... Index>
  GAMMUT_INLINE static void sift_run(position_set<T>& found, const void* z, V least,
                                     std::index_sequence<Index...> /*lanes*/) {
    (found.add(V::load(static_cast<const T*>(z) + Index * V::size) >= least, Index * V::size), ...);
  }

  // Lists the logits from `first` on, until the list is full. Returns where it stopped.
  GAMMUT_OUT_OF_LINE std::size_t sift(std::size_t first, V cut) {
    const strided_span<const U> logits = logits_;
    const V lowest = -infinity<V>(), least = larger(cut, V::from_bits(bits(lowest) - 1));
    std::size_t count = 0, i = first;
    for (; i < logits.size() && count + group <= capacity; i += group) {
      position_set<T> found{};
      if (std::is_same_v<U, T> && is_run(logits, i, group)) {
        sift_run(found, logits.data() + i, least, std::make_index_sequence<group / V::size>{});
      } else {
        for (std::size_t j = 0; j < group && i + j < logits.size(); j += V::size) {
          found.add(fetch(logits, i + j, lowest) >= least, j);
        }
      }
      for (found.close(); !found.empty();) list_[count++] = convert<T>(logits[i + found.take_first()]);
    }
    store(list_ + count, lowest);
    count_ = count, cut_ = cut, complete_ = first == 0 && i >= logits.size();
    return i;
  }

  alignas(64) T list_[capacity + V::size];
  V cut_;
  strided_span<const U> logits_;
  std::size_t count_;
  bool complete_;  // whether the list has all the logits from cut_ on
  bool is_new_;
};

// A scalar lane just skips the others.
template <class Team, class U>
class unlisted_candidates {
  using T = working_t<U>;

 public:
  template <int Power>
  static constexpr bool can_guess = false;

  GAMMUT_INLINE unlisted_candidates(const Team& team, strided_span<const U> logits, lane<T> /*lowest*/)
      : team_(team), logits_(logits) {}

  template <class Cut, class Pass>
  GAMMUT_INLINE void visit(Cut cut, Pass& pass) const {
    const lane<T> least = as<T>(cut);
    for (const std::size_t i : positions<lane<T>>(team_, logits_.size())) {
      if (const lane<T> z = fetch(logits_, i, least); z >= least) pass(as<typename Cut::value_type>(z));
    }
  }

 private:
  const Team& team_;
  strided_span<const U> logits_;
};

// A team with a list of its own specialises this.
template <class Team, class U>
struct candidates_for {
  using type = std::conditional_t<(doubles::size > 1), listed_candidates<Team, U>, unlisted_candidates<Team, U>>;
};

#endif
