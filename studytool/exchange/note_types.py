"""Our three Anki note types.

Their ids, fields and template names are frozen: Anki refuses to update a note whose type has a
different shape. Template text and CSS may change. `Spare` is room for a later need.
"""

from pathlib import Path

import genanki

from studytool.content.note import Kind, Note
from studytool.render.html import STYLESHEET

_SCRIPT = f"<script>{Path(__file__).with_name('variants.js').read_text(encoding='utf-8')}</script>"
_FOOT = '<div class="remark">{{Remark}}</div><div class="source">{{Source}}</div></div>'
_RULE = '<hr id="answer">'
_QUESTIONS = '<div class="questions">{{Questions}}</div>'


def _note_type(id_: int, name: str, fields: list[str], front: str, back: str) -> genanki.Model:
    names = [*fields, "Remark", "Source", "Id", "Spare"]
    return genanki.Model(
        id_,
        f"studytool {name}",
        fields=[{"name": field, "id": id_ * 100 + index} for index, field in enumerate(names, 1)],
        templates=[{"name": "Card", "id": id_ * 100, "qfmt": front, "afmt": back}],
        css=STYLESHEET,
        model_type=genanki.Model.CLOZE if name == "cloze" else genanki.Model.FRONT_BACK,
    )


def type_of(note: Note) -> Kind:
    """Choice, order and explain cards have a front and a back like any other."""
    return note.kind if note.kind in NOTE_TYPES else "basic"


NOTE_TYPES: dict[Kind, genanki.Model] = {
    "basic": _note_type(
        1_798_861_001,
        "basic",
        ["Front", "Back"],
        '<div class="page">{{Front}}</div>',
        '<div class="page">{{Front}}' + _RULE + "{{Back}}" + _FOOT,
    ),
    "cloze": _note_type(
        1_798_861_002,
        "cloze",
        ["Text", "Back"],
        '<div class="page">{{cloze:Text}}</div>',
        '<div class="page">{{cloze:Text}}{{Back}}' + _FOOT,
    ),
    "skill": _note_type(
        1_798_861_003,
        "problem",
        ["Title", "Questions", "Solutions"],
        f'<div class="page" data-side="front">{_QUESTIONS}</div>{_SCRIPT}',
        f'<div class="page" data-side="back">{_QUESTIONS}{_RULE}'
        + "{{Solutions}}"
        + _FOOT
        + _SCRIPT,
    ),
}
