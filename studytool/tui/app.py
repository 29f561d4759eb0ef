"""The Textual application."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, ClassVar

from rich.console import RenderableType
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, Monochrome, NoColor
from textual.message import Message
from textual.screen import Screen

from studytool.content.note import Card
from studytool.errors import UserError
from studytool.progress import shown_by
from studytool.signals import noted
from studytool.store.catalogue import Scope
from studytool.store.collection import Collection
from studytool.store.settings import save_theme
from studytool.study.review import ReviewSession
from studytool.study.sitting import Sitting
from studytool.tui import terminal
from studytool.tui.base_screen import BaseScreen
from studytool.tui.frame import Frame
from studytool.tui.help_screen import keys_screen
from studytool.tui.review_screen import ReviewScreen

if TYPE_CHECKING:
    from studytool.study.mock import Mock

SETTLED_SECONDS = 0.2
WATCH_SECONDS = 0.25


class StudyApp(App[None]):
    TITLE = "studytool"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        collection: Collection,
        scope: Scope,
        session: Sitting | Mock | None = None,
        screen: Callable[[], BaseScreen] | None = None,
    ) -> None:
        """Opens on `session` or `screen`, and then ends with it; or else on Today."""
        super().__init__()
        self.collection, self.scope, self.session = collection, scope, session
        self.last_summary = ""
        self.failure: Exception | None = None
        self.look_name = collection.settings.theme
        self._has_today = session is None
        self._first_screen = screen
        self.wants_restart = False
        """Once the cache has been rebuilt under it."""
        self.busy_until = 0.0
        """When start-up or the last long wait ended, by the clock of Textual's messages."""
        self._notices_told = 0
        self._signals: list[int] = []
        self._is_saved = False
        self._colourless = [NoColor()] if os.environ.get("NO_COLOR") else []

    def run_in_terminal(self) -> None:
        with (
            noted("SIGHUP", "SIGTERM", "SIGINT") as self._signals,
            terminal.drawing_on_stdout(),
            shown_by(self.draw_progress),
        ):
            self.run()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own answer to NO_COLOR is to paint in greys.
        filters = [f for f in super().get_line_filters() if not isinstance(f, Monochrome)]
        return [*filters, *self._colourless]

    def get_default_screen(self) -> Screen[None]:
        if self._first_screen:
            return self._first_screen()
        if isinstance(self.session, Sitting):
            return _screen_for(self.session)
        from studytool.tui.today_screen import TodayScreen

        return Screen() if self.session else TodayScreen()

    def on_mount(self) -> None:
        self.set_timer(SETTLED_SECONDS, _collect_garbage_again)
        # A paper gives way to its marked script, and Textual cannot replace a default screen.
        if self.session and not isinstance(self.session, Sitting):
            self.open(self.session)
        if not self.is_headless:
            self.busy_until = Message().time
            self.set_interval(WATCH_SECONDS, self._quit_if_ended)
        if self.collection.notices:
            self.call_after_refresh(self.tell_notices)

    def tell_notices(self) -> None:
        if (new := self.collection.notices[self._notices_told :]) and isinstance(
            self.screen, BaseScreen
        ):
            self.screen.warn(" ".join(new))
            self._notices_told += len(new)

    def start(self, kind: type[Sitting], scope: Scope) -> None:
        self.collection.refresh()
        self.open(kind(self.collection, scope))

    def open(self, session: Sitting | Mock) -> None:
        self.session = session
        self.push_screen(_screen_for(session))

    def leave(self) -> None:
        """From a session, to where it was started."""
        if self.session:
            self.session = None
            if self._has_today:
                self.pop_screen()
            else:
                self.exit()

    def close_screen(self) -> None:
        if len(self.screen_stack) > 1:
            self.pop_screen()
        else:
            self.exit()

    def add_card(self) -> None:
        from studytool.tui.add_screen import AddScreen

        self.push_screen(AddScreen())

    def edit_card(self, card: Card) -> str:
        """What to tell the student."""
        from studytool.authoring.editing import edit_note

        failure = None
        with nullcontext() if self.is_headless else self.suspend():
            try:
                edited = edit_note(self.collection, card.note)
            except Exception as error:
                failure = error  # raised in here, it would leave the screen suspended
        if failure:
            raise failure
        if edited.faults:
            raise UserError(f"{edited.faults[0]}. Your text is saved: edit it again to mend it.")
        return edited.message

    def show_images(self, card: Card, revealed: bool = True) -> str:
        """What to tell the student."""
        from studytool.authoring.viewing import open_images

        return open_images(self.collection, card, revealed=revealed)

    def draw_progress(self, line: str) -> None:
        """From another thread, while this one is too busy to paint. It goes over the keys."""
        width, height = self.size
        terminal.write_on_row(height, f"  {line}"[: width - 2])
        if not line:
            self.busy_until = Message().time
            self.call_later(lambda: self.screen.query(Frame).refresh())

    def show_help(self) -> None:
        self.push_screen(keys_screen())

    def switch_look(self) -> None:
        self.look_name = "light" if self.look_name == "dark" else "dark"
        for screen in self.screen_stack:
            screen.query(Frame).refresh()
        save_theme(self.collection.home, self.look_name)

    async def action_quit(self) -> None:
        self._save_work()
        self.exit()

    def panic(self, *renderables: RenderableType) -> None:
        """Textual calls this by itself when it cannot read the keyboard."""
        self._save_work()
        if self._exception:
            super().panic(*renderables)
            return
        self.failure = self.failure or UserError(
            "The terminal was closed, or sent a key that is not UTF-8. Your work is saved. "
            "If it happens again, set the terminal to UTF-8."
        )
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """Textual cannot go on after any failure, even one that has been mended."""
        if self.wants_restart:
            return
        try:
            self.wants_restart = self.collection.recover(error)
        except (UserError, OSError) as worse:
            error = worse
        self._save_work()
        if self.wants_restart:
            self.collection.notices.append("The cache was damaged, and has been rebuilt.")
        elif isinstance(error, UserError | OSError):
            self.failure = error
        else:
            super()._handle_exception(error)
            return
        self.exit()

    async def _quit_if_ended(self) -> None:
        if self._signals or terminal.is_closed():
            await self.action_quit()

    def _save_work(self) -> None:
        """Once. A failure is kept for the command to explain when the terminal is restored."""
        screens, self._is_saved = [] if self._is_saved else self.screen_stack, True
        try:
            for screen in screens:
                if isinstance(screen, BaseScreen):
                    screen.before_leaving()
        except Exception as error:
            self.failure = error


def _collect_garbage_again() -> None:
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


def _screen_for(session: Sitting | Mock) -> Screen[None]:
    """Other screens than review's are loaded only when they are needed."""
    if isinstance(session, ReviewSession):
        return ReviewScreen(session)
    if isinstance(session, Sitting):
        from studytool.study.practice import PracticeSession
        from studytool.tui.practice_screen import PracticeScreen

        assert isinstance(session, PracticeSession)
        return PracticeScreen(session)
    from studytool.tui.mock_screen import MockScreen

    return MockScreen(session)
