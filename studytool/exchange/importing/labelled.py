"""Notes whose cards start at labels: Question 1 and Answer 1, or Q:, A: and C:."""

import re
from dataclasses import dataclass, field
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
from studytool.exchange.importing.pictures import Pictures
from studytool.exchange.importing.plain_text import from_plain
from studytool.progress import tracked

LONGEST_TITLE = 80
_LABEL = re.compile(
    r"""
    \s*+ (?:\#{1,6}[ ]+)? (?P<bold>\*\*)?
    (?P<word> (?i:question|answer|q|a) | C ) \s*+ (?:\#?(?P<number>\d{1,6}))?
    (?P<early>(?(bold)\*\*))??
    (?: \s*+[:：](?![\\:]) | (?(number) (?:[.)](?!\d) | \s++[-–—](?=\s) | (?=\**\s*$)) | (?!)) )
    (?(bold)(?(early)|\*\*)) \s*+
    """,
    re.VERBOSE,
)
_RULE = re.compile(r"(-{3,}|={3,}|_{3,}|\*{3,})\s*$")
_HEADING = re.compile(r"#{1,6}\s+(\S.*)")
_FENCE = re.compile(r"\s*(`{3,}+|~{3,}+)[^`]*$")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:(?![QAC]:).*\n){1,50}?)---[ \t]*\n")
_DECK_NAME = re.compile(r"""(?:name|deck)\s*[=:]\s*["']?([^"']+)["']?""")


@dataclass(frozen=True)
class _Label:
    word: str
    number: str
    rest: str

    @property
    def role(self) -> str:
        return self.word[0].upper()

    @property
    def style(self) -> str:
        if len(self.word) > 1:
            return "Question"
        return ("Q" if self.word.isupper() else "q") + ("1" if self.number else "")


@dataclass
class _Block:
    """The lines from one label to the next card, or some lines outside any card."""

    line: int
    label: _Label | None
    topic: str
    front: list[str] = field(default_factory=list)
    back: list[str] | None = None
    answer_number: str = ""


def has_labels(text: str) -> bool:
    """Whether there is a question with an answer, or a cloze."""
    labels = [label for line in text.split("\n") if (label := _label(line))]
    has_cloze = any(label.role == "C" and _may_hide(label) for label in labels)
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
    blocks = _blocks(lines, markdown)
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


def _label(line: str) -> _Label | None:
    found = _LABEL.match(line)
    return found and _Label(found["word"], found["number"] or "", line[found.end() :])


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


def _blocks(lines: list[str], markdown: bool) -> list[_Block]:
    fenced = _fenced(lines) if markdown else set()
    labels = [None if at in fenced else _label(line) for at, line in enumerate(lines)]
    usual = next((label.style for label in labels if label and label.role == "Q"), "Q")
    answer_styles = {label.style for label in labels if label and label.role == "A"}
    between = _between_cards(lines, labels)
    blocks: list[_Block] = []
    block, topic = None, ""
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label and block and _answers(label, block, answer_styles):
            block.back, block.answer_number = [label.rest], label.number
        elif label and _starts_card(label, block, usual):
            blocks.append(block := _Block(at + 1, label, topic, [label.rest]))
        elif (
            at not in fenced
            and _RULE.match(line)
            and (at in between or (markdown and line.rstrip() == "---"))
        ):
            # A rule between a question and its answer, or under a label, ends nothing.
            if not (block and block.label and _awaits_answer(block)):
                block = None
        elif at in between and (title := _title(line, markdown, is_first=not blocks and not topic)):
            block, topic = None, title
        elif block:
            (block.front if block.back is None else block.back).append(line)
        elif line.strip():
            blocks.append(block := _Block(at + 1, None, topic, [line]))
    return blocks


def _awaits_answer(block: _Block) -> bool:
    is_question = block.label is not None and block.label.role == "Q"
    return is_question and not any(map(str.strip, block.back or []))


def _answers(label: _Label, block: _Block, answer_styles: set[str]) -> bool:
    """Under Question 1, a line such as 'A: bagging' is an option, if Answer 1 is to come."""
    if label.role != "A" or not block.label or block.label.role == "A" or block.back is not None:
        return False
    return label.style == block.label.style or block.label.style not in answer_styles


def _starts_card(label: _Label, block: _Block | None, usual: str) -> bool:
    """Within a card, a line such as 'Q1: the lower quartile' or 'C: boosting' is text."""
    within = block.label if block else None
    if label.role == "C":
        is_plain_option = within and not _may_hide(label) and within.style != "Q"
        return not label.number and not is_plain_option
    if label.role == "A":
        return not within or (label.style == usual and bool(label.number))
    stands_alone = label.style == "Question" and bool(label.number)
    is_aside = label.style == "Question" and within and within.number and not label.number
    return not within or stands_alone or (label.style in (usual, "Q") and not is_aside)


def _may_hide(label: _Label) -> bool:
    return not label.number and bool(re.search(r"\[|\{\{|^$", label.rest))


def _title(line: str, markdown: bool, *, is_first: bool) -> str:
    if (markdown or is_first) and (heading := _HEADING.match(line)):
        return heading[1].rstrip("# ")
    return line.strip() if is_first and not markdown and len(line) <= LONGEST_TITLE else ""


def _between_cards(lines: list[str], labels: list[_Label | None]) -> set[int]:
    """The lines with only headings and rules between them and the next card, or the end."""
    between, is_clear = set(), True
    for at in reversed(range(len(lines))):
        label, line = labels[at], lines[at]
        follows_label = at > 0 and (above := labels[at - 1]) is not None and not above.rest
        if is_clear and not follows_label:
            between.add(at)
        if label:
            is_clear = label.role != "A"
        elif line.strip() and not _HEADING.match(line) and not _RULE.match(line):
            is_clear = False
    return between


def _fenced(lines: list[str]) -> set[int]:
    """The lines of code blocks. One that is never closed does not swallow the cards below."""
    fenced: set[int] = set()
    start, fence = 0, ""
    for at, line in enumerate(lines):
        label = None if fence else _label(line)
        if not fence and (found := _FENCE.match(label.rest if label else line)):
            start, fence = at + bool(label), found[1]
        elif fence and line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            fenced.update(range(start, at + 1))
            fence = ""
    return fenced
