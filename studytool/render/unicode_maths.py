"""LaTeX as one line of Unicode that still means the same."""

import html
import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from studytool.content.markup import printable

# Only letters that common terminal fonts draw.
SUBSCRIPTS = dict(zip("0123456789+−=()aeijklmnprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₗₘₙₚᵣₛₜₓ", strict=True))
SUPERSCRIPTS = dict(zip("0123456789+−=()in′″*∗∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿ′″**°", strict=True))
ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7", "˙": "\u0307"}
RELATIONS = set("=<>≤≥≠≈≡∼≃∝∈∉⊂⊆⊃⊇→←⇒⇐⇔⟹⟺↦≪≫∣")
OPERATIONS = set("+−×·⋅±∓÷∪∩∖")
LARGE_OPERATORS = set("∑∏∫⋃⋂")
FUNCTIONS = re.compile(r"(arg ?)?(min|max)|log|ln|exp|lim|sup|inf|det|(arc)?(sin|cos|tan)h?")
SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
# Common LaTeX that latex2mathml misreads, in a form that it reads well.
RESPELLINGS = (
    (r"\\not *=", r"\\neq "),
    (r"\\arg\b", r"\\operatorname{arg}"),
    (r"\{,\}", r"\\text{,}"),
    (r"\{aligned\}", "{matrix}"),
    (r"\\(under|over)brace\b", ""),
)
# A number, a letter, a name such as RSS, or something already in brackets.
_ONE_FACTOR = re.compile(r"√?([\d.]+|[^\W\d]|[A-Z]{3,}|[A-Z]*\(\)|\[\])(_[^\W\d]+)?")
OPENERS, CLOSERS = "([{⌈⌊⟨", ")]}⌉⌋⟩"


@lru_cache(maxsize=1024)
def to_unicode(latex: str) -> str:
    """What cannot be converted stays visible as it was typed."""
    try:
        return printable(re.sub(r" {2,}", " ", _text(parsed(latex))).strip())
    except Exception:  # latex2mathml's errors share no base class
        return printable(latex)


def fault_in(latex: str) -> str | None:
    """Why a formula would not be shown as maths, if it would not."""
    try:
        root = parsed(latex)
        _text(root)
    except NotImplementedError as error:
        return f"uses {error}, and is shown as typed; write out what it defines"
    except Exception:
        return "cannot be read; check its braces, and that each ^, _ and \\frac is complete"
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        return "has unbalanced braces"
    unknown = [e.text for e in root.iter("mi") if e.text and re.match(r"\\\w", e.text)]
    return f"uses {unknown[0]}, which is not known and is shown as typed" if unknown else None


def parsed(latex: str) -> Element:
    # A few macros that call one another can expand without bound.
    if macro := re.search(r"\\(def|newcommand|newenvironment)(?![A-Za-z])", latex):
        raise NotImplementedError(macro[0])
    for pattern, replacement in RESPELLINGS:
        latex = re.sub(pattern, replacement, latex)
    return convert_to_element(latex)


def _text(element: Element, tight: bool = False) -> str:
    """`tight` leaves out the spaces around operators, as in a subscript."""
    children = list(element)
    match element.tag:
        case "mi" | "mn" | "mo" | "mtext":
            text = html.unescape(element.text or "").replace("\xa0", " ")
            return f"{text} " if re.fullmatch(r"\\\w+", text) else text
        case "mspace":
            return "" if element.get("width", "").startswith(("-", "negative")) else " "
        case "mphantom":
            return ""
        case "mfrac":
            top, bottom = (_text(child, tight).strip() for child in children)
            if element.get("linethickness") == "0":
                return f"{top} choose {bottom}"
            return f"{_grouped(top)}/{_grouped(bottom, strictly=True)}"
        case "msqrt":
            return "√" + _grouped(_row(children, tight), strictly=True)
        case "mroot":
            return (
                f"{_grouped(_text(children[0]), strictly=True)}^(1/{_grouped(_text(children[1]))})"
            )
        case "mtable":
            rows = (", ".join(filter(None, (_text(c).strip() for c in row))) for row in children)
            return re.sub(r", (?=[=<>≤≥≈])", " ", "; ".join(rows))
        case tag if tag in SCRIPTED:
            return _scripted(element, tight)
    return _row(children, tight)


