"""Finding the header and the rows in a text table, however it was saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from studytool.errors import UserError

MAX_FILE_BYTES = 100_000_000
MAX_COLUMNS = 2000
DELIMITERS = ",;\t| "
HEADER_WITHIN = 30  # rows that are not blank
_ROW_NUMBERS = re.compile(r"|unnamed:0|\.\.\.1|rownames")
_TOTALS = re.compile(r"(grand)?(totals?|sum|mean|average):?")

Row = tuple[int, list[str]]
"""A line number and its cells."""


def folded(name: str) -> str:
    """What stays the same however a name is cased or spaced."""
    return re.sub(r"[\s_\u200b\ufeff]", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True)
class TextTable:
    path: Path
    delimiter: str
    names: list[str]
    columns: list[Sequence[str]]
    lines: list[int]

    def position(self, name: str) -> int:
        for same in (str.strip, folded):
            found = [j for j, other in enumerate(self.names) if same(other) == same(name)]
            if len(found) == 1:
                return found[0]
            if found:
                raise UserError(f"{self.path} has {len(found)} columns named '{name}'. Rename one.")
        raise UserError(
            f"{self.path} has no column '{name}'. It has: {', '.join(self.names[:40])}."
        )

    def place(self, row: int) -> str:
        return f"{self.path}:{self.lines[row]} (row {row + 1})"


def read_table(
    path: Path,
    expected: Collection[str],
    encoding: str | None = None,
    *,
    keep_empty_rows: bool = False,
) -> TextTable:
    """`expected` are names of columns, which tell the header from a title above it.

    With `keep_empty_rows`, a row of separators alone is a row of missing values.
    """
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Use a sample of its rows.")
    try:
        text = path.read_text(encoding=encoding or "utf-8-sig")
        delimiter, header = _layout(text, {folded(name) for name in expected})
        rows = [row for row in _rows(text, delimiter, keep_empty_rows) if row[0] > header[0]]
    except UnicodeError:
        raise UserError(
            f"{path} is not {encoding or 'UTF-8'} text. Save it as CSV UTF-8, or name its "
            "encoding, such as --encoding cp1252."
        ) from None
    except LookupError:
        raise UserError(f"There is no encoding '{encoding}'. Try cp1252 or utf-16.") from None
    except csv.Error as error:
        raise UserError(f"{path} cannot be read as a table ({error}). Check its quotes.") from None
    if not rows:
        raise UserError(f"{path} has no rows of data. It needs a line of names, then the rows.")
    names = [" ".join(name.split()) for name in header[1]]
    if len(names) > MAX_COLUMNS:
        raise UserError(f"{path} has over {MAX_COLUMNS:,} columns. Keep those that you need.")
    if _has_row_names(text, delimiter, len(names), rows):
        names.insert(0, "")
    return _tidied(path, delimiter, names, rows)


def _rows(text: str, delimiter: str, keep_empty_rows: bool = False) -> Iterator[Row]:
    """Without blank rows, comments and the rule under a Markdown header."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        joined = "".join(cells).strip()
        is_rule = "---" in joined and not joined.strip("-: ")
        is_comment = len(cells) == 1 and joined.startswith("# ")
        is_gaps = keep_empty_rows and (len(cells) > 1 or cells == [""]) and delimiter != " "
        if (joined or is_gaps) and not is_rule and not is_comment:
            yield reader.line_num, cells


def _layout(text: str, expected: set[str]) -> tuple[str, Row]:
    """The delimiter and header row that name an expected column and best fit the rows below."""
    options = []
    for delimiter in DELIMITERS:
        try:
            rows = list(islice(_rows(text[:1_000_000], delimiter), 2 * HEADER_WITHIN))
        except csv.Error:
            continue
        for index, (line, cells) in enumerate(rows[:HEADER_WITHIN]):
            below = [len(other) for _, other in rows[index + 1 :]]
            fitting = sum(abs(width - len(cells)) <= 1 for width in below)
            names = {folded(cell) for cell in cells} - {""}
            rank = (
                len(names & expected),
                2 * fitting >= len(below),
                len(names) > 1 and delimiter != " ",
                sum(not re.fullmatch(r"[-\d.,]+", name) for name in names),
                -line,
                below.count(len(cells)),
            )
            options.append((rank, delimiter, (line, cells)))
    return max(options, key=lambda option: option[0])[1:] if options else (",", (0, []))


def _has_row_names(text: str, delimiter: str, width: int, rows: Sequence[Row]) -> bool:
    """R's write.table gives its row names no cell in the header."""
    if any(len(cells) != width + 1 for _, cells in rows) or not any(c[-1].strip() for _, c in rows):
        return False
    # An unquoted decimal comma also makes one cell too many, but R quotes its row names.
    return delimiter != "," or text.split("\n", rows[0][0])[rows[0][0] - 1].startswith('"')


def _tidied(path: Path, delimiter: str, names: list[str], rows: Sequence[Row]) -> TextTable:
    while names and not names[-1]:
        names.pop()
    for line, cells in rows:
        if len(cells) != len(names) and (
            len(cells) < len(names) or "".join(cells[len(names) :]).strip()
        ):
            raise UserError(
                f"{path}:{line}: this row has {len(cells)} cells, but the header has {len(names)}. "
                "Write NA for a missing value, quote a cell that holds the separator, or delete "
                "the line if it is not data."
            )
    last_line, last = rows[-1]
    labels = [folded(cells[0]) for _, cells in rows[-50:]]
    if _TOTALS.fullmatch(labels[-1]) and labels.count(labels[-1]) == 1:
        raise UserError(f"{path}:{last_line}: '{last[0]}' is a summary, not data. Delete that row.")
    columns = list(zip(*(cells for _, cells in rows), strict=False))
    filled = [j for j, name in enumerate(names) if name or "".join(columns[j]).strip()]
    kept = filled[1:] if _ROW_NUMBERS.fullmatch(folded(names[filled[0]])) else filled
    if unnamed := [j for j in kept if not names[j]]:
        raise UserError(f"{path}: column {unnamed[0] + 1} has values but no name. Give it one.")
    lines = [line for line, _ in rows]
    return TextTable(path, delimiter, [names[j] for j in kept], [columns[j] for j in kept], lines)
