// Checks of the host's calls on an mdspan, for the standard's and for CUDA's.
#pragma once

#include <cstddef>
#include <gammut/log.hpp>
#include <gammut/matmul.hpp>
#include <gammut/sum.hpp>
#include <type_traits>
#include <vector>

namespace test {

// A layout of a user's own, which starts two elements in.
template <class Right>
struct layout_from_third {
  template <class Extents>
  struct mapping : Right::template mapping<Extents> {
    using base = typename Right::template mapping<Extents>;
    using layout_type = layout_from_third;
    using base::base;

    template <class... Index>
    GAMMUT_HOST_DEVICE constexpr auto operator()(Index... index) const {
      return base::operator()(index...) + 2;
    }
    GAMMUT_HOST_DEVICE constexpr auto required_span_size() const { return base::required_span_size() + 2; }
  };
};

template <template <class...> class Mdspan, template <class, std::size_t> class Extents,
          template <class, std::size_t> class Array, class Right, class Left, class Strided, class Expect>
void check_mdspans(const Expect& expect) {
  using values = std::vector<float>;
  using one = Extents<int, 1>;
  using two = Extents<std::size_t, 2>;
  const auto logs = [](values x) {
    for (float& each : x) each = gammut::log(each);
    return x;
  };
  const values x{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  const Mdspan<const float, two, Right> by_rows(x.data(), 2, 3);
  const Mdspan<const float, two, Left> by_columns(x.data(), 2, 3);
  const Mdspan<const float, two, Strided> spaced(x.data(), {two(2, 3), Array<int, 2>{6, 2}});
  const Mdspan<const float, one, Strided> every_fourth(x.data(), {one(3), Array<int, 1>{4}});
  values three(3), six(6);
  const Mdspan<float, two> out(six.data(), 2, 3);

  gammut::log(every_fourth, Mdspan<float, one>(three.data(), 3));
  expect(three == logs({1, 5, 9}), "rank 1 is read with its stride");
  gammut::log(by_rows, out);
  expect(six == logs({1, 2, 3, 4, 5, 6}), "layout_right");
  gammut::log(by_columns, out);
  expect(six == logs({1, 3, 5, 2, 4, 6}), "layout_left is paired by row and column");
  gammut::log(spaced, Mdspan<float, two, Left>(six.data(), 2, 3));
  expect(six == logs({1, 7, 3, 9, 5, 11}), "layout_stride is paired by row and column");
  gammut::log(Mdspan<const float, two, layout_from_third<Right>>(x.data(), 2, 3), out);
  expect(six == logs({3, 4, 5, 6, 7, 8}), "a layout may have an offset");

  gammut::sum(gammut::matrix_view(spaced).transposed(), three);
  expect(three == values{8, 12, 16}, "rank 2 makes a matrix_view");
  gammut::matvec(by_columns, every_fourth, Mdspan<float, one>(three.data(), 2));
  expect(three[0] == 61 && three[1] == 76, "a function of rows takes both ranks");
  expect(gammut::rows(every_fourth, 1)(2, 0) == 9, "rank 1 splits into rows");
  expect(gammut::sum(Mdspan<float, one>()) == 0 && gammut::sum(Mdspan<float, two>()) == 0, "they may be empty");
  static_assert(!std::is_convertible_v<decltype(every_fourth), gammut::span<const float>>);
}

}  // namespace test
