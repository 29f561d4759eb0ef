"""The line where an answer is typed.

Not Textual's Input: its editing keys are bindings, which run after the letters typed behind them.
"""

from rich.text import Text
from textual import events

from studytool.content.markup import printable
from studytool.content.typed_numbers import MAX_ANSWER_LENGTH


class AnswerBox:
    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, typed: str) -> None:
        room = MAX_ANSWER_LENGTH - len(self.text)
        self._replace(self.cursor, self.cursor, printable(typed.replace("\t", " "))[:room])

    def paste(self, event: events.Paste) -> None:
        self.insert(" ".join(event.text.split()))

    def press(self, event: events.Key) -> bool:
        """False for a key that does no editing."""
        if event.is_printable and event.character:
            self.insert(event.character)
            return True
        key = event.key
        at, end = self.cursor, len(self.text)
        word = self.text[:at].rstrip().rfind(" ") + 1
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "ctrl+w": (word, at),
            "ctrl+u": (0, at),
            "ctrl+k": (at, end),
        }
        if key in moves:
            self.cursor = max(0, min(end, moves[key]))
        elif key in cuts:
            self._replace(*cuts[key], "")
        return key in moves or key in cuts

    def drawn(self, placeholder: str, width: int, *, active: bool) -> Text:
        line = Text.assemble(("› ", "chosen" if active else "muted"), self.text, " ", style="field")
        if active:
            line.stylize("reverse", 2 + self.cursor, 3 + self.cursor)
        if not self.text:
            line.append(printable(placeholder), "muted")
        line.pad_right(max(0, width - line.cell_len))
        return line

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)
