#!/usr/bin/env python3
"""Writes the files that follow from the public headers, and removes those that no longer do."""

import argparse
import sys
from pathlib import Path

from generator import autodiff, cases, catalogue, examples, gpu, pages, pytorch, umbrellas
from generator.comments import Refusal
from generator.files import apply, changes
from generator.headers import read_library

OUTPUTS = (cases, catalogue, umbrellas, gpu, autodiff, pages, examples, pytorch)


def generate(root: Path, check: bool) -> int:
    try:
        library = read_library(root)
        stale = changes(root, (file for output in OUTPUTS for file in output.files(library)))
    except Refusal as refusal:
        print(f"generate: {refusal}", file=sys.stderr)
        return 1
    for path, text in stale.items():
        name = path.relative_to(root)
        if check:
            print(f"{name} is {'left over' if text is None else 'out of date'}; run ./dev generate", file=sys.stderr)
        else:
            apply(path, text)
            print(f"{'removed' if text is None else 'wrote'} {name}")
    return 1 if check and stale else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a file would change")
    return generate(Path(__file__).resolve().parent.parent, parser.parse_args().check)


if __name__ == "__main__":
    sys.exit(main())
