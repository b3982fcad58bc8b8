#include "support/elementwise_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("log at special values") {
  expect_exactly(compiled::log<T>(), {{0, -inf<T>},
                                      {-0.0, -inf<T>},
                                      {1, 0},
                                      {-1, nan<T>},
                                      {-tiniest<T>, nan<T>},
                                      {inf<T>, inf<T>},
                                      {-inf<T>, nan<T>},
                                      {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("log1p at special values") {
  expect_exactly(compiled::log1p<T>(), {{0, 0},
                                        {-0.0, -0.0},
                                        {tiniest<T>, tiniest<T>},
                                        {-tiniest<T>, -tiniest<T>},
                                        {-1, -inf<T>},
                                        {stepped(T{-1}, 1), nan<T>},
                                        {inf<T>, inf<T>},
                                        {-inf<T>, nan<T>},
                                        {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("log1p(x) is log(1 + x) where the sum is exact") {
  random_source<T> random;
  for (int i = 0; i < 500; ++i) {
    const T y = random.binades(-1, 20);
    const T want = compiled::log<T>()(y);
    expect_close<T>(compiled::log1p<T>()(y - 1), want, 2, {want});
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("log on arrays") { expect_array_contract(compiled::log<T>()); }
  TEST_BOTH_TYPES("log1p on arrays") { expect_array_contract(compiled::log1p<T>()); }
}

}  // namespace
}  // namespace test
