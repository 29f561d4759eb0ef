"""Showing exact numbers."""

from fractions import Fraction

Exact = int | Fraction


def rounded(value: Exact, places: int = 2) -> Fraction:
    """Half away from zero, as by hand: 2.675 gives 2.68."""
    scale: int = 10**places
    units = (2 * abs(value.numerator) * scale + value.denominator) // (2 * value.denominator)
    return Fraction(units if value >= 0 else -units, scale)


def shown(value: Exact, places: int = 2) -> str:
    """To `places` decimals. Trailing zeros are dropped only when nothing was rounded away."""
    near = rounded(value, places)
    digits = str(int(abs(near) * 10**places)).rjust(places + 1, "0")
    point = len(digits) - places
    decimals = digits[point:].rstrip("0") if near == value else digits[point:]
    return f"{'-' if near < 0 else ''}{digits[:point]}.{decimals}".rstrip(".")


def significant(value: Exact, places: int = 2) -> str:
    """With more decimals where `places` would leave fewer than two digits that are not 0."""
    return shown(value, places_for(value, places, digits=2))


def places_for(value: Exact, fewest: int, digits: int) -> int:
    """Enough decimals to give a small value `digits` digits after its zeros."""
    while value and abs(value) * 10**fewest < 10 ** (digits - 1):
        fewest += 1
    return fewest


def in_full(value: Exact) -> str:
    """Every digit of a decimal that ends, such as a data value or a cut."""
    return shown(value, max(4, value.denominator.bit_length()))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
