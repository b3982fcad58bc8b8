// No call allocates. This program replaces glibc's allocation functions, which every operator new ends in.
#include "resources/allocations.hpp"

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <new>
#include <string>
#include <vector>

#include "support/expect.hpp"
#include "support/placed.hpp"
#include "support/records.hpp"

namespace {
std::atomic<std::size_t> allocations{0};

void* counted(void* memory) {
  ++allocations;
  return memory;
}
}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name): glibc's names
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);

void* malloc(std::size_t size) noexcept { return counted(__libc_malloc(size)); }
void* calloc(std::size_t count, std::size_t size) noexcept { return counted(__libc_calloc(count, size)); }
void* realloc(void* old, std::size_t size) noexcept { return counted(__libc_realloc(old, size)); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return counted(__libc_memalign(alignment, size));
}
int posix_memalign(void** memory, std::size_t alignment, std::size_t size) noexcept {
  *memory = aligned_alloc(alignment, size);
  return *memory == nullptr ? ENOMEM : 0;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

namespace test {

using std::size_t;

size_t allocations_in(const std::function<void()>& call) {
  const size_t before = allocations;
  call();
  return allocations - before;
}

namespace {

TEST_CASE("the counter sees malloc and each kind of operator new") {
  void* volatile memory = nullptr;
  CHECK(allocations_in([&] { memory = std::malloc(8); }) == 1);
  std::free(memory);
  CHECK(allocations_in([&] { memory = operator new(8); }) == 1);
  operator delete(memory);
  CHECK(allocations_in([&] { memory = operator new (128, std::align_val_t{128}); }) == 1);
  operator delete (memory, std::align_val_t{128});
}

template <class T>
void expect_no_allocation(const elementwise<T>& f, size_t size, layout how) {
  INFO(std::string(f.name), " of ", size);
  random_source<T> random;
  const table<T> columns = f.draw(random, all_spreads, size / all_spreads.size());
  std::vector<placed<T>> inputs, outputs(f.outputs, placed<T>(size, 1, how));
  for (const std::vector<T>& column : columns) inputs.emplace_back(column, 1, how);
  std::vector<vector_in<T>> in(f.inputs);
  std::vector<vector_out<T>> out(f.outputs);
  for (size_t j = 0; j < f.inputs; ++j) in[j] = inputs[j].vector();
  for (size_t j = 0; j < f.outputs; ++j) out[j] = outputs[j].vector();
  const std::vector<int> integers(size, 3);

  CHECK(allocations_in([&] {
          f.strided(in.data(), out.data());
          f.with_number(0, 2, in.data(), out.data());
          f.with_integers(integers, in.data(), out.data());
        }) == 0);
}

TEST_BOTH_TYPES("elementwise calls allocate nothing") {
  for (const size_t size : {3, 3003}) {
    for (const layout how : {layout::packed, layout::reversed}) {
      for (const elementwise<T>& f : every<elementwise<T>>()) expect_no_allocation(f, size, how);
    }
  }
}

template <class T>
void expect_no_allocation(const rows_of<T>& f, size_t width, spread kind, layout how) {
  INFO(std::string(f.name), " of ", width);
  random_source<T> random;
  const size_t count = 1000 / width + 2;
  const auto in = f.draw(random, kind, count, width);
  placed<T> p(in.p, width, how), q(in.q, width, how), d_p(count, width, how), d_q(count, width, how);
  std::vector<T> value(count), common(count);
  const auto first = [&](const std::vector<T>& all) { return matrix_in<T>{all.data(), 1, width, 0, 1}; };
  for (size_t matrices = f.fewest_matrices(); matrices <= f.matrices; ++matrices) {
    const row_arguments<T> x{p.matrix(),
                             q.matrix(),
                             view(value),
                             matrices > 0 ? d_p.matrix() : matrix_out<T>{},
                             matrices > 1 ? d_q.matrix() : matrix_out<T>{},
                             view(common)};
    CHECK(allocations_in([&] {
            f.row_by_row(x);
            f.batch(x);
            if (!f.has_other) return;
            f.batch({first(in.p), x.other, x.value, x.d_alpha, x.d_other, x.common});
            f.batch({x.alpha, first(in.q), x.value, x.d_alpha, x.d_other, x.common});
          }) == 0);
  }
}

TEST_BOTH_TYPES("functions of Dirichlet rows allocate nothing") {
  for (const rows_of<T>& f : every<rows_of<T>>()) {
    for (const size_t width : {2, 32, 33, 3001}) {
      for (const spread kind : all_spreads) {
        for (const layout how : {layout::packed, layout::transposed}) expect_no_allocation(f, width, kind, how);
      }
    }
  }
}

}  // namespace
}  // namespace test
