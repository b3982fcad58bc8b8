// The samplers compiled with OpenMP. Those of numbers share one loop, and those of rows another, so a few stand for
// all.
#include <cstddef>
#include <gammut/count_sample.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/multinomial_sample.hpp>
#include <vector>

#include "families/random/batch.hpp"
#include "resources/thread_checks.hpp"
#include "support/expect.hpp"

namespace test::sampler_calls {
namespace {

void draw_on_threads(const call<float>& c) {
  const gammut::random_key key(c.seed);
  if (c.f == function::gamma_sample) gammut::gamma_sample(key, c.first, c.in[0], c.in[1], c.out[0]);
  if (c.f == function::poisson_sample) gammut::poisson_sample(key, c.first, c.in[0], c.out[0]);
  if (c.f == function::dirichlet_sample) gammut::dirichlet_sample(key, c.first, c.in[0], c.out[0]);
  if (c.f == function::multinomial_sample)
    gammut::multinomial_sample(key, c.first, c.in[0].column(0), c.in[1], c.out[0]);
}

TEST_CASE("the samplers have the serial bits on any number of threads") {
  constexpr std::size_t width = 7;
  random_source<float> random;
  for (const function f :
       {function::gamma_sample, function::poisson_sample, function::dirichlet_sample, function::multinomial_sample}) {
    INFO(std::string(name_of(f)));
    const std::size_t least = draws_rows(f)
                                  ? gammut::detail::least_components_per_thread
                                  : gammut::detail::least_elements_per_thread<gammut::detail::poisson_draw> / 4;
    batch<float> given = drawn_batch(random, f, for_five(least / width + 7), width, std::array{spread::wild});
    given.first = before_wrap - given.rows / 2;
    const auto in_place = [&] {
      const layout how = f == function::poisson_sample ? layout::packed : layout::padded;
      const results<float> found = run(draw_on_threads, given, how, given.in.size() - 1);
      CHECK(found.guards_intact);
      return found.all();
    };
    expect_serial_bits<float>(in_place);
    expect_independent_of_workers<float>(in_place);
  }
}

}  // namespace
}  // namespace test::sampler_calls
