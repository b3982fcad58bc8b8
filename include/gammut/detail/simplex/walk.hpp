// The loop of a pass over rows. A GPU runs the same loop on rows that it holds in registers (gpu/held_rows.cuh).
//
//   GAMMUT_FOR_LANES(i, V, team, rows...) statement
//
// runs the statement on each of a member's lanes of type V. It may fetch(row, i, padding) from the rows that are named,
// and then put(out, i, x) or keep(out, i, x). After a pass that does either, the rows' logits or results are gone.
// A GPU chooses the padding itself: 0 for probabilities and gradients, and otherwise -inf.
#if !defined(GAMMUT_DETAIL_SIMPLEX_WALK)
#define GAMMUT_DETAIL_SIMPLEX_WALK

#include <gammut/detail/rows/access.hpp>

// An array stays in registers only if every index is a constant, and no call sees its address. So a GPU unrolls the
// loops, and inlines each function that is given a held row.
#if defined(GAMMUT_BACKEND_CUDA)
#define GAMMUT_UNROLL_AS(directive) _Pragma(#directive)
#define GAMMUT_PASS GAMMUT_TARGET GAMMUT_ALWAYS_INLINE
#else
#define GAMMUT_UNROLL_AS(directive)
#define GAMMUT_PASS GAMMUT_FN
#endif

// A row is cut into parts, a member's share of a part into groups, and a group into lanes.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define GAMMUT_FOR_LANES_OF(i, part)                                                \
  GAMMUT_UNROLL_AS(unroll decltype(part)::groups)                                   \
  for (int group_of_##i = 0; group_of_##i < decltype(part)::groups; ++group_of_##i) \
    if (part.has(group_of_##i))                                                     \
      GAMMUT_UNROLL_AS(unroll decltype(part)::unrolled)                             \
      for (const auto i : part.lanes(group_of_##i))
#define GAMMUT_FOR_LANES(i, V, team, ...)                                                                   \
  for (walk<V, std::decay_t<decltype(team)>> part_of_##i(team, __VA_ARGS__); part_of_##i.load(__VA_ARGS__); \
       part_of_##i.advance())                                                                               \
    GAMMUT_FOR_LANES_OF(i, part_of_##i)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#define GAMMUT_KERNELS "gammut/detail/simplex/walk.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Rows in memory are one part of one group.
template <class V, class Team>
class walk {
 public:
  static constexpr int groups = 1, unrolled = 1;

  template <class Row, class... More>
  GAMMUT_INLINE walk(const Team& team, const Row& row, const More&... /*more*/) : lanes_(team, row.size()) {}

  // Whether this member is the one that reads and writes an element.
  GAMMUT_INLINE static bool visits(const Team& team, std::size_t index) { return index % team.size() == team.member(); }

  // False after the last part.
  template <class... Rows>
  GAMMUT_INLINE bool load(const Rows&... /*rows*/) const {
    return !done_;
  }
  GAMMUT_INLINE void advance() { done_ = true; }
  GAMMUT_INLINE static bool has(int /*group*/) { return true; }
  GAMMUT_INLINE positions<V> lanes(int /*group*/) const { return lanes_; }

 private:
  positions<V> lanes_;
  bool done_ = false;
};

// Puts a lane that the next pass will fetch and replace.
template <class Row, class V>
GAMMUT_INLINE void keep(Row row, std::size_t i, V x) {
  put(row, i, x);
}

#endif
