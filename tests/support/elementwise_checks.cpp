#include "support/elementwise_checks.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include "support/environment.hpp"
#include "support/placed.hpp"

namespace test {
namespace {

using std::size_t;

/// One vector per input or per output: a table, transposed.
template <class T>
using columns = std::vector<std::vector<T>>;

template <class T>
std::vector<std::vector<T>> transposed(const std::vector<std::vector<T>>& rows, size_t width) {
  std::vector<std::vector<T>> result(width);
  for (const std::vector<T>& row : rows) {
    for (size_t j = 0; j < width; ++j) result[j].push_back(row[j]);
  }
  return result;
}

template <class T>
columns<T> draw(const elementwise<T>& f, random_source<T>& random, spread kind, size_t n) {
  table<T> cases;
  for (size_t i = 0; i < n; ++i) cases.push_back(f.sample(random, kind));
  return transposed(cases, f.inputs);
}

template <class T>
columns<T> one_by_one(const elementwise<T>& f, const columns<T>& in) {
  table<T> results;
  for (const std::vector<T>& arguments : transposed(in, in[0].size())) results.push_back(f.results(arguments));
  return transposed(results, f.outputs);
}

/// The arrays of one call. Each is misaligned differently, and with `mixed` each has a different layout.
template <class T>
struct operands {
  std::vector<placed<T>> inputs, outputs;
  std::vector<vector_in<T>> in;
  std::vector<vector_out<T>> out;

  operands(const elementwise<T>& f, const columns<T>& values, layout how = layout::packed, bool mixed = false) {
    const size_t n = values[0].size();
    const auto layout_of = [&](size_t operand) { return rotated(how, mixed ? operand : 0); };
    for (size_t i = 0; i < f.inputs; ++i) inputs.emplace_back(values[i], 1, layout_of(i), (n / 3 + i) % 16);
    for (size_t i = 0; i < f.outputs; ++i) outputs.emplace_back(n, 1, layout_of(f.inputs + i), (n / 2 + i) % 16);
    for (placed<T>& array : inputs) in.push_back(array.vector());
    for (placed<T>& array : outputs) out.push_back(array.vector());
  }

  [[nodiscard]] columns<T> results() const {
    columns<T> found;
    for (const vector_out<T>& array : out) found.push_back(elements(array));
    return found;
  }

