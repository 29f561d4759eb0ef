"""Something wrong in a card file."""

from typing import NamedTuple

from studytool.content.markup import printable


class Fault(NamedTuple):
    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return printable(f"{self.path}:{self.line}: {self.message}")


def duplicate_id(note_id: str, path: str, line: int, first_path: str, first_line: int) -> Fault:
    first = f"line {first_line}" if first_path == path else f"{first_path}:{first_line}"
    return Fault(path, line, f"the id '{note_id}' is already used at {first}; rename one")
