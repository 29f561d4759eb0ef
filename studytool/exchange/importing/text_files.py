"""Choosing the reader for a text file."""

from pathlib import Path

from studytool.errors import UserError
from studytool.exchange.importing.drafts import Reading, require_few_enough
from studytool.exchange.importing.labelled import has_labels, read_labelled
from studytool.exchange.importing.pictures import Pictures
from studytool.exchange.importing.tables import has_markdown_table, has_settings, read_table

MAX_FILE_BYTES = 50_000_000
MAX_LINES = 1_000_000
LAYOUTS = """\
These layouts are read:

  Question 1            Q: What is a stump?      front,back
  What is a stump?      A: One split.            What is a stump?,One split.
  Answer 1
  One split.            C: A stump has [one] split.

A table may be parted by commas, semicolons or tabs, and needs no header."""
_NOT_TEXT = {".doc", ".docx", ".odt", ".pdf", ".rtf", ".xls", ".xlsx", ".ods", ".zip"}


def read_text_file(path: Path) -> Reading:
    text, suffix, reading = _text_of(path), path.suffix.lower(), Reading()
    pictures = Pictures(path, reading)
    is_table = suffix in (".csv", ".tsv", ".tab") or has_settings(text)
    is_markdown = suffix in (".md", ".markdown")
    if not is_table and has_labels(text):
        read_labelled(text, pictures, reading, markdown=is_markdown)
    elif is_table or not is_markdown or has_markdown_table(text):
        read_table(text, pictures, reading, is_table=is_table)
    require_few_enough(len(reading.drafts))
    return reading


def _text_of(path: Path) -> str:
    if path.suffix.lower() in (".yaml", ".yml"):
        raise UserError(
            f"{path} needs no importing. Put it in the cards folder, which `studytool stats` names."
        )
    if path.suffix.lower() in _NOT_TEXT:
        raise UserError(f"{path} is not a text file. Save it as plain text or as CSV UTF-8.")
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise UserError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Import it in parts.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8 (in Excel, CSV UTF-8)."
        ) from None
    # Word writes a vertical tab for a line break and a form feed for a page break.
    text = text.replace("\r\n", "\n").translate(dict.fromkeys(map(ord, "\r\v\f\u2028\u2029"), "\n"))
    if text.count("\n") > MAX_LINES:
        raise UserError(f"{path} has over {MAX_LINES:,} lines. Import it in parts.")
    return text