def _row(children: list[Element], tight: bool) -> str:
    texts = [_text(child, tight) for child in children]
    solid = [index for index, text in enumerate(texts) if text.strip()]
    line, bars = list(texts), 0
    for place, index in enumerate(solid):
        child, text = children[index], texts[index]
        before = texts[solid[place - 1]].strip() if place else ""
        after = texts[solid[place + 1]].strip() if place + 1 < len(solid) else ""
        gap = "" if tight else " "
        starts_term = not before or before in RELATIONS | OPERATIONS or before in OPENERS + ","
        starts_term = starts_term or (before == "|" and bars % 2 == 1)
        bars += text == "|"
        ends_term = not after or after in RELATIONS | {"+", "−"} or after in CLOSERS + ",;."
        if text in RELATIONS or (text in OPERATIONS and not starts_term):
            line[index] = f"{gap}{text}{gap}"
        elif text in (",", ";", ":") and child.tag != "mtext":
            line[index] = text + gap
        elif _is_fraction(child) and not (starts_term and ends_term):
            line[index] = f"({text})"
        elif _is_operator(child):
            hugs = after.startswith("(") and not len(child) and text not in LARGE_OPERATORS
            line[index] = f"{'' if starts_term else ' '}{text}{'' if hugs or not after else ' '}"
        elif not ends_term and after not in OPERATIONS and re.match(r"[^\s()]+[_^√]", text[::-1]):
            line[index] = f"{text} "  # x_b y must not read as x_by
    return "".join(line)


def _scripted(element: Element, tight: bool) -> str:
    base, *scripts = element
    text, marks = _text(base, tight), [_text(script, tight=True).strip() for script in scripts]
    if element.tag == "mover" and marks[0] in ACCENTS:
        text = text.strip()
        if len(text) == 1:
            return unicodedata.normalize("NFC", text + ACCENTS[marks[0]])
        name = {"\u0302": "hat", "\u0304": "bar", "\u0303": "tilde"}.get(ACCENTS[marks[0]])
        return f"{name}({text})" if name else f"({text}){ACCENTS[marks[0]]}"
    if not _is_operator(base) and text not in CLOSERS + "|" and text.strip():
        text = _grouped(text.strip())
    signs = {"msup": "^", "mover": "^", "msub": "_", "munder": "_"}.get(element.tag, "_^")
    for sign, mark in zip(signs, marks, strict=True):
        small = SUBSCRIPTS if sign == "_" else SUPERSCRIPTS
        if all(character in small for character in mark):
            text += "".join(small[character] for character in mark)
        else:
            text += sign + (
                mark if len(mark) == 1 or (mark.isalpha() and sign == "_") else f"({mark})"
            )
    return text


def _only(element: Element) -> Element:
    while element.tag in ("mrow", "mstyle") and len(element) == 1:
        element = element[0]
    return element


def _is_fraction(element: Element) -> bool:
    element = _only(element)
    return element.tag == "mfrac" and element.get("linethickness") != "0"


def _is_operator(element: Element) -> bool:
    """A sum or a named function, which stands apart from what follows it."""
    while element.tag in SCRIPTED:
        element = element[0]
    text = re.sub(r"\s", " ", html.unescape(element.text or ""))
    named = FUNCTIONS.fullmatch(text) or (element.tag == "mo" and len(text) > 1 and text.isalpha())
    return text in LARGE_OPERATORS or bool(named)


def _grouped(text: str, strictly: bool = False) -> str:
    """Bracketed unless it is one term. `strictly`, as under a line, 2n is two terms."""
    outside, depth = "", 0
    for character in re.sub(r"^\|[^|]*\|$", "()", text):
        depth -= character in CLOSERS
        outside += character if depth == 0 else ""
        depth += character in OPENERS
    if strictly:
        outside = "".join(c for c in outside if not _is_attached(c))
        single = bool(_ONE_FACTOR.fullmatch(outside))
    else:
        single = bool(outside) and not set(outside) & {*" /,", *RELATIONS, *OPERATIONS}
    return text if single else f"({text})"


def _is_attached(character: str) -> bool:
    small = character in SUBSCRIPTS.values() or character in SUPERSCRIPTS.values()
    return small or bool(unicodedata.combining(character))
