// Times gammut::gpu beside CUDA's built-in functions, the textbook kernels and a device-to-device copy.
//
// usage: gammut_cuda_bench [--elements N] [--repetitions N]
// With no repetitions nothing is timed: gammut and then its peer are launched once, and their results compared.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <gammut/cuda.hpp>
#include <random>
#include <string>

#include "measure.cuh"
#include "peers.cuh"
#include "row_peers.cuh"

namespace bench {
namespace {

namespace gpu = gammut::gpu;

struct settings {
  std::size_t elements = std::size_t{1} << 24U;  // so that an input and an output together outgrow the L2 cache
  std::size_t repetitions = 15;
};

constexpr std::size_t widest_row = 512;

template <class T>
class cases {
 public:
  explicit cases(settings given) : n_(given.elements), repetitions_(given.repetitions), copied_(n_) {}

  void run() {
    one_argument("(0, 20)", uniform(0, 20));
    one_argument("1e-3 to 1e6", log_uniform(1e-3, 1e6));
    const array negative = uniform(-20, 0), a = log_uniform(0.01, 100), b = log_uniform(0.01, 100);
    elementwise<peers::lgamma>(
        "lgamma", "(-20, 0)", [&](output y) { gpu::lgamma(negative, y); }, negative);
    elementwise<peers::exp>(
        "exp", "(-20, 0)", [&](output y) { gpu::exp(negative, y); }, negative);
    elementwise<peers::lbeta>(
        "lbeta", "0.01 to 100", [&](output y) { gpu::lbeta(a, b, y); }, a, b);
    for (const int trials : {3, 100}) beta_binomial(trials, a, b);
    for (const std::size_t width : {std::size_t{2}, std::size_t{16}, widest_row}) dirichlet_kl(width, a, b);
    whole_rows(uniform(-2, 2));
  }

 private:
  using array = device_array<T>;
  using output = gammut::span<T>;
  using launch = std::function<void(output)>;

  /// An array of f(u), for u uniform in [0, 1).
  template <class F>
  array draw(const F& f, std::size_t count) {
    std::vector<T> values(count);
    for (T& x : values) x = static_cast<T>(f(std::ldexp(static_cast<double>(engine_() >> 11U), -53)));
    return array(values);
  }
  array uniform(double low, double high) {
    return draw([=](double u) { return low + (high - low) * u; }, n_);
  }
  array log_uniform(double low, double high) {
    return draw([=](double u) { return low * std::pow(high / low, u); }, n_);
  }

  void one_argument(const char* inputs, const array& x) {
    elementwise<peers::log>(
        "log", inputs, [&](output y) { gpu::log(x, y); }, x);
    elementwise<peers::lgamma>(
        "lgamma", inputs, [&](output y) { gpu::lgamma(x, y); }, x);
    elementwise<peers::digamma>(
        "digamma", inputs, [&](output y) { gpu::digamma(x, y); }, x);
  }

  void beta_binomial(int trials, const array& a, const array& b) {
    const array k = draw([&](double u) { return std::floor(u * (trials + 1)); }, n_), n(std::vector<T>(n_, T(trials)));
    const launch ours = [&](output y) { gpu::beta_binomial_logpmf(k, n, a, b, y); };
    elementwise<peers::beta_binomial>("beta_binomial_logpmf", "n = " + std::to_string(trials), ours, k, n, a, b);
  }

  void dirichlet_kl(std::size_t width, const array& p, const array& q) {
    const launch ours = [&](output y) { gpu::dirichlet_kl(gammut::rows(p, width), gammut::rows(q, width), y); };
    const launch peer = [&](output y) { peers::dirichlet_kl(y.size(), width, p.data(), q.data(), y.data()); };
    compare("dirichlet_kl", "K = " + std::to_string(width), n_ / width, p, ours, peer);
  }

