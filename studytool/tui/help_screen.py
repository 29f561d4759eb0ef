"""The keys."""

from rich.console import RenderableType
from rich.text import Text
from textual import events

from studytool.render.terminal_tables import hanging
from studytool.render.terminal_text import spaced
from studytool.tui.bars import key_hints, rule
from studytool.tui.base_screen import BaseScreen

KEYS = (
    ("Space, Enter", "Show the answer; then take the grade in [ brackets ]"),
    ("1 2 3 4", "Again: I forgot. Hard: only just. Good: I knew it. Easy"),
    ("u", "Undo, as many times as you like"),
    ("b", "Bury: not again today"),
    ("s", "Suspend: not again until you run studytool unsuspend"),
    ("↑ ↓ PgUp PgDn", "Scroll"),
    ("t", "Switch between dark and light"),
    ("q, Ctrl+Q", "Leave. Every grade is already saved"),
)
TYPING_KEYS = (
    ("Enter", "Give the answer. Sums work too: 14/3 + 26/3"),
    ("Tab", "Hint. The proposed grade becomes Hard at best"),
    ("Shift+Tab", "Back to the previous part"),
    ("Ctrl+G", "Give up and see the working"),
    ("Esc", "Step out of the box, to use the keys above"),
)


class HelpScreen(BaseScreen):
    def on_mount(self) -> None:
        def keys(rows: tuple[tuple[str, str], ...]) -> list[tuple[Text, Text]]:
            return [(Text(key.ljust(14), "maths"), Text(does)) for key, does in rows]

        page: list[RenderableType] = [
            hanging(keys(KEYS)),
            Text("While typing an answer", "heading"),
            hanging(keys(TYPING_KEYS)),
        ]
        self.frame.show("header", lambda width: [Text("Keys", "heading"), rule(width), Text()])
        self.frame.show("body", lambda width: [spaced(page)])
        self.frame.show("keys", lambda width: [key_hints([("Esc", "back")])])

    def press(self, event: events.Key) -> None:
        if event.key in ("escape", "q", "question_mark", "f1", "enter", "space"):
            self.app.pop_screen()
        else:
            super().press(event)
