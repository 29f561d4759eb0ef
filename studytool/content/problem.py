"""A generated problem, and how generators are found and run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib import import_module
from random import Random
from typing import Any

from studytool.content.blocks import Block
from studytool.content.parts import Mark, Part
from studytool.errors import UserError

LEVELS = (1, 2, 3)
MAX_DRAWS = 2000
GENERATOR_PACKAGE = "studytool.generators"


@dataclass(frozen=True)
class Problem:
    question: Sequence[Block]
    parts: Sequence[Part[Any]]
    working: Sequence[Block]

    def mark(self, answers: Sequence[str]) -> list[Mark]:
        """Marks the first parts, one answer each."""
        marks: list[Mark] = []
        for part, typed in zip(self.parts, answers, strict=False):
            marks.append(part.mark(typed, marks))
        return marks

    @property
    def marks_available(self) -> int:
        return sum(part.marks for part in self.parts)

    def marks_earned(self, marks: Sequence[Mark]) -> int:
        return sum(part.marks for part, mark in zip(self.parts, marks, strict=False) if mark.earned)

    def share_earned(self, marks: Sequence[Mark]) -> Fraction:
        return Fraction(self.marks_earned(marks), self.marks_available)

    @property
    def prompts(self) -> list[str]:
        return self.lettered([part.asked for part in self.parts])

    def lettered(self, lines: Sequence[str]) -> list[str]:
        """One line for each part, as (a), (b) and so on when there are several."""
        if len(self.parts) == 1:
            return list(lines)
        return [f"({chr(ord('a') + index)}) {line}" for index, line in enumerate(lines)]


class Redraw(Exception):
    """These numbers would make a poor question."""


def require(condition: object) -> None:
    """Give up on the numbers drawn unless `condition` holds; others are drawn in their place."""
    if not condition:
        raise Redraw


@dataclass(frozen=True)
class Generator:
    write: Callable[[Random, int], Problem]
    version: int
    distinct: int
    """How many different problems it promises, over all levels."""

    def draw(self, seed: int, level: int) -> Problem:
        """The same problem for the same version, seed and level."""
        rng = Random(f"{self.write.__name__}/{level}/{seed}")
        for _ in range(MAX_DRAWS):
            try:
                return self.write(rng, level)
            except Redraw:
                continue
        raise UserError(
            f"{self.write.__name__} found no fair numbers for seed {seed}. Try another seed."
        )


def generator(
    version: int, distinct: int = 200
) -> Callable[[Callable[[Random, int], Problem]], Generator]:
    """Declare a generator. Raise `version` whenever a seed would give a different problem.

    Only a counting question, which has few sensible inputs, may promise fewer `distinct` problems.
    """
    return lambda write: Generator(write, version, distinct)


@cache
def all_generators() -> dict[str, Generator]:
    from pkgutil import iter_modules

    return {
        f"{module.name}.{name}": value
        for module in iter_modules(import_module(GENERATOR_PACKAGE).__path__)
        for name, value in vars(import_module(f"{GENERATOR_PACKAGE}.{module.name}")).items()
        if isinstance(value, Generator)
    }


def find_generator(name: str) -> Generator:
    """`module.function` among the built-in generators. A card file can reach nothing else."""
    if match := re.fullmatch(r"([a-z][a-z_]*)\.([a-z][a-z_]*)", name):
        module = f"{GENERATOR_PACKAGE}.{match[1]}"
        try:
            found = getattr(import_module(module), match[2], None)
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
        else:
            if isinstance(found, Generator):
                return found
    raise UserError(f"There is no generator '{name}'. Copy the name from a built-in card.")
