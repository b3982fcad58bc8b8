// Small valid arguments for the calls of every case and of the evidential losses, for the tests of how work is queued.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cuda/evidential.hpp"
#include "cuda/harness.hpp"
#include "cuda/records.hpp"
#include "families/evidential/pins.hpp"

namespace test {

template <class T>
class every_call {
 public:
  struct call {
    std::string name;
    std::size_t heads;  ///< of a mean loss, or else 0
    std::function<void()> queue, reference;
  };

  every_call() {
    refill(1);
    for (const gpu_elementwise<T>& f : every<gpu_elementwise<T>>()) add_elementwise(f);
    for (const gpu_rows_of<T>& f : every<gpu_rows_of<T>>()) {
      for (std::size_t matrices = f.fewest_matrices(); matrices <= f.matrices; ++matrices) {
        for (const std::size_t width : {std::size_t{3}, std::size_t{40}, widest}) add_rows(f, matrices, width);
      }
    }
    for (const std::size_t columns : {0, 2}) add_evidential(columns);
  }
  every_call(const every_call&) = delete;
  every_call& operator=(const every_call&) = delete;

  /// Puts other values in (0, 1) into the inputs.
  void refill(std::uint64_t seed) {
    random_source<T> random(seed);
    for (T& x : inputs_) x = random.binades(-4, 0);
  }

  /// All that the calls since the last time have written.
  std::vector<T> take_outputs() {
    std::vector<T> written(outputs_.begin(), outputs_.end());
    std::fill(outputs_.begin(), outputs_.end(), T(0));
    return written;
  }

  std::vector<call> calls;

 private:
  static constexpr std::size_t rows = 2, widest = 1024, part = rows * widest;

  matrix_in<T> in(std::size_t j, std::size_t width) { return {&inputs_[j * part], rows, width, 1, rows}; }
  matrix_out<T> out(std::size_t j, std::size_t width) { return {&outputs_[j * part], rows, width, 1, rows}; }

  template <class Form, class Make>
  void add(const std::string& name, std::size_t heads, Form queued, Form reference, Make make) {
    calls.push_back({name, heads, [=] { make(queued); }, [=] { make(reference); }});
  }

  void add_elementwise(const gpu_elementwise<T>& f) {
    std::vector<vector_in<T>> x(f.inputs);
    std::vector<vector_out<T>> y(f.outputs);
    for (std::size_t j = 0; j < x.size(); ++j) x[j] = in(0, widest).column(2 * j);
    for (std::size_t j = 0; j < y.size(); ++j) y[j] = out(0, widest).column(2 * j);
    add(f.name, 0, f.queued, f.reference(), [=](array_call<T> form) { form(x.data(), y.data()); });
  }

  void add_rows(const gpu_rows_of<T>& f, std::size_t matrices, std::size_t width) {
    const row_arguments<T> x{in(0, width),
                             in(1, width),
                             out(0, 1).column(0),
                             out(1, matrices > 0 ? width : 0),
                             out(2, matrices > 1 ? width : 0),
                             out(0, 2).column(1)};
    add(case_name(f.name, {matrices, width}), 0, f.queued, f.reference(), [=](row_call<T> form) { form(x); });
  }

  void add_evidential(std::size_t columns) {
    const evidential_form<T> gpu = gpu_evidential<T>(), host = host_evidential<T>();
    const vector_out<T> loss(outputs_.data(), 1, 1);
    add("evidential_sample_loss", 0, gpu.sample_loss, host.sample_loss,
        [=](auto form) { form(in(0, 2), in(1, 1).column(0), {}, out(0, 1).column(0), out(1, columns)); });
    add("evidential_loss", 1, gpu.mean_loss, host.mean_loss,
        [=](auto form) { form(in(0, 2), in(1, 1).column(0), {}, loss, out(1, columns)); });
    add("evidential_multihead_loss", 3, gpu.multihead_loss, host.multihead_loss, [=](auto form) {
      const auto heads = head_options<T>();
      form(in(0, 6), in(1, 3), heads, loss, out(1, 3 * columns));
    });
  }

  managed<T> inputs_ = managed<T>(2 * part), outputs_ = managed<T>(3 * part);
};

}  // namespace test
