"""What the review screen shows of a problem."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.styled import Styled
from rich.text import Text

from studytool.content.blocks import Heading
from studytool.content.numbers import counted
from studytool.content.parts import Verdict
from studytool.render.terminal import drawn
from studytool.render.terminal_tables import hanging
from studytool.render.terminal_text import card_text, spaced
from studytool.study.attempt import Attempt
from studytool.tui.bars import GRADE_STYLES, plain

VERDICTS = {
    Verdict.RIGHT: ("✓", "right"),
    Verdict.FOLLOW_THROUGH: ("✓", "partly"),
    Verdict.WRONG: ("✗", "wrong"),
    Verdict.UNREADABLE: ("✗", "wrong"),
}


def problem(attempt: Attempt, width: int) -> list[RenderableType]:
    """The question, then the answers so far or, once finished, the marks and the working."""
    question = Group(drawn(attempt.problem.question, width), Text())
    if attempt.is_finished:
        working = drawn([Heading("Working"), *attempt.problem.working], width)
        return [question, spaced([_score(attempt), hanging(list(_marked(attempt))), working])]
    given = [
        Styled(card_text(f"{prompt} `{mark.read_as}`"), "muted")
        for prompt, mark in zip(attempt.problem.prompts, attempt.marks, strict=False)
    ]
    return [question, Group(*given)]


def prompt(attempt: Attempt, objection: str | None, width: int) -> list[RenderableType]:
    index, parts = len(attempt.answers), len(attempt.problem.parts)
    place = f" part {index + 1} of {parts} " if parts > 1 else ""
    lines: list[RenderableType] = [
        Text(f"{place}──".rjust(width, "─"), "muted"),
        Styled(card_text(attempt.problem.prompts[index]), "bold"),
    ]
    if index in attempt.hinted_parts:
        lines.append(Styled(card_text(f"Hint: {attempt.part.hint}"), "partly"))
    if objection:
        lines.append(plain(objection, "wrong"))
    return lines


def _score(attempt: Attempt) -> Text:
    earned, available = attempt.problem.marks_earned(attempt.marks), attempt.problem.marks_available
    score = (
        f"{earned} of {counted(available, 'mark')}{', with a hint' * bool(attempt.hinted_parts)}"
    )
    text = Text.assemble(
        (score, GRADE_STYLES[attempt.grade]), ("   ↑ question  ↓ working", "muted")
    )
    text.stylize("bold", 0, len(score))
    return text


def _marked(attempt: Attempt) -> Iterator[tuple[Text, RenderableType]]:
    problem = attempt.problem
    for asked, part, mark in zip(problem.prompts, problem.parts, attempt.marks, strict=True):
        sign, style = VERDICTS[mark.verdict]
        said = (
            Text.assemble("You said ", plain(mark.read_as, style), ".") if mark.read_as else Text()
        )
        if mark.read_as != part.answer:
            said += Text.assemble(
                " " * bool(said), "The answer is ", plain(part.answer, "bold"), "."
            )
        why = [Styled(card_text(mark.why), "partly")] if mark.why and mark.read_as else []
        yield Text(sign, style), Group(Styled(card_text(asked), "muted"), said, *why)
