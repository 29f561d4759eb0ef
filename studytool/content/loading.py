"""Reading one card file. A faulty card is reported and the rest of the file still loads."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from studytool.content import cloze
from studytool.content.fault import Fault
from studytool.content.note import Kind, Note
from studytool.content.yaml_source import QUOTE_IT, Source, SourceError, line_of

MAX_FILE_BYTES = 20_000_000
MAX_NAME_LENGTH = 100
FILE_FIELDS = ("deck", "topic", "tags", "cards")
MAX_ITEMS = 12
PROSE_FIELDS = ("front", "back", "cloze", "right", "title", "remark", "source")
LIST_FIELDS = ("wrong", "steps", "checklist")
CARD_FIELDS = ("id", *PROSE_FIELDS, *LIST_FIELDS, "generator", "topic", "tags", "needs", "was")
# The fields that make each kind of card, apart from an optional `back`.
SHAPES: dict[frozenset[str], Kind] = {
    frozenset({"front"}): "basic",
    frozenset({"cloze"}): "cloze",
    frozenset({"front", "right", "wrong"}): "choice",
    frozenset({"front", "steps"}): "order",
    frozenset({"front", "checklist"}): "explain",
    frozenset({"generator", "title"}): "skill",
}


@dataclass
class CardFile:
    path: Path
    notes: list[Note] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def report(self, line: int, message: str) -> None:
        self.faults.append(Fault(str(self.path), line, message))


def load_file(path: Path) -> CardFile:
    loaded = CardFile(path)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise SourceError(1, f"the file is over {MAX_FILE_BYTES // 10**6} MB; split it")
        source = Source(path.read_text(encoding="utf-8-sig"))
        for document in source.documents():
            if document.value != "":
                _load_document(source, document, loaded)
    except SourceError as error:
        loaded.report(error.line, str(error))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        loaded.report(line, "the file is not UTF-8 text; save it as UTF-8")
    except OSError as error:
        loaded.report(1, f"the file cannot be read ({error.strerror})")
    return loaded


def _load_document(source: Source, document: yaml.Node, loaded: CardFile) -> None:
    header = source.fields(document, FILE_FIELDS)
    if "deck" not in header:
        raise SourceError(line_of(document), "name the deck with a first line like 'deck: stats'")
    deck = _name(source, header["deck"], forbidden="/#")
    topic = _name(source, header["topic"]) if "topic" in header else loaded.path.stem
    tags = source.words(header["tags"]) if "tags" in header else []
    cards = header.get("cards")
    if cards is None or cards.value == "":
        return
    if not isinstance(cards, yaml.SequenceNode):
        raise SourceError(line_of(cards), "start each card with '- ', as in '- id: first-card'")
    for card in dict.fromkeys(cards.value):  # an alias repeats a node; read it once
        try:
            loaded.notes.append(_note(source, card, deck, topic, tags))
        except SourceError as error:
            loaded.report(error.line, str(error))


def _note(source: Source, card: yaml.Node, deck: str, topic: str, tags: list[str]) -> Note:
    fields, line = source.fields(card, CARD_FIELDS), line_of(card)
    if "id" not in fields:
        raise SourceError(line, "the card has no id; add a line like 'id: standard-error'")
    text = {
        name: value
        for name in (*PROSE_FIELDS, "generator")
        if name in fields and (value := source.text(fields[name], prose=name in PROSE_FIELDS))
    }
    kind = SHAPES.get(
        frozenset(text.keys() - {"back", "remark", "source"} | fields.keys() & LIST_FIELDS)
    )
    if kind is None or (kind == "basic" and "back" not in text):
        raise SourceError(
            line,
            "a card needs 'cloze', or 'front' with one of 'back', 'right' and 'wrong', 'steps' or "
            "'checklist', or 'generator' and 'title'",
        )
    items, reasons = _items(source, fields)
    if kind == "cloze":
        _check_cloze(text["cloze"], line_of(fields["cloze"]))
    lists: dict[str, list[str]] = {
        name: source.words(fields[name]) for name in ("tags", "needs", "was") if name in fields
    }

    def full_ids(name: str) -> list[str]:
        return [other if "/" in other else f"{deck}/{other}" for other in lists.get(name, ())]

    return Note(
        id=f"{deck}/{_name(source, fields['id'], forbidden='/#')}",
        deck=deck,
        topic=_name(source, fields["topic"]) if "topic" in fields else topic,
        kind=kind,
        front=text.get("front") or text.get("cloze") or text["title"],
        back=text.get("back", ""),
        remark=text.get("remark", ""),
        source=text.get("source", ""),
        generator=text.get("generator", ""),
        items=[text["right"], *items] if kind == "choice" else items,
        reasons=reasons,
        tags=list(dict.fromkeys([*tags, *lists.get("tags", ())])),
        needs=full_ids("needs"),
        was=full_ids("was"),
        line=line,
    )


def _items(source: Source, fields: dict[str, yaml.Node]) -> tuple[list[str], list[str]]:
    """The steps or the checklist; or the wrong options, with the reason for each."""
    name = next((name for name in LIST_FIELDS if name in fields), None)
    if name is None:
        return [], []
    listed, fewest = fields[name], 2 if name == "steps" else 1
    if not isinstance(listed, yaml.SequenceNode) or not fewest <= len(listed.value) <= MAX_ITEMS:
        wanted = f"'{name}' needs {fewest} to {MAX_ITEMS} entries, each starting with '- '"
        raise SourceError(line_of(listed), wanted)

    def filled(entry: yaml.Node, text: yaml.Node | None) -> str:
        if text is None or not (value := source.text(text, prose=True)):
            wanted = "an 'option' and a 'why'" if name == "wrong" else "some text"
            raise SourceError(line_of(entry), f"each entry of '{name}' needs {wanted}")
        return value

    if name != "wrong":
        return [filled(entry, entry) for entry in listed.value], []
    entries = [(entry, source.fields(entry, ("option", "why"))) for entry in listed.value]
    options, reasons = (
        [filled(e, parts.get(key)) for e, parts in entries] for key in ("option", "why")
    )
    return options, reasons


def _check_cloze(text: str, line: int) -> None:
    try:
        if not cloze.numbers(text):
            raise cloze.ClozeError(f"mark what to hide, like {{{{c1::this}}}}, and {QUOTE_IT}")
    except cloze.ClozeError as error:
        raise SourceError(line, str(error)) from None


def _name(source: Source, node: yaml.Node, forbidden: str = "") -> str:
    name = source.text(node)
    if not re.fullmatch(rf"[^\n\t{forbidden}]{{1,{MAX_NAME_LENGTH}}}", name):
        without = f", without {' or '.join(forbidden)}" if forbidden else ""
        raise SourceError(
            line_of(node), f"give a name of 1 to {MAX_NAME_LENGTH} characters on one line{without}"
        )
    return name
