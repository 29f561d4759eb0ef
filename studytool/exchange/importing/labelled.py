"""Notes whose cards start at labels: Question 1 and Answer 1, or Q:, A: and C:."""

import re
from dataclasses import dataclass, field
from itertools import chain
from textwrap import dedent

from studytool.exchange.importing.brackets import numbered_deletions
from studytool.exchange.importing.drafts import (
    CLOZE_START,
    Draft,
    Reading,
    UnusableError,
    require_few_enough,
    require_writable,
    two_sided,
)
from studytool.exchange.importing.labels import Label, Line, labelled_lines
from studytool.exchange.importing.pictures import Pictures
from studytool.exchange.importing.plain_text import from_plain
from studytool.progress import tracked

LONGEST_TITLE = 80
_KEPT = "kept as part of the card above; if it is {}, {}"
_RULE = re.compile(r"(-{3,}|={3,}|_{3,}|\*{3,})\s*$")
_HEADING = re.compile(r"#{1,6}\s+(\S.*)")
_SECTION = re.compile(
    r"(?:#+ )?(?:(?:week|chapter|lecture|lesson|unit|module|section) \d[\d.]*+ *+"
    r"(?:$|[:–—-]|(?-i:[A-Z]))|topic(?: \d+)?:)",
    re.IGNORECASE,
)
_SHORT_PHRASE = re.compile(r"#{1,6} \S.*|[A-Z][\w'’-]*+(?::? [\w'’&-]++){0,4}:?")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:(?![QAC]:).*\n){1,50}?)---[ \t]*\n")
_DECK_NAME = re.compile(r"""(?:name|deck)\s*[=:]\s*["']?([^"']+)["']?""")


@dataclass
class _Block:
    """The lines from one label to the next card, or some lines outside any card."""

    line: int
    label: Label | None
    topic: str
    front: list[str] = field(default_factory=list)
    back: list[str] | None = None
    answer_number: str = ""

    @property
    def latest(self) -> list[str]:
        """The side that is being read."""
        return self.front if self.back is None else self.back


def has_labels(text: str) -> bool:
    """Whether there is a question with an answer, or a cloze."""
    lines = labelled_lines(text.split("\n"), markdown=False)
    labels = [line.label for line in lines if line.label]
    has_cloze = any(label.role == "C" and label.may_hide for label in labels)
    return has_cloze or {"Q", "A"} <= {label.role for label in labels}


def read_labelled(text: str, pictures: Pictures, reading: Reading, *, markdown: bool) -> None:
    lines, deck = text.split("\n"), ""
    if header := _FRONT_MATTER.match(text):
        for index, line in enumerate(header[1].split("\n"), 2):
            if named := _DECK_NAME.fullmatch(line.strip()):
                deck = named[1]
            elif line.strip():
                reading.skip(index, "front matter other than the deck's name")
        lines[: header[0].count("\n")] = [""] * header[0].count("\n")
    blocks = _blocks(labelled_lines(lines, markdown=markdown), reading, markdown)
    require_few_enough(len(blocks))
    for block in tracked(blocks, "Reading the notes"):
        with reading.card_at(block.line):
            draft = Draft(block.line, {}, deck, block.topic)
            front, back = _sides(block)
            if markdown:
                front, back = (pictures.in_markdown(side, draft) for side in (front, back))
            else:
                front, back = from_plain(front), from_plain(back)
            if block.label and block.label.role == "C" and not CLOZE_START.search(front):
                front, draft.has_counted_deletions = numbered_deletions(front), True
            draft.fields = two_sided(front, back)
            reading.drafts.append(draft)
            if markdown and "```" not in back and re.search(r"\n\n#{1,6} ", back):
                reading.notice(block.line, "the answer runs on past a heading; --- would end it")


def _asks_anew(line: str, block: _Block) -> bool:
    """A question that opens a later paragraph of an answer."""
    if not (block.back and line.rstrip().endswith("?")) or block.back[-1].strip():
        return False
    return any(map(str.strip, block.back))


def _sides(block: _Block) -> tuple[str, str]:
    front, back = (dedent("\n".join(side)).strip("\n") for side in (block.front, block.back or []))
    if block.label is None:
        more = front.rstrip().count("\n")
        reach = f" (to line {block.line + more})" if more else ""
        raise UnusableError(f"text outside any card{reach}")
    if block.label.role == "A":
        raise UnusableError("an answer with no question before it; add the question")
    numbers = block.label.number, block.answer_number
    if all(numbers) and int(numbers[0]) != int(numbers[1]):
        raise UnusableError("question {} is followed by answer {}; renumber one".format(*numbers))
    require_writable(front)
    require_writable(back)
    return front.rstrip(), back.rstrip()


