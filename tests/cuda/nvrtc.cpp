// The kernels that NVRTC made of nvrtc_kernels.cu give the host's bits. They are read from nvrtc.fatbin.
#include <cmath>
#include <fstream>
#include <iterator>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "cuda/harness.hpp"
#include "support/records.hpp"

#define GAMMUT_TEST_EXPORT(name)             \
  [[maybe_unused]] const bool added_##name = \
      add(call<float>{#name "_float", run_##name<float>}, call<double>{#name "_double", run_##name<double>});

namespace test::nvrtc {
template <class T>
struct inputs;
template <class T>
struct outputs;

template <class T>
struct call {
  const char* kernel;
  void (*on_host)(const inputs<T>&, outputs<T>&);
};
}  // namespace test::nvrtc

#include "cuda/nvrtc_calls.hpp"

// How compilers hand kernels to the runtime. Unlike the driver's API, this also works where a simulator stands in.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
void** __cudaRegisterFatBinary(void* wrapper);
void __cudaRegisterFatBinaryEnd(void** module);
void __cudaRegisterFunction(void** module, const char* handle, const char* device_name, const char* name, int limit,
                            void*, void*, void*, void*, void*);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace test::nvrtc {
namespace {

/// The address of a kernel's name becomes its handle. This runs before main makes the runtime's first call.
bool register_kernels() {
  std::ifstream file("nvrtc.fatbin", std::ios::binary);
  static const std::string image(std::istreambuf_iterator<char>(file), {});
  if (image.empty()) return false;
  static struct {
    int magic, version;
    const void *image, *unused;
  } wrapper{0x466243b1, 1, image.data(), nullptr};
  void** const module = __cudaRegisterFatBinary(&wrapper);
  const auto add_each = [&](const auto& calls) {
    for (const auto& f : calls) __cudaRegisterFunction(module, f.kernel, f.kernel, f.kernel, -1, {}, {}, {}, {}, {});
  };
  add_each(every<call<float>>()), add_each(every<call<double>>());
  __cudaRegisterFatBinaryEnd(module);
  return true;
}
const bool registered = register_kernels();

constexpr unsigned blocks = 3, threads = 128;

/// The numbers are fractions, rising whole numbers and numbers above 1, in all 81 combinations, so that every function
/// has some in its domain. The other cases add negative, huge and subnormal ones.
template <class T>
managed<inputs<T>> cases() {
  constexpr unsigned ordinary = 3 * 81;
  random_source<T> random;
  managed<inputs<T>> all(std::size_t{blocks} * threads);
  for (unsigned i = 0; i < all.size(); ++i) {
    inputs<T>& in = all[i];
    in.index = i, in.entmax_alpha = 1 + random.binades(-4, 1);
    const auto extreme = [&] { return random.binades(limits<T>::min_exponent - 10, limits<T>::max_exponent - 2); };
    for (unsigned j = 0, kinds = i; j < most_inputs; ++j, kinds /= 3) {
      const T whole = std::floor(random.binades(0, 3)) + static_cast<T>(16 * j);
      in.x[j] = kinds % 3 == 0 ? random.binades(-4, -1) : kinds % 3 == 1 ? whole : random.binades(0, 5);
    }
    for (std::size_t j = 0; j < width; ++j) {
      in.a[j] = random.binades(-3, 2), in.b[j] = random.binades(-3, 6);
      in.counts[j] = static_cast<int>(random.binades(-1, 7));
    }
    gammut::softmax(in.a, in.p), gammut::log_softmax(in.a, in.log_p);
    if (i >= ordinary) {
      T& x = in.x[i / 2 % most_inputs];
      x = i % 2 == 0 ? -x : extreme();
      in.a[i % width] = extreme();
    }
  }
  return all;
}

GPU_TEST_OF_REALS(bits, every_call_has_the_hosts_bits) {
  if (!registered) throw std::runtime_error("found no nvrtc.fatbin");
  const managed<inputs<T>> in = cases<T>();
  for (const call<T>& f : every<call<T>>()) {
    managed<outputs<T>> found(in.size());
    const inputs<T>* in_data = in.data();
    outputs<T>* found_data = found.data();
    void* arguments[] = {&in_data, &found_data};
    check_cuda(cudaLaunchKernel(f.kernel, dim3(blocks), dim3(threads), arguments, 0, stream()));
    finish();
    std::set<T> finite;
    for (std::size_t i = 0; i < in.size(); ++i) {
      outputs<T> want{};
      f.on_host(in[i], want);
      expect_equal_bits(members<T>(found[i]), members<T>(want), case_name(f.kernel, {i}));
      for (const T y : members<T>(want)) {
        if (std::isfinite(y)) finite.insert(y);
      }
    }
    expect(finite.size() >= 3, std::string(f.kernel) + " has hardly a case in its domain");
  }
}

}  // namespace
}  // namespace test::nvrtc
