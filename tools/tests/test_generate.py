"""What generate.py makes of one small header, and what it refuses."""

import unittest
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import generate
from tests.trees import write_tree

HEADER = """\
// The error function.
//
// Family:   special
// Method:   A polynomial.
// Example:  double y = gammut::erf(0.5);  // y = 0.5205
#pragma once

/// erf(x).
///
/// Error:    under 1 ULP for x >= 0, and under
///           2.5 ULP elsewhere.
template <class X>
[[nodiscard]] GAMMUT_API detail::result_t<detail::erf_op<1, 2>, X> erf(X x) noexcept {
  return detail::call(detail::erf_op<1, 2>{}, x).v[0];
}
template <class X, class Out>
GAMMUT_HOST_API void erf(const X& x, Out&& out) {
  detail::map<detail::erf_op<1, 2>>("erf", x, out);
}

/// Of a row.
///
/// Error:    the bounds of `erf`.
template <class X>
GAMMUT_API detail::real_for<X> erf_total(const X& x) {
  return detail::total(x);
}
"""

CASE = """\
struct erf : elementwise_arguments<1> {
  template <class T>
  static std::vector<T> hard() {
    return {0.5};
  }
};
GAMMUT_FORM(erf, erf, 0, 0);
"""


def elementwise(name: str, op: str, outputs: str) -> str:
    """A function of k, a and b_c. `outputs` are its names for them, with spaces between."""
    return (
        "/// A formula.\n///\n/// Error:    exact.\ntemplate <class... Any>\n"
        f"GAMMUT_HOST_API void {name}(const K& k, const A& a, const B& b_c, "
        f"{', '.join(f'Out&& {output}' for output in outputs.split())}) {{\n"
        f'  detail::map<detail::{op}>("{name}", k, a, b_c, {", ".join(outputs.split())});\n}}\n'
    )


DIFFERENTIABLE = (
    elementwise("f", "f_op<1>", "out")
    + elementwise("f_grad", "f_op<3>", "value d_b_c d_a")
    + elementwise("f_hessian", "f_op<6>", "value d_b_c d_a d_b_c_b_c d_b_c_a d_aa")
    + elementwise("g", "g_op", "out")
)


