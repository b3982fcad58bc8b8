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

#include "support/compiled.hpp"
#include "support/compiled_dirichlet.hpp"
#include "support/compiled_evidential.hpp"
#include "support/expect.hpp"
#include "support/placed.hpp"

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
  table<T> columns(f.inputs);
  for (size_t i = 0; i < size; ++i) {
    const std::vector<T> arguments = f.sample(random, all_spreads[i * all_spreads.size() / size]);
    for (size_t j = 0; j < f.inputs; ++j) columns[j].push_back(arguments[j]);
  }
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
  for (const size_t size : {3, 3001}) {
    for (const layout how : {layout::packed, layout::reversed}) {
#define GAMMUT_TEST_CHECK(function, inputs, outputs, sampler) expect_no_allocation(compiled::function<T>(), size, how);
      GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_CHECK)
#undef GAMMUT_TEST_CHECK
    }
  }
}

TEST_BOTH_TYPES("dirichlet_kl allocates nothing") {
  using api = compiled::dirichlet<T>;
  random_source<T> random;
  for (const size_t width : {2, 32, 33, 3001}) {
    for (const spread kind : all_spreads) {
      for (const layout how : {layout::packed, layout::transposed}) {
        CAPTURE(width);
        const size_t count = 1000 / width + 2;
        const auto in = samples::dirichlet(random, kind, count, width);
        const std::vector<T> prior = slice(in.q, 0, width);
        placed<T> p(in.p, width, how), q(in.q, width, how), d_p(count, width, how), d_q(count, width, how);
        std::vector<T> value(count);
        CHECK(allocations_in([&] {
                api::kl(p.matrix().row(0), q.matrix().row(0));
                api::kl_grad(p.matrix().row(0), q.matrix().row(0), d_p.matrix().row(0), d_q.matrix().row(0));
                api::kl(p.matrix(), q.matrix(), view(value));
                api::kl(p.matrix(), prior, view(value));
                api::kl_grad(p.matrix(), q.matrix(), view(value), d_p.matrix());
                api::kl_grad(p.matrix(), q.matrix(), view(value), d_p.matrix(), d_q.matrix());
                api::kl_grad(prior, q.matrix(), view(value), d_p.matrix(), d_q.matrix());
              }) == 0);
      }
    }
  }
}

TEST_BOTH_TYPES("the evidential losses allocate nothing") {
  using api = compiled::evidential<T>;
  using gammut::rows;
  constexpr size_t heads = 20, size = 101 * heads;
  const std::vector<typename api::options> options(heads);
  random_source<T> random;
  for (const spread kind : all_spreads) {
    const auto in = samples::evidential(random, kind, size);
    std::vector<T> losses(size), d_alpha(2 * size);
    CHECK(allocations_in([&] {
            api::loss(rows(in.alpha, 2), view(in.labels), {});
            api::loss_grad(rows(in.alpha, 2), view(in.labels), {}, rows(d_alpha, 2));
            api::sample_loss(rows(in.alpha, 2), view(in.labels), {}, view(losses));
            api::sample_loss_grad(rows(in.alpha, 2), view(in.labels), {}, view(losses), rows(d_alpha, 2));
            api::multihead_loss(rows(in.alpha, 2 * heads), rows(in.labels, heads), options);
            api::multihead_loss_grad(rows(in.alpha, 2 * heads), rows(in.labels, heads), options,
                                     rows(d_alpha, 2 * heads));
          }) == 0);
  }
}

}  // namespace
}  // namespace test
