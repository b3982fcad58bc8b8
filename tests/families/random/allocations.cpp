#include "resources/allocations.hpp"

#include <string>

#include "families/random/calls.hpp"
#include "support/expect.hpp"

namespace test::sampler_calls {
namespace {

TEST_BOTH_TYPES("the samplers allocate nothing") {
  random_source<T> random;
  for (const function f : all_functions) {
    INFO(std::string(name_of(f)));
    const batch<T> given = drawn_batch(random, f, 1, 700);
    const operands<T> packed(given), strided(given, layout::transposed);
    CHECK(allocations_in([&] {
            compiled<T>::on_matrices(packed.made);
            compiled<T>::on_matrices(strided.made);
            compiled<T>::with_shared_inputs(packed.made);
            compiled<T>::one_by_one(packed.made);
          }) == 0);
  }
}

}  // namespace
}  // namespace test::sampler_calls