class Generate(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(TemporaryDirectory()))
        write_tree(self.root, {"include/gammut/erf.hpp": HEADER, "include/gammut/reference/erf.hpp": ""})
        write_tree(self.root, {"tests/functions/erf.cpp": CASE})

    def run_tool(self, check: bool = False) -> tuple[int, str]:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as errors:
            return generate(self.root, check), errors.getvalue()

    def assert_fails(self, message: str, check: bool = False) -> None:
        status, errors = self.run_tool(check)
        self.assertEqual(status, 1)
        self.assertIn(message, errors)

    def test_a_header_reaches_every_output(self) -> None:
        self.assertEqual(self.run_tool(), (0, ""))
        for name, text in [
            ("tests/catalogue.inc", '{"erf", {1, 2.5}},\n{"erf_total", {1, 2.5}},'),
            ("include/gammut/gammut.hpp", "<gammut/erf.hpp>"),
            ("include/gammut/reference.hpp", "<gammut/reference/erf.hpp>"),
            ("include/gammut/cuda.hpp", "<gammut/gpu/special.cuh>"),
            ("include/gammut/gpu/special.cuh", "<gammut/gpu/erf.cuh>"),
            ("include/gammut/gpu/erf.cuh", "void erf(const X& x, Out&& out, cudaStream_t stream = nullptr)"),
            ("include/gammut/testing/hard_inputs.hpp", "std::vector<T> erf() {\n  return {0.5};"),
            ("docs/functions/erf.md", "T gammut::erf(X x);"),
            ("docs/functions/README.md", "(erf.md)"),
            ("examples/pytorch/csrc/kernels/special.cpp", 'GAMMUT_TORCH_OPERATOR(erf, erf, "x -> out");'),
            ("examples/pytorch/src/gammut_torch/_functions.py", 'def erf(x: Value) -> Tensor:\n    """erf(x).'),
            ("tests/manual_examples.cpp", "y, 0.5205, 0.00005);"),
        ]:
            self.assertIn(text, (self.root / name).read_text(encoding="utf-8"))
        self.assertEqual(self.run_tool(check=True), (0, ""))

    def test_check_finds_what_is_stale_and_changes_nothing(self) -> None:
        self.assert_fails("tests/catalogue.inc is out of date", check=True)
        self.assertFalse((self.root / "tests/catalogue.inc").exists())
        self.run_tool()
        (self.root / "include/gammut/erf.hpp").rename(self.root / "include/gammut/other.hpp")
        self.assert_fails("tests/functions/other.cpp needs a line GAMMUT_FORM(erf, ...)", check=True)
        (self.root / "tests/functions/erf.cpp").rename(self.root / "tests/functions/other.cpp")
        self.assert_fails("docs/functions/erf.md is left over", check=True)
        self.assertTrue((self.root / "docs/functions/erf.md").exists())
        self.run_tool()
        self.assertFalse((self.root / "docs/functions/erf.md").exists())

    def add_functions(self, functions: str) -> None:
        forms = "".join(f"GAMMUT_FORM({name}, erf, 0, 0);\n" for name in ("f", "f_grad", "f_hessian", "g"))
        write_tree(self.root, {"include/gammut/erf.hpp": HEADER + functions, "tests/functions/erf.cpp": CASE + forms})

    def test_finds_each_derivative_by_its_name(self) -> None:
        self.add_functions(DIFFERENTIABLE)
        self.assertEqual(self.run_tool(), (0, ""))
        table = (self.root / "include/gammut/detail/autodiff/from_headers.hpp").read_text(encoding="utf-8")
        self.assertIn("derivatives<f_op<1>, 1> : outputs_of<f_op<3>> {\n  using first = places<0, 2, 1>;\n}", table)
        self.assertIn("derivatives<f_op<1>, 2> : outputs_of<f_op<6>> {\n  using first = places<0, 2, 1>;", table)
        self.assertIn("using second = places<0, 0, 0, 0, 5, 4, 0, 4, 3>;", table)
        self.assertNotIn("g_op", table)
        lines = (self.root / "tests/derivatives.inc").read_text(encoding="utf-8")
        self.assertIn("WITH_GRAD(f, (fixed(0), moving(1), moving(2)), (0, y.d_a, y.d_b_c))", lines)

    def test_refuses_derivatives_that_it_cannot_place(self) -> None:
        for functions, message in [
            (DIFFERENTIABLE.replace("d_aa", "curvature"), "f_hessian has an output curvature"),
            (DIFFERENTIABLE.replace('("f_grad",', '({"f_grad", upper},'), "give its tag the same state"),
            (DIFFERENTIABLE.replace("g_op", "f_op<1>"), "g shares its tag with f"),
        ]:
            with self.subTest(message):
                self.add_functions(functions)
                self.assert_fails(message)

    def test_keeps_a_hand_written_file(self) -> None:
        write_tree(self.root, {"docs/functions/erf.md": "# Mine\n"})
        self.assert_fails("a hand-written file stands in its place")

    def test_refuses_a_faulty_header(self) -> None:
        for old, new, message in [
            ("// The error function.\n", "", "its subject"),
            ("special", "novel", "'Family:', with one of"),
            ("// Method:   A polynomial.\n", "", "needs the field 'Method:'"),
            ("Method: ", "Methods:", "only these may stand there"),
            ("Method:   A", "Family:   A", "twice"),
            ("  // y = 0.5205", "", "must state a result"),
            ("y = 0.5205", "about a half", "on a line of its own"),
            ("/// erf(x).\n", "", "says what it computes"),
            ("Error:    under 1", "Special:  under 1", "erf needs a field"),
            ("under", "below", "'under N ULP'"),
            ("///           2.5", "/// 2.5", "indent it"),
            ("`erf`", "`erfc`", "which states none"),
            ("`erf`", "`erf_total`", "which states none"),
            ('("erf", x, out)', '("erfc", x, out)', "the array form of erf must be"),
            ("template <class X, class Out>\n", "", "cannot be read"),
            ("template <class X, class Out>\n", "/// Worst:    1.\ntemplate <class X, class Out>\n", "first overload"),
        ]:
            with self.subTest(message):
                write_tree(self.root, {"include/gammut/erf.hpp": HEADER.replace(old, new)})
                self.assert_fails(message)
