"""What the student sees of a card, as blocks."""

from studytool.content.blocks import Block
from studytool.content.markup import literal
from studytool.content.note import Card
from studytool.content.problem import Problem


def answer_side(card: Card) -> list[Block]:
    return [text for text in (card.answer, card.note.remark) if text]


def whole_question(problem: Problem) -> list[Block]:
    return [*problem.question, "\n".join(problem.prompts)]


def answer_key(problem: Problem) -> str:
    answers = [f"**{literal(part.answer)}**" for part in problem.parts]
    return "\n".join(problem.lettered(answers))
