// What every elementwise function promises, whatever it computes.
#pragma once

#include <vector>

#include "support/compiled.hpp"
#include "support/expect.hpp"

namespace test {

/// The results of one array call on all `cases`. Expects the scalar form to give the same bits.
template <class T>
table<T> evaluate(const elementwise<T>& f, const table<T>& cases);

/// Each row holds the arguments, then the exact results.
template <class T>
void expect_exactly(const elementwise<T>& f, const table<T>& rows);

/// Result number `position` of `f_grad` has the bits of `f`, over valid and invalid arguments.
template <class T>
void expect_part_of(const elementwise<T>& f, const elementwise<T>& f_grad, std::size_t position = 0);

/// Every length, layout and kind of input gives the bits of the scalar form, in any floating-point environment, and
/// bad calls are refused before anything is written.
template <class T>
void expect_array_contract(const elementwise<T>& f);

}  // namespace test
