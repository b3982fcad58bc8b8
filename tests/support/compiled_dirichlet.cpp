#include "support/compiled_dirichlet.hpp"

#include <gammut/dirichlet_kl.hpp>

#include "support/placed.hpp"

namespace test::compiled {

template <class T>
T dirichlet<T>::kl(vector_in<T> p, vector_in<T> q) {
  return gammut::dirichlet_kl(p, q);
}

template <class T>
T dirichlet<T>::kl_grad(vector_in<T> p, vector_in<T> q, vector_out<T> d_p) {
  return gammut::dirichlet_kl_grad(p, q, d_p);
}

template <class T>
T dirichlet<T>::kl_grad(vector_in<T> p, vector_in<T> q, vector_out<T> d_p, vector_out<T> d_q) {
  return gammut::dirichlet_kl_grad(p, q, d_p, d_q);
}

template <class T>
void dirichlet<T>::kl(matrix_in<T> p, matrix_in<T> q, vector_out<T> out) {
  gammut::dirichlet_kl(p, q, out);
}

template <class T>
void dirichlet<T>::kl_grad(matrix_in<T> p, matrix_in<T> q, vector_out<T> out, matrix_out<T> d_p) {
  gammut::dirichlet_kl_grad(p, q, out, d_p);
}

template <class T>
void dirichlet<T>::kl_grad(matrix_in<T> p, matrix_in<T> q, vector_out<T> out, matrix_out<T> d_p, matrix_out<T> d_q) {
  gammut::dirichlet_kl_grad(p, q, out, d_p, d_q);
}

template <class T>
void dirichlet<T>::kl(matrix_in<T> p, const std::vector<T>& q, vector_out<T> out) {
  gammut::dirichlet_kl(p, q, out);
}

template <class T>
void dirichlet<T>::kl(const std::vector<T>& p, matrix_in<T> q, vector_out<T> out) {
  gammut::dirichlet_kl(p, q, out);
}

template <class T>
void dirichlet<T>::kl_grad(matrix_in<T> p, const std::vector<T>& q, vector_out<T> out, matrix_out<T> d_p,
                           matrix_out<T> d_q) {
  gammut::dirichlet_kl_grad(p, q, out, d_p, d_q);
}

template <class T>
void dirichlet<T>::kl_grad(const std::vector<T>& p, matrix_in<T> q, vector_out<T> out, matrix_out<T> d_p,
                           matrix_out<T> d_q) {
  gammut::dirichlet_kl_grad(p, q, out, d_p, d_q);
}

template <class T>
std::vector<T> dirichlet<T>::results(const std::vector<T>& p, const std::vector<T>& q) {
  std::vector<T> d_p(p.size());
  std::vector<T> d_q(q.size());
  const T value = gammut::dirichlet_kl_grad(p, q, d_p, d_q);
  return joined<T>({{value}, d_p, d_q});
}

template struct dirichlet<float>;
template struct dirichlet<double>;

}  // namespace test::compiled
