"""What review and practice share on the screen: keys in, a sitting's state out."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events

from studytool.content.markup import printable
from studytool.content.numbers import counted
from studytool.scheduling.memory import Grade
from studytool.study.sitting import Sitting, Turn
from studytool.study.summary import Summary
from studytool.tui import card_view
from studytool.tui.bars import ends, grade_bar, key_hints, meter, plain
from studytool.tui.base_screen import BaseScreen
from studytool.tui.text_box import TextBox

if TYPE_CHECKING:  # the code for problems is loaded after the first card is drawn
    from studytool.study.attempt import Attempt

Session = TypeVar("Session", bound=Sitting)
# While the student reads, load and draw whatever the coming cards would otherwise wait for.
PREPARE_EVERY_SECONDS = 0.2
CARD_KEYS = [
    ("u", "undo"),
    ("e", "edit"),
    ("b", "bury"),
    ("s", "suspend"),
    ("?", "help"),
    ("q", "leave"),
]
TYPING_KEYS = [
    ("Enter", "answer"),
    ("Tab", "hint"),
    ("^T", "terms"),
    ("^G", "give up"),
    ("Esc", "more"),
    ("?", "help"),
    ("^Q", "leave"),
]


class CardScreen(BaseScreen, Generic[Session]):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._box = TextBox()
        self._notice = ""
        self._objection: str | None = None
        self._stepped_out = False
        self._warnings_shown = 0

    def progress(self) -> tuple[str, float]:
        """The words at the top right, and how full the bar is."""
        raise NotImplementedError

    def closing_page(self, width: int) -> list[RenderableType]:
        """What shows when no card does."""
        raise NotImplementedError

    def closing_keys(self) -> list[tuple[str, str]]:
        return [("Enter", "finish"), *CARD_KEYS[: bool(self.session.actions)]]

    def on_mount(self) -> None:
        self.set_interval(PREPARE_EVERY_SECONDS, lambda: self.guarded(self._prepare))
        faults = len(self.session.collection.faults())
        self.next_card(
            f"{counted(faults, 'fault')} in your cards: run studytool check" * bool(faults)
        )

    def before_leaving(self) -> None:
        self.session.finish()
        if self.session.reviews:
            self.study.last_summary = f"Saved {Summary.of(self.session.reviews)}"

    def _prepare(self) -> None:
        from studytool.render import commonmark, unicode_maths  # noqa: F401
        from studytool.tui import problem_view  # noqa: F401

        before = self.progress()
        self.session.prepare()
        if self.progress() != before:
            self.frame.show("header", self._header)

    @property
    def _open_attempt(self) -> Attempt | None:
        return self.session.turn.open_attempt if self.session.turn else None

    @property
    def is_typing(self) -> bool:
        attempt = self._open_attempt
        return attempt is not None and attempt.part.kind != "checklist" and not self._stepped_out

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if self.is_typing:
            self._box.paste(event)
            self.frame.show("controls", self._controls)

    def ignores(self, event: events.Key) -> bool:
        # Keys pressed during a long wait would grade cards that have not been seen.
        return event.time < self.study.busy_until

    def press(self, event: events.Key) -> None:
        attempt, turn, key = self._open_attempt, self.session.turn, event.key
        if attempt and attempt.part.kind == "checklist":
            if self._tick(attempt, key):
                return
        elif attempt and (self._steer_problem(attempt, key) or self._type(attempt, event)):
            return
        if key == "q" or (turn is None and key in ("enter", "escape")):
            self.leave_session()
        elif key in ("u", "ctrl+z"):
            self._undo()
        elif turn and key in ("b", "s"):
            self.session.set_aside("bury" if key == "b" else "suspend")
            self.next_card(f"{'Buried until tomorrow' if key == 'b' else 'Suspended'}: u undoes")
        elif turn and turn.is_answered and key in ("1", "2", "3", "4", "space", "enter"):
            self.session.grade(Grade(int(key)) if key.isdigit() else _default_grade(turn))
            self.next_card()
        elif turn and key == "e":
            self._edit(turn)
        elif turn and key in ("i", "ctrl+o"):
            self._notice = self.study.show_images(turn.card, revealed=turn.is_answered)
            self._draw()
        elif turn and key == "ctrl+t":
            self._explain_terms(turn)
        elif turn and not attempt and key in ("space", "enter"):
            turn.revealed = True
            self._draw()
            self.frame.scroll_to_section(-1)
        else:
            super().press(event)

    def _undo(self) -> None:
        if action := self.session.undo():
            self.next_card(f"{action.event.kind.title()} undone")
        else:
            self._notice = "Nothing to undo"
            self._draw()

    def _edit(self, turn: Turn) -> None:
        attempt, left_at, notice = turn.attempt, self.session.collection.now(), ""
        try:
            notice = printable(self.study.edit_card(turn.card))
        finally:
            self.session.take_in_edit(away=self.session.collection.now() - left_at)
            if self.session.turn is turn and turn.attempt is attempt:
                self._notice = notice
                self._draw()
            else:
                self.next_card(notice)

    def _explain_terms(self, turn: Turn) -> None:
        # On a concept card the meaning of a term may be the very answer.
        if turn.card.is_skill or turn.is_answered:
            from studytool.tui.help_screen import terms_screen

            self.app.push_screen(terms_screen(turn))
        else:
            self._notice = "The terms are explained once you have answered"
            self._draw()

    def _tick(self, attempt: Attempt, key: str) -> bool:
        if key in ("y", "n"):
            attempt.submit(key)
        elif key in ("shift+tab", "backspace"):
            attempt.go_back()
        else:
            return False
        self._draw()
        self.frame.scroll_to_section(-1)
        return True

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
                self._box, self._objection = TextBox(earlier), None
        elif key == "enter":
            self._objection = attempt.submit(self._box.text)
        else:
            return False
        if len(attempt.answers) > answered:
            self._box, self._notice = TextBox(), ""
            self.frame.scroll_to_section(-1)
        self._draw()
        return True

    def _type(self, attempt: Attempt, event: events.Key) -> bool:
        # In an empty box q and u keep their meaning, unless an answer could start with them.
        is_command = event.key in ("q", "u") and not self._box.text
        is_command = is_command and not attempt.part.can_start(event.key)
        if self._stepped_out or is_command or event.key == "question_mark":
            return False
        if not self._box.press(event):
            return False
        self.frame.show("controls", self._controls)
        return True

    def next_card(self, notice: str = "") -> None:
        self._notice, self._objection, self._stepped_out = notice, None, False
        self._box, turn = TextBox(), self.session.turn
        self._draw()
        self.frame.scroll_to_section(-1 if turn and turn.is_answered else 0)
        if warnings := self.session.warnings[self._warnings_shown :]:
            self.warn(warnings[0] + f" (and {len(warnings) - 1} more)" * (len(warnings) > 1))
        self._warnings_shown = len(self.session.warnings)

    def _draw(self) -> None:
        turn = self.session.turn
        self.frame.show("header", self._header)
        self.frame.show("controls", self._controls)
        self.frame.show("keys", lambda width: [key_hints(self._keys())])
        if turn is None:
            self.frame.show("body", self.closing_page)
        elif turn.attempt:
            from studytool.tui.problem_view import problem

            repeats = self.session.collection.recurring_mistakes() if turn.is_answered else []
            times = {found.mistake: found.times for found in repeats if found.card == turn.card.id}
            self.frame.show("body", partial(problem, turn.card, turn.attempt, times))
        else:
            self.frame.show("body", partial(card_view.concept, turn))

    def _header(self, width: int) -> list[RenderableType]:
        turn, (standing, share) = self.session.turn, self.progress()
        title = Text(self.session.mode.title(), "heading")
        if turn:
            note = turn.card.note
            detail = (
                f"level {turn.attempt.level}"
                if turn.attempt and turn.card.is_skill
                else turn.state.phase
            )
            origin = "beyond the notes" if note.is_beyond else note.deck
            title = Text.assemble(
                plain(note.topic, "heading"), plain(f"  {origin} · {detail}", "muted")
            )
        return [ends(title, Text(standing, "muted"), width), meter(share, width), Text()]

    def _controls(self, width: int) -> list[RenderableType]:
        turn = self.session.turn
        notice = Text(self._notice or self._image_hint(), "partly", no_wrap=True)
        if attempt := self._open_attempt:
            from studytool.tui.problem_view import prompt

            if attempt.part.kind == "checklist":
                return [*prompt(attempt, None, width), notice]
            box = self._box.drawn(attempt.part.guidance, width, active=not self._stepped_out)
            return [*prompt(attempt, self._objection, width), box, notice]
        if turn and turn.is_answered:
            return [
                notice,
                grade_bar(
                    self.session.outcomes(),
                    _default_grade(turn),
                    width,
                    planned=self.session.is_planned,
                ),
            ]
        task = "Write your answer down" if turn and turn.attempt else "Recall the answer"
        return [notice, Text(f"{task}, then press Space" if turn else "", "muted")]

    def _image_hint(self) -> str:
        turn = self.session.turn
        if turn is None or not any("![" in text for text in turn.card.note.texts):
            return ""
        from studytool.content.images import images_of

        has_image = images_of(turn.card, revealed=turn.is_answered)
        return f"{'Ctrl+O' if self.is_typing else 'i'} opens the image" if has_image else ""

    def _keys(self) -> list[tuple[str, str]]:
        turn = self.session.turn
        if turn is None:
            return self.closing_keys()
        if self.is_typing:
            return TYPING_KEYS
        if self._open_attempt and not self._stepped_out:
            return [("y", "yes"), ("n", "no"), ("Shift+Tab", "back"), *CARD_KEYS[-2:]]
        if turn.is_answered:
            return [("Enter", _default_grade(turn).name.lower()), *CARD_KEYS]
        return [
            ("Enter", "type") if self._stepped_out else ("Space", "reveal"),
            *CARD_KEYS,
        ]


def _default_grade(turn: Turn) -> Grade:
    return turn.attempt.grade if turn.attempt else Grade.GOOD