  void whole_rows(const array& x) {
    const auto in = gammut::rows(x, widest_row);
    const auto as_rows = [](output y) { return gammut::rows(y, widest_row); };
    on_rows<peers::sum>("sum", in.rows(), x, [&](output y) { gpu::sum(in, y); });
    on_rows<peers::cumsum>("cumsum", n_, x, [&](output y) { gpu::cumsum(in, as_rows(y)); });
    on_rows<peers::softmax>("softmax", n_, x, [&](output y) { gpu::softmax(in, as_rows(y)); });
    on_rows<peers::sparsemax>("sparsemax", n_, x, [&](output y) { gpu::sparsemax(in, as_rows(y)); });

    const array square = draw([](double u) { return 2 * u - 1; }, widest_row * widest_row);
    const launch ours = [&](output y) { gpu::matmul(in, gammut::rows(square, widest_row), as_rows(y)); };
    const launch peer = [&](output y) { peers::matmul(n_, widest_row, x.data(), square.data(), y.data()); };
    compare("matmul", "rows times 512 x 512", n_, x, ours, peer);
  }

  template <class Peer>
  void on_rows(const char* function, std::size_t outputs, const array& x, const launch& ours) {
    const launch peer = [&](output y) { peers::on_rows<Peer>(n_ / widest_row, widest_row, x.data(), y.data()); };
    compare(function, "K = " + std::to_string(widest_row), outputs, x, ours, peer);
  }

  template <class Peer, class... More>
  void elementwise(const char* function, const std::string& inputs, const launch& ours, const array& first,
                   const More&... more) {
    const launch peer = [&](output y) { peers::map<Peer>(n_, y.data(), first.data(), more.data()...); };
    compare(function, inputs, n_, first, ours, peer);
  }

  // The textbook formulas cancel, so this only shows that both compute the same function.
  static void require_agreement(const char* function, const std::vector<T>& ours, const std::vector<T>& peer) {
    for (std::size_t i = 0; i < ours.size(); ++i) {
      if (ours[i] == peer[i] || std::abs(ours[i] - peer[i]) <= 1e-2 * (1 + std::abs(ours[i]))) continue;
      throw std::runtime_error(std::string(function) + ": the peer disagrees at element " + std::to_string(i));
    }
  }

  void compare(const char* function, const std::string& inputs, std::size_t outputs, const array& first,
               const launch& ours, const launch& peer) {
    array our_values(outputs), peer_values(outputs);
    ours(our_values);
    peer(peer_values);
    check(cudaGetLastError());
    require_agreement(function, our_values.to_host(), peer_values.to_host());
    std::printf("| %s | %s | %s |", function, inputs.c_str(), sizeof(T) == sizeof(float) ? "float" : "double");
    if (repetitions_ != 0) {
      const auto copy = [&] {
        check(cudaMemcpyAsync(copied_.data(), first.data(), n_ * sizeof(T), cudaMemcpyDeviceToDevice));
      };
      const auto best = best_times({[&] { ours(our_values); }, [&] { peer(peer_values); }, copy}, repetitions_);
      const double scale = 1e12 / static_cast<double>(n_);
      std::printf(" %.2f | %.2f | %.2f | %.2f | %.2f |", best[0] * scale, best[1] * scale, best[2] * scale,
                  best[1] / best[0], best[0] / best[2]);
    }
    std::puts("");
    std::fflush(stdout);
  }

  std::size_t n_, repetitions_;
  array copied_;
  std::mt19937_64 engine_{1};
};

bool parse(int argc, char** argv, settings& given) {
  for (int i = 1; i + 1 < argc; i += 2) {
    const std::string name = argv[i], value = argv[i + 1];
    if (name != "--elements" && name != "--repetitions") return false;
    if (value.empty() || value.find_first_not_of("0123456789") != std::string::npos) return false;
    (name == "--elements" ? given.elements : given.repetitions) = std::stoull(value);
  }
  return argc % 2 == 1 && given.elements != 0 && given.elements % widest_row == 0;
}

int run(int argc, char** argv) {
  settings given;
  if (!parse(argc, argv, given)) {
    std::fprintf(stderr, "usage: %s [--elements MULTIPLE_OF_%zu] [--repetitions N]\n", argv[0], widest_row);
    return 2;
  }
  if (int devices = 0; cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("SKIPPED: no CUDA device");
    return 77;
  }
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, 0));
  std::printf("%s, sm_%d%d, %zu elements\n\n", device.name, device.major, device.minor, given.elements);
  if (given.repetitions != 0) {
    std::puts("| function | inputs | type | gammut, ps/element | peer | copy | peer / gammut | gammut / copy |");
    std::puts("|---|---|---|--:|--:|--:|--:|--:|");
  }
  cases<float>(given).run();
  cases<double>(given).run();
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
