// The distributions on a device. The hashes tie both of its forms to the host. Then a call per row, in one thread, is
// the reference for each way of launching.
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "cuda/distributions_forms.hpp"
#include "cuda/forms.hpp"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

using std::size_t;

template <class T>
int mismatches(const distribution_form<T>& calls) {
  return count_mismatches<T>(distribution_hashes<T, managed_allocator<T>>(calls), distribution_pins, calls.name);
}

GPU_TEST_OF_REALS(distributions_pinned, from_gpu_calls) { EXPECT(mismatches(distribution_gpu_calls<T>()) == 0); }

GPU_TEST_OF_REALS(distributions_pinned, from_user_kernels) { EXPECT(mismatches(distribution_user_kernels<T>()) == 0); }

/// Writes the matrices in place of the inputs. With `spoilt`, one row is invalid and one is extreme.
template <class T>
void check_rows(size_t index, size_t rows, size_t width, layout how, bool spoilt = false) {
  const row_function<T>& f = row_functions<T>[index];
  random_source<T> random(width);
  auto in = f.draw(random, spread::wide, rows, width);
  if (spoilt) in.p[width - 1] = -1, in.p[width] = limits<T>::denorm_min();
  const auto results = [&](const distribution_form<T>& form) {
    on_device<T> alpha(in.p, width, how), other(in.q, width, rotated(how, 1)), value(rows, 1, how);
    form.rows[index]({alpha.matrix(), other.matrix(), value.vector(), alpha.matrix(),
                      f.matrices > 1 ? other.matrix() : matrix_out<T>{}});
    EXPECT(alpha.guards_intact() && other.guards_intact() && value.guards_intact());
    return joined<T>({value.values(), alpha.values(), other.values()});
  };
  expect_equal_bits(results(distribution_gpu_calls<T>()), results(distribution_user_kernels<T>()),
                    case_name(f.name, {rows, width}));
}

GPU_TEST_OF_REALS(distributions, a_thread_a_warp_and_a_block_per_row) {
  for (size_t index = 0; index < row_function_count; ++index) {
    check_rows<T>(index, 0, 5, layout::packed);
    check_rows<T>(index, 259, 3, layout::transposed, true);
    check_rows<T>(index, 9, 70, layout::reversed, true);
    check_rows<T>(index, 2, 1030, layout::padded);
  }
}

GPU_TEST(distributions, integer_counts_against_one_row_of_concentrations) {
  const managed<int> counts{3, 0, 9, 0, 0, 4, 1, -1, 2};
  const managed<float> real_counts(counts.begin(), counts.end()), alpha{0.25, 3, 1.5};
  managed<float> found(3), want(3);
  multinomial_of_integers(gammut::rows(counts, 3), gammut::rows(alpha, 3), {found.data(), 3, 1});
  distribution_gpu_calls<float>().rows[row_index::dirichlet_multinomial_logpmf](
      {gammut::rows(alpha, 3), gammut::rows(real_counts, 3), {want.data(), 3, 1}});
  expect_equal_bits(found, want, "integer counts");
}

GPU_TEST_OF_REALS(distributions, one_launch_on_the_given_stream_and_none_for_a_bad_call) {
  const auto calls = distribution_gpu_calls<T>();
  managed<T> in(8, T{0.5}), out(64);
  const auto expect_queued = [&](const char* name, const auto& call) {
    runtime_spy spy;
    std::string message;
    try {
      call(3);
    } catch (const std::invalid_argument& error) {
      message = error.what();
    }
    expect(message.find(std::string("gpu::") + name) != std::string::npos && spy.calls.empty(), name);
    call(2);
    expect(spy.calls == "LW" && spy.on_other_streams == 0, name);  // the wait is finish()
  };
  for (size_t index = 0; index < calls.elementwise.size(); ++index) {
    expect_queued(elementwise_distributions<T>[index].name, [&](size_t size) {
      const std::vector<vector_in<T>> inputs(4, {in.data(), 2, 1});
      std::vector<vector_out<T>> outputs(6);
      for (size_t j = 0; j < outputs.size(); ++j) outputs[j] = {&out[4 * j], size, 1};
      calls.elementwise[index](inputs.data(), outputs.data());
    });
  }
  for (size_t index = 0; index < calls.rows.size(); ++index) {
    expect_queued(row_functions<T>[index].name, [&](size_t width) {
      calls.rows[index]({gammut::rows(in, 2), gammut::rows(in, 2), {out.data(), 4, 1}, {&out[4], 4, width, 4, 1}});
    });
  }
}

GPU_TEST_OF_REALS(distributions, a_bad_call_in_a_kernel_gives_nan) {
  const managed<T> in(3, T{0.5});
  for (size_t index = 0; index < row_function_count; ++index) {
    managed<T> value(1), too_short(2);
    distribution_user_kernels<T>().rows[index](
        {gammut::rows(in, 3), gammut::rows(in, 3), {value.data(), 1, 1}, gammut::rows(too_short, 2)});
    const T nan = limits<T>::quiet_NaN();
    expect_equal_bits(std::vector<T>{value[0], too_short[0], too_short[1]},
                      std::vector<T>{row_functions<T>[index].has_value ? nan : 0, nan, nan},
                      row_functions<T>[index].name);
  }
}

}  // namespace
}  // namespace test
