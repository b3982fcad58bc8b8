// Lanes to and from memory that is not contiguous: table rows and strided arrays.
// Loading 16 bytes of each table row and transposing them takes fewer loads than a gather per column.

#if GAMMUT_VECTOR_BYTES
// 16 bytes from each of rows[0], rows[step], rows[2·step]..., side by side.
template <class T>
GAMMUT_INLINE typename lane<T>::raw join_blocks(const T* const* rows, int offset) {
  constexpr std::ptrdiff_t step = 16 / sizeof(T);
  typename lane<T>::raw r;
#if GAMMUT_AVX
  using block = const T[step];
#define GAMMUT_BLOCK(i) "m"(*reinterpret_cast<block*>(rows[(i)*step] + offset))
#if GAMMUT_VECTOR_BYTES == 32
  __asm__("vbroadcastf128 {%1, %0|%0, %1}" : "=x"(r) : GAMMUT_BLOCK(0));
  __asm__("vinsertf128 {$1, %1, %0, %0|%0, %0, %1, 1}" : "+x"(r) : GAMMUT_BLOCK(1));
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

// Within each 16 bytes, takes runs of Run elements from a and b in turn, from their low or high half.
template <class T, int Run, int Half, class R, int... I>
GAMMUT_INLINE R interleave(R a, R b, std::integer_sequence<int, I...> /*elements*/) {
  constexpr int block = 16 / sizeof(T), size = sizeof...(I);
#define GAMMUT_SOURCE \
  (I / Run % 2 * size + I / block * block + Half * block / 2 + I % block / (2 * Run) * Run + I % Run)
#if defined(__clang__)
  return __builtin_shufflevector(a, b, GAMMUT_SOURCE...);
#else
  return __builtin_shuffle(a, b, typename lane<T>::words{GAMMUT_SOURCE...});
#endif
#undef GAMMUT_SOURCE
}

template <class T>
GAMMUT_INLINE void transpose_block(const T* const* rows, int offset, lane<T>* columns) {
  constexpr std::make_integer_sequence<int, lane<T>::size> each{};
  const auto a = join_blocks(rows, offset), b = join_blocks(rows + 1, offset);
  const auto ab_low = interleave<T, 1, 0>(a, b, each), ab_high = interleave<T, 1, 1>(a, b, each);
  if constexpr (format<T>::single) {
    const auto c = join_blocks(rows + 2, offset), d = join_blocks(rows + 3, offset);
    const auto cd_low = interleave<T, 1, 0>(c, d, each), cd_high = interleave<T, 1, 1>(c, d, each);
    columns[offset].r = interleave<T, 2, 0>(ab_low, cd_low, each);
    columns[offset + 1].r = interleave<T, 2, 1>(ab_low, cd_low, each);
    columns[offset + 2].r = interleave<T, 2, 0>(ab_high, cd_high, each);
    columns[offset + 3].r = interleave<T, 2, 1>(ab_high, cd_high, each);
  } else {
    columns[offset].r = ab_low;
    columns[offset + 1].r = ab_high;
  }
}

template <class T, int... I, int... Block>
GAMMUT_INLINE void transpose_rows(const T* table, typename lane<T>::words start, lane<T>* columns,
                                  std::integer_sequence<int, I...> /*elements*/,
                                  std::integer_sequence<int, Block...> /*blocks*/) {
  // Through memory, since the load ports are idle and the shuffle ports are not.
  __asm__("" : "+m"(start));
  const T* const rows[] = {(table + start[I])...};
  (transpose_block(rows, Block * 16 / int{sizeof(T)}, columns), ...);
}
#else
template <class T, int... Column>
GAMMUT_INLINE void copy_row(const T* row, lane<T>* columns, std::integer_sequence<int, Column...> /*columns*/) {
  ((columns[Column].r = row[Column]), ...);
}
#endif

// Sets element i of columns[c] to entry c of the table's row index[i]. A row is a multiple of 16 bytes.
template <class T, int Length>
GAMMUT_INLINE void load_rows(const T* table, typename lane<T>::words index, lane<T> (&columns)[Length]) {
#if GAMMUT_VECTOR_BYTES
  transpose_rows(table, index * Length, columns, std::make_integer_sequence<int, lane<T>::size>{},
                 std::make_integer_sequence<int, Length* int{sizeof(T)} / 16>{});
#else
  copy_row(table + index * Length, columns, std::make_integer_sequence<int, Length>{});
#endif
}

// The elements p[0], p[stride], p[2·stride]... as a lane.
template <class T, int... I>
GAMMUT_INLINE lane<T> load_strided(const T* p, std::ptrdiff_t stride, std::integer_sequence<int, I...> /*elements*/) {
  return lane<T>::from_raw(typename lane<T>::raw{p[I * stride]...});
}

// The first `count` of them, converted, with `padding` in the other elements.
template <class T, class U>
GAMMUT_FN lane<T> load_strided(const U* p, std::ptrdiff_t stride, int count, T padding) {
  using V = lane<T>;
  if constexpr (std::is_same_v<T, U>) {
    constexpr std::make_integer_sequence<int, V::size> each{};
    if (count == V::size) return stride == 1 ? V::load(p) : load_strided(p, stride, each);
  }
  T values[V::size];
  for (int i = 0; i < V::size; ++i) values[i] = i < count ? convert<T>(p[i * stride]) : padding;
  return V::load(values);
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
