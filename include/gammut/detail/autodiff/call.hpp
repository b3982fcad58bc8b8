// Runs an operation on autodiff scalars: one call on their plain values, and then the chain rule.
#pragma once

#include <gammut/detail/autodiff/chain_rule.hpp>
#include <gammut/detail/autodiff/closed_forms.hpp>
#include <gammut/detail/autodiff/from_headers.hpp>

namespace gammut::detail {
namespace {

// Whether Op has each derivative of this order by those of A that are autodiff scalars.
template <class Op, int Order, class... A>
GAMMUT_HOST_DEVICE constexpr bool has_derivatives_by() {
  bool all = has_derivatives<Op, Order>;
  if constexpr (has_derivatives<Op, Order>) {
    constexpr bool moves[] = {is_autodiff<A>...};
    for (int i = 0; i < Op::inputs; ++i) {
      if (!moves[i]) continue;
      all = all && derivatives<Op, Order>::first::at(i) != 0;
      if constexpr (Order == 2) {
        for (int j = 0; j < Op::inputs; ++j) {
          all = all && (!moves[j] || derivatives<Op, Order>::second::at(i * Op::inputs + j) != 0);
        }
      }
    }
  }
  return all;
}

// The output at `place` as a scalar, whose partial derivatives are the outputs that this row of Places names.
template <class Result, class Places, class T, class... S>
GAMMUT_HOST_DEVICE Result chained_output(const T* outputs, int place, int row, const S&... x) {
  constexpr int inputs = sizeof...(S);
  T partials[inputs];
  for (int i = 0; i < inputs; ++i) partials[i] = outputs[Places::at(row * inputs + i)];
  return detail::chained<Result>(outputs[place], partials, x...);
}

// For nested scalars, the value and the first derivatives are themselves functions of the inner scalars.
template <class Result, class Op, int... Input, class... S>
GAMMUT_HOST_DEVICE Result differentiated(const Op& op, std::integer_sequence<int, Input...> /*inputs*/, const S&... x) {
  using rule = derivatives<Op, nesting<Result>::depth>;
  using first = typename rule::first;
  const auto y = rule::at(op, detail::root_of<typename nesting<Result>::root>(x)...);
  if constexpr (nesting<Result>::depth == 1) {
    return detail::chained_output<Result, first>(y.v, 0, 0, x...);
  } else {
    using V = stored_t<value_of_t<Result>>;
    const V partials[] = {
        detail::chained_output<V, typename rule::second>(y.v, first::at(Input), Input, detail::value_of(x)...)...};
    return detail::chained<Result>(detail::chained_output<V, first>(y.v, 0, 0, detail::value_of(x)...), partials, x...);
  }
}

enum class autodiff_fault { none, types, root, function, argument, nesting, depth };

template <class... A>
struct autodiff_call<std::enable_if_t<(is_autodiff<A> || ...)>, A...> {
  using type = typename joint_scalar<A...>::type;

  // Only the first is reported.
  template <class Op>
  GAMMUT_HOST_DEVICE static constexpr autodiff_fault fault_of() {
    constexpr int depth = nesting<type>::depth;
    if (!joint_scalar<A...>::exists || !((is_autodiff<A> || is_number<A>)&&...)) return autodiff_fault::types;
    if (!is_real<typename nesting<type>::root>) return autodiff_fault::root;
    if (!has_derivatives<Op, 1>) return autodiff_fault::function;
    if (!has_derivatives_by<Op, 1, A...>()) return autodiff_fault::argument;
    if (depth == 2 && !has_derivatives_by<Op, 2, A...>()) return autodiff_fault::nesting;
    return depth > 2 ? autodiff_fault::depth : autodiff_fault::none;
  }

  template <class Op>
  GAMMUT_HOST_DEVICE static values<type, Op::outputs> run(const Op& op, const A&... arguments) {
    constexpr autodiff_fault fault = fault_of<Op>();
    static_assert(fault != autodiff_fault::types,
                  "gammut: the autodiff scalars of a call must be of one type, and its other arguments float, double "
                  "or integers");
    static_assert(fault != autodiff_fault::root, "gammut: an autodiff scalar must hold float or double");
    static_assert(fault != autodiff_fault::function,
                  "gammut: this function has no _grad, so it takes no autodiff scalar. In place of a _grad or a "
                  "_hessian, call the plain function; docs/guide/autodiff.md has the rest");
    static_assert(fault != autodiff_fault::argument,
                  "gammut: an autodiff scalar stands where this function has no derivative, as for a count; pass a "
                  "plain number there");
    static_assert(fault != autodiff_fault::nesting,
                  "gammut: nested autodiff scalars need second derivatives, which this function does not have by these "
                  "arguments; docs/guide/autodiff.md says which do");
    static_assert(fault != autodiff_fault::depth,
                  "gammut: autodiff scalars nest at most two deep, since there are no third derivatives");
    if constexpr (fault == autodiff_fault::none) {
      constexpr std::make_integer_sequence<int, Op::inputs> inputs{};
      return {{detail::differentiated<type>(op, inputs, detail::promoted<type>(arguments)...)}};
    } else {
      return run(op, arguments...);  // never compiled into a program, and asks nothing of the type
    }
  }
};

}  // namespace
}  // namespace gammut::detail
