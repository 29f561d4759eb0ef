"""Everything that `check` can find wrong with card files."""

from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from studytool.content.fault import Fault, duplicate_id
from studytool.content.loading import load_file
from studytool.content.markup import spans
from studytool.content.note import Note
from studytool.content.problem import LEVELS, find_generator
from studytool.errors import UserError
from studytool.render.unicode_maths import fault_in


def check_files(
    paths: Iterable[Path], known_ids: Collection[str] = ()
) -> tuple[list[Note], list[Fault]]:
    """`known_ids` are notes in other files, which these may name in `needs`."""
    faults: list[Fault] = []
    notes: dict[str, tuple[Note, str]] = {}
    for path in paths:
        loaded = load_file(path)
        faults += loaded.faults
        for note in loaded.notes:
            first, first_path = notes.setdefault(note.id, (note, str(path)))
            if first is not note:
                faults.append(duplicate_id(note.id, str(path), note.line, first_path, first.line))
    for note, name in notes.values():
        messages = [*_maths_faults(note), *_generator_faults(note)]
        messages += [
            f"it needs '{other}', but there is no such card; mend the id"
            for other in note.needs
            if other not in notes and other not in known_ids
        ]
        messages += [
            f"it was '{other}', but that card still exists; remove the card or this 'was'"
            for other in note.was
            if other in notes
        ]
        faults += [Fault(name, note.line, message) for message in messages]
    try:
        TopologicalSorter({id_: note.needs for id_, (note, _) in notes.items()}).prepare()
    except CycleError as error:
        note, name = notes[error.args[1][0]]
        circle = " > ".join(error.args[1])
        faults.append(Fault(name, note.line, f"'needs' runs in a circle ({circle}); remove one"))
    return [note for note, _ in notes.values()], sorted(faults)


def _maths_faults(note: Note) -> Iterator[str]:
    texts = note.texts
    if note.kind == "cloze":
        texts[:1] = [side for card in note.cards for side in (card.question, card.answer)]
    for latex in dict.fromkeys(span.latex for text in texts for span in spans(text)):
        if latex and (fault := fault_in(latex)):
            yield f"the maths '{' '.join(latex.split())[:60]}' {fault}"


def _generator_faults(note: Note) -> Iterator[str]:
    try:
        for level in LEVELS if note.kind == "skill" else ():
            find_generator(note.generator).draw(0, level)
    except UserError as error:
        yield str(error)
