"""The Textual application."""

import gc
import sqlite3
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from studytool.errors import UserError
from studytool.store.catalogue import Scope
from studytool.store.collection import Collection
from studytool.store.settings import save_theme
from studytool.study.review import ReviewSession
from studytool.study.sitting import Sitting
from studytool.study.summary import Summary
from studytool.tui.frame import Frame
from studytool.tui.help_screen import keys_screen
from studytool.tui.review_screen import ReviewScreen
from studytool.tui.today_screen import TodayScreen

# While the student reads, load and draw whatever the coming cards would otherwise wait for.
PREPARE_EVERY_SECONDS = 0.2


class StudyApp(App[None]):
    TITLE = "studytool"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self, collection: Collection, scope: Scope, session: Sitting | None = None
    ) -> None:
        """Opens on `session`, and then ends with it; or else on Today."""
        super().__init__()
        self.collection, self.scope = collection, scope
        self.session = session
        self.last_summary = ""
        self.failure: Exception | None = None
        self._has_today = session is None
        self.look_name = collection.settings.theme

    def get_default_screen(self) -> Screen[None]:
        return _screen_for(self.session) if self.session else TodayScreen()

    def on_mount(self) -> None:
        self.set_interval(PREPARE_EVERY_SECONDS, self._prepare)

    def start(self, kind: type[Sitting], scope: Scope) -> None:
        self.collection.refresh()
        self.session = kind(self.collection, scope)
        self.push_screen(_screen_for(self.session))

    def leave_sitting(self) -> None:
        if self.session is None:
            return
        self._end_session()
        if self._has_today:
            self.pop_screen()
        else:
            self.exit()

    def show_help(self) -> None:
        self.push_screen(keys_screen())

    def switch_look(self) -> None:
        self.look_name = "light" if self.look_name == "dark" else "dark"
        for screen in self.screen_stack:
            screen.query(Frame).refresh()
        save_theme(self.collection.home, self.look_name)

    def fail(self, error: Exception) -> None:
        """Leave, for the command to explain `error` once the terminal is restored."""
        self.failure = error
        self.exit()

    async def action_quit(self) -> None:
        try:
            self._end_session()
        except (UserError, sqlite3.Error) as error:
            self.failure = error
        self.exit()

    def _end_session(self) -> None:
        if self.session:
            self.session.finish()
            if self.session.reviews:
                self.last_summary = f"Saved {Summary.of(self.session.reviews)}"
            self.session = None

    def _prepare(self) -> None:
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        if self.session:
            from studytool.render import unicode_maths  # noqa: F401
            from studytool.tui import problem_view  # noqa: F401

            self.session.prepare()


def _screen_for(session: Sitting) -> Screen[None]:
    if isinstance(session, ReviewSession):
        return ReviewScreen(session)
    from studytool.study.practice import PracticeSession
    from studytool.tui.practice_screen import PracticeScreen

    assert isinstance(session, PracticeSession)
    return PracticeScreen(session)
