"""The answers that a problem asks for, and how each kind is marked."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from studytool.content.numbers import counted, in_full, rounded, shown
from studytool.content.typed_numbers import Unreadable, places_typed, read_number

Value = TypeVar("Value")


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    FOLLOW_THROUGH = "follow-through"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Mistake(Generic[Value]):
    """A wrong answer that can be recognised. The log keeps `id`, so never reword that."""

    id: str
    value: Value
    why: str


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    why: str = ""
    value: Any = None
    read_as: str = ""
    mistake_id: str | None = None
    ask_again: bool = False
    """The student should be given another go before this counts."""

    @property
    def earned(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.FOLLOW_THROUGH)


@dataclass(frozen=True)
class Part(ABC, Generic[Value]):
    kind: ClassVar[str]
    prompt: str
    value: Value
    hint: str
    mistakes: Sequence[Mistake[Value]] = ()
    follows: Callable[..., Value] | None = None
    """The answer that follows from the student's own earlier answers, passed in order."""
    marks: int = 1

    @abstractmethod
    def read(self, typed: str) -> Value:
        """Raises Unreadable."""

    @property
    @abstractmethod
    def guidance(self) -> str:
        """How to type an answer."""

    def written(self, value: Value) -> str:
        """As a student would type it."""
        return str(value)

    @property
    def words(self) -> Sequence[str]:
        """The options or names that an answer may hold."""
        return ()

    def can_start(self, letter: str) -> bool:
        """Whether an answer might begin with this letter."""
        return any(_bare(word).startswith(letter) for word in self.words)

    def accepts(self, given: Value, target: Value) -> bool:
        return given == target

    def confusable(self, wrong: Value, other: Value) -> bool:
        return wrong == other

    @property
    def asked(self) -> str:
        """The prompt, with whatever precision the marking relies on."""
        return self.prompt

    @property
    def answer(self) -> str:
        return self.written(self.value)

    @cached_property
    def named_mistakes(self) -> list[Mistake[Value]]:
        """Those that cannot be taken for the right answer or for one another."""
        return [
            mistake
            for mistake in self.mistakes
            if not self.confusable(mistake.value, self.value)
            and not any(
                self.confusable(mistake.value, other.value)
                or self.confusable(other.value, mistake.value)
                for other in self.mistakes
                if other is not mistake
            )
        ]

    def mark(self, typed: str, earlier: Sequence[Mark] = ()) -> Mark:
        try:
            if not typed.strip():
                raise Unreadable("Nothing was typed.")
            given = self.read(typed)
        except Unreadable as reason:
            return Mark(Verdict.UNREADABLE, str(reason), ask_again=True)
        read_as = self._read_as(given)
        if self.accepts(given, self.value):
            return Mark(Verdict.RIGHT, "", given, read_as)
        if self._follows_through(given, earlier):
            if all(mark.verdict is Verdict.RIGHT for mark in earlier):
                return Mark(Verdict.RIGHT, "", given, read_as)
            why = "This step follows rightly from your earlier answers, so it earns its mark."
            return Mark(Verdict.FOLLOW_THROUGH, why, given, read_as)
        if request := self._asks_for_more(typed, given):
            return Mark(Verdict.WRONG, request, given, read_as, ask_again=True)
        for mistake in self.named_mistakes:
            if self.accepts(given, mistake.value):
                return Mark(Verdict.WRONG, mistake.why, given, read_as, mistake.id)
        return Mark(Verdict.WRONG, self._difference(given), given, read_as)

    def _follows_through(self, given: Value, earlier: Sequence[Mark]) -> bool:
        if self.follows is None or not earlier or any(mark.value is None for mark in earlier):
            return False
        try:
            return self.accepts(given, self.follows(*(mark.value for mark in earlier)))
        except (ArithmeticError, LookupError, ValueError):
            return False  # the earlier answers lead nowhere, such as to a division by zero

    def _difference(self, given: Value) -> str:
        """What can be said of a wrong answer that is no known mistake."""
        return ""

    def _read_as(self, given: Value) -> str:
        return self.written(given)

    def _asks_for_more(self, typed: str, given: Value) -> str | None:
        return None


