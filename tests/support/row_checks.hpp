// What every function of Dirichlet rows promises, whatever it computes.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "support/expect.hpp"

namespace test {

/// Each case is the concentrations, then the other row if there is one. Expects the plain form to give the same value.
template <class T>
table<T> evaluate(const rows_of<T>& f, const table<T>& cases);

/// The first result is `value`, and every other is `slope`.
template <class T>
void expect_special(const std::vector<T>& results, T value, T slope);

/// Calls `check` on short rows of valid concentrations and counts, from ordinary to extreme.
template <class T>
void for_short_rows(const std::function<void(const std::vector<T>& alpha, const std::vector<T>& counts)>& check);

/// A row takes one layout alone, another in a batch, and a third on the scalar lane. A difference between them may show
/// in the last bit of one row in a hundred, so this tries thousands of ordinary rows.
template <class T>
void expect_same_bits_in_every_layout(
    const std::function<samples::dirichlet_rows<T>(random_source<T>&, spread, std::size_t, std::size_t)>& draw,
    row_call<T> call, const std::vector<std::size_t>& widths = {2, 3, 5, 16, 32, 33, 70});

/// The value and d_alpha of `hessian` have the bits of those of `gradient`.
template <class T>
void expect_hessian_extends(const rows_of<T>& gradient, const rows_of<T>& hessian);

/// Every shape and layout gives the bits of a call per row, in any floating-point environment. Bad concentrations give
/// NaN, and bad calls are refused before anything is written.
template <class T>
void expect_row_contract(const rows_of<T>& f);

}  // namespace test
