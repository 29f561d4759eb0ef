"""A note's content as the HTML fields of an Anki note."""

import re
from collections.abc import Iterable
from html import escape
from zlib import crc32

from studytool.content import cloze
from studytool.content.faces import concept_sides, solution, whole_question
from studytool.content.markup import CLOZE_BODY, CLOZE_CLOSE, CLOZE_HINT, CLOZE_OPEN
from studytool.content.note import Card, Note
from studytool.content.problem import LEVELS
from studytool.content.quizzes import generator_of
from studytool.render.html import text_html, to_html

VARIANTS = 30
# Anki would act on these wherever they stand: [sound:..], [latex], [$], [[type:..]], [anki:..].
_ANKI_TAG = re.compile(r"\[(?=sound:|anki:|/?latex\]|/?\$\$?\]|\[type:)", re.IGNORECASE)


def fields_of(note: Note) -> list[str]:
    """In the order of the note's type."""
    match note.kind:
        case "cloze":
            content = [_cloze_html(note.front), text_html(note.back)]
        case "skill":
            content = [escape(note.front), *_variant_pool(note)]
        case _:
            content = list(map(to_html, concept_sides(Card(note), _seed_of(note))))
    fields = [*content, text_html(note.remark), escape(note.source), escape(note.id), ""]
    return [_ANKI_TAG.sub("&#91;", field) for field in fields]


def _cloze_html(text: str) -> str:
    def marked(deletion: cloze.Deletion, answer: str) -> str:
        hint = deletion.hint and (
            rf"\text{{{deletion.hint}}}" if deletion.in_maths else deletion.hint
        )
        body = f"{answer}{CLOZE_HINT}{hint}" if hint else answer
        opened = f"{CLOZE_OPEN}{deletion.number}{CLOZE_BODY}{body}{CLOZE_CLOSE}"
        return f"{{ {opened} }}" if deletion.in_maths else opened

    page = text_html(cloze.rewrite(text, marked))
    # Anki ends a deletion at the first }} and starts a hint at the first ::, even in maths.
    page = re.sub(
        r"\\\(.*?\\\)|\\\[.*?\\\]",
        lambda maths: re.sub(f"}}(?=[}}{CLOZE_CLOSE}])", "} ", maths[0]),
        page,
    )
    page = re.sub(f"}}(?=[}}{CLOZE_CLOSE}])", "&#125;", page)
    page = re.sub(f":(?=[:{CLOZE_HINT}])", "&#58;", page)
    syntax = {CLOZE_OPEN: "{{c", CLOZE_BODY: "::", CLOZE_HINT: "::", CLOZE_CLOSE: "}}"}
    return page.translate(str.maketrans(syntax))


def _seed_of(note: Note) -> int:
    """From the note's first id, so that an unchanged note exports unchanged."""
    return crc32([*note.was, note.id][0].encode())


def _variant_pool(note: Note) -> tuple[str, str]:
    generator = generator_of(note)
    first_seed = _seed_of(note)
    solutions: dict[str, str] = {}
    for index in range(VARIANTS):
        problem = generator.draw(first_seed + index, LEVELS[index % len(LEVELS)])
        solutions.setdefault(to_html(whole_question(problem)), to_html(solution(problem)))
    return _variants(solutions, first_seed), _variants(solutions.values(), first_seed)


def _variants(pages: Iterable[str], pool: int) -> str:
    inner = (
        f'<div data-variant="{index}"{" hidden" if index else ""}>{page}</div>'
        for index, page in enumerate(pages)
    )
    return f'<div data-pool="{pool}">{"".join(inner)}</div>'
