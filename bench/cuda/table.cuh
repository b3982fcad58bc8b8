// The benchmark's inputs, and how a row of its table is checked, timed and printed.
#pragma once

#include <cmath>
#include <cstdio>
#include <random>
#include <string>
#include <utility>

#include "agreement.hpp"
#include "launches.cuh"
#include "measure.cuh"

// The first two arguments of table::elementwise.
#define BENCH_CALL(name) #name, [](const auto&... arguments) { gammut::gpu::name(arguments...); }

// A peer of one expression, with its parameters in brackets.
#define BENCH_FORMULA(parameters, ...) [] __device__ parameters { return __VA_ARGS__; }

// A family's file ends with this.
#define BENCH_FAMILY(name)           \
  template void name(table<float>&); \
  template void name(table<double>&)

namespace bench {

struct settings {
  std::size_t elements = std::size_t{1} << 24U;  // so that an input and an output together outgrow the L2 cache
  std::size_t repetitions = 15;
  std::string only;
};

constexpr std::size_t long_row = 512;  // it divides the number of elements

inline std::string of_width(std::size_t width) { return "K = " + std::to_string(width); }

/// What gammut is timed beside. It has no launch if its library is missing.
template <class T>
struct peer {
  const char* name;
  launch<T> run;
  bool (*agrees)(const std::vector<T>&, const std::vector<T>&) = same_values<T>;
};

template <class T>
class table {
 public:
  using array = device_array<T>;

  explicit table(settings given) : given_(std::move(given)), from_(size()), to_(size()) {}

  std::size_t size() const { return given_.elements; }
  bool has(const std::string& function) const { return function.find(given_.only) != std::string::npos; }

  /// f(i, u) for each index, with u uniform in (0, 1), in float too.
  template <class F>
  std::vector<T> draw(const F& f, std::size_t count) {
    std::vector<T> values(count);
    for (std::size_t i = 0; i < count; ++i) {
      values[i] = static_cast<T>(f(i, std::ldexp(static_cast<double>(engine_() >> 40U | 1U), -24)));
    }
    return values;
  }
  std::vector<T> uniform(double low, double high) {
    return draw([=](std::size_t, double u) { return low + (high - low) * u; }, size());
  }
  std::vector<T> log_uniform(double low, double high) {
    return draw([=](std::size_t, double u) { return low * std::pow(high / low, u); }, size());
  }
  std::vector<T> whole(int low, int high) {
    return draw([=](std::size_t, double u) { return low + std::floor(u * (high - low + 1)); }, size());
  }

  /// The row of ours(inputs..., outputs...), beside a kernel that calls `formula` on each element, if that is not null.
  template <std::size_t Outputs = 1, class Ours, class Formula, class... In>
  void elementwise(const char* function, Ours ours, const std::string& inputs, const char* library, Formula formula,
                   const In&... in) {
    const launch<T> call = [&](gammut::span<T> y) {
      call_on_parts(ours, y, std::make_index_sequence<Outputs>{}, in...);
    };
    row(function, inputs, Outputs * size(), call, {library, on_elements(formula, size(), in.data()...)});
  }

  /// Both launches write `outputs` numbers.
  void row(const std::string& function, const std::string& inputs, std::size_t outputs, const launch<T>& ours,
           const peer<T>& other) {
    if (!has(function)) return;
    array our_values(outputs), peer_values(outputs);
    ours(our_values);
    if (other.run) other.run(peer_values);
    check(cudaGetLastError());
    if (other.run && !other.agrees(our_values.to_host(), peer_values.to_host())) {
      throw std::runtime_error(function + ", " + inputs + ": the peer disagrees");
    }
    std::printf("| %s | %s | %s | %s |", function.c_str(), inputs.c_str(),
                sizeof(T) == sizeof(float) ? "float" : "double", other.run ? other.name : "");
    if (given_.repetitions != 0) {
      std::vector<std::function<void()>> rivals{[&] { ours(our_values); }, [&] { copy(); }};
      if (other.run) rivals.emplace_back([&] { other.run(peer_values); });
      print_times(best_times(rivals, given_.repetitions));
    }
    std::puts("");
    std::fflush(stdout);
  }

 private:
  template <class Ours, std::size_t... J, class... In>
  void call_on_parts(Ours ours, gammut::span<T> y, std::index_sequence<J...> /*outputs*/, const In&... in) const {
    ours(in..., gammut::span<T>(y.data() + J * size(), size())...);
  }

  void copy() { check(cudaMemcpyAsync(to_.data(), from_.data(), size() * sizeof(T), cudaMemcpyDeviceToDevice)); }

  // Those of gammut, the copy and any peer.
  void print_times(const std::vector<double>& seconds) const {
    const double scale = 1e12 / static_cast<double>(size()), ours = seconds[0] * scale, copied = seconds[1] * scale;
    if (seconds.size() == 2) {
      std::printf(" %.2f | | %.2f | | %.2f |", ours, copied, ours / copied);
    } else {
      const double other = seconds[2] * scale;
      std::printf(" %.2f | %.2f | %.2f | %.2f | %.2f |", ours, other, copied, other / ours, ours / copied);
    }
  }

  settings given_;
  array from_, to_;
  std::mt19937_64 engine_{1};
};

// Each is in the file of its name.
template <class T>
void special(table<T>& t);
template <class T>
void densities(table<T>& t);
template <class T>
void losses(table<T>& t);
template <class T>
void tails(table<T>& t);
template <class T>
void quantiles(table<T>& t);
template <class T>
void samplers(table<T>& t);
template <class T>
void reductions(table<T>& t);
template <class T>
void simplex(table<T>& t);

}  // namespace bench
