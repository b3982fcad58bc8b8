// clang's -verify requires a warning on each marked line, and none elsewhere. This file is never run.
#include <array>
#include <gammut/views.hpp>
#include <valarray>
#include <vector>

#if __has_include(<Eigen/Core>)
#include <Eigen/Core>
#endif

// Other tools would stop at the warnings.
#if defined(GAMMUT_TEST_DANGLING)
using values = std::vector<float>;

void views_of_temporaries() {
  auto a = gammut::rows(values(6), 3);                  // expected-warning {{temporary}}
  auto b = gammut::rows(values(6), 2, 3);               // expected-warning {{temporary}}
  auto c = gammut::padded_rows(values(6), 2, 3);        // expected-warning {{temporary}}
  auto d = gammut::matrix(values(6), 2, 3);             // expected-warning {{temporary}}
  auto e = gammut::matrix(std::array<int, 6>{}, 2, 3);  // expected-warning {{temporary}}
  gammut::span<const float> f = values(6);              // expected-warning {{temporary}}
  auto h = gammut::rows(std::valarray<int>(6), 3);      // expected-warning {{temporary}}
  gammut::span g(values(6));                            // expected-warning {{temporary}}
}

gammut::matrix_view<float> view_of_a_local() {
  float local[6] = {};
  return gammut::rows(local, 3);  // expected-warning {{stack memory}}
}

// A span of another library.
struct borrowed {
  float* data() const;
  std::size_t size() const;
};

void use(gammut::matrix_view<const float> matrix, gammut::span<const float> array);

gammut::matrix_view<float> good_views(values& kept) {
  use(gammut::rows(values(6), 3), values(6));
  auto a = gammut::rows(gammut::span(kept), 3);
  auto b = gammut::matrix(gammut::rows(kept, 6).row(0), 2, 3);
  auto c = gammut::padded_rows(borrowed{}, 2, 3);
  auto d = gammut::rows(borrowed{}, 2, 3);
  gammut::span<float> e = borrowed{};
  return gammut::rows(kept, 3);
}

#if __has_include(<Eigen/Core>)
void eigen_views(Eigen::MatrixXf& kept) {
  auto a = gammut::rows(Eigen::VectorXf(6), 3);  // expected-warning {{temporary}}
  auto b = gammut::rows(kept.col(0), 3);
  auto c = gammut::rows(Eigen::Map<Eigen::VectorXf>(kept.data(), 6), 3);
  gammut::matrix_view d(Eigen::MatrixXf(2, 3));  // expected-warning {{temporary}}
  gammut::matrix_view e(kept.block(0, 0, 2, 2));
}
#endif
#endif
