// A long run of the samplers: their far tails, and the dependence between draws that should be independent.
//
// usage: gammut_long_draws [POWER [SEED]]
//
// It takes 2^POWER draws of each law, and an eighth as many of each pair. A line gives the least p-value of its tests,
// times their number. The program fails if one is below 1e-6, or if the control's is not.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <gammut/beta_cdf.hpp>
#include <gammut/beta_sample.hpp>
#include <gammut/binomial_cdf.hpp>
#include <gammut/count_sample.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_cdf.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/ndtr.hpp>
#include <gammut/negative_binomial_cdf.hpp>
#include <gammut/normal_sample.hpp>
#include <gammut/poisson_cdf.hpp>
#include <string>
#include <vector>

namespace {

using gammut::random_key;
using std::size_t;
using std::uint64_t;
using column = std::vector<double>;
using tail = std::function<double(double)>;

// Fills a block with the draws from an index on.
using source = std::function<void(uint64_t first, column& x)>;
constexpr size_t block = 1U << 16U;
constexpr double level = 1e-6;

double least_times_number(const column& p) {
  return std::min(1.0, *std::min_element(p.begin(), p.end()) * static_cast<double>(p.size()));
}

// The last point at which `holds` is true, by bisection.
double last_where(const std::function<bool(double)>& holds) {
  double low = -0x1p60, high = 0x1p60;
  for (int step = 0; step < 300; ++step) {
    const double middle = (low + high) / 2;
    (holds(middle) ? low : high) = middle;
  }
  return low;
}

constexpr size_t depths = 8;

// The draws of all laws that were beyond each quantile, and the number expected.
struct tail_totals {
  column found = column(depths), expected = column(depths);
};

// Counts the draws beyond the quantiles 1e-2, 1e-3... 1e-9 of each side. Each count is a binomial draw, whose chance
// is the tail at that point. A quantile of counts is taken on the side that leaves the tail no greater.
bool tails_fit(const char* name, uint64_t draws, const source& draw, const tail& cdf, const tail& sf,
               tail_totals& all) {
  constexpr size_t shown = 4;
  column low(depths), high(depths), below(depths), above(depths), x(block), p;
  for (size_t j = 0; j < depths; ++j) {
    const double chance = std::pow(10.0, -2.0 - static_cast<double>(j));
    low[j] = last_where([&](double at) { return cdf(at) <= chance; });
    high[j] = std::nextafter(last_where([&](double at) { return sf(at) > chance; }), HUGE_VAL);
  }
  for (uint64_t first = 0; first < draws; first += block) {
    draw(first, x);
    for (const double each : x) {  // NaN counts as beyond both
      for (size_t j = 0; j < depths && !(each > low[j]); ++j) ++below[j];
      for (size_t j = 0; j < depths && !(each <= high[j]); ++j) ++above[j];
    }
  }
  const auto n = static_cast<double>(draws);
  const auto judge = [&](size_t j, double count, double chance) {
    all.found[j] += count, all.expected[j] += n * chance;
    p.insert(p.end(), {gammut::binomial_cdf(count, n, chance), gammut::binomial_sf(count - 1, n, chance)});
  };
  for (size_t j = 0; j < depths; ++j) judge(j, below[j], cdf(low[j])), judge(j, above[j], sf(high[j]));
  std::printf("%-42s %6.0f of %6.1f %6.0f of %6.1f   p = %.2g\n", name, below[shown], n * cdf(low[shown]), above[shown],
              n * sf(high[shown]), least_times_number(p));
  return least_times_number(p) >= level;
}

// The edges of classes: every sixteenth of a first block, and 2^-9 from each end. Counts may have fewer.
column class_edges(const source& draw) {
  column x(block), edges;
  draw(0, x);
  std::sort(x.begin(), x.end());
  edges.push_back(x[block / 512]);
  for (size_t j = 1; j < 16; ++j) edges.push_back(x[j * block / 16]);
  edges.push_back(x[block - block / 512]);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  if (edges.back() == x.back()) edges.pop_back();
  return edges;
}

struct dependence {
  double correlation, p_of_correlation, p_of_table;
};

// From the counts of each pair of classes: the correlation of their numbers, and Pearson's test of independence.
dependence dependence_in(const column& table, size_t height, size_t width) {
  column rows(height), columns(width);
  double n = 0, chi2 = 0, mean_i = 0, mean_j = 0, ii = 0, ij = 0, jj = 0;
  const auto for_cells = [&](const std::function<void(size_t, size_t, double)>& visit) {
    for (size_t cell = 0; cell < table.size(); ++cell) visit(cell / width, cell % width, table[cell]);
  };
  for_cells([&](size_t i, size_t j, double count) {
    rows[i] += count, columns[j] += count, n += count;
    mean_i += count * static_cast<double>(i), mean_j += count * static_cast<double>(j);
  });
  for_cells([&](size_t i, size_t j, double count) {
    const double expected = rows[i] * columns[j] / n;
    const double x = static_cast<double>(i) - mean_i / n, y = static_cast<double>(j) - mean_j / n;
    chi2 += (count - expected) * (count - expected) / expected;
    ii += count * x * x, ij += count * x * y, jj += count * y * y;
  });
  const double r = ij / std::sqrt(ii * jj);
  return {r, gammut::chi2_sf(n * r * r, 1.0), gammut::chi2_sf(chi2, static_cast<double>((height - 1) * (width - 1)))};
}

// Tests every pair of the sources.
bool are_independent(const char* name, uint64_t draws, const std::vector<source>& sources) {
  struct pair {
    size_t a, b;
    column table;
  };
  std::vector<column> edges;
  std::vector<pair> pairs;
  for (size_t a = 0; a < sources.size(); ++a) {
    edges.push_back(class_edges(sources[a]));
    for (size_t b = 0; b < a; ++b) pairs.push_back({a, b, column((edges[a].size() + 1) * (edges[b].size() + 1))});
  }

  column x(block), p;
  std::vector<std::vector<size_t>> classes(sources.size(), std::vector<size_t>(block));
  for (uint64_t first = block; first < block + draws; first += block) {
    for (size_t a = 0; a < sources.size(); ++a) {
      sources[a](first, x);
      for (size_t i = 0; i < block; ++i) {
        classes[a][i] = std::count_if(edges[a].begin(), edges[a].end(), [&](double edge) { return x[i] > edge; });
      }
    }
    for (auto& [a, b, table] : pairs) {
      const size_t width = edges[b].size() + 1;
      for (size_t i = 0; i < block; ++i) ++table[classes[a][i] * width + classes[b][i]];
    }
  }

  double largest = 0;
  for (const auto& [a, b, table] : pairs) {
    const dependence found = dependence_in(table, edges[a].size() + 1, edges[b].size() + 1);
    if (std::isnan(found.p_of_table + found.correlation)) p.push_back(0);
    largest = std::max(largest, std::abs(found.correlation));
    p.insert(p.end(), {found.p_of_correlation, found.p_of_table});
  }
  std::printf("%-42s %6zu %14.1e              p = %.2g\n", name, pairs.size(), largest, least_times_number(p));
  return least_times_number(p) >= level;
}

// A source of draws of type T, from a call that takes the first index and the output.
template <class T = double, class Call>
source drawn(Call call) {
  return [=, own = std::vector<T>(block)](uint64_t first, column& x) mutable {
    call(first, own);
    std::copy(own.begin(), own.end(), x.begin());
  };
}

// The same for the middle one of three components.
template <class T = double, class Call>
source drawn_in_rows(Call call) {
  return [=, own = std::vector<T>(3 * block)](uint64_t first, column& x) mutable {
    call(first, gammut::matrix_view<T>(own.data(), block, 3, 3, 1));
    for (size_t i = 0; i < block; ++i) x[i] = own[3 * i + 1];
  };
}

// One normal draw from each of many keys.
source across_keys(const std::function<random_key(uint64_t)>& key_of, uint64_t index = 0) {
  return [=](uint64_t first, column& x) {
    for (size_t i = 0; i < block; ++i) x[i] = gammut::normal_sample(key_of(first + i), index, 0.0, 1.0);
  };
}

// A sampler with its key and its parameters; and the two tails of a law.
#define SAMPLE(law, ...) [=](uint64_t first, auto&& out) { gammut::law##_sample(key, first, __VA_ARGS__, out); }
#define TAILS(law, at, ...)                                    \
  [](double x) { return gammut::law##_cdf(at, __VA_ARGS__); }, \
      [](double x) { return gammut::law##_sf(at, __VA_ARGS__); }

bool far_tails_fit(random_key root, uint64_t draws) {
  std::printf("%-42s %16s %16s\n", "Draws beyond the quantile 1e-6", "below", "above");
  bool fit = true;
  tail_totals all;
  uint64_t laws = 0;
  random_key key = root.split(laws);
  const auto check = [&](const char* name, const source& draw, const tail& cdf, const tail& sf) {
    fit = tails_fit(name, draws, draw, cdf, sf, all) && fit;
    key = root.split(++laws);
  };
  const tail lower = [](double x) { return gammut::ndtr(x); }, upper = [](double x) { return gammut::ndtr(-x); };
  check("normal, float", drawn<float>(SAMPLE(normal, 0, 1)), lower, upper);
  check("normal", drawn(SAMPLE(normal, 0, 1)), lower, upper);
  check("gamma(1), float", drawn<float>(SAMPLE(gamma, 1, 1)), TAILS(gamma, x, 1, 1));
  // Below exp(-700), the lower tail is a constant times x^shape.
  const tail of_log = [](double x) {
    return gammut::gamma_cdf(std::exp(std::max(x, -700.0)), 0x1p-10, 1) * std::exp(std::min(x + 700, 0.0) * 0x1p-10);
  };
  check("gamma_log(2^-10), float", drawn<float>(SAMPLE(gamma_log, 0x1p-10F, 1)), of_log,
        [&](double x) { return 1 - of_log(x); });
  check("gamma(2.5)", drawn(SAMPLE(gamma, 2.5, 1)), TAILS(gamma, x, 2.5, 1));
  check("gamma(1e15)", drawn(SAMPLE(gamma, 1e15, 1)), TAILS(gamma, x, 1e15, 1));
  check("beta(0.5, 5), float", drawn<float>(SAMPLE(beta, 0.5F, 5)), TAILS(beta, x, 0.5, 5));
  check("dirichlet(1, 2, 4), float", drawn_in_rows<float>(SAMPLE(dirichlet, std::vector{1.F, 2.F, 4.F})),
        TAILS(beta, x, 2, 5));
  check("poisson(9)", drawn(SAMPLE(poisson, 9)), TAILS(poisson, std::floor(x), 9));
  check("poisson(25)", drawn(SAMPLE(poisson, 25)), TAILS(poisson, std::floor(x), 25));
  check("poisson(1e15)", drawn(SAMPLE(poisson, 1e15)), TAILS(poisson, std::floor(x), 1e15));
  check("binomial(60, 0.4)", drawn(SAMPLE(binomial, 60, 0.4)), TAILS(binomial, std::floor(x), 60, 0.4));
  check("binomial(1e15, 0.7)", drawn(SAMPLE(binomial, 1e15, 0.7)), TAILS(binomial, std::floor(x), 1e15, 0.7));
  check("negative_binomial(100, 0.1)", drawn(SAMPLE(negative_binomial, 100, 0.1)),
        TAILS(negative_binomial, std::floor(x), 100, 0.1));
  for (size_t j = 0; j < depths; ++j) {
    std::printf("all, beyond 1e-%zu: %.0f of %.1f\n", j + 2, all.found[j], all.expected[j]);
  }
  return fit;
}

bool draws_are_independent(random_key key, uint64_t draws) {
  std::printf("\n%-42s %6s %14s\n", "Dependence between", "pairs", "largest |r|");
  bool independent = true;
  const auto check = [&](const char* name, const std::vector<source>& sources) {
    independent = are_independent(name, draws, sources) && independent;
  };
  const auto at_lags = [](const source& draw, const std::vector<uint64_t>& lags) {
    std::vector<source> sources(lags.size());
    for (size_t j = 0; j < lags.size(); ++j) {
      sources[j] = [draw, lag = lags[j]](uint64_t first, column& x) { draw(first + lag, x); };
    }
    return sources;
  };
  const auto normals_of = [](random_key own) {
    return drawn([=](uint64_t first, column& x) { gammut::normal_sample(own, first, 0, 1, x); });
  };
  const source gamma = drawn(SAMPLE(gamma, 0.7, 1)), poisson = drawn(SAMPLE(poisson, 25));
  constexpr uint64_t high_word = uint64_t{1} << 32U;

  check("indices 1 to 7 and 2^32 apart, normal", at_lags(normals_of(key), {0, 1, 3, 7, high_word}));
  check("indices 1 to 3 apart, gamma", at_lags(gamma, {0, 1, 3}));
  check("indices 1 to 3 apart, poisson", at_lags(poisson, {0, 1, 3}));
  check("a key, its split keys and theirs",
        {normals_of(key), normals_of(key.split(0)), normals_of(key.split(1)), normals_of(key.split(0).split(0))});
  check("split(i), split(i + 1) and the index i",
        {across_keys([=](uint64_t i) { return key.split(i); }),
         across_keys([=](uint64_t i) { return key.split(i + 1); }), normals_of(key)});
  check("the streams of the seeds s, s + 1, s + 2",
        {normals_of(key), normals_of(random_key(key.value() + 1)), normals_of(random_key(key.value() + 2))});
  const auto seeds_from = [=](uint64_t start) {
    return [=](uint64_t i) { return random_key(key.value() + start + i); };
  };
  check("the first draws of consecutive seeds",
        {across_keys(seeds_from(0)), across_keys(seeds_from(1)), across_keys(seeds_from(0), 1)});
  const column weights{0.25, 0.5, 0.25};
  check("all distributions, at one key and index",
        {drawn(SAMPLE(uniform, 0, 1)), normals_of(key), gamma, drawn(SAMPLE(beta, 0.7, 2)), poisson,
         drawn(SAMPLE(binomial, 100, 0.3)), drawn(SAMPLE(negative_binomial, 25, 0.5)),
         drawn(SAMPLE(beta_binomial, 100, 2, 3)), drawn_in_rows(SAMPLE(dirichlet, weights)),
         drawn_in_rows(SAMPLE(multinomial, 100, weights)), drawn_in_rows(SAMPLE(dirichlet_multinomial, 100, weights))});

  // A sum with a hundredth of a normal draw shows that the tests can fail.
  const source mixed = [=](uint64_t first, column& x) {
    gammut::normal_sample(key, first, 0, 0.01, x);
    gammut::normal_sample(key.split(0), first, x, 1, x);
  };
  return !are_independent("a control, with r = 0.01", draws, {normals_of(key), mixed}) && independent;
}

#undef SAMPLE
#undef TAILS

}  // namespace

int main(int argc, char** argv) {
  const int power = argc > 1 ? std::stoi(argv[1]) : 27;
  if (power < 25 || power > 50) {  // fewer draws leave too few in a table's corners
    std::fputs("the power must be from 25 to 50\n", stderr);
    return 2;
  }
  const uint64_t draws = uint64_t{1} << static_cast<unsigned>(power);
  const random_key key(argc > 2 ? std::stoull(argv[2]) : 1);
  const bool fit = far_tails_fit(key, draws);
  return draws_are_independent(key, draws / 8) && fit ? 0 : 1;
}
