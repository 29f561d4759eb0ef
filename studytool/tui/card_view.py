"""What the review screen shows of a concept card."""

from rich.console import Group, RenderableType
from rich.styled import Styled
from rich.text import Text

from studytool.render.terminal_text import card_text, spaced
from studytool.study.sitting import Turn
from studytool.tui.bars import plain, rule


def concept(turn: Turn, width: int) -> list[RenderableType]:
    """The question, then the answer if it is revealed. A cloze is filled in where it stands."""
    card, note = turn.card, turn.card.note
    if not turn.revealed:
        return [card_text(card.question)]
    answer = [card_text(card.answer)]
    if note.remark:
        answer.append(Styled(card_text(note.remark), "muted"))
    if note.source:
        answer.append(plain(note.source, "muted"))
    if note.kind == "cloze":
        return [spaced(answer)]
    return [Group(card_text(card.question), Text()), spaced([rule(width), *answer])]
