// The first pass and the domain of a function of the concentrations alone.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_CONCENTRATION_TOTAL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_CONCENTRATION_TOTAL

#include <gammut/detail/distributions/dirichlet_rows.hpp>
#include <gammut/detail/drivers/domain.hpp>

namespace gammut::detail {
struct concentrations_op : dirichlet_op {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/concentration_total.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct concentration_total {
  double_word<V> alpha;
  typename V::mask moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN concentration_total<V> first_pass(concentrations_op /*op*/, const Rows& rows) {
  typename Rows::sum sum(rows);
  auto moderate = V(1) == V(1);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i);
    moderate = moderate && is_moderate(a);
    sum.add(i, rows.without_padding(i, a));
  }
  return {normalised(sum.total()), moderate};
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(concentrations_op /*op*/, const Rows& row) {
  return has_valid_concentrations(row) ? not_special<V>() : outside_domain<V>();
}

#endif
