// The list of the samplers, and one description for a call of any of them, so that a check is written once for all.
// It needs no test framework: the pinned hashes and the CUDA tests use it too.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gammut/views.hpp>

// Each list is X(name, inputs, outputs, the domain of each input), for the functions that share a signature.
#define GAMMUT_TEST_REAL_SAMPLERS(X)                 \
  X(uniform_sample, 2, 1, real, above)               \
  X(normal_sample, 2, 1, real, positive)             \
  X(gamma_sample, 2, 1, positive, positive)          \
  X(gamma_sample_grad, 2, 3, positive, positive)     \
  X(gamma_log_sample, 2, 1, positive, positive)      \
  X(gamma_log_sample_grad, 2, 3, positive, positive) \
  X(beta_sample, 2, 1, positive, positive)           \
  X(beta_sample_grad, 2, 3, positive, positive)      \
  X(beta_logit_sample, 2, 1, positive, positive)     \
  X(beta_logit_sample_grad, 2, 3, positive, positive)

#define GAMMUT_TEST_COUNT_SAMPLERS(X)                         \
  X(poisson_sample, 1, 1, nonnegative)                        \
  X(binomial_sample, 2, 1, trials, chance)                    \
  X(negative_binomial_sample, 2, 1, nonnegative, nonnegative) \
  X(beta_binomial_sample, 3, 1, trials, positive, positive)

#define GAMMUT_TEST_DIRICHLET_SAMPLERS(X) \
  X(dirichlet_sample, 1, 1, positive)     \
  X(dirichlet_log_sample, 1, 1, positive)

#define GAMMUT_TEST_BACKWARD_SAMPLERS(X)                         \
  X(dirichlet_sample_backward, 3, 1, chance, positive, gradient) \
  X(dirichlet_log_sample_backward, 3, 1, log_chance, positive, gradient)

#define GAMMUT_TEST_CLASS_SAMPLERS(X)         \
  X(multinomial_sample, 2, 1, trials, chance) \
  X(dirichlet_multinomial_sample, 2, 1, trials, positive)

#define GAMMUT_TEST_NUMBER_SAMPLERS(X) GAMMUT_TEST_REAL_SAMPLERS(X) GAMMUT_TEST_COUNT_SAMPLERS(X)
#define GAMMUT_TEST_ROW_SAMPLERS(X) \
  GAMMUT_TEST_DIRICHLET_SAMPLERS(X) GAMMUT_TEST_BACKWARD_SAMPLERS(X) GAMMUT_TEST_CLASS_SAMPLERS(X)
#define GAMMUT_TEST_SAMPLERS(X) GAMMUT_TEST_NUMBER_SAMPLERS(X) GAMMUT_TEST_ROW_SAMPLERS(X)

namespace test::sampler_calls {

enum class domain {
  real,
  above,  ///< greater than the input before it
  positive,
  nonnegative,
  trials,
  chance,  ///< those of a row sum to 1
  log_chance,
  gradient,  ///< any value is valid
};

#define GAMMUT_TEST_ENTRY(name, ...) name,
enum class function { GAMMUT_TEST_SAMPLERS(GAMMUT_TEST_ENTRY) };
#undef GAMMUT_TEST_ENTRY

#define GAMMUT_TEST_ENTRY(name, ...) function::name,
[[maybe_unused]] constexpr std::array all_functions{GAMMUT_TEST_SAMPLERS(GAMMUT_TEST_ENTRY)};
[[maybe_unused]] constexpr std::array number_functions{GAMMUT_TEST_NUMBER_SAMPLERS(GAMMUT_TEST_ENTRY)};
[[maybe_unused]] constexpr std::array row_functions{GAMMUT_TEST_ROW_SAMPLERS(GAMMUT_TEST_ENTRY)};
[[maybe_unused]] constexpr std::array count_functions{GAMMUT_TEST_COUNT_SAMPLERS(GAMMUT_TEST_ENTRY)
                                                          GAMMUT_TEST_CLASS_SAMPLERS(GAMMUT_TEST_ENTRY)};
#undef GAMMUT_TEST_ENTRY

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name an enumerator and a function
/// f(0), f(1) and so on.
#define GAMMUT_TEST_EACH_1(f) f(0)
#define GAMMUT_TEST_EACH_2(f) f(0), f(1)
#define GAMMUT_TEST_EACH_3(f) f(0), f(1), f(2)

#define GAMMUT_TEST_DOMAINS_1(a) domain::a
#define GAMMUT_TEST_DOMAINS_2(a, b) domain::a, domain::b
#define GAMMUT_TEST_DOMAINS_3(a, b, c) domain::a, domain::b, domain::c
// NOLINTEND(bugprone-macro-parentheses)

struct signature {
  const char* name;
  std::size_t inputs, outputs;
  std::array<domain, 3> domains;
};

inline const signature& signature_of(function f) {
#define GAMMUT_TEST_ENTRY(name, inputs, outputs, ...) \
  {#name, inputs, outputs, {GAMMUT_TEST_DOMAINS_##inputs(__VA_ARGS__)}},
  static const signature all[] = {GAMMUT_TEST_SAMPLERS(GAMMUT_TEST_ENTRY)};
#undef GAMMUT_TEST_ENTRY
  return all[static_cast<std::size_t>(f)];
}

inline const char* name_of(function f) { return signature_of(f).name; }

/// Whether a draw is a row, and not one element.
inline bool draws_rows(function f) { return f >= row_functions[0]; }

/// Whether this input has one number for each row.
inline bool is_column(function f, std::size_t input) {
  return draws_rows(f) && signature_of(f).domains.at(input) == domain::trials;
}

/// A function ignores the operands that it does not take. An array is a matrix of one column.
template <class In, class Out = In>
struct call {
  function f;
  std::uint64_t seed, first;
  gammut::matrix_view<const In> in[3];
  gammut::matrix_view<Out> out[3];
};

/// A way to make a call: all at once or one by one, on the host or on a device.
template <class T>
using form = void (*)(const call<T>&);

}  // namespace test::sampler_calls
