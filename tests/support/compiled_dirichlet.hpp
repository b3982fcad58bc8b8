// dirichlet_kl and dirichlet_kl_grad, compiled once; see compiled.hpp.
#pragma once

#include <vector>

#include "support/compiled.hpp"

namespace test::compiled {

template <class T>
struct dirichlet {
  static T kl(vector_in<T> p, vector_in<T> q);
  static T kl_grad(vector_in<T> p, vector_in<T> q, vector_out<T> d_p);
  static T kl_grad(vector_in<T> p, vector_in<T> q, vector_out<T> d_p, vector_out<T> d_q);

  static void kl(matrix_in<T> p, matrix_in<T> q, vector_out<T> out);
  static void kl_grad(matrix_in<T> p, matrix_in<T> q, vector_out<T> out, matrix_out<T> d_p);
  static void kl_grad(matrix_in<T> p, matrix_in<T> q, vector_out<T> out, matrix_out<T> d_p, matrix_out<T> d_q);

  // A plain range on one side.
  static void kl(matrix_in<T> p, const std::vector<T>& q, vector_out<T> out);
  static void kl(const std::vector<T>& p, matrix_in<T> q, vector_out<T> out);
  static void kl_grad(matrix_in<T> p, const std::vector<T>& q, vector_out<T> out, matrix_out<T> d_p, matrix_out<T> d_q);
  static void kl_grad(const std::vector<T>& p, matrix_in<T> q, vector_out<T> out, matrix_out<T> d_p, matrix_out<T> d_q);

  /// The value, d_p and d_q of one pair of containers, joined.
  static std::vector<T> results(const std::vector<T>& p, const std::vector<T>& q);
};

extern template struct dirichlet<float>;
extern template struct dirichlet<double>;

}  // namespace test::compiled
