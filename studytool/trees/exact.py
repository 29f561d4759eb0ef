"""Numbers as the person who typed them meant them."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

Number = int | float | Fraction | Decimal


def _ratio(value: Number) -> tuple[int, int]:
    # A float stands for the decimal that it prints as: 0.1 is one tenth.
    return (Decimal(str(value)) if isinstance(value, float) else value).as_integer_ratio()


def exact(value: Number) -> Fraction:
    return Fraction(*_ratio(value))


def over_common_denominator(values: Iterable[Number]) -> tuple[list[int], int]:
    """Whole numerators and their one denominator, so that sums are exact and quick."""
    ratios = [_ratio(value) for value in values]
    common = math.lcm(*{denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common
