// Operations across the elements of a lane.
//
// An algorithm that needs them takes a *team*: here all the elements of one lane, and on a GPU the lanes of several
// threads. A team combines its elements in any order, so what it adds must be exact, or be only an estimate.

#if GAMMUT_VECTOR_BYTES
// Element i changes places with element i ^ Distance.
template <int Distance, class T, int... Index>
GAMMUT_INLINE lane<T> swapped(lane<T> x, std::integer_sequence<int, Index...> /*elements*/) {
  return lane<T>::from_raw(shuffled<T, (Index ^ Distance)...>(x.r, x.r));
}
template <int Distance, class T>
GAMMUT_INLINE lane<T> swapped(lane<T> x) {
  return swapped<Distance>(x, std::make_integer_sequence<int, lane<T>::size>{});
}

// One step of Sklansky's scan: the upper half of each run of 2·Half elements gains the last of its lower half.
// Zeroing the rest by a product is exact, and on the multipliers, which a scan leaves idle.
template <int Half, class T, int... Index>
GAMMUT_INLINE lane<T> scanned(lane<T> x, std::integer_sequence<int, Index...> elements) {
  using V = lane<T>;
  if constexpr (Half == V::size) {
    return x;
  } else {
    const V gain = V::from_raw(shuffled<T, (Index / (2 * Half) * 2 * Half + Half - 1)...>(x.r, x.r));
    const V upper = V::from_raw(register_of<T>{(Index & Half) != 0 ? T{1} : T{0}...});
    return scanned<2 * Half>(multiply_add(gain, upper, x), elements);
  }
}

template <class T, int... Index>
GAMMUT_INLINE lane<T> last_element(lane<T> x, std::integer_sequence<int, Index...> /*elements*/) {
  return lane<T>::from_raw(shuffled<T, (0 * Index + lane<T>::size - 1)...>(x.r, x.r));
}

template <int... Index>
GAMMUT_INLINE lane<float> in_both_halves(narrow_register_of<float> x,
                                         std::integer_sequence<int, Index...> /*elements*/) {
  return lane<float>::from_raw(opaque(register_of<float>{x[Index % doubles::size]...}));
}

template <int... Index>
GAMMUT_INLINE mask_of<float> even_in_both_halves(mask_of<double> holds,
                                                 std::integer_sequence<int, Index...> /*elements*/) {
  const auto words = recast<mask_of<float>::raw>(holds.r);
  return lane<float>::as_mask(shuffled<float, (Index % doubles::size * 2)...>(words, words));
}

// The positions, in a run of a few lanes, at which a condition holds.
template <class T>
struct position_set {
  static constexpr std::size_t bits_each = sizeof(T) / 4, capacity = 64 / bits_each;
  std::uint64_t found;

  GAMMUT_INLINE void add(mask_of<T> holds, std::size_t first) {
    found |= std::uint64_t{mask_bits(holds.r)} << (first * bits_each);
  }
  // Call this once, between the last add and the first take.
  GAMMUT_INLINE void close() { found &= bits_each == 1 ? ~std::uint64_t{0} : 0x5555555555555555; }
  GAMMUT_INLINE bool empty() const { return found == 0; }
  GAMMUT_INLINE std::size_t take_first() {
    const std::size_t first = static_cast<unsigned>(__builtin_ctzll(found)) / bits_each;
    found &= found - 1;
    return first;
  }
};
#else
// For code that `if constexpr` keeps to vectors.
template <int Distance, class T>
lane<T> swapped(lane<T> x) = delete;
template <class T>
struct position_set;
#endif

// What a team knows of its rows, in a lane of another type. A lane of floats holds it in both of its halves.
template <class T, class U>
GAMMUT_INLINE lane<T> as(lane<U> x) {
  if constexpr (std::is_same_v<T, U>) {
    return x;
#if GAMMUT_VECTOR_BYTES
  } else if constexpr (format<T>::single) {
    return in_both_halves(from_doubles<T>(x.r), std::make_integer_sequence<int, lane<T>::size>{});
  } else {
    U each[lane<U>::size];
    store(each, x);
    return load_doubles(each);
#else
  } else {
    return convert<T>(x.r);
#endif
  }
}
template <class T>
GAMMUT_INLINE mask_of<T> as_condition(mask_of<double> holds) {
#if GAMMUT_VECTOR_BYTES
  if constexpr (format<T>::single) {
    return even_in_both_halves(holds, std::make_integer_sequence<int, lane<T>::size>{});
  } else
#endif
    return holds;
}

struct sum_of_two {
  template <class V>
  GAMMUT_INLINE V operator()(V a, V b) const {
    return a + b;
  }
};

struct larger_of_two {
  template <class V>
  GAMMUT_INLINE V operator()(V a, V b) const {
    return larger(a, b);
  }
};

// The largest and the smallest element in a team. Whichever zero they find, it is +0.
template <class Team, class V>
GAMMUT_INLINE V largest(const Team& team, V x) {
  return team.reduce(x, larger_of_two{}) + 0;
}
template <class Team, class V>
GAMMUT_INLINE V smallest(const Team& team, V x) {
  return 0 - team.reduce(-x, larger_of_two{});
}

struct lane_team {
  // How many lanes the team has, and which of them this is. Member m takes lanes m, m + size()... of a row.
  GAMMUT_INLINE static std::size_t size() { return 1; }
  GAMMUT_INLINE static std::size_t member() { return 0; }

  // All the elements combined, in every element.
  template <int Distance = 1, class V, class Combine>
  GAMMUT_INLINE V reduce(V x, [[maybe_unused]] Combine combine) const {
#if GAMMUT_VECTOR_BYTES
    if constexpr (Distance < V::size) x = reduce<2 * Distance>(combine(x, swapped<Distance>(x)), combine);
#endif
    return x;
  }

  GAMMUT_INLINE static bool anywhere(bool found) { return found; }

  // The running sums of finite elements, and the last element in every element.
  template <class V>
  GAMMUT_INLINE V prefix_sums(V x) const {
#if GAMMUT_VECTOR_BYTES
    x = scanned<1>(x, std::make_integer_sequence<int, V::size>{});
#endif
    return x;
  }
  template <class V>
  GAMMUT_INLINE V last(V x) const {
#if GAMMUT_VECTOR_BYTES
    x = last_element(x, std::make_integer_sequence<int, V::size>{});
#endif
    return x;
  }
};

// Whether any bit of a register is set.
template <class R>
GAMMUT_INLINE bool any_bit(R r) {
#if GAMMUT_VECTOR_BYTES
  std::uint64_t parts[sizeof r / 8], seen = 0;
  memcpy(parts, &r, sizeof r);
  for (const std::uint64_t part : parts) seen |= part;
  return seen != 0;
#else
  return r != 0;
#endif
}
