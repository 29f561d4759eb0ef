"""Choosing between options by their scores, for a part that follows the student's own figures."""

from collections.abc import Callable, Iterable
from fractions import Fraction


def lowest_of(options: Iterable[str]) -> Callable[..., str]:
    """Takes one score for each option, in order. A tie chooses nothing: it raises ValueError."""
    names = list(options)

    def choose(*scores: Fraction) -> str:
        (name,) = (name for name, score in zip(names, scores, strict=True) if score == min(scores))
        return name

    return choose


def highest_of(options: Iterable[str]) -> Callable[..., str]:
    lowest = lowest_of(options)
    return lambda *scores: lowest(*(-score for score in scores))
