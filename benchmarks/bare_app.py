"""The floor: a Textual app with one Static, whose text any key replaces."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Bare(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("ready")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"press {self.presses}")


Bare().run()
