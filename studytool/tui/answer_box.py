"""Where an answer is typed."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from studytool.content.markup import printable
from studytool.content.typed_numbers import MAX_ANSWER_LENGTH


class AnswerBox(Input):
    """Offers each key to the screen first, at once, so that fast typing keeps its order."""

    def __init__(self, offer: Callable[[events.Key], bool]) -> None:
        super().__init__(max_length=MAX_ANSWER_LENGTH, select_on_focus=False)
        self.cursor_blink = False
        self._offer = offer

    def on_key(self, event: events.Key) -> None:
        if self._offer(event):
            event.stop()
            event.prevent_default()

    def validate_value(self, value: str) -> str:
        return printable(value)

    def fill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)
