// A GPU foretells most counts in float. Wherever that screen is sure, it must give what the double does.
// Its text runs on the host too, so it is tried here, on far more draws than a simulator could make.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gammut/count_sample.hpp>
#include <gammut/detail/random/screened_turn.hpp>
#include <gammut/testing/random_source.hpp>

#include "support/bound_check.hpp"

namespace test::screening {
namespace {

TEST_SUITE_BEGIN("accuracy");

namespace detail = gammut::detail;
namespace scalar = detail::scalar;
namespace screen = scalar::screen;
using scalar::doubles;
using std::size_t;
using std::uint64_t;
using generator = gammut::testing::random_source<double>;

size_t trials(size_t usual) { return usual * setting("GAMMUT_TEST_EFFORT"); }

double in_float(double x) { return static_cast<float>(x); }

struct two_numbers {
  uint64_t m[2];

  [[nodiscard]] scalar::random_block<doubles> block() const {
    return {{m[0] >> 32U, m[0] & 0xffffffffU}, {m[1] >> 32U, m[1] & 0xffffffffU}};
  }
};

// The screen is given a mean that is off by nearly all of `error`, as a gamma draw's may be.
template <bool Binomial>
struct attempts {
  double n, p, error;

  // The count, or -1 for a rejection.
  [[nodiscard]] double exact(two_numbers bits) const {
    const scalar::count_method<Binomial, doubles> method{Binomial ? n : 0x1p200, Binomial ? p : 0,
                                                         scalar::two_product<doubles>(n, p)};
    const auto found = n * p < scalar::least_rejection_mean
                           ? method.by_search(scalar::fraction_of(bits.block().first), true)
                           : method.by_rejection(bits.block(), true);
    return found.is_accepted ? found.value.r : -1;
  }

  [[nodiscard]] bool is_wrong(two_numbers bits) const {
    const auto block = bits.block();
    screen::outcome found{};
    if (error == 0) {
      found = screen::attempt_for_doubles<Binomial>(n, p, n * p, block);
    } else {
      const screen::real size = screen::narrowed(n), chance = screen::narrowed(p * (1 + error));
      const screen::law of{size, Binomial ? chance : 0, scalar::two_product(size, chance),
                           screen::narrowed(std::abs(error) + 0x1p-23)};  // n and p are rounded
      found = screen::attempt<Binomial>(of, {screen::narrowed(block.first), screen::narrowed(block.second)});
    }
    return found.is_sure && (found.is_accepted ? found.count.r : -1) != exact(bits);
  }
};

// Only bits beside a change in the result can go wrong, so it finds one by bisection, and tries every scale of
// distance.
template <bool Binomial>
size_t mistakes_beside_a_change(generator& random, const attempts<Binomial>& law) {
  const size_t moved = law.n * law.p < scalar::least_rejection_mean ? 0 : random.below(2);
  two_numbers low{{random.next(), random.next()}};
  if (random.one_in(3)) low.m[0] >>= random.below(16);
  if (random.one_in(2)) low.m[0] = ~low.m[0];
  if (random.one_in(2)) low.m[1] >>= random.below(64);
  two_numbers high = low;
  high.m[moved] = moved == 1 || random.one_in(2) ? ~uint64_t{0} : 0;
  if (moved == 1) low.m[1] = 0;
  const double result = law.exact(low);
  for (int step = 0; step < 64; ++step) {
    two_numbers middle = low;
    middle.m[moved] = low.m[moved] / 2 + high.m[moved] / 2;
    (law.exact(middle) == result ? low : high) = middle;
  }
  size_t mistakes = 0;
  for (unsigned scale = 0; scale < 60; ++scale) {
    const uint64_t distance = (random.next() | uint64_t{1} << 63U) >> (63 - scale);
    for (const uint64_t offset : {distance, 0 - distance}) {
      two_numbers beside = low;
      beside.m[moved] += offset;
      mistakes += law.is_wrong(beside) ? 1 : 0;
    }
  }
  return mistakes;
}

TEST_CASE("a sure attempt is the double's, even beside a change in its result") {
  generator random(setting("GAMMUT_TEST_SEED"));
  size_t mistakes = 0;
  for (size_t i = 0; i < trials(1000); ++i) {
    const double mean = random.one_in(8) ? random.close_to(10) : random.binades(-2, random.pick({4, 6, 23}));
    const double error = random.one_in(2) ? 0 : random.either_sign(random.binades(-22, -8));
    const double p = random.one_in(8) ? 0.5 : random.binades(random.pick({-3, -20}), -1), n = std::ceil(mean / p);
    mistakes += mistakes_beside_a_change(random, attempts<false>{1, mean, error});
    mistakes += mistakes_beside_a_change(random, attempts<true>{n, mean / n, error});
  }
  CHECK(mistakes == 0);
}

TEST_CASE("a sure attempt at a gamma has the double's verdict, and is within its stated error") {
  generator random(setting("GAMMUT_TEST_SEED"));
  size_t mistakes = 0, compared = 0;
  for (size_t i = 0; i < trials(100000); ++i) {
    const double a = random.binades(random.pick({-10, -1}), random.pick({1, 4, 40}));
    if (!screen::parameter_of(a).is_shape()) continue;
    const detail::beta_binomial_draw op{{}, random.next(), i};
    auto source = scalar::source_for_turn<doubles>(op, 0);
    const auto want = scalar::standard_gamma(source, detail::draw_part::first, doubles(a));
    screen::turn now{scalar::source_for_turn<screen::real>(op, 0)};
    screen::real error = 0;
    const auto found = scalar::gamma_by(
        now.source, screen::gamma_method{screen::narrowed(a), detail::draw_part::first, now.is_sure, error});
    if (!now.is_sure) continue;
    mistakes += now.source.unfinished == source.unfinished ? 0 : 1;
    if (source.unfinished) continue;
    const double off = std::log(found.body.r / want.body.r) - (found.depth.r - want.depth.r) / a;
    mistakes += std::abs(off) <= error.r ? 0 : 1;
    ++compared;
  }
  CHECK(mistakes == 0);
  CHECK(compared > trials(95000));
}

struct tally {
  size_t draws = 0, unsure = 0, mistakes = 0;

