"""Maths, subscripts and superscripts in text that came from HTML."""

import re

from studytool.exchange.importing.plain_text import maths_in
from studytool.render.unicode_maths import SUBSCRIPTS, SUPERSCRIPTS

# Noncharacters, which no user's text holds, carry our markup past the escaping.
BOLD, ITALIC, STRUCK, RAISED, LOWERED, LEVEL, KEPT = map(chr, range(0xFDE0, 0xFDE7))
_UNSTYLED = str.maketrans(dict.fromkeys((BOLD, ITALIC, STRUCK)))
_SCRIPTS = {
    RAISED: ("^", SUPERSCRIPTS),
    LOWERED: ("_", SUBSCRIPTS),
}
_SCRIPT = re.compile(f"([{RAISED}{LOWERED}])([^{RAISED}{LOWERED}{LEVEL}]*){LEVEL}")
_MATHS_OR_SCRIPT = re.compile(rf"[\\\[{RAISED}{LOWERED}{LEVEL}]")
_OLD_MATHS = {"[$]": r"\(", "[/$]": r"\)", "[$$]": r"\[", "[/$$]": r"\]"}
_LATEX = re.compile(r"\[latex\]((?:(?!\[/?latex\]).)*+)\[/latex\]", re.DOTALL | re.IGNORECASE)


def with_maths(text: str) -> str:
    """With every way of writing maths as \\(...\\) or \\[...\\], and no styles inside it."""
    if not _MATHS_OR_SCRIPT.search(text):
        return text
    text = re.sub(r"\[/?\$\$?\]", lambda found: _OLD_MATHS[found[0]], text)
    text = _LATEX.sub(lambda found: _from_latex(found[1]), text)
    inside = str.maketrans({RAISED: "^{", LOWERED: "_{", LEVEL: "}", "\n": " "}) | _UNSTYLED
    pieces, done = [], 0
    for span in maths_in(text, dollars=False):
        pieces += [text[done : span.start], text[span.start : span.end].translate(inside)]
        done = span.end
    text = _SCRIPT.sub(_script, "".join([*pieces, text[done:]]))
    return text.translate(str.maketrans({RAISED: "^(", LOWERED: "_(", LEVEL: ")"}))


def _from_latex(latex: str) -> str:
    """[latex] holds a document's text, which may have maths within it."""
    latex = re.sub(r"\\(begin|end)\{(displaymath|equation\*?)\}", "$$", latex)
    if not re.search(r"\$|\\[(\[]", latex):
        return rf"\[{latex}\]" if re.search(r"[\\^_]", latex) else latex
    return re.sub(r"\$([^$]+)\$", r"\\(\1\\)", re.sub(r"\$\$([^$]+)\$\$", r"\\[\1\\]", latex))


def _script(found: re.Match[str]) -> str:
    (sign, small), text = _SCRIPTS[found[1]], found[2].translate(_UNSTYLED).strip()
    if all(letter in small for letter in text.replace("-", "−")):
        return text.replace("-", "−").translate(str.maketrans(small))
    if re.fullmatch(r"(?:[^\W_]|[-+−=,./()])+", text):
        return rf"\({{}}{sign}{{\mathrm{{{text}}}}}\)"
    return f"{sign}({text})"