@dataclass(frozen=True)
class NumberPart(Part[Fraction]):
    kind = "number"
    places: int | None = 2
    """None asks for the exact value: a count, a cut, a figure read off the page."""
    roundings: int = 1
    """How many figures a student may have rounded to `places` and added up on the way."""
    in_percent: bool = False
    """The question speaks of percentages, so 72.6% may stand for 72.6."""

    @property
    def guidance(self) -> str:
        return "a number" if self.places is None else "a number, or a sum like 14/3 + 2"

    @property
    def asked(self) -> str:
        if self.places is None:
            return self.prompt
        precision = counted(self.places, "decimal") if self.places else "a whole number"
        return f"{self.prompt} " + f"(to {precision})".replace(" ", "\N{NO-BREAK SPACE}")

    @cached_property
    def tolerance(self) -> Fraction:
        if self.places is None:
            return Fraction(0)
        return Fraction(self.roundings + 1, 2 * 10**self.places)

    def read(self, typed: str) -> Fraction:
        return read_number(typed)

    def mark(self, typed: str, earlier: Sequence[Mark] = ()) -> Mark:
        mark, figure = super().mark(typed, earlier), typed.strip().removesuffix("%")
        has_sign = figure != typed.strip() and places_typed(figure) is not None
        if not has_sign or mark.earned or mark.verdict is Verdict.UNREADABLE:
            return mark
        bare = super().mark(figure, earlier)
        if self.in_percent:
            return bare if bare.earned or (bare.why and not mark.why) else mark
        if bare.earned:
            why = "The % sign divides by 100. Leave it out if you mean the number itself."
            return Mark(Verdict.UNREADABLE, why, ask_again=True)
        return mark

    def written(self, value: Fraction) -> str:
        if self.places is not None:
            return shown(value, self.places)
        return in_full(value) if Fraction(in_full(value)) == value else str(value)

    def accepts(self, given: Fraction, target: Fraction) -> bool:
        return abs(given - target) <= self.tolerance_around(target)

    def tolerance_around(self, target: Fraction) -> Fraction:
        return self.tolerance

    def confusable(self, wrong: Fraction, other: Fraction) -> bool:
        if self.places is None:
            return wrong == other
        is_near = abs(wrong - other) <= 2 * self.tolerance
        return is_near or self._too_rough(self.written(wrong), other)

    def _read_as(self, given: Fraction) -> str:
        return shown(given, (self.places or 4) + 2)

    def _too_rough(self, typed: str, target: Fraction) -> bool:
        """Whether `typed` is the target, rounded to fewer places than were asked for."""
        places = places_typed(typed)
        if self.places is None or places is None or places >= self.places:
            return False
        # "No change" is a claim of its own, not a rough form of a small number.
        return 0 != read_number(typed) == rounded(target, places)

    def _asks_for_more(self, typed: str, given: Fraction) -> str | None:
        if self.places is not None and self._too_rough(typed, self.value):
            return f"That is rounded too far: give {counted(self.places, 'decimal place')}."
        return None


@dataclass(frozen=True)
class ChoicePart(Part[str]):
    kind = "choice"
    options: Sequence[str] = ()

    @property
    def guidance(self) -> str:
        return f"{', '.join(self.options[:-1])} or {self.options[-1]}"

    @property
    def words(self) -> Sequence[str]:
        return self.options

    def read(self, typed: str) -> str:
        if option := matching_option(typed, self.options):
            return option
        # A phrase such as "split A" or "the majority" that names one option and denies none.
        words = set(re.findall(r"[\w.]*\w", typed.casefold()))
        named = [option for option in self.options if option.casefold() in words]
        if len(named) == 1 and not words - {named[0].casefold()} & {"not", "no", "or"}:
            return named[0]
        raise Unreadable(f"Type {self.guidance}.")


def matching_option(typed: str, options: Sequence[str]) -> str | None:
    """The one option that is meant: "2" will do for R2, and "y" for yes."""
    text = _bare(typed)
    fitting = [option for option in options if _bare(option) == text]
    if text and not fitting:
        fitting = [option for option in options if _is_short_for(text, _bare(option))]
    return fitting[0] if len(fitting) == 1 else None


def _is_short_for(text: str, option: str) -> bool:
    is_numbered = re.fullmatch(r"[a-z]\d+", option) is not None
    return option.startswith(text) or (is_numbered and option[1:] == text)


def _bare(text: str) -> str:
    return re.sub(r"[\s_()]|\.$", "", text.strip().casefold())
