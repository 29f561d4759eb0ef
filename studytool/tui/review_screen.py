"""The review screen: keys in, a ReviewSession's state out."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text
from textual import events

from studytool.content.numbers import counted
from studytool.scheduling.memory import Grade
from studytool.study.review import ReviewSession, Turn
from studytool.tui import card_view
from studytool.tui.answer_box import AnswerBox
from studytool.tui.bars import ends, grade_bar, key_hints, meter, plain
from studytool.tui.base_screen import BaseScreen
from studytool.tui.summary_view import summary

if TYPE_CHECKING:  # the code for problems is loaded after the first card is drawn
    from studytool.study.attempt import Attempt

CARD_KEYS = [("u", "undo"), ("b", "bury"), ("s", "suspend"), ("?", "help"), ("q", "leave")]
TYPING_KEYS = [
    ("Enter", "answer"),
    ("Tab", "hint"),
    ("^G", "give up"),
    ("Esc", "more keys"),
    ("?", "help"),
    ("^Q", "leave"),
]


class ReviewScreen(BaseScreen):
    def __init__(self, session: ReviewSession) -> None:
        super().__init__()
        self.session = session
        self._box = AnswerBox()
        self._notice = ""
        self._objection: str | None = None
        self._stepped_out = False
        self._warnings_shown = 0

    def on_mount(self) -> None:
        faults = len(self.session.collection.faults())
        self._next_card(
            f"{counted(faults, 'fault')} in your cards: run studytool check" * bool(faults)
        )

    @property
    def _open_attempt(self) -> Attempt | None:
        turn = self.session.turn
        return turn.attempt if turn and not turn.is_answered else None

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if self._open_attempt:
            self._box.insert(" ".join(event.text.split()))
            self.frame.show("controls", self._controls)

    def press(self, event: events.Key) -> None:
        attempt, turn, key = self._open_attempt, self.session.turn, event.key
        if attempt and (self._steer_problem(attempt, key) or self._type(attempt, event)):
            return
        if key == "q" or (turn is None and key in ("enter", "escape")):
            self.study.leave_review()
        elif key in ("u", "ctrl+z"):
            self._undo()
        elif turn and key in ("b", "s"):
            self.session.set_aside("bury" if key == "b" else "suspend")
            self._next_card(f"{'Buried until tomorrow' if key == 'b' else 'Suspended'}: u undoes")
        elif turn and turn.is_answered and key in ("1", "2", "3", "4", "space", "enter"):
            self.session.grade(Grade(int(key)) if key.isdigit() else _default_grade(turn))
            self._next_card()
        elif turn and not turn.attempt and key in ("space", "enter"):
            turn.revealed = True
            self._draw()
            self.frame.scroll_to_section(-1)
        else:
            super().press(event)

    def _undo(self) -> None:
        if action := self.session.undo():
            self._next_card(f"{action.event.kind.title()} undone")
        else:
            self._notice = "Nothing to undo"
            self._draw()

    def _steer_problem(self, attempt: Attempt, key: str) -> bool:
        answered = len(attempt.answers)
        if key == "escape" or (self._stepped_out and key in ("enter", "space")):
            self._stepped_out = not self._stepped_out
        elif key == "tab":
            attempt.take_hint()
        elif key == "ctrl+g":
            attempt.give_up()
        elif key == "shift+tab":
            if (earlier := attempt.go_back()) is not None:
                self._box, self._objection = AnswerBox(earlier), None
        elif key == "enter":
            self._objection = attempt.submit(self._box.text)
        else:
            return False
        if len(attempt.answers) > answered:
            self._box, self._notice = AnswerBox(), ""
            self.frame.scroll_to_section(-1)
        self._draw()
        return True

    def _type(self, attempt: Attempt, event: events.Key) -> bool:
        # In an empty box q and u keep their meaning, unless an answer could start with them.
        is_command = event.key in ("q", "u") and not self._box.text
        is_command = is_command and not attempt.part.can_start(event.key)
        if self._stepped_out or is_command or event.key == "question_mark":
            return False
        if event.is_printable and event.character:
            self._box.insert(event.character)
        elif not self._box.edit(event.key):
            return False
        self.frame.show("controls", self._controls)
        return True

    def _next_card(self, notice: str = "") -> None:
        self._notice, self._objection, self._stepped_out = notice, None, False
        self._box, turn = AnswerBox(), self.session.turn
        self._draw()
        self.frame.scroll_to_section(-1 if turn and turn.is_answered else 0)
        for warning in self.session.warnings[self._warnings_shown :]:
            self.warn(warning)
        self._warnings_shown = len(self.session.warnings)

    def _draw(self) -> None:
        turn = self.session.turn
        self.frame.show("header", self._header)
        self.frame.show("controls", self._controls)
        self.frame.show("keys", lambda width: [key_hints(self._keys())])
        if turn is None:
            self.frame.show("body", partial(summary, self.session))
        elif turn.attempt:
            from studytool.tui.problem_view import problem

            self.frame.show("body", partial(problem, turn.attempt))
        else:
            self.frame.show("body", partial(card_view.concept, turn))

    def _header(self, width: int) -> list[RenderableType]:
        turn, left, done = self.session.turn, self.session.counts, len(self.session.reviews)
        title = Text("studytool", "heading")
        if turn:
            detail = f"level {turn.attempt.level}" if turn.attempt else turn.state.phase
            note = turn.card.note
            title = Text.assemble(
                plain(note.topic, "heading"), plain(f"  {note.deck} · {detail}", "muted")
            )
        counts = Text(f"{left.new} new · {left.learning} learning · {left.reviews} due", "muted")
        progress = meter(done / max(1, done + left.due + left.new), width)
        return [ends(title, counts, width), progress, Text()]

    def _controls(self, width: int) -> list[RenderableType]:
        turn, notice = self.session.turn, Text(self._notice, "partly", no_wrap=True)
        if attempt := self._open_attempt:
            from studytool.tui.problem_view import prompt

            box = self._box.drawn(attempt.part.guidance, width, active=not self._stepped_out)
            return [*prompt(attempt, self._objection, width), box, notice]
        if turn and turn.is_answered:
            return [notice, grade_bar(self.session.outcomes(), _default_grade(turn), width)]
        return [notice, Text("Recall the answer, then press Space" if turn else "", "muted")]

    def _keys(self) -> list[tuple[str, str]]:
        turn = self.session.turn
        if turn is None:
            return [("Enter", "finish"), *CARD_KEYS[: bool(self.session.actions)]]
        if self._open_attempt and not self._stepped_out:
            return TYPING_KEYS
        if turn.is_answered:
            return [("1-4", "grade"), ("Enter", _default_grade(turn).name.lower()), *CARD_KEYS]
        return [("Enter", "back to the box") if turn.attempt else ("Space", "reveal"), *CARD_KEYS]


def _default_grade(turn: Turn) -> Grade:
    return turn.attempt.grade if turn.attempt else Grade.GOOD