  void expect_results(const columns<T>& want) const {
    expect_same_bits(joined(results()), joined(want));
    for (const placed<T>& array : inputs) CHECK(array.guards_intact());
    for (const placed<T>& array : outputs) CHECK(array.guards_intact());
  }
};

template <class T>
void check_layouts(const elementwise<T>& f, const columns<T>& in, const columns<T>& want) {
  const operands<T> spans(f, in);
  f.contiguous(spans.in.data(), spans.out.data());
  spans.expect_results(want);
  for (size_t i = 0; i < f.inputs; ++i) expect_same_bits(spans.inputs[i].values(), in[i]);

  for (const layout how : all_layouts) {
    CAPTURE(how);
    const operands<T> views(f, in, how, in[0].size() % 2 == 0);
    f.strided(views.in.data(), views.out.data());
    views.expect_results(want);
  }
}

template <class T>
void check_in_place(const elementwise<T>& f, const columns<T>& in, const columns<T>& want) {
  for (const layout how : {layout::packed, layout::padded}) {
    for (size_t shared = 0; shared < f.inputs; ++shared) {
      INFO("in place of input ", shared, ", layout ", how);
      operands<T> call(f, in, how);
      call.out[(shared + in[0].size()) % f.outputs] = call.inputs[shared].vector();
      f.strided(call.in.data(), call.out.data());
      call.expect_results(want);
    }
  }
}

/// Columns of one matrix span the same addresses without sharing an element, which is no overlap.
template <class T>
void check_interleaved(const elementwise<T>& f, const columns<T>& in, const columns<T>& want) {
  INFO("columns of one matrix");
  const size_t n = in[0].size();
  columns<T> all = in;
  all.resize(f.inputs + f.outputs, std::vector<T>(n));
  placed<T> matrix(joined(transposed(all, n)), all.size());
  operands<T> call(f, in);
  for (size_t i = 0; i < f.inputs; ++i) call.in[i] = matrix.matrix().column(i);
  for (size_t i = 0; i < f.outputs; ++i) call.out[i] = matrix.matrix().column(f.inputs + i);
  f.strided(call.in.data(), call.out.data());
  call.expect_results(want);
}

template <class T>
void check_number(const elementwise<T>& f, columns<T> in, size_t position, T number) {
  INFO("one number for input ", position);
  const operands<T> call(f, in);
  f.with_number(position, number, call.in.data(), call.out.data());
  in[position].assign(in[0].size(), number);
  call.expect_results(one_by_one(f, in));
}

template <class T>
void check_integers(const elementwise<T>& f, columns<T> in, random_source<T>& random) {
  INFO("integers for the first input");
  const operands<T> call(f, in);
  std::vector<int> integers;
  for (T& x : in[0]) {
    integers.push_back(random.one_in(8) ? static_cast<int>(random.count(31)) : random.between(-1, 8));
    x = static_cast<T>(integers.back());
  }
  f.with_integers(integers, call.in.data(), call.out.data());
  call.expect_results(one_by_one(f, in));
}

template <class T>
void check_length(const elementwise<T>& f, random_source<T>& random, size_t n) {
  const spread kind = all_spreads[n % all_spreads.size()];
  CAPTURE(n);
  const columns<T> in = draw(f, random, kind, n);
  const columns<T> want = one_by_one(f, in);
  check_layouts(f, in, want);
  check_in_place(f, in, want);
  if (n != 0) check_interleaved(f, in, want);
  if (f.with_number == nullptr) return;
  const size_t position = n % f.inputs;
  check_number(f, in, position, f.sample(random, kind)[position]);
  check_integers(f, in, random);
}

template <class T>
void check_batches(const elementwise<T>& f, random_source<T>& random) {
  INFO("xsimd batches");
  for (const spread kind : all_spreads) {
    const columns<T> in = draw(f, random, kind, 128);
    const operands<T> call(f, in);
    f.batches(call.in.data(), call.out.data());
    call.expect_results(one_by_one(f, in));
  }
}

template <class T>
void check_environment(const elementwise<T>& f, random_source<T>& random) {
  const columns<T> in = draw(f, random, spread::wild, 256);
  // Converting these rounds in float, so that too has to happen in the library's own mode.
  std::vector<int> integers;
  for (size_t i = 0; i < in[0].size(); ++i) integers.push_back(static_cast<int>(random.count(31)));
  expect_independent_of_environment<T>([&] {
    columns<T> all = one_by_one(f, in);
    const operands<T> call(f, in);
    f.contiguous(call.in.data(), call.out.data());
    all.push_back(joined(call.results()));
    if (f.batches == nullptr) return joined(all);
    f.batches(call.in.data(), call.out.data());
    all.push_back(joined(call.results()));
    f.with_integers(integers, call.in.data(), call.out.data());
    all.push_back(joined(call.results()));
    return joined(all);
  });
}

template <class T>
void expect_refused(const elementwise<T>& f, const operands<T>& call, const std::vector<size_t>& sizes) {
  expect_bad_call([&] { f.strided(call.in.data(), call.out.data()); }, f.name, sizes);
  for (const placed<T>& array : call.outputs) CHECK(array.unwritten());
}

template <class T>
void check_bad_sizes(const elementwise<T>& f, const columns<T>& in) {
  const size_t n = in[0].size();
  // An array of one element is not a number to repeat.
  for (const size_t wrong : {size_t{0}, size_t{1}, n - 1, n + 1}) {
    placed<T> misfit(wrong, 1);
    for (size_t operand = 0; operand < f.inputs + f.outputs; ++operand) {
      INFO("operand ", operand, " has ", wrong, " elements");
      operands<T> call(f, in);
      if (operand < f.inputs) {
        call.in[operand] = misfit.vector();
      } else {
        call.out[operand - f.inputs] = misfit.vector();
      }
      expect_refused(f, call, {n, wrong});
      CHECK(misfit.unwritten());
    }
  }
}

template <class T>
void check_bad_overlaps(const elementwise<T>& f, const columns<T>& in) {
  const size_t n = in[0].size();
  placed<T> shared(3 * n, 1);
  T* const middle = shared.vector().data() + n;
  const std::vector<vector_out<T>> overlapping{
      {middle + 1, n, 1}, {middle - 1, n, 1}, {middle + n - 1, n, 1}, {middle + n - 1, n, -1}, {middle, n, 2}};
  for (size_t way = 0; way < overlapping.size(); ++way) {
    for (size_t input = 0; input < f.inputs; ++input) {
      INFO("overlap ", way, " with input ", input);
      operands<T> call(f, in);
      call.in[input] = {middle, n, 1};
      call.out[(way + input) % f.outputs] = overlapping[way];
      expect_refused(f, call, {});
    }
  }
  for (size_t output = 0; output < f.outputs; ++output) {
    INFO("output ", output, " repeats one element, or is the first output again");
    operands<T> call(f, in);
    call.out[0] = {middle, n, output == 0 ? 0 : 1};
    call.out[output] = call.out[0];
    expect_refused(f, call, {});
  }
  CHECK(shared.unwritten());
}

}  // namespace

template <class T>
table<T> evaluate(const elementwise<T>& f, const table<T>& cases) {
  const operands<T> call(f, transposed(cases, f.inputs));
  f.contiguous(call.in.data(), call.out.data());
  table<T> results = transposed(call.results(), cases.size());
  for (size_t i = 0; i < cases.size(); ++i) {
    INFO("array against scalar form of ", std::string(f.name), " at ", show(cases[i]));
    expect_same_bits(results[i], f.results(cases[i]));
  }
  return results;
}

template <class T>
void expect_exactly(const elementwise<T>& f, const table<T>& rows) {
  table<T> cases;
  for (const std::vector<T>& row : rows) {
    REQUIRE(row.size() == f.inputs + f.outputs);
    cases.push_back(slice(row, 0, f.inputs));
  }
  const table<T> results = evaluate(f, cases);
  for (size_t i = 0; i < rows.size(); ++i) {
    INFO(std::string(f.name), " at ", show(cases[i]));
    expect_same_bits(results[i], slice(rows[i], f.inputs, f.outputs));
  }
}

template <class T>
void expect_part_of(const elementwise<T>& f, const elementwise<T>& f_grad, size_t position) {
  random_source<T> random;
  for (const spread kind : all_spreads) {
    const columns<T> in = draw(f, random, kind, 1000);
    expect_same_bits(one_by_one(f_grad, in)[position], one_by_one(f, in)[0]);
  }
}

template <class T>
void expect_array_contract(const elementwise<T>& f) {
  INFO(std::string(f.name));
  random_source<T> random;
  const bool every_form = f.batches != nullptr;
  for (size_t n = 0; n <= longest_array; n += every_form ? 1 : 7) check_length(f, random, n);
  // Long enough to pass through any buffer of the array driver more than once.
  check_length(f, random, every_form ? 1501 : 301);
  if (every_form) check_batches(f, random);
  check_environment(f, random);
  const columns<T> in = draw(f, random, spread::ordinary, 37);
  check_bad_sizes(f, in);
  check_bad_overlaps(f, in);
}

template table<float> evaluate(const elementwise<float>&, const table<float>&);
template table<double> evaluate(const elementwise<double>&, const table<double>&);
template void expect_exactly(const elementwise<float>&, const table<float>&);
template void expect_exactly(const elementwise<double>&, const table<double>&);
template void expect_part_of(const elementwise<float>&, const elementwise<float>&, size_t);
template void expect_part_of(const elementwise<double>&, const elementwise<double>&, size_t);
template void expect_array_contract(const elementwise<float>&);
template void expect_array_contract(const elementwise<double>&);

}  // namespace test