  template <class Sampler, class... Number>
  void draw(generator& random, Sampler tag, Number... x) {
    const detail::draw_op<Sampler> op{{}, random.next(), random.next()};
    screen::turn now{scalar::source_for_turn<screen::real>(op, 0)};
    screen::real count = 0;
    do {
      count = screen::count_of(tag, now, screen::parameter_of(x)...);
    } while (now.is_sure && !now.source.end_turn());
    ++draws, unsure += now.is_sure ? 0 : 1;
    const double want = scalar::formula(op, doubles(x)...).v[0].r;
    mistakes += !now.is_sure || same_bits(static_cast<double>(count.r), want) ? 0 : 1;
  }
};

TEST_CASE("the turns of the screen give the double's draws, whatever the parameters") {
  generator random(setting("GAMMUT_TEST_SEED"));
  const auto usually = [&](double x) {
    if (random.one_in(3)) return random.one_in(2) ? random.special() : random.any_bits();
    if (random.one_in(3)) return random.close_to(random.pick({0.5, 1.0, 10.0}));
    return random.one_in(2) ? x : in_float(x);
  };
  tally all;
  for (size_t i = 0; i < trials(20000); ++i) {
    const double n = usually(static_cast<double>(random.count(25))), mean = usually(random.binades(-10, 25));
    const double a = usually(random.binades(-12, 20)), b = usually(random.binades(-12, 20)), p = random.binades(-20, 0);
    all.draw(random, detail::poisson_sampler{}, mean);
    all.draw(random, detail::binomial_sampler{}, n, usually(random.one_in(2) ? p : 1 - p));
    all.draw(random, detail::negative_binomial_sampler{}, mean, 1 / a);
    all.draw(random, detail::beta_binomial_sampler{}, n, a, b);
  }
  CHECK(all.mistakes == 0);
  CHECK(all.unsure < all.draws * 3 / 4);
}

TEST_CASE("the screen is sure of all but 1 in 2000 ordinary draws, or 1 in 200 of those that need a gamma") {
  generator random(setting("GAMMUT_TEST_SEED"));
  tally simple, compound;
  for (size_t i = 0; i < trials(20000); ++i) {
    const auto n = static_cast<double>(random.count(10));
    const double mean = in_float(random.binades(-4, 10)), p = in_float(random.binades(-8, 0));
    const double a = in_float(random.binades(-3, 7)), b = in_float(random.binades(-3, 7));
    simple.draw(random, detail::poisson_sampler{}, mean);
    simple.draw(random, detail::binomial_sampler{}, n, p);
    compound.draw(random, detail::negative_binomial_sampler{}, mean, 1 / a);
    compound.draw(random, detail::beta_binomial_sampler{}, n, a, b);
  }
  CHECK(simple.mistakes + compound.mistakes == 0);
  CHECK(simple.unsure * 2000 < simple.draws);
  CHECK(compound.unsure * 200 < compound.draws);
}

TEST_SUITE_END();

}  // namespace
}  // namespace test::screening
