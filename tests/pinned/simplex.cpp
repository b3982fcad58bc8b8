// softmax, sparsemax and entmax, whose pins are in simplex.hpp.
//
// This file is built by every compiler, and the whole family takes four times as long to compile as these four. So
// the rest, which the behaviour and CUDA tests hold to their pins, is here only with -DGAMMUT_TEST_EVERY_PIN.
#include "pinned/simplex.hpp"

#include "support/simplex_forms.hpp"

namespace test::simplex {
namespace {

#if defined(GAMMUT_TEST_EVERY_PIN)
template <class T>
std::vector<named_hash> on_host() {
  return hashes(form<T>{call_on_rows<T>});
}
#else
template <class T>
void forward_pass(const call<T>& c) {
  if (c.f == function::softmax) gammut::softmax(c.x, c.y);
  if (c.f == function::sparsemax) gammut::sparsemax(c.x, c.y);
  if (c.f == function::entmax15) gammut::entmax15(c.x, c.y);
  if (c.f == function::entmax) gammut::entmax(c.x, c.alpha, c.y);
}

template <class T>
std::vector<named_hash> on_host() {
  return hashes(form<T>{forward_pass<T>},
                {function::softmax, function::sparsemax, function::entmax15, function::entmax});
}
#endif

int mismatches() {
  return count_mismatches<float>(on_host<float>(), pins, "rows") +
         count_mismatches<double>(on_host<double>(), pins, "rows");
}

void print() { print_pins(on_host<float>(), on_host<double>()); }

[[maybe_unused]] const bool added = add_pinned_family({"simplex", mismatches, print});

}  // namespace
}  // namespace test::simplex
