"""The review screen: keys in, a ReviewSession's state out."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.widget import Widget

from studytool.content.numbers import counted
from studytool.scheduling.memory import Grade
from studytool.study.attempt import Attempt
from studytool.study.review import ReviewSession, Turn
from studytool.tui import card_view
from studytool.tui.answer_box import AnswerBox
from studytool.tui.bars import ends, grade_bar, key_hints, meter, plain
from studytool.tui.base_screen import BaseScreen
from studytool.tui.page import Page
from studytool.tui.summary_view import summary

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
        self.controls = Page(id="controls", fits_content=True)
        self.box = AnswerBox(self.offer)
        self._notice = ""
        self._objection: str | None = None
        self._stepped_out = False
        self._warnings_shown = 0

    def below_body(self) -> list[Widget]:
        return [self.controls, self.box]

    def on_mount(self) -> None:
        faults = len(self.session.collection.faults())
        self._next_card(
            f"{counted(faults, 'fault')} in your cards: run studytool check" * bool(faults)
        )

    @property
    def _open_attempt(self) -> Attempt | None:
        turn = self.session.turn
        return turn.attempt if turn and not turn.is_answered else None

    def press(self, event: events.Key) -> bool:
        attempt, turn, key = self._open_attempt, self.session.turn, event.key
        if attempt and self._press_in_problem(attempt, event):
            return True
        if key in ("q", "escape") or (turn is None and key == "enter"):
            if key == "q" or turn is None:
                self.study.leave_review()
        elif key in ("u", "ctrl+z"):
            action = self.session.undo()
            if action:
                self._next_card(f"{action.event.kind.title()} undone")
            else:
                self._notice = "Nothing to undo"
                self._draw(top_section=None)
        elif turn and key in ("b", "s"):
            self.session.set_aside("bury" if key == "b" else "suspend")
            self._next_card(f"{'Buried until tomorrow' if key == 'b' else 'Suspended'}: u undoes")
        elif turn and turn.is_answered and key in ("1", "2", "3", "4", "space", "enter"):
            self.session.grade(Grade(int(key)) if key.isdigit() else _default_grade(turn))
            self._next_card()
        elif turn and not turn.attempt and key in ("space", "enter"):
            turn.revealed = True
            self._draw(top_section=-1)
        else:
            return super().press(event)
        return True

    def _press_in_problem(self, attempt: Attempt, event: events.Key) -> bool:
        key = event.key
        if key == "escape" or (self._stepped_out and key in ("enter", "space")):
            self._stepped_out = not self._stepped_out
        elif key == "tab":
            attempt.take_hint()
        elif key == "ctrl+g":
            attempt.give_up()
        elif key == "shift+tab":
            if (earlier := attempt.go_back()) is not None:
                self.box.fill(earlier)
                self._objection = None
        elif key == "enter":
            self._objection = attempt.submit(self.box.value)
            if self._objection is None:
                self.box.fill("")
        else:
            return not self._stepped_out and self._type(attempt, event)
        self._draw(top_section=-1 if attempt.answers else None)
        return True

    def _type(self, attempt: Attempt, event: events.Key) -> bool:
        """Edits here and now, so that a burst of keys is never reordered."""
        # No number starts with q or u, so in an empty box they keep their meaning.
        is_command = event.key in ("q", "u") and not self.box.value
        if event.key == "question_mark" or (is_command and not attempt.part.can_start(event.key)):
            return False
        if event.is_printable and event.character:
            self.box.replace(event.character, *self.box.selection)
        elif event.key == "backspace":
            self.box.action_delete_left()
        elif event.key in ("home", "end"):
            self.box.cursor_position = 0 if event.key == "home" else len(self.box.value)
        else:
            return False
        return True

    def _next_card(self, notice: str = "") -> None:
        self._notice, self._objection, self._stepped_out = notice, None, False
        self.box.fill("")
        turn = self.session.turn
        self._draw(top_section=-1 if turn and turn.is_answered else 0)
        for warning in self.session.warnings[self._warnings_shown :]:
            self.warn(warning)
        self._warnings_shown = len(self.session.warnings)

    def _draw(self, top_section: int | None) -> None:
        turn, attempt = self.session.turn, self._open_attempt
        typing = attempt is not None and not self._stepped_out
        self.box.display = attempt is not None
        if attempt:
            self.box.placeholder = attempt.part.guidance
        self.set_focus(self.box if typing else None, scroll_visible=False)
        self.header.show(self._header)
        self.controls.show(self._controls)
        self.footer.show(lambda width: [key_hints(TYPING_KEYS if typing else self._keys())])
        if turn is None:
            self.body.show(partial(summary, self.session))
        elif turn.attempt:
            self.body.show(partial(card_view.problem, turn.attempt), top_section)
        else:
            self.body.show(partial(card_view.concept, turn), top_section)

    def _header(self, width: int) -> list[RenderableType]:
        turn, left, done = self.session.turn, self.session.counts, len(self.session.reviews)
        title = Text("studytool", "heading")
        if turn:
            title = plain(turn.card.note.topic, "heading")
            detail = f"level {turn.attempt.level}" if turn.attempt else turn.state.phase
            title += plain(f"  {turn.card.note.deck} · {detail}", "muted")
        counts = Text(f"{left.new} new · {left.learning} learning · {left.reviews} due", "muted")
        return [ends(title, counts, width), meter(done / max(1, done + left.due + left.new), width)]

    def _controls(self, width: int) -> list[RenderableType]:
        turn, notice = self.session.turn, Text(self._notice, "partly", no_wrap=True)
        if attempt := self._open_attempt:
            return [
                *[notice] * bool(self._notice),
                *card_view.prompt(attempt, self._objection, width),
            ]
        if turn and turn.is_answered:
            return [notice, grade_bar(self.session.outcomes(), _default_grade(turn), width)]
        return [notice, Text("Recall the answer, then press Space" if turn else "", "muted")]

    def _keys(self) -> list[tuple[str, str]]:
        turn = self.session.turn
        if turn is None:
            return [("Enter", "finish"), *CARD_KEYS[: bool(self.session.actions)]]
        if turn.is_answered:
            return [("1-4", "grade"), ("Enter", _default_grade(turn).name.lower()), *CARD_KEYS]
        return [("Enter", "back to the box") if turn.attempt else ("Space", "reveal"), *CARD_KEYS]


def _default_grade(turn: Turn) -> Grade:
    return turn.attempt.grade if turn.attempt else Grade.GOOD
