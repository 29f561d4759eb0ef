"""HTML, as Anki keeps it in a field, as card text."""

import re
from collections.abc import Callable

from studytool.content.markup import CONTROL, literal, spans
from studytool.content.yaml_source import MAX_TEXT_LENGTH
from studytool.exchange.importing.drafts import UnusableError, require_writable
from studytool.exchange.importing.html_maths import (
    BOLD,
    ITALIC,
    KEPT,
    LEVEL,
    LOWERED,
    RAISED,
    STRUCK,
    with_maths,
)
from studytool.exchange.importing.html_tags import TAG, attributes, decoded, without_comments
from studytool.exchange.importing.plain_text import appearance, covered, escaped

MAX_HTML_LENGTH = 10 * MAX_TEXT_LENGTH
MAX_LIST_DEPTH = 8
_DELIMITERS = {BOLD: "**", ITALIC: "*", STRUCK: "~~"}
_STYLES = {"b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC, "s": STRUCK, "del": STRUCK}
_STYLES |= {"strike": STRUCK} | {f"h{level}": BOLD for level in range(1, 7)}
_BLOCKS = {"div", "blockquote", "dt", "dd", "li", "tr", *(f"h{level}" for level in range(1, 7))}
_UNSEEN = ("script", "style", "rp")
_JUST_WORDS = re.compile(r"[^\W\d_][^<&\\*_`~$\[\]{]*+")
_STYLE_MARK = re.compile(f"[{BOLD}{ITALIC}{STRUCK}]")
_NEIGHBOURS = re.compile(f"([{BOLD}{ITALIC}{STRUCK}])( ?)\\1")
# Words in one style, which Markdown is sure to read as styled.
_SIMPLE_STYLE = re.compile(
    rf"(?<![^\s(])({_STYLE_MARK.pattern})[^\W_](?:[\w ,.;?!'()=+/-]|:(?!:))*+(?<![ ])"
    r"(?:(?<=[^\W_])\1(?![^\s,.:;?!)])|\1(?!\S))"
)

Picture = Callable[[str, str], str]
"""Gives the card text for an image, from its source and its description."""


def from_html(html: str, picture: Picture) -> str:
    """Raises `UnusableError` for text that no card can hold."""
    require_short(len(html))
    if _JUST_WORDS.fullmatch(html) and len(html) <= MAX_TEXT_LENGTH and html.isprintable():
        return " ".join(html.split())
    reader, pieces = _Reader(picture), TAG.split(without_comments(html))
    for at in range(0, len(pieces), 4):
        if pieces[at]:
            reader.handle_data(decoded(pieces[at]))
        if tag := pieces[at + 1 : at + 4]:
            if tag[0]:
                reader.handle_endtag(tag[1].lower())
            else:
                reader.handle_starttag(tag[1].lower(), tag[2])
    return reader.finished()


def require_short(characters: int) -> None:
    if characters > MAX_HTML_LENGTH:
        raise UnusableError(f"over {MAX_HTML_LENGTH:,} characters of HTML; split the card")


class _Reader:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._pieces: list[str] = []
        self._kept: list[str] = []  # finished card text: images, code and tables
        self._open = dict.fromkeys((BOLD, ITALIC, STRUCK), 0)
        self._lists: list[int | None] = []  # the next number of each, or None for bullets
        self._breaks, self._marker = 0, ""  # owed before the next text
        self._rows: list[list[str]] = []
        self._before_table: list[str] = []
        self._tables = 0
        self._verbatim: list[str] | None = None
        self._verbatim_tag = self._maths_end = ""

    def finished(self) -> str:
        self.handle_endtag(self._verbatim_tag)
        if self._tables:
            self._end_table()
        return self._card_text()

    def handle_starttag(self, tag: str, written: str) -> None:
        given = attributes(written) if tag in ("img", "ol", "anki-mathjax") else {}
        if self._verbatim is not None:
            if tag in ("br", "div"):
                self._verbatim.append("\n")
            return
        self._boundary(tag, +1)
        if tag in ("pre", "code", *_UNSEEN):
            self._verbatim, self._verbatim_tag = [], tag
        elif tag == "br":
            self._breaks += 1
        elif tag == "rt":  # a reading, which a page sets above its word
            self._write("(")
        elif tag == "img":
            self._keep(self._picture(given.get("src", ""), given.get("alt", "")))
        elif tag in ("ul", "ol"):
            start = given.get("start", "")
            first = int(start) if re.fullmatch("[0-9]{1,8}", start) else 1
            self._lists.append(first if tag == "ol" else None)
        elif tag == "li":
            number = self._lists[-1] if self._lists else None
            self._marker = "• " if number is None else f"{number}. "
            if number is not None:
                self._lists[-1] = number + 1
        elif tag in ("sup", "sub"):
            self._write(RAISED if tag == "sup" else LOWERED)
        elif tag == "anki-mathjax":
            opening, self._maths_end = (
                (r"\[", r"\]") if given.get("block") == "true" else (r"\(", r"\)")
            )
            self._write(opening)
        elif tag == "table":
            self._tables += 1
            if self._tables == 1:
                self._before_table, self._pieces, self._rows = self._pieces, [], [[]]
        elif tag in ("tr", "td", "th") and self._tables == 1:
            self._end_cell()
            if tag == "tr":
                self._rows.append([])
            else:
                self._rows[-1].append("")
        elif tag in ("td", "th"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._verbatim is not None:
            if tag == self._verbatim_tag:
                self._end_verbatim("".join(self._verbatim).replace("\xa0", " ").strip("\n"))
            return
        if tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        elif tag in ("sup", "sub"):
            self._pieces.append(LEVEL)
        elif tag == "rt":
            self._pieces.append(")")
        elif tag == "anki-mathjax":
            self._pieces.append(self._maths_end)
        elif tag == "table" and self._tables:
            self._tables -= 1
            if not self._tables:
                self._end_table()
        self._boundary(tag, -1)

    def handle_data(self, data: str) -> None:
        data = data.replace("\r", "")
        if CONTROL.search(data):
            require_writable(data)
        if self._verbatim is not None:
            self._verbatim.append(data)
            return
        if self._breaks or self._marker or not self._pieces or self._pieces[-1] == " ":
            data = data.lstrip()
        # Markdown's stars must touch the words that they style.
        before, words, after = data[:1].isspace(), " ".join(data.split()), data[-1:].isspace()
        if before:
            self._pieces.append(" ")
        if words:
            marks = "".join(mark for mark, depth in self._open.items() if depth)
            self._write(marks + words + marks[::-1])
            if after:
                self._pieces.append(" ")

    def _boundary(self, tag: str, step: int) -> None:
        if mark := _STYLES.get(tag):
            self._open[mark] = max(0, self._open[mark] + step)
        if tag in ("p", "hr", "ul", "ol", "table", "pre"):
            self._breaks = max(self._breaks, 1 if self._lists else 2)
        elif tag in _BLOCKS:
            self._breaks = max(self._breaks, 1)

    def _write(self, text: str) -> None:
        if self._breaks or self._marker:
            depth = min(len(self._lists), MAX_LIST_DEPTH) - bool(self._marker)
            self._pieces.append("\n" * min(self._breaks, 2) + "    " * depth + self._marker)
            self._breaks, self._marker = 0, ""
        self._pieces.append(text)

    def _keep(self, card_text: str) -> None:
        self._write(f"{KEPT}{len(self._kept)}{KEPT}")
        self._kept.append(card_text)

    def _end_verbatim(self, code: str) -> None:
        tag, self._verbatim = self._verbatim_tag, None
        if tag in _UNSEEN or not code.strip():
            return
        if "`" in code or (self._tables and (tag == "pre" or re.search(r"[|\n]", code))):
            self._keep(literal(code))
        elif tag == "code" and "\n" not in code:
            self._keep(f"`{code}`")
        else:
            self._lists, self._breaks = [], 2
            self._keep(f"```\n{code}\n```")
            self._breaks = 2

    def _end_cell(self) -> None:
        if text := " ".join(self._card_text().split()):
            in_maths = covered(spans(text))
            text = "".join(
                "&#124;" if sign == "|" and at not in in_maths else sign
                for at, sign in enumerate(text)
            )
            row = self._rows[-1]
            row[-1:] = [" ".join([*row[-1:], text]).strip()]
        self._pieces = []

    def _end_table(self) -> None:
        self._end_cell()
        self._pieces, self._lists, self._breaks = self._before_table, [], 2
        if rows := [row for row in self._rows if any(row)]:
            width = max(map(len, rows))
            rows[:1] = [rows[0] + [""] * (width - len(rows[0])), ["---"] * width]
            self._keep("\n".join(f"| {' | '.join(row)} |" for row in rows))

    def _card_text(self) -> str:
        marked = with_maths("".join(self._pieces))
        joined = 1
        while joined:  # neighbours of one style
            marked, joined = _NEIGHBOURS.subn(r"\2", marked)
        bare = _STYLE_MARK.sub("", marked)
        require_writable(bare.replace(KEPT, "").strip())
        text = escaped(marked, dollars_are_maths=False)
        if marked != bare:
            text = _STYLE_MARK.sub(lambda mark: _DELIMITERS[mark[0]], text)
            if not _is_simply_styled(marked):
                # Markdown cannot style every run of letters. The words matter more than the style.
                plain = escaped(bare, dollars_are_maths=False)
                text = text if _words(text) == _words(plain) else plain
        if not self._kept:
            return text
        return re.sub(f"{KEPT}(\\d+){KEPT}", lambda found: self._kept[int(found[1])], text)


def _is_simply_styled(marked: str) -> bool:
    """Which saves asking the Markdown parser, at several times the cost of all the rest."""
    unsure = re.search(r"[*_~`]", re.sub(r"\\\([^\n()]*+(?<=\\)\)", "", marked))
    return not (unsure or _STYLE_MARK.search(_SIMPLE_STYLE.sub("", marked)))


def _words(text: str) -> str:
    return "".join(content for _, content in appearance(text))
