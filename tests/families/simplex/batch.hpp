// The inputs and results of a simplex::call as plain vectors, and the memory that it is made on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "families/simplex/call.hpp"
#include "support/placed.hpp"

namespace test::simplex {

/// Inputs for any function. x and d_y are row-major, and the others have an element per row.
template <class T>
struct batch {
  std::size_t width;
  std::vector<T> x, d_y, alpha, d_value;
  std::vector<int> target;

  [[nodiscard]] std::size_t rows() const { return alpha.size(); }
};

/// Those that a function does not give are empty.
template <class T>
struct results {
  std::vector<T> y, value, size;
  bool guards_intact = true;

  [[nodiscard]] std::vector<T> all() const { return joined<T>({y, value, size}); }
};

/// Which memory the output rows go to. A function with no d_y takes over_d_y as over_x.
enum class output { apart, over_x, over_d_y };

/// The operands of a call, each with guards around it.
template <class T, template <class> class Allocator = std::allocator>
class operands {
 public:
  /// Unless x is packed, every other operand gets another layout. Each matrix has another multiple of `offset` before
  /// it.
  explicit operands(const batch<T>& in, layout how = layout::packed, std::size_t offset = 1)
      : x_(in.x, in.width, how, offset),
        d_y_(in.d_y, in.width, beside(how, 1), 2 * offset),
        alpha_(in.alpha, 1, beside(how, 2)),
        d_value_(in.d_value, 1, how),
        y_(in.rows(), in.width, beside(how, 2), 3 * offset),
        value_(in.rows(), 1, beside(how, 1), 1),
        target_(in.target, 1, how),
        size_(in.rows(), 1, how, 1) {}

  call<T> call_of(function f, output where = output::apart) {
    return {f,
            x_.matrix(),
            d_y_.matrix(),
            alpha_.vector(),
            d_value_.vector(),
            target_.vector(),
            rows_out(f, where).matrix(),
            value_.vector(),
            size_.vector()};
  }

  results<T> results_of(function f, output where = output::apart) {
    results<T> found;
    if (takes(f, operand::y)) found.y = rows_out(f, where).values();
    if (takes(f, operand::value)) found.value = value_.values();
    if (takes(f, operand::size)) {
      for (const std::int64_t size : size_.values()) found.size.push_back(static_cast<T>(size));
    }
    found.guards_intact = rows_out(f, where).guards_intact() && value_.guards_intact() && size_.guards_intact();
    return found;
  }

  [[nodiscard]] bool unwritten() const { return y_.unwritten() && value_.unwritten() && size_.unwritten(); }

 private:
  template <class U>
  using memory = placed<U, Allocator<U>>;

  static layout beside(layout how, std::size_t steps) { return how == layout::packed ? how : rotated(how, steps); }

  memory<T>& rows_out(function f, output where) {
    if (where == output::apart) return y_;
    return where == output::over_d_y && takes(f, operand::d_y) ? d_y_ : x_;
  }

  memory<T> x_, d_y_, alpha_, d_value_, y_, value_;
  memory<int> target_;
  memory<std::int64_t> size_;
};

template <template <class> class Allocator = std::allocator, class T>
results<T> run(form<T> make, function f, const batch<T>& in, layout how = layout::packed, output where = output::apart,
               std::size_t offset = 1) {
  operands<T, Allocator> memory(in, how, offset);
  make(memory.call_of(f, where));
  return memory.results_of(f, where);
}

/// What f is given in a model whose logits are in.x: a backward pass gets the results of its forward pass.
template <template <class> class Allocator = std::allocator, class T>
batch<T> inputs_of(form<T> make, function f, batch<T> in) {
  if (takes(f, operand::d_y)) in.x = run<Allocator>(make, forward_of(f), in).y;
  return in;
}

}  // namespace test::simplex
