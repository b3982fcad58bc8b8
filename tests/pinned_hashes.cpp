// Checks that every function gives the pinned bits, whatever the ISA, compiler, flags or CPU.
//
//   c++ -std=c++17 -Iinclude -Itests tests/pinned_hashes.cpp -o pinned_hashes
//   ./pinned_hashes            exits with 1 if a hash differs
//   ./pinned_hashes --print    prints the rows of `pins` below; changing them is a release note
//
// It needs no test framework, so that any cross compiler can build it.
#include <array>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <gammut/gammut.hpp>
#include <string_view>
#include <vector>

#include "support/bits.hpp"
#include "support/calls.hpp"
#include "support/function_list.hpp"
#include "support/random.hpp"
#include "support/samples.hpp"

namespace {

using std::size_t;
using test::all_spreads;
using test::random_source;
using test::spread;

struct pin {
  const char* name;
  std::uint64_t of_float;
  std::uint64_t of_double;
};

// clang-format off
constexpr pin pins[] = {
    {"log", 0xec80085aafa0ee25, 0xc4f624d71879f6f2},
    {"log1p", 0x12f72728f27ab585, 0x9c2e298744be7b80},
    {"exp", 0x9ff2281a192b7297, 0x75581dd25f8483b9},
    {"expm1", 0x55b1ca0a61f65c47, 0xeba6cd301014b906},
    {"lgamma", 0x48480a95284f016a, 0x3d9f0dbff6eb6de8},
    {"gammasgn", 0x62260be5e300fd1b, 0x9ae8dee2af586da7},
    {"lgamma_grad", 0x79c6a8c685c608bf, 0x2abf5a658a5ed731},
    {"digamma", 0x999ad5da01ddeeba, 0xd4e828914d590d5c},
    {"trigamma", 0xcef8759e77de192f, 0x819bedfa7e3c602c},
    {"lbeta", 0x74ae1434ed8508c7, 0x8f310816dc5c0519},
    {"lbeta_grad", 0x625681b8d25bd2ae, 0xcf41b40340440722},
    {"lchoose", 0x8d5da81f2a625452, 0x4514952ab2e19050},
    {"log_rising_factorial", 0x464a591cd1d57f5e, 0x81e4d76c56024e3b},
    {"digamma_difference", 0x9c1fa606b63d5d97, 0xba218ec075d804c5},
    {"beta_binomial_logpmf", 0x1ae3d8094fec8eb5, 0xdc2ebe8ed534a8ce},
    {"beta_binomial_logpmf_grad", 0x3b57e863b4026d32, 0x0a24fe1da6ad58fc},
    {"dirichlet_kl", 0x7128b7ed9bb50642, 0xd62b19ee150d380a},
    {"dirichlet_kl_grad", 0x8ff07f838abdc9eb, 0x5b1ad0b8e2c70c84},
    {"evidential_sample_loss", 0xd30f3228a113f7b7, 0x3073751dd0817bca},
    {"evidential_sample_loss_grad", 0x93e608b7825d497b, 0x6398dcc32d77eb1b},
    {"evidential_loss", 0xcda03a6b9cd3b5a9, 0xa110aa3fd539462f},
    {"evidential_loss_grad", 0xace06b7d49d2a3f3, 0x7aad43fa6f95246b},
    {"evidential_multihead_loss", 0x6370981bd19a928f, 0xfcdc024a4c88e804},
    {"evidential_multihead_loss_grad", 0xcdb82676fd381937, 0x79166394fd9fab43},
};
// clang-format on

// Odd, so that every vector width leaves a tail.
constexpr size_t elements_per_spread = 301;
constexpr size_t samples_per_spread = 37;

/// FNV-1a over whole values, with a fold so that a sign bit reaches the low half too.
class digest {
 public:
  template <class T>
  void add(const T& x) {
    state_ = (state_ ^ test::canonical_bits(x)) * 0x100000001b3U;
    state_ ^= state_ >> 32U;
  }
  template <class T>
  void add(const std::vector<T>& values) {
    for (const T& x : values) add(x);
  }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0xcbf29ce484222325U;
};

/// A function is hashed once from a call per element or row, and once from one call for all. Both must match the pin.
enum class form { one_by_one, array };

template <class Call, class T>
std::uint64_t hash_elementwise(form how) {
  random_source<T> random;
  std::array<std::vector<T>, Call::inputs> in;
  for (const spread kind : all_spreads) {
    for (size_t i = 0; i < elements_per_spread; ++i) {
      const std::vector<T> drawn = Call::sample(random, kind);
      for (size_t j = 0; j < Call::inputs; ++j) in[j].push_back(drawn[j]);
    }
  }
  const size_t n = in[0].size();
  std::vector<T> out(Call::outputs * n);
  if (how == form::array) {
    std::vector<gammut::span<T>> columns;
    for (size_t j = 0; j < Call::outputs; ++j) columns.push_back({&out[j * n], n});
    test::call_on_arrays<Call>([&](size_t j) { return gammut::span<const T>{in[j].data(), n}; }, columns.data());
  } else {
    for (size_t i = 0; i < n; ++i) {
      std::array<T, Call::outputs> results{};
      test::call_by_value<Call>([&](size_t j) { return in[j][i]; }, results.data());
      for (size_t j = 0; j < Call::outputs; ++j) out[j * n + i] = results[j];
    }
  }
  digest hash;
  hash.add(out);
  return hash.value();
}

template <bool Gradient, class T>
void add_dirichlet_kl(digest& hash, form how, const test::samples::dirichlet_rows<T>& in, size_t width) {
  const size_t rows = in.p.size() / width;
  std::vector<T> kl(rows);
  std::vector<T> d_p(Gradient ? in.p.size() : 0);
  std::vector<T> d_q(d_p.size());
  if (how == form::array) {
    const auto p = gammut::rows(in.p, width);
    const auto q = gammut::rows(in.q, width);
    if constexpr (Gradient) {
      gammut::dirichlet_kl_grad(p, q, kl, gammut::rows(d_p, width), gammut::rows(d_q, width));
    } else {
      gammut::dirichlet_kl(p, q, kl);
    }
  } else {
    for (size_t i = 0; i < rows; ++i) {
      const gammut::span<const T> p{&in.p[i * width], width};
      const gammut::span<const T> q{&in.q[i * width], width};
      if constexpr (Gradient) {
        kl[i] = gammut::dirichlet_kl_grad(p, q, gammut::span<T>{&d_p[i * width], width},
                                          gammut::span<T>{&d_q[i * width], width});
      } else {
        kl[i] = gammut::dirichlet_kl(p, q);
      }
    }
  }
  hash.add(kl);
  hash.add(d_p);
  hash.add(d_q);
}

template <bool Gradient, class T>
std::uint64_t hash_dirichlet_kl(form how) {
  // Short and long rows take different code, as do batches of few and of many rows.
  constexpr std::array<std::array<size_t, 2>, 7> shapes{
      {{3, 1}, {37, 2}, {19, 3}, {3, 10}, {2, 32}, {2, 33}, {1, 101}}};
  random_source<T> random;
  digest hash;
  for (const spread kind : all_spreads) {
    for (const auto& [rows, width] : shapes) {
      add_dirichlet_kl<Gradient>(hash, how, test::samples::dirichlet(random, kind, rows, width), width);
    }
  }
  return hash.value();
}

/// The defaults; uneven weights and prior; and too many raters for the product form, without the KL.
template <class T>
std::array<gammut::evidential_options<T>, 3> head_options() {
  std::array<gammut::evidential_options<T>, 3> heads;
  heads[1].annotators = 4;
  heads[1].positive_weight = T{1.75};
  heads[1].negative_weight = T{0.625};
  heads[1].kl_weight = T{0.375};
  heads[1].prior = {T{1.875}, T{0.125}};
  heads[2].annotators = 25;
  heads[2].kl_weight = 0;
  return heads;
}

template <bool Gradient, class T>
void add_sample_losses(digest& hash, form how, const test::samples::evidential_rows<T>& in,
                       const gammut::evidential_options<T>& options) {
  std::vector<T> loss(in.labels.size());
  std::vector<T> d_alpha(Gradient ? in.alpha.size() : 0);
  if (how == form::array) {
    if constexpr (Gradient) {
      gammut::evidential_sample_loss_grad(gammut::rows(in.alpha, 2), in.labels, options, loss,
                                          gammut::rows(d_alpha, 2));
    } else {
      gammut::evidential_sample_loss(gammut::rows(in.alpha, 2), in.labels, options, loss);
    }
  } else {
    for (size_t i = 0; i < loss.size(); ++i) {
      if constexpr (Gradient) {
        const auto [value, d_alpha0, d_alpha1] =
            gammut::evidential_sample_loss_grad(in.alpha[2 * i], in.alpha[2 * i + 1], in.labels[i], options);
        loss[i] = value;
        d_alpha[2 * i] = d_alpha0;
        d_alpha[2 * i + 1] = d_alpha1;
      } else {
        loss[i] = gammut::evidential_sample_loss(in.alpha[2 * i], in.alpha[2 * i + 1], in.labels[i], options);
      }
    }
  }
  hash.add(loss);
  hash.add(d_alpha);
}

template <bool Gradient, class T>
std::uint64_t hash_sample_loss(form how) {
  random_source<T> random;
  digest hash;
  for (const spread kind : all_spreads) {
    for (const auto& options : head_options<T>()) {
      add_sample_losses<Gradient>(hash, how, test::samples::evidential(random, kind, samples_per_spread), options);
    }
  }
  return hash.value();
}

template <bool Gradient, class T>
std::uint64_t hash_mean_loss(form /*only the array form exists*/) {
  random_source<T> random;
  digest hash;
  for (const spread kind : all_spreads) {
    for (const auto& options : head_options<T>()) {
      const auto in = test::samples::evidential(random, kind, samples_per_spread);
      if constexpr (Gradient) {
        std::vector<T> d_alpha(in.alpha.size());
        hash.add(gammut::evidential_loss_grad(gammut::rows(in.alpha, 2), in.labels, options, gammut::rows(d_alpha, 2)));
        hash.add(d_alpha);
      } else {
        hash.add(gammut::evidential_loss(gammut::rows(in.alpha, 2), in.labels, options));
      }
    }
  }
  return hash.value();
}

template <bool Gradient, class T>
std::uint64_t hash_multihead_loss(form /*only the array form exists*/) {
  const auto heads = head_options<T>();
  random_source<T> random;
  digest hash;
  for (const spread kind : all_spreads) {
    const auto in = test::samples::evidential(random, kind, samples_per_spread * heads.size());
    const auto alpha = gammut::rows(in.alpha, 2 * heads.size());
    const auto labels = gammut::rows(in.labels, heads.size());
    if constexpr (Gradient) {
      std::vector<T> d_alpha(in.alpha.size());
      hash.add(gammut::evidential_multihead_loss_grad(alpha, labels, heads, gammut::rows(d_alpha, 2 * heads.size())));
      hash.add(d_alpha);
    } else {
      hash.add(gammut::evidential_multihead_loss(alpha, labels, heads));
    }
  }
  return hash.value();
}

struct hashed_function {
  const char* name;
  std::uint64_t (*of_float)(form);
  std::uint64_t (*of_double)(form);
};

#define GAMMUT_TEST_HASHED(function, inputs, outputs, sampler) \
  {#function, hash_elementwise<test::calls::function, float>, hash_elementwise<test::calls::function, double>},

constexpr hashed_function functions[] = {
    GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_HASHED)  //
    {"dirichlet_kl", hash_dirichlet_kl<false, float>, hash_dirichlet_kl<false, double>},
    {"dirichlet_kl_grad", hash_dirichlet_kl<true, float>, hash_dirichlet_kl<true, double>},
    {"evidential_sample_loss", hash_sample_loss<false, float>, hash_sample_loss<false, double>},
    {"evidential_sample_loss_grad", hash_sample_loss<true, float>, hash_sample_loss<true, double>},
    {"evidential_loss", hash_mean_loss<false, float>, hash_mean_loss<false, double>},
    {"evidential_loss_grad", hash_mean_loss<true, float>, hash_mean_loss<true, double>},
    {"evidential_multihead_loss", hash_multihead_loss<false, float>, hash_multihead_loss<false, double>},
    {"evidential_multihead_loss_grad", hash_multihead_loss<true, float>, hash_multihead_loss<true, double>},
};

pin pin_of(std::string_view name) {
  for (const pin& row : pins) {
    if (name == row.name) return row;
  }
  return {"", 0, 0};
}

int count_mismatches(const char* name, const char* type, std::uint64_t (*hash)(form), std::uint64_t pinned) {
  int mismatches = 0;
  for (const form how : {form::one_by_one, form::array}) {
    const std::uint64_t found = hash(how);
    if (found == pinned) continue;
    std::printf("%s, %s, %s: 0x%016" PRIx64 " is not the pinned 0x%016" PRIx64 "\n", name, type,
                how == form::array ? "array" : "one by one", found, pinned);
    ++mismatches;
  }
  return mismatches;
}

int check() {
  std::printf("isa: %s\n", gammut::isa_name(gammut::active_isa()));
  int mismatches = 0;
  for (const hashed_function& f : functions) {
    const pin pinned = pin_of(f.name);
    mismatches += count_mismatches(f.name, "float", f.of_float, pinned.of_float);
    mismatches += count_mismatches(f.name, "double", f.of_double, pinned.of_double);
  }
  if (mismatches != 0) {
    std::printf("%d hashes differ\n", mismatches);
    return 1;
  }
  std::puts("all hashes match");
  return 0;
}

int print() {
  for (const hashed_function& f : functions) {
    std::printf("    {\"%s\", 0x%016" PRIx64 ", 0x%016" PRIx64 "},\n", f.name, f.of_float(form::array),
                f.of_double(form::array));
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 1) return check();
  if (argc == 2 && std::string_view(argv[1]) == "--print") return print();
  std::fputs("usage: pinned_hashes [--print]\n", stderr);
  return 2;
}
