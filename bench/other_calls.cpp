// More ways to call some cases' functions. This file uses the headers alone, so that a scalar call can be inlined into
// its loop. The cases have the inputs and the peers.
#include <cstddef>
#include <gammut/exp.hpp>
#include <gammut/isa.hpp>
#include <gammut/lbeta.hpp>
#include <gammut/lgamma.hpp>
#include <gammut/log.hpp>

#include "records.hpp"

GAMMUT_BENCH(other_calls) {
  const auto add_loop = [](const char* function, auto at) {
    add_call(function, "gammut", [=](auto& w) {
      for (std::size_t i = 0; i < w.count; ++i) w.out[0][i] = at(w.in, i);
    });
  };
  add_loop("exp_scalar_loop", [](const auto& in, std::size_t i) { return gammut::exp(in[0][i]); });
  add_loop("log_scalar_loop", [](const auto& in, std::size_t i) { return gammut::log(in[0][i]); });
  add_loop("lgamma_scalar_loop", [](const auto& in, std::size_t i) { return gammut::lgamma(in[0][i]); });
  add_loop("lbeta_scalar_loop", [](const auto& in, std::size_t i) { return gammut::lbeta(in[0][i], in[1][i]); });

  add_call("dirichlet_kl_one_prior", "gammut", [](auto& w) {
    using T = number_of<decltype(w)>;
    const test::matrix_in<T> p = gammut::rows(w.in[0], w.width), q{w.in[1].data(), 1, w.width, 0, 1};
    test::named<test::rows_of<T>>("dirichlet_kl").batch({p, q, gammut::span<T>(w.out[0])});
  });
#if defined(GAMMUT_BACKEND_X86)
  // GAMMUT_ISA is read once per process, and all it does is set this variable. Setting it for the length of one call
  // runs the same code, and lets the call be interleaved with the others.
  add_call("lgamma_sse2", "gammut", [](auto& w) {
    using T = number_of<decltype(w)>;
    const test::vector_in<T> x = w.argument(0);
    const test::vector_out<T> y = gammut::span<T>(w.out[0]);
    const int usual = gammut::detail::chosen_isa.exchange(static_cast<int>(gammut::isa::sse2));
    test::named<test::elementwise<T>>("lgamma").contiguous(&x, &y);
    gammut::detail::chosen_isa = usual;
  });
#endif
}
