// The role that compiles a case beside its peers, with their flags. In a GAMMUT_BENCH block under GAMMUT_TEST_PEERS, a
// case states its inputs and its peers with the functions below. It must not call gammut there.
#pragma once

#define GAMMUT_TEST_PEERS

#if defined(GAMMUT_BENCH_EIGEN)
#include <Eigen/Core>
#include <unsupported/Eigen/SpecialFunctions>
#endif
#if defined(GAMMUT_BENCH_SLEEF)
#include <sleef.h>
#endif

#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>
#include <xsimd/xsimd.hpp>

#include "records.hpp"
#include "scalar_libraries.hpp"
#include "support/calling.hpp"
#include "textbook.hpp"

#define GAMMUT_FORM(function, arguments, float_pin, double_pin) static_assert(arguments::inputs > 0)
#define GAMMUT_ROW_FORMS(function, gradient, arguments) static_assert(arguments::matrices > 0)

namespace bench {

using names = std::initializer_list<const char*>;

/// Times each of the functions on these arrays, which inputs.hpp makes. A function of rows takes their `width` too.
inline void time_on(names functions, const std::string& label, const std::vector<input>& arrays,
                    std::size_t width = 0) {
  for (const char* function : functions) test::add(case_inputs{function, label, arrays, width});
}

/// Times each of the functions, which take one argument, on each of the named ranges.
inline void time_on_ranges(names functions, names ranges) {
  for (const char* range : ranges) time_on(functions, range, {named_range(range)});
}

/// How many numbers `F` takes after the arguments `Before`.
template <class F, class... Before>
constexpr std::size_t numbers_after() {
  static_assert(sizeof...(Before) < 8, "a peer takes numbers, after its library if it is a textbook formula");
  if constexpr (std::is_invocable_v<F, Before...>) {
    return 0;
  } else {
    return 1 + numbers_after<F, Before..., double>();
  }
}

/// `f(before..., x...)` takes one element of each input, and returns a number or a std::array of the outputs.
template <class F, class... Before>
void scalar_peer(const char* function, const char* library, F f, Before... before) {
  add_call(function, library, [=](auto& w) {
    test::with_indices<numbers_after<F, Before...>()>([&](auto... j) {
      const std::array in{w.argument(j)...};
      for (std::size_t i = 0; i < w.count; ++i) {
        const auto y = f(before..., in[j][i]...);
        if constexpr (std::is_floating_point_v<decltype(y)>) {
          w.out[0][i] = y;
        } else {
          for (std::size_t k = 0; k < y.size(); ++k) w.out[k][i] = y[k];
        }
      }
    });
  });
}

template <class F>
void glibc_peer(const char* function, F f) {
  scalar_peer(function, glibc::name, f);
}

template <class F>
void boost_peer(const char* function, F f) {
  scalar_peer(function, boost_math::name, f);
}

/// `formula(lib, x...)` runs over one of scalar_libraries.hpp.
template <class Library, class Formula>
void textbook_peer(const char* function, Formula formula) {
  scalar_peer(function, Library::name, formula, Library{});
}

template <class Formula>
void textbook_peers(const char* function, Formula formula) {
  textbook_peer<glibc>(function, formula);
  textbook_peer<boost_math>(function, formula);
}

template <bool WithGradient, class Library, class Formula>
void row_peer(const std::string& function, Formula formula) {
  add_call(function, Library::name, [=](auto& w) {
    using row = textbook::row<number_of<decltype(w)>, WithGradient>;
    for (std::size_t i = 0, first = 0; first < w.count; ++i, first += w.width) {
      const auto out = [&](std::size_t j) { return j < w.out.size() ? &w.out[j][first] : nullptr; };
      w.out[0][i] = formula(Library{}, row{&w.in.front()[first], &w.in.back()[first], w.width, out(1), out(2)});
    }
  });
}

/// For a function of rows and its gradient. `formula(lib, row)` takes a textbook::row, and returns the value.
template <class Formula>
void textbook_row_peers(const std::string& function, Formula formula) {
  row_peer<false, glibc>(function, formula);
  row_peer<false, boost_math>(function, formula);
  row_peer<true, glibc>(function + "_grad", formula);
  row_peer<true, boost_math>(function + "_grad", formula);
}

/// For the Hessian of a function of rows. `formula` is as above, and `curvature(lib, row)` writes the diagonal to
/// d_other and returns the common term.
template <class Formula, class Curvature>
void textbook_hessian_peers(const std::string& function, Formula formula, Curvature curvature) {
  const auto add_peer = [&](auto lib) {
    add_call(function, lib.name, [=](auto& w) {
      using row = textbook::row<number_of<decltype(w)>, true>;
      for (std::size_t i = 0, first = 0; first < w.count; ++i, first += w.width) {
        const row r{&w.in[0][first], &w.in[1][first], w.width, &w.out[1][first], &w.out[2][first]};
        w.out[0][i] = formula(lib, r);
        w.out[3][i] = curvature(lib, r);
      }
    });
  };
  add_peer(glibc{});
  add_peer(boost_math{});
}

/// `f` maps one register, the widest that the compiler's flags allow.
template <class F>
void xsimd_peer(const char* function, F f, const char* library = "xsimd") {
  add_call(function, library, [=](auto& w) {
    using batch = xsimd::batch<number_of<decltype(w)>>;
    const auto* const in = w.in[0].data();
    auto* const out = w.out[0].data();
    for (std::size_t i = 0, count = w.count; i < count; i += batch::size) {
      batch(f(batch::load_unaligned(in + i))).store_unaligned(out + i);
    }
  });
}

/// There is an `f` for each output, which makes its expression from an array.
template <class... F>
void eigen_peer([[maybe_unused]] const char* function, [[maybe_unused]] F... f) {
#if defined(GAMMUT_BENCH_EIGEN)
  add_call(function, "Eigen", [=](auto& w) {
    using array = Eigen::Map<Eigen::Array<number_of<decltype(w)>, Eigen::Dynamic, 1>>;
    const auto size = static_cast<Eigen::Index>(w.count);
    const array x(w.in[0].data(), size);
    std::size_t j = 0;
    ((array(w.out[j++].data(), size) = f(x)), ...);
  });
#endif
}

template <auto OfFloats, auto OfDoubles>
void sleef_peer(const char* function) {
  const auto f = [](auto x) {
    if constexpr (std::is_same_v<number_of<decltype(x)>, float>) {
      return OfFloats(x);
    } else {
      return OfDoubles(x);
    }
  };
  xsimd_peer(function, f, "SLEEF");
}

}  // namespace bench

// GAMMUT_SLEEF_PEER(log, u10) is SLEEF's function of that name and accuracy, at the widest register. A name without an
// instruction set leaves the choice to its dispatcher.
#if !defined(GAMMUT_BENCH_SLEEF)
#define GAMMUT_SLEEF_PEER(f, ulps)
#elif defined(__AVX512F__)
#define GAMMUT_SLEEF_PEER(f, ulps) sleef_peer<Sleef_##f##f16_##ulps##avx512f, Sleef_##f##d8_##ulps##avx512f>(#f)
#elif defined(__AVX2__) && defined(__FMA__)
#define GAMMUT_SLEEF_PEER(f, ulps) sleef_peer<Sleef_##f##f8_##ulps##avx2, Sleef_##f##d4_##ulps##avx2>(#f)
#elif defined(__AVX__)
#define GAMMUT_SLEEF_PEER(f, ulps) sleef_peer<Sleef_##f##f8_##ulps, Sleef_##f##d4_##ulps>(#f)
#else
#define GAMMUT_SLEEF_PEER(f, ulps) sleef_peer<Sleef_##f##f4_##ulps, Sleef_##f##d2_##ulps>(#f)
#endif
