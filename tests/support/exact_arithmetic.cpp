#include "support/exact_arithmetic.hpp"

#include <gammut/reference/reductions.hpp>

namespace test::exact {

template <class T>
std::vector<T> prefixes(const std::vector<T>& x) {
  std::vector<T> all;
  gammut::reference::cumsum<T>(x, all);
  return all;
}

template <class T>
T sum(const std::vector<T>& x) {
  return gammut::reference::sum<T>(x);
}

template <class T>
T dot(const std::vector<T>& x, const std::vector<T>& y, int doublings) {
  if (doublings == 0) return gammut::reference::dot<T>(x, y);
  gammut::reference::accumulator<T> total;
  total.add_products(x, y);
  for (int i = 0; i < doublings; ++i) total.merge(total);
  return total.value();
}

template std::vector<float> prefixes(const std::vector<float>&);
template std::vector<double> prefixes(const std::vector<double>&);
template float sum(const std::vector<float>&);
template double sum(const std::vector<double>&);
template float dot(const std::vector<float>&, const std::vector<float>&, int);
template double dot(const std::vector<double>&, const std::vector<double>&, int);

}  // namespace test::exact
