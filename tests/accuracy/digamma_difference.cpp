#include "support/bound_check.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("digamma_difference is within 8 ULP") {
  bound_check<T> check(compiled::digamma_difference<T>(), oracle::formula::digamma_difference, 8);
  check_shifts(check);
}

}  // namespace
}  // namespace test
