// Where an operation's derivatives come from. from_headers.hpp names each `_grad` and `_hessian`, and closed_forms.hpp
// adds the derivatives that are other functions.
#pragma once

#include <gammut/detail/drivers/scalar_call.hpp>

namespace gammut::detail {
namespace {

// The derivatives of Op up to this order, 1 or 2. A specialisation has
//   at(op, inputs...)   values that begin with the bits of Op's own, for inputs that are all float or all double
//   first               the `places` among them of the derivative by each input
//   second              for order 2, those of the second derivatives, row after row
template <class Op, int Order>
struct derivatives {};

template <class Op, int Order, class = void>
inline constexpr bool has_derivatives = false;
template <class Op, int Order>
inline constexpr bool has_derivatives<Op, Order, std::void_t<typename derivatives<Op, Order>::first>> = true;

// Place 0 is the value's, so it stands for a derivative that does not exist.
template <int... Place>
struct places {
  GAMMUT_MEMBER static constexpr int at(int i) {
    constexpr int all[] = {Place...};
    return all[i];
  }
};

// They are the outputs of another operation, whose tag has the same members as Op's, if any.
template <class Source>
struct outputs_of {
  template <class Op, class... T>
  GAMMUT_MEMBER static auto at([[maybe_unused]] const Op& op, T... x) {
    if constexpr (std::is_empty_v<Source>) {
      return detail::call(Source{}, x...);
    } else {
      static_assert(sizeof(Source) == sizeof(Op));
      Source source{{}};
      memcpy(static_cast<void*>(&source), &op, sizeof source);
      return detail::call(source, x...);
    }
  }
};

}  // namespace
}  // namespace gammut::detail
