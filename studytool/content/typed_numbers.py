"""Reading a number, or arithmetic that gives one, as a student types it."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction

MAX_ANSWER_LENGTH = 200
MAX_EXPONENT = 100
MAX_BITS = 2000

_SYMBOLS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "²": "**2", "³": "**3"}
)
_FUNCTIONS: dict[str, Callable[[Fraction], float]] = {
    "ln": math.log,
    "lg": math.log2,
    "sqrt": math.sqrt,
    "exp": math.exp,
}
_NUMBER = re.compile(r"([0-9.,]*[0-9]\.?)(?:[eE]([+-]?[0-9]+))?( ?%)?")
# "RSS = ", "R2: " or "Years < " before the number, and a plain unit or dots after it.
_UNITS = "leaf|leaves|(?:row|split|node|cut|tree|error|bit|nat|euro|litre|crate)s?|kg"
_TRIMMINGS = re.compile(rf"^(?:[^\W\d][\w ()]*[=≈~:<]|[=≈~])|€| *(?:{_UNITS})?[.…]*$", re.I)
_GROUPED = re.compile(r"\d{1,3}( \d{3})+")
_MIXED_NUMBER = re.compile(r"^(-?)(\d+) +(\d+/\d+)$")
_OPERATORS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_NOT_A_NUMBER = "Type just a number, like 13.33, or a sum like 14/3 + 26/3."
_TOO_LARGE = "That number is too large to work with."


class Unreadable(Exception):
    """The text is not an answer yet. The message says why."""


def refuse_if_too_long(typed: str) -> None:
    if len(typed) > MAX_ANSWER_LENGTH:
        raise Unreadable(f"An answer can have at most {MAX_ANSWER_LENGTH} characters.")


def read_number(typed: str) -> Fraction:
    """The exact value of `13,33`, `50%`, `RSS = 14/3 + 26/3` and the like."""
    refuse_if_too_long(typed)
    text = _MIXED_NUMBER.sub(r"\1(\2+\3)", _trimmed(typed).translate(_SYMBOLS))
    text = re.sub(r"log_?[2₂]", "lg", text.lower()).replace("√(", "sqrt(")
    if "log" in text:
        raise Unreadable("Say which log you mean: ln(x) or log2(x).")
    literals: list[Fraction] = []

    def stand_in(match: re.Match[str]) -> str:
        literals.append(_literal(match))
        return f" {len(literals) - 1} "

    # Python's parser gives the structure only; it sees positions in `literals`, not the numbers.
    skeleton = _NUMBER.sub(stand_in, text).strip()
    if not re.fullmatch(rf"([0-9 ()*/+-]|({'|'.join(_FUNCTIONS)})\()+", skeleton) or re.search(
        r"[0-9)] *\(", skeleton
    ):
        raise Unreadable(_NOT_A_NUMBER)
    try:
        return _evaluate(ast.parse(skeleton, mode="eval").body, literals)
    except SyntaxError:
        raise Unreadable(_NOT_A_NUMBER) from None
    except ZeroDivisionError:
        raise Unreadable("That divides by zero.") from None


def places_typed(typed: str) -> int | None:
    """How many decimals a plain number was given to; None for anything else."""
    match = re.fullmatch(r"[-+−]?\d*(?:[.,](\d*))?", _trimmed(typed))
    return len(match[1] or "") if match else None


def read_decimal(digits: str) -> Fraction:
    """Digits with a decimal point or comma, and perhaps thousands separators."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        large, small = digits.replace(",", ""), digits.replace(",", ".")
        raise Unreadable(f"{digits} could mean {large} or {small}. Type one of those.")
    if re.fullmatch(r"\d*[.,]?\d*", digits):
        return Fraction(digits.replace(",", "."))
    for thousands, point in (",.", ".,"):
        if re.fullmatch(rf"[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{point}]\d*)?", digits):
            return Fraction(digits.replace(thousands, "").replace(point, "."))
    raise Unreadable(f"{digits} is not one number.")


def _trimmed(typed: str) -> str:
    text = _TRIMMINGS.sub("", typed.strip()).strip()
    return text.replace(" ", "") if _GROUPED.fullmatch(text) else text


def _literal(match: re.Match[str]) -> Fraction:
    exponent = int(match[2] or 0)
    if abs(exponent) > MAX_EXPONENT:
        raise Unreadable(_TOO_LARGE)
    return read_decimal(match[1]) * Fraction(10) ** exponent / (100 if match[3] else 1)


def _evaluate(node: ast.expr, literals: list[Fraction]) -> Fraction:
    match node:
        case ast.Constant(value=int(position)):
            return literals[position]
        case ast.UnaryOp(op=sign, operand=operand):
            return _evaluate(operand, literals) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            return _power(_evaluate(left, literals), _evaluate(right, literals))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            value = _OPERATORS[type(op)](_evaluate(left, literals), _evaluate(right, literals))
            if bits(value) > MAX_BITS:
                raise Unreadable(_TOO_LARGE)
            return value
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _FUNCTIONS:
            try:
                return Fraction(f"{_FUNCTIONS[name](_evaluate(argument, literals)):.14g}")
            except (OverflowError, ValueError):
                raise Unreadable("That function has no value there.") from None
    raise Unreadable(_NOT_A_NUMBER)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise Unreadable("Powers must be whole numbers. Work that one out and type the result.")
    if bits(base) * abs(exponent) > MAX_BITS:
        raise Unreadable(_TOO_LARGE)
    return base ** int(exponent)


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
