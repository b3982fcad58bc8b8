// Lanes to and from memory that is not contiguous: table rows and strided arrays.
// Loading 16 bytes of each table row and transposing them takes fewer loads than a gather per column.

#if GAMMUT_VECTOR_BYTES
// 16 bytes from each of rows[0], rows[step], rows[2·step]..., side by side.
template <class T>
GAMMUT_INLINE register_of<T> join_blocks(const T* const* rows, std::ptrdiff_t offset) {
  constexpr std::ptrdiff_t step = 16 / sizeof(T);
  register_of<T> r;
#if GAMMUT_AVX
  using block = const T[step];
#define GAMMUT_BLOCK(i) "m"(*reinterpret_cast<block*>(rows[(i)*step] + offset))
#if GAMMUT_VECTOR_BYTES == 32
  __asm__("vbroadcastf128 {%1, %0|%0, %1}" : "=x"(r) : GAMMUT_BLOCK(0));
  register_of<T> upper;
  __asm__("vbroadcastf128 {%1, %0|%0, %1}" : "=x"(upper) : GAMMUT_BLOCK(1));
  __asm__("vpblendd {$0xf0, %2, %1, %0|%0, %1, %2, 0xf0}" : "=x"(r) : "x"(r), "x"(upper));
#else
  __asm__("vbroadcastf32x4 {%1, %0|%0, %1}" : "=v"(r) : GAMMUT_BLOCK(0));
  __asm__("vinsertf32x4 {$1, %1, %0, %0|%0, %0, %1, 1}" : "+v"(r) : GAMMUT_BLOCK(1));
  __asm__("vinsertf32x4 {$2, %1, %0, %0|%0, %0, %1, 2}" : "+v"(r) : GAMMUT_BLOCK(2));
  __asm__("vinsertf32x4 {$3, %1, %0, %0|%0, %0, %1, 3}" : "+v"(r) : GAMMUT_BLOCK(3));
#endif
#undef GAMMUT_BLOCK
#else
  for (std::ptrdiff_t i = 0; i < GAMMUT_VECTOR_BYTES / 16; ++i) {
    memcpy(reinterpret_cast<char*>(&r) + 16 * i, rows[i * step] + offset, 16);
  }
#endif
  return r;
}

// Numbers the elements of a and then those of b. The result has the ones that Source lists, in that order.
template <class T, int... Source, class R>
GAMMUT_INLINE R shuffled(R a, R b) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, Source...);
#else
  return __builtin_shuffle(a, b, typename pack<typename format<T>::word, sizeof...(Source)>::type{Source...});
#endif
}

// Within each 16 bytes, takes runs of Run elements from a and b in turn, from their low or high half.
template <class T, int Run, int Half, class R, int... Index>
GAMMUT_INLINE R interleave(R a, R b, std::integer_sequence<int, Index...> /*elements*/) {
  constexpr int block = 16 / sizeof(T), size = sizeof...(Index);
  return shuffled<T, (Index / Run % 2 * size + Index / block * block + Half * block / 2 +
                      Index % block / (2 * Run) * Run + Index % Run)...>(a, b);
}

// Transposes each square of 16 bytes a side that lies across the registers.
template <class T, class R, int Count>
GAMMUT_INLINE values<R, Count> transposed_squares(const values<R, Count>& x) {
  constexpr std::make_integer_sequence<int, sizeof(R) / sizeof(T)> each{};
  const R ab_low = interleave<T, 1, 0>(x.v[0], x.v[1], each), ab_high = interleave<T, 1, 1>(x.v[0], x.v[1], each);
  if constexpr (format<T>::single) {
    const R cd_low = interleave<T, 1, 0>(x.v[2], x.v[3], each), cd_high = interleave<T, 1, 1>(x.v[2], x.v[3], each);
    return {{interleave<T, 2, 0>(ab_low, cd_low, each), interleave<T, 2, 1>(ab_low, cd_low, each),
             interleave<T, 2, 0>(ab_high, cd_high, each), interleave<T, 2, 1>(ab_high, cd_high, each)}};
  } else {
    return {{ab_low, ab_high}};
  }
}

// The columns that lie in the 16 bytes at `offset`, for one register's worth of rows.
template <class T, int... Row>
GAMMUT_INLINE auto transpose_block(const T* const* rows, std::ptrdiff_t offset,
                                   std::integer_sequence<int, Row...> /*square*/) {
  return transposed_squares<T>(values<register_of<T>, sizeof...(Row)>{{join_blocks(rows + Row, offset)...}});
}
template <class T>
GAMMUT_INLINE auto transpose_block(const T* const* rows, std::ptrdiff_t offset) {
  return transpose_block(rows, offset, std::make_integer_sequence<int, 16 / sizeof(T)>{});
}