def _blocks(lines: list[Line], reading: Reading, markdown: bool) -> list[_Block]:
    labels = [line.label for line in lines if line.label]
    questions = [label for label in labels if label.role == "Q"]
    usual = next((q.style for q in chain((q for q in questions if q.is_answered), questions)), "Q")
    answer_styles = {label.style for label in labels if label.role == "A"}
    last_card = max((n for n, _, label, _ in lines if label and label.role != "A"), default=0)
    between = _between_cards(lines)
    blocks: list[_Block] = []
    block, topic = None, ""
    for at, (number, line, label, is_code) in enumerate(lines):
        may_be_title = at in between and not is_code and not label and number < last_card
        if label and block and _answers(label, block, answer_styles):
            block.back, block.answer_number = [label.rest], label.number
        elif label and _starts_card(label, block, usual, lines[at - 1]):
            blocks.append(block := _Block(number, label, topic, [label.rest]))
        elif (
            not is_code
            and _RULE.match(line)
            and (at in between or (markdown and line.rstrip() == "---"))
        ):
            # A rule between a question and its answer, or under a label, ends nothing.
            if not (block and block.label and _awaits_answer(block)):
                block = None
        elif at in between and (title := _title(line, markdown, is_first=not blocks and not topic)):
            block, topic = None, title
        elif may_be_title and not markdown and _starts_section(line, block):
            block, topic = None, _title(line, markdown, is_first=True)
            reading.notice(number, "taken as the topic of the cards below")
        elif block:
            if label and _may_be_a_card(label, block, lines[at + 1 : at + 2]):
                reading.notice(number, _KEPT.format("another card", "label it like the others"))
            elif may_be_title and _looks_like_title(line, block):
                reading.notice(number, _KEPT.format("a title", "remove it"))
            elif _asks_anew(line, block):
                reading.notice(number, _KEPT.format("a question", "label it like the others"))
            block.latest.append(line)
        elif line.strip():
            blocks.append(block := _Block(number, None, topic, [line]))
    return blocks


def _has_text(side: list[str]) -> bool:
    return any(map(str.strip, reversed(side)))


def _awaits_answer(block: _Block) -> bool:
    is_question = block.label is not None and block.label.role == "Q"
    return is_question and not _has_text(block.back or [])


def _answers(label: Label, block: _Block, answer_styles: set[str]) -> bool:
    """Under Question 1, a line such as 'A: bagging' is an option, if Answer 1 is to come."""
    if label.role != "A" or not block.label or block.label.role == "A" or block.back is not None:
        return False
    style = block.label.style
    is_the_only_one = len(label.word) > 1 and not block.label.has_own_answer
    return label.style == style or style not in answer_styles or is_the_only_one


def _starts_card(label: Label, block: _Block | None, usual: str, above: Line) -> bool:
    """Within a card, a line such as 'Q1: the lower quartile' or 'C: boosting' is text."""
    within = block.label if block else None
    if label.role == "C":
        is_plain_option = within and not label.may_hide and within.style != "Q"
        return not label.number and not is_plain_option
    if not block or not within:
        return True
    if label.role == "A":
        return label.style == usual and bool(label.number)
    if label.style == "Question" and (label.number or within.number):
        return bool(label.number) or (label.is_answered and not above.text.strip())
    if label.number and within.number and not label.is_answered:
        continues_list = above.label is not None and block.latest[-1] == above.text
        is_later = label.mark == within.mark and int(label.number) > int(within.number)
        return label.style == usual and is_later and not continues_list
    is_free = not _awaits_answer(block) or (
        block.back is None and label.has_own_answer and not within.has_own_answer
    )
    return label.style in (usual, "Q") or (label.is_answered and is_free)


def _may_be_a_card(label: Label, block: _Block, below: list[Line]) -> bool:
    """Of a label that was kept as text."""
    if not block.label or label.role == "C" or _awaits_answer(block):
        return False
    if label.role == "A":
        return not any(re.match(r"\s*[Bb]:", line.text) for line in below)
    is_alike = (label.style, label.mark) == (block.label.style, block.label.mark)
    return is_alike or not block.latest[-1].strip()


def _starts_section(line: str, block: _Block | None) -> bool:
    """'Week 2: probability', standing apart from a card that is no list of weeks itself."""
    if len(line) > LONGEST_TITLE or not _SECTION.match(line):
        return False
    if not block or not block.label:
        return True
    stands_apart = not _awaits_answer(block) and not block.latest[-1].strip()
    return stands_apart and not any(map(_SECTION.match, reversed(block.latest)))


def _looks_like_title(line: str, block: _Block) -> bool:
    if len(line) > LONGEST_TITLE or not line.strip() or not block.label or _awaits_answer(block):
        return False
    stands_apart = not block.latest[-1].strip() or _RULE.match(block.latest[-1])
    return bool(_SECTION.match(line) or (stands_apart and _SHORT_PHRASE.fullmatch(line.strip())))


def _title(line: str, markdown: bool, *, is_first: bool) -> str:
    if (markdown or is_first) and (heading := _HEADING.match(line)):
        return heading[1].rstrip("# ")
    return line.strip() if is_first and not markdown and len(line) <= LONGEST_TITLE else ""


def _between_cards(lines: list[Line]) -> set[int]:
    """The lines with only headings and rules between them and the next card, or the end."""
    between, is_clear = set(), True
    for at in reversed(range(len(lines))):
        label, line = lines[at].label, lines[at].text
        follows_label = at > 0 and (above := lines[at - 1].label) is not None and not above.rest
        if is_clear and not follows_label:
            between.add(at)
        if label:
            is_clear = label.role != "A"
        elif line.strip() and not _HEADING.match(line) and not _RULE.match(line):
            is_clear = False
    return between
