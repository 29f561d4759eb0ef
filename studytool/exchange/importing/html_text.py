"""HTML, as Anki keeps it in a field, as card text."""

import re
from collections.abc import Callable
from html.parser import HTMLParser

from studytool.content.markup import CONTROL, literal, spans
from studytool.content.yaml_source import MAX_TEXT_LENGTH
from studytool.exchange.importing.drafts import UnusableError, require_writable
from studytool.exchange.importing.plain_text import appearance, covered, escaped, maths_in
from studytool.render.unicode_maths import SUBSCRIPTS, SUPERSCRIPTS

MAX_HTML_LENGTH = 10 * MAX_TEXT_LENGTH
MAX_LIST_DEPTH = 8
# Noncharacters, which no user's text holds, carry our markup past the escaping.
_BOLD, _ITALIC, _STRUCK, _RAISED, _LOWERED, _LEVEL, _KEPT = map(chr, range(0xFDE0, 0xFDE7))
_DELIMITERS = str.maketrans({_BOLD: "**", _ITALIC: "*", _STRUCK: "~~"})
_UNSTYLED = str.maketrans(dict.fromkeys(_DELIMITERS))
_STYLES = {"b": _BOLD, "strong": _BOLD, "i": _ITALIC, "em": _ITALIC, "s": _STRUCK, "del": _STRUCK}
_STYLES |= {"strike": _STRUCK} | {f"h{level}": _BOLD for level in range(1, 7)}
_BLOCKS = {"div", "blockquote", "dt", "dd", "li", "tr", *(f"h{level}" for level in range(1, 7))}
_SCRIPTS = {
    _RAISED: ("^", SUPERSCRIPTS),
    _LOWERED: ("_", SUBSCRIPTS),
}
_SCRIPT = re.compile(f"([{_RAISED}{_LOWERED}])([^{_RAISED}{_LOWERED}{_LEVEL}]*){_LEVEL}")
_TAG_OR_SIGN = re.compile(r"""(</?[A-Za-z](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>"'])*+>)|<""")
_OLD_MATHS = {"[$]": r"\(", "[/$]": r"\)", "[$$]": r"\[", "[/$$]": r"\]"}
_LATEX = re.compile(r"\[latex\]((?:(?!\[/?latex\]).)*+)\[/latex\]", re.DOTALL | re.IGNORECASE)

Picture = Callable[[str, str], str]
"""Gives the card text for an image, from its source and its description."""


def from_html(html: str, picture: Picture) -> str:
    """Raises `UnusableError` for text that no card can hold."""
    if len(html) > MAX_HTML_LENGTH:
        raise UnusableError(f"over {MAX_HTML_LENGTH:,} characters of HTML; split the card")
    reader = _Reader(picture)
    # Python's parser fails on odd declarations and long numbers, and is slow on unfinished tags.
    html = re.sub(r"<!--.*?(?:-->|\Z)|<![^<>]*>", "", html, flags=re.DOTALL)
    html = re.sub(r"&(?=#\d{9})", "&amp;", html)
    reader.feed(_TAG_OR_SIGN.sub(lambda found: found[1] or "&lt;", html))
    reader.close()
    return reader.finished()


class _Reader(HTMLParser):
    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self._picture = picture
        self._pieces: list[str] = []
        self._kept: list[str] = []  # finished card text: images, code and tables
        self._open = dict.fromkeys((_BOLD, _ITALIC, _STRUCK), 0)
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

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if self._verbatim is not None:
            if tag in ("br", "div"):
                self._verbatim.append("\n")
            return
        self._boundary(tag, +1)
        if tag in ("pre", "code", "script", "style"):
            self._verbatim, self._verbatim_tag = [], tag
        elif tag == "br":
            self._breaks += 1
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
            self._write(_RAISED if tag == "sup" else _LOWERED)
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
            self._pieces.append(_LEVEL)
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
        data = re.sub(r"\s+", " ", data)
        if self._breaks or self._marker or not self._pieces or self._pieces[-1] == " ":
            data = data.lstrip()
        # Markdown's stars must touch the words that they style.
        before, words, after = data[:1].isspace(), data.strip(), data[-1:].isspace()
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
        self._write(f"{_KEPT}{len(self._kept)}{_KEPT}")
        self._kept.append(card_text)

    def _end_verbatim(self, code: str) -> None:
        tag, self._verbatim = self._verbatim_tag, None
        if tag in ("script", "style") or not code.strip():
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
        marked = _with_maths("".join(self._pieces))
        for mark in (_BOLD, _ITALIC, _STRUCK) * 2:  # join neighbours of one style
            marked = re.sub(f"{mark}( ?){mark}", r"\1", marked)
        bare = marked.translate(_UNSTYLED)
        require_writable(bare.replace(_KEPT, "").strip())
        text = escaped(bare, dollars_are_maths=False)
        if marked != bare:
            # Markdown cannot style every run of letters. The words matter more than the style.
            styled = escaped(marked, dollars_are_maths=False).translate(_DELIMITERS)
            text = styled if _words(styled) == _words(text) else text
        return re.sub(f"{_KEPT}(\\d+){_KEPT}", lambda found: self._kept[int(found[1])], text)


def _words(text: str) -> str:
    return "".join(content for _, content in appearance(text))


def _with_maths(text: str) -> str:
    """With every way of writing maths as \\(...\\) or \\[...\\], and no styles inside it."""
    text = re.sub(r"\[/?\$\$?\]", lambda found: _OLD_MATHS[found[0]], text)
    text = _LATEX.sub(lambda found: _from_latex(found[1]), text)
    inside = str.maketrans({_RAISED: "^{", _LOWERED: "_{", _LEVEL: "}", "\n": " "}) | _UNSTYLED
    pieces, done = [], 0
    for span in maths_in(text, dollars=False):
        pieces += [text[done : span.start], text[span.start : span.end].translate(inside)]
        done = span.end
    text = _SCRIPT.sub(_script, "".join([*pieces, text[done:]]))
    return text.translate(str.maketrans({_RAISED: "^(", _LOWERED: "_(", _LEVEL: ")"}))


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
