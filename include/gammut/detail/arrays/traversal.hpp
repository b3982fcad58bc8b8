// An order in which to visit matrices of one shape together: as lines, which are the rows of all or the columns of all.
// Element k of line i has the same row and column in each matrix, however that is stored.
#pragma once

#include <gammut/detail/arrays/arguments.hpp>

namespace gammut::detail {
namespace {

// A CPU's line should fill a few vectors, or starting it costs more than reading a longer one with a stride.
inline constexpr std::size_t short_line = 32;

class traversal {
 public:
  // Lines follow the shorter stride of `leader`, unless that makes them shorter than `least` and the others are longer.
  // If each line of every matrix starts where the last one ended, they are joined into one.
  template <class Leader, class... Others>
  GAMMUT_MEMBER traversal(std::size_t least, const Leader& leader, const Others&... others)
      : lines_(leader.rows()), length_(leader.cols()), by_columns_(false) {
    const auto magnitude = [](std::ptrdiff_t stride) { return stride < 0 ? -stride : stride; };
    if (lines_ > 1 && (length_ == 1 || magnitude(leader.row_stride()) < magnitude(leader.col_stride()))) turn();
    if (lines_ <= 1 || length_ == 0 || (joins(leader) && ... && joins(others))) {
      length_ *= lines_;
      lines_ = 1;
    } else if (length_ < least && length_ < lines_) {
      turn();
    }
  }

  GAMMUT_MEMBER std::size_t lines() const { return lines_; }
  GAMMUT_MEMBER std::size_t length() const { return length_; }

  // The matrix with a row for each line. A number stays as it is.
  template <class A>
  GAMMUT_MEMBER A as_lines(A operand) const {
    if constexpr (is_matrix<A>) {
      if (by_columns_) operand = operand.transposed();
      return {operand.data(), lines_, length_, operand.row_stride(), operand.col_stride()};
    } else {
      return operand;
    }
  }

 private:
  GAMMUT_MEMBER void turn() {
    const std::size_t lines = lines_;
    lines_ = length_;
    length_ = lines;
    by_columns_ = !by_columns_;
  }

  template <class A>
  GAMMUT_MEMBER bool joins([[maybe_unused]] const A& operand) const {
    if constexpr (is_matrix<A>) {
      const A lines = as_lines(operand);
      return lines.row_stride() == static_cast<std::ptrdiff_t>(length_) * lines.col_stride();
    } else {
      return true;
    }
  }

  std::size_t lines_, length_;
  bool by_columns_;
};

}  // namespace
}  // namespace gammut::detail
