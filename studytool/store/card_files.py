"""Finding the card files, in teaching order."""

import os
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

SUFFIXES = (".yaml", ".yml")


def built_in_folder() -> Path:
    return Path(str(import_module("studytool.cards").__file__)).parent


def card_files(folders: Iterable[Path]) -> dict[Path, str]:
    """Each file once, with a key that sorts by folder and then by name, week2 before week10."""
    found: dict[Path, str] = {}
    for rank, folder in enumerate(folders):
        for key, path in sorted((_sort_key(p.relative_to(folder)), p) for p in _walk(folder)):
            found.setdefault(path.resolve(), f"{rank:03}/{key}")
    return found


def _sort_key(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), path.as_posix().casefold())


def _walk(folder: Path) -> Iterator[Path]:
    visited = set()
    for parent, children, names in os.walk(folder, followlinks=True):
        visited.add(Path(parent).resolve())
        # Hidden names are editors' lock files, macOS's ._ files and .git.
        children[:] = [
            name
            for name in children
            if not name.startswith(".") and Path(parent, name).resolve() not in visited
        ]
        for name in names:
            path = Path(parent, name)
            if name.lower().endswith(SUFFIXES) and not name.startswith(".") and path.is_file():
                yield path
