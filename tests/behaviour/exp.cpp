#include "support/elementwise_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("exp at special values") {
  expect_exactly(compiled::exp<T>(), {{0, 1},
                                      {-0.0, 1},
                                      {tiniest<T>, 1},
                                      {1000, inf<T>},
                                      {-1000, 0},
                                      {largest<T>, inf<T>},
                                      {-largest<T>, 0},
                                      {inf<T>, inf<T>},
                                      {-inf<T>, 0},
                                      {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("expm1 at special values") {
  expect_exactly(compiled::expm1<T>(), {{0, 0},
                                        {-0.0, -0.0},
                                        {tiniest<T>, tiniest<T>},
                                        {-tiniest<T>, -tiniest<T>},
                                        {1000, inf<T>},
                                        {-1000, -1},
                                        {largest<T>, inf<T>},
                                        {-largest<T>, -1},
                                        {inf<T>, inf<T>},
                                        {-inf<T>, -1},
                                        {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("log undoes exp, and log1p undoes expm1") {
  random_source<T> random;
  for (int i = 0; i < 500; ++i) {
    const T x = random.binades(-30, 6);
    expect_close<T>(compiled::log<T>()(compiled::exp<T>()(-x)), -x, 2, {x, 1});
    expect_close<T>(compiled::log1p<T>()(compiled::expm1<T>()(x)), x, 2, {x});
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("exp on arrays") { expect_array_contract(compiled::exp<T>()); }
  TEST_BOTH_TYPES("expm1 on arrays") { expect_array_contract(compiled::expm1<T>()); }
}

}  // namespace
}  // namespace test