// Copies one such square, whose rows start `from_step` apart, to columns that start `to_step` apart.
template <class T, int... Row>
GAMMUT_INLINE void transpose_square(const T* from, std::ptrdiff_t from_step, T* to, std::ptrdiff_t to_step,
                                    std::integer_sequence<int, Row...> /*square*/) {
  values<typename pack<T, sizeof...(Row)>::type, sizeof...(Row)> x;
  (memcpy(&x.v[Row], from + Row * from_step, 16), ...);
  x = transposed_squares<T>(x);
  (memcpy(to + Row * to_step, &x.v[Row], 16), ...);
}
template <class T>
GAMMUT_INLINE void transpose_square(const T* from, std::ptrdiff_t from_step, T* to, std::ptrdiff_t to_step) {
  transpose_square(from, from_step, to, to_step, std::make_integer_sequence<int, 16 / sizeof(T)>{});
}
#else
// For code that `if constexpr` keeps to vectors.
template <class T>
void transpose_block(const T* const* rows, std::ptrdiff_t offset) = delete;
template <class T>
void join_blocks(const T* const* rows, std::ptrdiff_t offset) = delete;
template <class T, class R, int Count>
void transposed_squares(const values<R, Count>& x) = delete;
template <class T>
void transpose_square(const T* from, std::ptrdiff_t from_step, T* to, std::ptrdiff_t to_step) = delete;
#endif

// For element i, the row that begins at table[start[i]]. A row is a multiple of 16 bytes.
// Columns must be read in order: each block is fetched when it is reached, so that few registers are held at once.
template <class T>
class table_rows {
  using V = lane<T>;
  static constexpr int block = 16 / sizeof(T);

 public:
  GAMMUT_INLINE table_rows(const T* table, const typename V::words& start)
      : table_rows(table, start, std::make_integer_sequence<int, V::size>{}) {}

  template <int Column>
  GAMMUT_INLINE V at() {
    if constexpr (Column % block == 0) fetch(Column, std::make_integer_sequence<int, block>{});
    return columns_[Column % block];
  }

 private:
  template <int... Index>
  GAMMUT_INLINE table_rows(const T* table, const typename V::words& start,
                           std::integer_sequence<int, Index...> /*elements*/) {
#if GAMMUT_VECTOR_BYTES
    ((rows_[Index] = table + start[Index]), ...);
#else
    rows_[0] = table + start;
#endif
  }

  template <int... Index>
  GAMMUT_INLINE void fetch(int offset, std::integer_sequence<int, Index...> /*columns*/) {
#if GAMMUT_VECTOR_BYTES
    const auto a = transpose_block<T>(rows_, offset);
    ((columns_[Index].r = a.v[Index]), ...);
#else
    ((columns_[Index].r = rows_[0][offset + Index]), ...);
#endif
  }

  const T* rows_[V::size];
  V columns_[block];
};

// The elements p[0], p[stride], p[2·stride]... as a lane.
template <class T, int... Index>
GAMMUT_INLINE lane<T> load_strided(const T* p, std::ptrdiff_t stride,
                                   std::integer_sequence<int, Index...> /*elements*/) {
  return lane<T>::from_raw(register_of<T>{p[Index * stride]...});
}

// The first `count` of them, converted, with `padding` in the other elements.
template <class T, class U>
GAMMUT_FN lane<T> load_some(const U* p, std::ptrdiff_t stride, int count, T padding) {
  using V = lane<T>;
  T values[V::size];
  for (int i = 0; i < V::size; ++i) values[i] = i < count ? convert<T>(p[i * stride]) : padding;
  return V::load(values);
}

// The same, with a whole lane of T loaded in line.
template <class T, class U>
GAMMUT_INLINE lane<T> load_strided(const U* p, std::ptrdiff_t stride, int count, T padding) {
  using V = lane<T>;
  if constexpr (std::is_same_v<T, U>) {
    constexpr std::make_integer_sequence<int, V::size> each{};
    if (count == V::size) return stride == 1 ? V::load(p) : load_strided(p, stride, each);
  }
  return load_some(p, stride, count, padding);
}

// Stores the first `count` elements of v, leaving out those where `wanted` is false.
template <class T>
GAMMUT_FN void store_strided(T* p, std::ptrdiff_t stride, int count, lane<T> v, mask_of<T> wanted) {
  const bool every = all(wanted);
  if (every && stride == 1 && count == lane<T>::size) return store(p, v);
  T values[lane<T>::size];
  store(values, v);
  for (int i = 0; i < count; ++i) {
    if (every || holds_at(wanted, i)) p[i * stride] = values[i];
  }
}

// A lane of doubles, from as many values of T.
template <class T>
GAMMUT_INLINE lane<double> load_doubles(const T* p) {
  narrow_register_of<T> r;
  memcpy(&r, p, sizeof r);
  return lane<double>::from_raw(to_doubles<T>(r));
}

template <class T>
GAMMUT_INLINE void store_rounded(T* p, lane<double> x) {
  const auto r = from_doubles<T>(x.r);
  memcpy(p, &r, sizeof r);
}

// Asks for memory that will be read soon. The address need not be valid.
template <class T>
GAMMUT_INLINE void prefetch([[maybe_unused]] const T* p, [[maybe_unused]] std::size_t ahead) {
#if GAMMUT_VECTOR_BYTES
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(p) + ahead * sizeof(T)));
#endif
}
