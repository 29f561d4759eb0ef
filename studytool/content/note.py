"""Notes, as written in card files, and the cards that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from studytool.content import cloze

Kind = Literal["basic", "cloze", "choice", "order", "explain", "skill"]
BEYOND = "beyond"
"""The tag of material that goes beyond the course notes."""


@dataclass(frozen=True)
class Note:
    id: str
    """`deck/id`. Never derived from the text or the file, so history survives edits."""
    deck: str
    topic: str
    kind: Kind
    front: str
    """The question, the cloze text, or the title of a skill."""
    back: str = ""
    remark: str = ""
    source: str = ""
    generator: str = ""
    items: Sequence[str] = ()
    """The options with the right one first, the steps in order, or the checklist."""
    reasons: Sequence[str] = ()
    """Why each wrong option is wrong."""
    tags: Sequence[str] = ()
    needs: Sequence[str] = ()
    was: Sequence[str] = ()
    line: int = 0

    @property
    def is_beyond(self) -> bool:
        return BEYOND in self.tags

    @property
    def texts(self) -> list[str]:
        return [self.front, self.back, self.remark, *self.items, *self.reasons]

    @property
    def cards(self) -> list["Card"]:
        numbers = cloze.numbers(self.front) if self.kind == "cloze" else [1]
        return [Card(self, number) for number in numbers]


@dataclass(frozen=True)
class Card:
    note: Note
    number: int = 1

    @property
    def id(self) -> str:
        return self.id_under(self.note.id)

    def id_under(self, note_id: str) -> str:
        return note_id if self.number == 1 else f"{note_id}#c{self.number}"

    @property
    def is_skill(self) -> bool:
        return self.note.kind == "skill"

    @property
    def is_marked(self) -> bool:
        """Whether it is answered part by part, rather than revealed and graded."""
        return self.note.kind not in ("basic", "cloze")

    @property
    def can_be_practised(self) -> bool:
        return self.is_marked and self.note.kind != "explain"

    @property
    def question(self) -> str:
        if self.note.kind == "cloze":
            return cloze.side(self.note.front, self.number, revealed=False)
        return self.note.front

    @property
    def answer(self) -> str:
        if self.note.kind == "cloze":
            filled = cloze.side(self.note.front, self.number, revealed=True)
            return f"{filled}\n\n{self.note.back}".strip()
        return self.note.back
