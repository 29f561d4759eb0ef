"""What every screen has: a header, a body that scrolls, and a line of keys."""

import sqlite3
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from studytool.content.markup import printable
from studytool.errors import UserError
from studytool.tui.page import Page

if TYPE_CHECKING:
    from studytool.tui.app import StudyApp


class BaseScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.header = Page(id="header")
        self.body = Page(id="body")
        self.footer = Page(id="footer")

    @property
    def study(self) -> "StudyApp":
        return cast("StudyApp", self.app)

    def below_body(self) -> list[Widget]:
        return []

    def compose(self) -> ComposeResult:
        yield Widget(self.header, self.body, *self.below_body(), self.footer, id="column")

    def press(self, event: events.Key) -> bool:
        """Act on a key. False if it means nothing here."""
        if event.key == "t":
            self.study.switch_theme()
        elif event.key in ("question_mark", "f1"):
            self.study.show_help()
        else:
            return self.body.scroll_by_key(event.key)
        return True

    def offer(self, event: events.Key) -> bool:
        try:
            return self.press(event)
        except (UserError, OSError) as error:
            self.warn(str(error))
        except sqlite3.Error as error:
            self.study.fail(error)
        return True

    def on_key(self, event: events.Key) -> None:
        if self.offer(event):
            event.stop()

    def warn(self, message: str) -> None:
        self.notify(printable(message), severity="error", timeout=12, markup=False)
