// The Dirichlet's divergence and the evidential loss, beside the textbook formulas in one kernel.
#include <gammut/gpu/dirichlet_kl.cuh>
#include <gammut/gpu/evidential_loss.cuh>

#include "peers.cuh"
#include "table.cuh"

namespace bench {

// The results are the gradient by p, if there is one, and then the values.
template <unsigned Team, bool WithGradient, class T>
void dirichlet_kl(table<T>& t, std::size_t width, const device_array<T>& p_array, const device_array<T>& q_array) {
  const std::size_t rows = t.size() / width, slopes = WithGradient ? t.size() : 0;
  const launch<T> ours = [&](gammut::span<T> y) {
    const auto p = gammut::rows(p_array, width), q = gammut::rows(q_array, width);
    const gammut::span<T> values(y.data() + slopes, rows);
    if constexpr (WithGradient) {
      gammut::gpu::dirichlet_kl_grad(p, q, values, gammut::rows(gammut::span<T>(y.data(), slopes), width));
    } else {
      gammut::gpu::dirichlet_kl(p, q, values);
    }
  };
  const T *const p = p_array.data(), *const q = q_array.data();
  const auto textbook = [=] __device__(row_part<Team> r, T * y) {
    T total_p = 0, total_q = 0, sum = 0;
    r.each([&](std::size_t i) { total_p += p[i], total_q += q[i], sum += peers::kl_term(p[i], q[i]); });
    total_p = r.total(total_p), total_q = r.total(total_q), sum = r.total(sum);
    if (r.leads()) y[slopes + r.row] = sum - peers::kl_term(total_p, total_q);
    if constexpr (WithGradient) {
      const T shared = (total_p - total_q) * peers::trigamma(total_p);
      r.each([&](std::size_t i) { y[i] = (p[i] - q[i]) * peers::trigamma(p[i]) - shared; });
    }
  };
  t.row(WithGradient ? "dirichlet_kl_grad" : "dirichlet_kl", of_width(width), slopes + rows, ours,
        {"textbook", on_rows<T, Team>(rows, width, textbook)});
}

// With the default options. An element is a concentration. The results are the gradient, and then the mean.
template <class T>
void evidential_loss(table<T>& t) {
  const std::size_t n = t.size(), samples = n / 2, blocks = samples / block;
  const device_array<T> alpha_array(t.log_uniform(1, 100)), label_array(t.uniform(0, 1));
  device_array<T> sum_array(blocks);
  const T *const alpha = alpha_array.data(), *const labels = label_array.data();
  T* const sums = sum_array.data();
  const launch<T> ours = [&](gammut::span<T> y) {
    gammut::gpu::evidential_loss_grad(gammut::rows(alpha_array, 2), gammut::span<const T>(labels, samples), {},
                                      gammut::span<T>(y.data() + n, 1), gammut::rows(gammut::span<T>(y.data(), n), 2));
  };
  const T share = T(1) / static_cast<T>(samples);
  const launch<T> each_block = on_rows<T, block>(blocks, block, [=] __device__(row_part<block> r, T * y) {
    using peers::digamma, peers::kl_term, peers::trigamma;
    const std::size_t i = r.first;
    const T a0 = alpha[2 * i], a1 = alpha[2 * i + 1], s = a0 + a1, k = std::rint(3 * labels[i]), weight = T(0.05);
    const T shared = digamma(s) - digamma(s + 3) + weight * (s - 2) * trigamma(s);
    y[2 * i] = share * (weight * (a0 - 1) * trigamma(a0) - digamma(a0 + 3 - k) + digamma(a0) - shared);
    y[2 * i + 1] = share * (weight * (a1 - 1) * trigamma(a1) - digamma(a1 + k) + digamma(a1) - shared);
    const T kl = kl_term(a0, T(1)) + kl_term(a1, T(1)) - kl_term(s, T(2));
    const T sum = r.total(weight * kl - peers::beta_binomial(k, T(3), a1, a0));
    if (r.leads()) sums[r.row] = sum;
  });
  const launch<T> mean = on_rows<T, block>(1, blocks, [=] __device__(row_part<block> r, T * y) {
    const T sum = r.sum_of([&](std::size_t i) { return sums[i]; });
    if (r.leads()) y[n] = share * sum;
  });
  t.row("evidential_loss_grad", "1 to 100", n + 1, ours,
        {"textbook", [&](gammut::span<T> y) { each_block(y), mean(y); }});
}

template <class T>
void losses(table<T>& t) {
  const device_array<T> p(t.log_uniform(0.01, 100)), q(t.log_uniform(0.01, 100));
  for (const std::size_t width : {2, 16}) {
    dirichlet_kl<1, false>(t, width, p, q);
    dirichlet_kl<1, true>(t, width, p, q);
  }
  dirichlet_kl<warp, false>(t, long_row, p, q);
  dirichlet_kl<warp, true>(t, long_row, p, q);
  evidential_loss(t);
}

BENCH_FAMILY(losses);

}  // namespace bench
