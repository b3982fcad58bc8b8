// Seeded random values, from <gammut/testing.hpp>.
#pragma once

#include <gammut/testing/random_source.hpp>

#include "support/bits.hpp"

namespace test {

using gammut::testing::random_source;

}  // namespace test
