// Small valid arguments for every call of a form, for the tests of how work is queued.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cuda/forms.hpp"
#include "pinned/hashes.hpp"

namespace test {

template <class T>
class every_call {
 public:
  struct call {
    std::string name;
    std::size_t heads;  ///< of a mean loss, or else 0
    std::function<void(const form<T>&)> make;
  };

  every_call() {
    refill(1);
    for (std::size_t i = 0; i < elementwise_count; ++i) {
      calls.push_back(
          {elementwise_functions<T>[i].name, 0, [this, i](const form<T>& f) {
             const vector_in<T> x[] = {in(0, 1).column(0), in(1, 1).column(0), in(2, 1).column(0), in(3, 1).column(0)};
             const vector_out<T> y[] = {out(0, 1).column(0), out(1, 1).column(0), out(2, 1).column(0)};
             f.elementwise[i](x, y);
           }});
    }
    for (const std::size_t gradients : {0, 1, 2}) {
      for (const std::size_t width : {std::size_t{3}, std::size_t{40}, widest}) add_kl(gradients, width);
    }
    for (const bool gradient : {false, true}) add_evidential(gradient);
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

  void add_kl(std::size_t gradients, std::size_t width) {
    calls.push_back({case_name("dirichlet_kl", {gradients, width}), 0, [this, gradients, width](const form<T>& f) {
                       f.dirichlet_kl(in(0, width), in(1, width), out(0, 1).column(0),
                                      out(1, gradients > 0 ? width : 0), out(2, gradients > 1 ? width : 0));
                     }});
  }

  void add_evidential(bool gradient) {
    const std::size_t columns = gradient ? 2 : 0;
    const vector_out<T> loss(outputs_.data(), 1, 1);
    calls.push_back({"evidential_sample_loss", 0, [this, columns](const form<T>& f) {
                       f.sample_loss(in(0, 2), in(1, 1).column(0), {}, out(0, 1).column(0), out(1, columns));
                     }});
    calls.push_back({"evidential_loss", 1, [this, columns, loss](const form<T>& f) {
                       f.mean_loss(in(0, 2), in(1, 1).column(0), {}, loss, out(1, columns));
                     }});
    calls.push_back({"evidential_multihead_loss", 3, [this, columns, loss](const form<T>& f) {
                       const auto heads = head_options<T>();
                       f.multihead_loss(in(0, 6), in(1, 3), heads, loss, out(1, 3 * columns));
                     }});
  }

  managed<T> inputs_ = managed<T>(4 * part), outputs_ = managed<T>(3 * part);
};

}  // namespace test
