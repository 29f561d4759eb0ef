"""What the card field `imported` holds, by which a later import knows the card."""

from base64 import b32encode
from hashlib import blake2s
from typing import NamedTuple

from studytool.content import cloze
from studytool.content.note import Note


class Fingerprint(NamedTuple):
    origin: str
    """Of the file that the card came from, or of its GUID."""
    question: str
    answer: str
    """As the source had them."""
    written: str
    """Of the text as the import left it. Any other text is the student's edit."""

    def __str__(self) -> str:
        return "-".join(self)

    @property
    def content(self) -> tuple[str, str]:
        return self.question, self.answer


def fingerprint_of(note: Note, origin: str) -> Fingerprint:
    question, hidden = note.front, []

    def hide(deletion: cloze.Deletion, answer: str) -> str:
        hidden.append((deletion.number, answer, deletion.hint))
        return "\0"

    if note.kind == "cloze":
        question = cloze.rewrite(note.front, hide)
    answer = digest(hidden, note.back, note.remark, note.source, note.reverse)
    return Fingerprint(origin, digest(question), answer, text_digest(note))


def parsed(text: str) -> Fingerprint | None:
    parts = text.split("-")
    return Fingerprint._make(parts) if len(parts) == len(Fingerprint._fields) else None


def text_digest(note: Note) -> str:
    return digest(note.kind, note.front, note.back, note.remark, note.source, note.reverse)


def guid_origin(guid: str) -> str:
    return digest("guid", guid)


def digest(*parts: object) -> str:
    # ascii, since repr's escapes depend on the version of Unicode.
    return b32encode(blake2s(ascii(parts).encode(), digest_size=5).digest()).decode().lower()
