"""The headers that only include others."""

from collections.abc import Iterable

from . import gpu
from .files import Files
from .headers import BASE_HEADERS, Library

GAMMUT = "// Every function that runs on the host.\n"

DISTRIBUTIONS = "// The probability distributions, and what fitting them needs.\n"

CUDA = """\
// The array calls on device memory, with the bits of the host's. It needs a CUDA compiler.
//
// Each takes the arguments of the host call of its name, then a stream. It checks them, queues its work on that stream
// and returns, and can be captured in a CUDA graph. A bad call throws std::invalid_argument before anything is queued,
// and a CUDA failure throws std::runtime_error with CUDA's message.
//
// A call that can need scratch memory also takes a gpu::workspace. Given none, it allocates; and then, where there are
// no memory pools, it waits for its work. No other call synchronises.
"""

REFERENCE = """\
// Every function and gradient from its definition, at a precision that the caller chooses: an oracle for tests.
// It needs Boost.Multiprecision, and shares no code with the fast functions. See docs/guide/testing.md.
//
// A function has the fast one's name, argument order and special values. Its first template argument is the type of
// its results. Rows come in as any array, and go out in a std::vector of that type, which is resized.
"""
BOOST = "#include <boost/multiprecision/cpp_bin_float.hpp>  // the type that most callers ask for\n"


def umbrella(comment: str, names: Iterable[str], first: str = "") -> str:
    return f"{comment}#pragma once\n\n{first}" + "".join(f"#include <gammut/{name}>\n" for name in sorted(names))


def files(library: Library) -> Files:
    host = [*BASE_HEADERS, *(header.stem for header in library.headers)]
    distributions = [header.stem for header in library.family("distributions")]
    device = [f"gpu/{name}" for name in gpu.all_headers(library)]
    device += [f"gpu/{family}.cuh" for family in gpu.gathered_families(library)]
    reference = [f"reference/{path.name}" for path in (library.root / "include/gammut/reference").glob("*.hpp")]
    yield "include/gammut/gammut.hpp", umbrella(GAMMUT, (f"{stem}.hpp" for stem in host))
    yield "include/gammut/distributions.hpp", umbrella(DISTRIBUTIONS, (f"{stem}.hpp" for stem in distributions))
    yield "include/gammut/cuda.hpp", umbrella(CUDA, ["gammut.hpp", *device])
    yield "include/gammut/reference.hpp", umbrella(REFERENCE, reference, first=BOOST)
