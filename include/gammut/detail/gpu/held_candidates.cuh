// The candidates of a held row, in the sense of simplex/candidates.hpp.
//
// A warp runs a pass on a slot if any of its threads has a candidate there. So each thread first gathers its candidates
// in a list in shared memory, and a pass takes only as long as the warp's longest list.
#pragma once

#include <gammut/detail/gpu/held_rows.cuh>
#include <gammut/detail/simplex/sparse_tasks.hpp>

namespace gammut::detail {
namespace {
namespace scalar {

// A thread's N entries of the block's dynamic shared memory, and a group to spare, so that a logit can be stored before
// it is known to stay. An odd distance between lists spreads them over the banks.
template <class T, unsigned N>
inline constexpr unsigned list_pitch = N + group_slots<T> + 1;

template <class T, unsigned N>
__device__ T* own_list() {
  extern __shared__ double gammut_candidate_lists[];
  return reinterpret_cast<T*>(gammut_candidate_lists) + threadIdx.x * list_pitch<T, N>;
}

template <class U, class T, unsigned N>
class held_candidates {
  using V = lane<T>;
  static constexpr unsigned group = group_slots<T>;

 public:
  template <int Power>
  static constexpr bool can_guess = format<T>::single;

  __device__ __forceinline__ held_candidates(const holding_team<T, N>& team, held_row<const U, T, N> logits, V lowest)
      : team_(team), logits_(logits.memory), list_(own_list<T, N>()), lowest_(lowest), cut_(lowest) {
    const V least = finite(lowest);
    bool overflows = false;
    GAMMUT_FOR_LANES(i, V, team, logits) {
      const V z = fetch(logits, i, least);
      list_[count_] = z.r;
      count_ += z >= least ? 1 : 0;
      if (team.may_stream && (i.slot + 1) % group == 0 && count_ > N) overflows = true, count_ = N;
    }
    // sift() shares out the row in another way, so the whole team must turn to it at once.
    complete_ = !team.streams() || !team.anywhere(overflows);
    active_ = count_;
  }

  template <class Cut, class Pass>
  __device__ __forceinline__ void visit(Cut cut, Pass& pass) {
    const V least = as<T>(cut);  // if the cut rounds up, no logit lies between the two
    const bool kept = complete_ && least >= lowest_;
    std::size_t next = kept ? logits_.size() : team_.member();
    if (kept && N > short_slots) narrow(least);  // of short lists, the longest in a warp would hardly shrink
    do {
      if (!kept) next = sift(next, least);
#pragma unroll 1
      for (unsigned k = 0; k < active_; ++k) pass(as<typename Cut::value_type>(V(list_[k])));
    } while (next < logits_.size());
  }

  // Roughly t - top, and below it but for roundings, for the map whose p is ((z - t) / Power)^Power. This is Newton's
  // method on the norm of d = max(z - t, 0), which must come to Power. It comes before any visit.
  template <int Power>
  __device__ __forceinline__ V guess(V top) const {
    constexpr int most_steps = 32;
    // The last step leaves about the square of this error. For sparsemax it leaves none if it drops no logit.
    constexpr T close = Power == 1 ? 0x1p-12 : 0x1p-5;
    constexpr T huge = 0x1p100;  // makes a count of any d that matters
    V offset = -Power;
#pragma unroll
    for (unsigned k = 0; k + 1 < group; ++k) list_[count_ + k] = (-infinity<V>()).r;
    for (int step = 0; complete_ && step < most_steps; ++step) {
      V sum = 0, other = 0;  // Σ d, and the number of logits or Σ d²
#pragma unroll 1
      for (const T* z = list_; z < list_ + count_; z += group) {
#pragma unroll
        for (unsigned k = 0; k < group; ++k) {
          const V d = quick_larger((z[k] - top) - offset, V(0));
          sum = sum + d;
          other = Power == 1 ? other + quick_smaller(d * huge, V(1)) : multiply_add(d, d, other);
        }
      }
      sum = team_.reduce(sum, sum_of_two{}), other = team_.reduce(other, sum_of_two{});
      const V norm = Power == 1 ? sum : sqrt(other), excess = norm - Power;
      offset = offset + (Power == 1 ? excess / other : (excess * norm) / sum);
      if (excess < close) break;
    }
    return offset;
  }

 private:
  // Leaves out the masked logits and the padding.
  __device__ static V finite(V least) { return quick_larger(least, V::from_bits(bits(-infinity<V>()) - 1)); }

  // Moves the logits from `least` on to the front. The others stay in the list, since the cut may fall again.
  __device__ void narrow(V least) {
    const unsigned count = least < cut_ ? count_ : active_;
    active_ = 0, cut_ = least;
#pragma unroll 1
    for (unsigned k = 0; k < count; ++k) {
      if (const T z = list_[k]; V(z) >= least) list_[k] = list_[active_], list_[active_++] = z;
    }
  }

  // Lists the member's logits from `first` on, from memory, until the list is full. Returns where it stopped.
  __device__ std::size_t sift(std::size_t first, V cut) {
    const V least = finite(cut);
    std::size_t i = first;
    count_ = 0;
#pragma unroll 1
    for (; i < logits_.size() && count_ < N; i += team_.size()) {
      if (const T z = convert<T>(logits_[i]); V(z) >= least) list_[count_++] = z;
    }
    active_ = count_, lowest_ = cut, cut_ = cut, complete_ = first < team_.size() && i >= logits_.size();
    return i;
  }

  const holding_team<T, N>& team_;
  strided_span<const U> logits_;
  T* list_;
  V lowest_, cut_;  // a complete list has the logits from lowest_ on, and its first active_ are those from cut_ on
  unsigned count_ = 0, active_;
  bool complete_;
};

template <class U, class T, unsigned N>
struct candidates_for<holding_team<T, N>, U> {
  using type = held_candidates<U, T, N>;
};

// As in simplex/entmax_search.hpp. The support goes through the list, which this overwrites, so that p_at is compiled
// once and runs on no other logit.
template <class Solution, class U, class T, unsigned N>
__device__ __forceinline__ void write_by_lanes(const Solution& solution, const holding_team<T, N>& team,
                                               held_row<const U, T, N> logits, held_row<T, T, N> out) {
  using V = lane<T>;
  using Real = typename decltype(Solution::cut)::value_type;
  const V cut = rounded_down_to<T>(as<double>(solution.cut));
  T* const list = own_list<T, N>();
  for (walk<V, holding_team<T, N>> part(team); part.load(logits); part.advance()) {
    unsigned count = 0, taken = 0;
    GAMMUT_FOR_LANES_OF(i, part) {
      const V z = fetch(logits, i, cut);
      list[count] = z.r;
      count += z > cut ? 1 : 0;
    }
#pragma unroll 1
    for (unsigned k = 0; k < count; ++k) list[k] = as<T>(solution.p_at(as<Real>(V(list[k])))).r;
    GAMMUT_FOR_LANES_OF(i, part) {
      const bool inside = fetch(logits, i, cut) > cut;
      put(out, i, select(inside, V(list[taken]), V(0)));
      taken += inside ? 1 : 0;
    }
  }
}

}  // namespace scalar
}  // namespace
}  // namespace gammut::detail
