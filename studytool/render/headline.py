"""A card's question on one line, quickly enough for a list of every card."""

import re

from studytool.content.markup import CONTROL, EMPHASIS_OFF, EMPHASIS_ON, PLACEHOLDER, spans
from studytool.render.terminal_text import one_line
from studytool.render.typesetter import UNBREAKABLE_SPACE
from studytool.render.unicode_maths import to_unicode

_STRESSED_WORDS = re.compile(r"(?<![^ ])(\*\*?)([a-zA-Z](?:[a-zA-Z -]*[a-zA-Z])?)\1(?![^ .,:?])")
_MAY_BE_MARKDOWN = re.compile(
    rf"[\\`*_&~|{UNBREAKABLE_SPACE}]|\]\(|^\s*(?:[-+#>]|\d+[.)])", re.MULTILINE
)
_DELETION_MARKS = re.compile(f"[{EMPHASIS_ON}{EMPHASIS_OFF}]")


def headline(markdown: str) -> str:
    """The same as `one_line`, which is left for text that needs Markdown and Rich."""
    prose, formulas, done = [], [], 0
    for span in spans(markdown):
        if span.latex is None or span.display:
            return one_line(markdown)
        prose.append(markdown[done : span.start])
        formulas.append(to_unicode(span.latex))
        done = span.end
    text = _STRESSED_WORDS.sub(r"\2", PLACEHOLDER.join([*prose, markdown[done:]]))
    if _MAY_BE_MARKDOWN.search(text) or CONTROL.search(_DELETION_MARKS.sub("", markdown)):
        return one_line(markdown)
    pieces = _DELETION_MARKS.sub("", text).split(PLACEHOLDER)
    line = "".join(piece + formula for piece, formula in zip(pieces, [*formulas, ""], strict=True))
    return " ".join(line.split())
