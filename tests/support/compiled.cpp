#include "support/compiled.hpp"

#include "support/call_forms.hpp"

namespace test::compiled {

#define GAMMUT_TEST_DEFINE(function, inputs, outputs, sampler) \
  template <class T>                                           \
  elementwise<T> function() {                                  \
    return call_forms<calls::function, T>::all();              \
  }                                                            \
  template elementwise<float> function();                      \
  template elementwise<double> function();
GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_DEFINE)
#undef GAMMUT_TEST_DEFINE

}  // namespace test::compiled
