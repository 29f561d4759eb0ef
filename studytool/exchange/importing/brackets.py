"""Deletions in square brackets, as hashcards and repeater write them."""

import re

from studytool.content.markup import spans
from studytool.exchange.importing.drafts import UnusableError
from studytool.exchange.importing.plain_text import covered

_IMAGE_OR_LINK = re.compile(r"!\[[^\[\]]*\]\(|\[[^\[\]]*\]\(https?://")


def numbered_deletions(text: str) -> str:
    """Brackets in maths and code are notation, unless the card has no others."""
    protected = covered(spans(text))
    linked = {at for found in _IMAGE_OR_LINK.finditer(text) for at in range(*found.span())}
    pairs = _pairs(text, protected | linked) or _pairs(text, linked)
    if not pairs:
        raise UnusableError("the cloze hides nothing; put the answer in [brackets]")
    signs = list(text)
    for number, (start, end) in enumerate(pairs, 1):
        signs[start], signs[end] = f"{{{{c{number}::", "}}"
        for at in range(start, end):
            if text.startswith("::", at):  # which would start a hint
                if at in protected and start in protected:
                    raise UnusableError("a deletion within code or maths cannot hold ::")
                signs[at] = ":" if at in protected else "&#58;"
    return "".join(signs)


def _pairs(text: str, ignored: set[int]) -> list[tuple[int, int]]:
    """Where each outermost pair of brackets opens and closes."""
    pairs, opened = [], []
    for found in re.finditer(r"\\.|[\[\]]", text):
        if found.start() in ignored:
            continue
        if found[0] == "[":
            opened.append(found.start())
        elif found[0] == "]" and opened:
            start = opened.pop()
            if not opened:
                pairs.append((start, found.start()))
    if opened:
        raise UnusableError("a [ is never closed; add the ]")
    return pairs
