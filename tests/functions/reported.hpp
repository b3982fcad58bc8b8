// Inputs on which other libraries are known to go wrong.
#pragma once

#if defined(GAMMUT_TEST_CHECKS)
namespace test {

/// The result at `position` is within the function's first bound of `want`, which is from a source beside the
/// reference.
template <class T = double>
void expect_known(const char* name, const std::vector<T>& arguments, double want, std::size_t position = 0) {
  INFO(std::string(name), " at ", show(arguments));
  const T got = form<T>(name).results(arguments)[position];
  expect_close<T>(got, want, catalogued(name).bounds.front(), {want, limits<T>::min()});
}

/// The same for the value of a function of rows, which takes `other` and then `alpha`.
template <class T>
void expect_known_row(const char* name, const std::vector<T>& other, const std::vector<T>& alpha, double want) {
  INFO(std::string(name), " at ", show(other), "; ", show(alpha));
  const T got = row_form<T>(name).results(alpha, other)[0];
  expect_close<T>(got, want, catalogued(name).bounds.front(), {want, limits<T>::min()});
}

}  // namespace test
#endif
