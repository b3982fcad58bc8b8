// usage: PROGRAM GROUP...   Exits with 1 if a check fails, and with 77 if there is no device.
#include "cuda/harness.hpp"

#include <cstdio>
#include <stdexcept>
#include <string_view>

namespace test {
namespace {

struct test_case {
  std::string_view group;
  const char* name;
  void (*body)();
};

std::vector<test_case>& all_tests() {
  static std::vector<test_case> tests;
  return tests;
}

int checks = 0, failures = 0;

void run(const test_case& test) {
  const int checks_before = checks, failures_before = failures;
  try {
    test.body();
  } catch (const std::exception& error) {
    expect(false, std::string("unexpected exception: ") + error.what());
  }
  if (checks == checks_before) expect(false, "the test checked nothing");
  std::printf("%s %s, %d checks\n", failures == failures_before ? "passed" : "FAILED", test.name,
              checks - checks_before);
  std::fflush(stdout);
}

void run_group(std::string_view group) {
  const int checks_before = checks;
  for (const test_case& test : all_tests()) {
    if (test.group == group) run(test);
  }
  if (checks == checks_before) expect(false, "there is no group " + std::string(group));
}

}  // namespace

bool add_test(const char* group, const char* name, void (*body)()) {
  all_tests().push_back({group, name, body});
  return true;
}

void expect(bool holds, const std::string& what) {
  constexpr int most_printed = 40;
  ++checks;
  if (!holds && ++failures <= most_printed) std::printf("  failed: %s\n", what.c_str());
}

std::string case_name(const std::string& name, std::initializer_list<std::size_t> numbers) {
  std::string text = name;
  for (const std::size_t number : numbers) text += " " + std::to_string(number);
  return text;
}

void report_difference(const std::string& what, std::size_t index, double found, double want) {
  char text[128];
  std::snprintf(text, sizeof text, ": element %zu is %a, not %a", index, found, want);
  expect(false, what + text);
}

void check_cuda(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

cudaStream_t stream() {
  static cudaStream_t created = nullptr;
  if (created == nullptr) check_cuda(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking));
  return created;
}

void finish() {
  check_cuda(cudaGetLastError());
  auto capture = cudaStreamCaptureStatusNone;
  check_cuda(cudaStreamIsCapturing(stream(), &capture));
  if (capture == cudaStreamCaptureStatusNone) check_cuda(cudaStreamSynchronize(stream()));
}

}  // namespace test

int main(int argc, char** argv) {
  constexpr int skipped = 77;
  if (argc < 2) {
    std::fprintf(stderr, "usage: %s GROUP...\n", argv[0]);
    return 2;
  }
  int devices = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&devices); status != cudaSuccess || devices == 0) {
    std::printf("SKIPPED: no CUDA device (%s)\n", cudaGetErrorString(status));
    return skipped;
  }
  cudaDeviceProp device{};
  test::check_cuda(cudaGetDeviceProperties(&device, 0));
  std::printf("device: %s, sm_%d%d\n", device.name, device.major, device.minor);
  for (int i = 1; i < argc; ++i) test::run_group(argv[i]);
  return test::failures == 0 ? 0 : 1;
}
