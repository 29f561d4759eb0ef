"""Card text as Markdown tokens, with its maths and images kept out of Markdown's reach."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from studytool.content.markup import PLACEHOLDER, Span, printable_with_marks, spans

_MATHS_AT = re.compile(f"{PLACEHOLDER}(\\d+){PLACEHOLDER}")
# In a statistics course 2*3*4 and a*|T| are products, not italics.
_PRODUCT_SIGN = re.compile(r"(?<=[^\W_]|[)|])\*(?=[^\W_]|[(|])")


class _CardMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Anything else is likelier to be notation, such as E[Y](x)."""
        return url.lower().startswith(("http://", "https://"))


MARKDOWN = (
    _CardMarkdown("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    .enable(["table", "strikethrough"])
    .disable(["autolink", "code", "image", "lheading", "reference"])
)


@dataclass(frozen=True)
class Parsed:
    tokens: list[Token]
    formulas: list[Span]

    def pieces(self, text: str) -> Iterator[str | Span]:
        """Text from the tokens, with each formula or image back in its place."""
        for index, piece in enumerate(_MATHS_AT.split(text)):
            yield self.formulas[int(piece)] if index % 2 else piece


def parse(text: str) -> Parsed:
    text = printable_with_marks(text)
    formulas: list[Span] = []
    kept, done = [], 0
    for span in spans(text):
        kept.append(_PRODUCT_SIGN.sub(r"\\*", text[done : span.start]))
        if span.latex is None and not span.image:
            kept.append(text[span.start : span.end])
        else:
            kept.append(f"{PLACEHOLDER}{len(formulas)}{PLACEHOLDER}")
            formulas.append(span)
        done = span.end
    kept.append(_PRODUCT_SIGN.sub(r"\\*", text[done:]))
    return Parsed(MARKDOWN.parse("".join(kept)), formulas)
