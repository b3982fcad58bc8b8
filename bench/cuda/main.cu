// Times gammut::gpu beside what people would run instead, and beside a device-to-device copy. Each other .cu file here
// holds the rows of a family.
//
// usage: gammut_cuda_bench [--elements N] [--repetitions N] [--only PART_OF_A_NAME]
// With no repetitions nothing is timed: gammut and then its peer are launched once, and their results compared.
#include <cstdio>
#include <string>

#include "table.cuh"

namespace bench {
namespace {

bool parse(int argc, char** argv, settings& given) {
  for (int i = 1; i + 1 < argc; i += 2) {
    const std::string name = argv[i], value = argv[i + 1];
    if (name == "--only") {
      given.only = value;
      continue;
    }
    if (name != "--elements" && name != "--repetitions") return false;
    if (value.empty() || value.find_first_not_of("0123456789") != std::string::npos) return false;
    (name == "--elements" ? given.elements : given.repetitions) = std::stoull(value);
  }
  return argc % 2 == 1 && given.elements != 0 && given.elements % long_row == 0;
}

template <class T>
void print_rows(const settings& given) {
  table<T> t(given);
  for (const auto family :
       {special<T>, densities<T>, losses<T>, tails<T>, quantiles<T>, samplers<T>, reductions<T>, simplex<T>}) {
    family(t);
  }
}

int run(int argc, char** argv) {
  settings given;
  if (!parse(argc, argv, given)) {
    std::fprintf(stderr, "usage: %s [--elements MULTIPLE_OF_%zu] [--repetitions N] [--only PART_OF_A_NAME]\n", argv[0],
                 long_row);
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
    std::puts(
        "| function | inputs | type | beside | gammut, ps/element | peer | copy | peer / gammut | gammut / copy |");
    std::puts("|---|---|---|---|--:|--:|--:|--:|--:|");
  }
  print_rows<float>(given);
  print_rows<double>(given);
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
