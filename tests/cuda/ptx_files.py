"""Finds the PTX that nvcc --keep left in a folder."""

from collections.abc import Iterable
from pathlib import Path


def ptx_files(folders: Iterable[Path]) -> list[Path]:
    """Every folder must hold some, so that a check cannot pass by finding nothing."""
    files: list[Path] = []
    for folder in folders:
        found = sorted(folder.glob("*.ptx"))
        if not found:
            raise SystemExit(f"{folder} holds no PTX")
        files += found
    return files
