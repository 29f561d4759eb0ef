"""A screenful: a header, a body that scrolls, any warning, controls, and a line of keys.

One widget draws them all, so a new card is one repaint. As separate widgets they needed three
rounds of Textual's layout, 70 ms, whenever the controls changed height.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Literal

from rich.console import RenderableType
from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from studytool.tui.looks import Look

Drawing = Callable[[int], Sequence[RenderableType]]
"""Given a width, the sections of one area from top to bottom."""
Area = Literal["header", "body", "warning", "controls", "keys"]

MARGIN = 2
WIDEST_TEXT = 100
SMALLEST = (40, 12)
TOO_SMALL = ("Make the window larger.", "Ctrl+Q leaves.")
WHEEL_LINES = 3


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST[0] or size.height < SMALLEST[1]


class Frame(Widget):
    DEFAULT_CSS = "Frame { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, look: Callable[[], Look]) -> None:
        super().__init__()
        self._look = look
        self._drawings: dict[Area, Drawing] = {}
        self._typeset: dict[Area, list[list[Strip]]] = {}
        self._typeset_for: tuple[int, Look] | None = None
        self._rows: list[Strip] = []
        self._top = 0
        self._wanted_section: int | None = None
        self._wanted_above = 0

    def show(self, area: Area, drawing: Drawing) -> None:
        self._drawings[area] = drawing
        self._typeset.pop(area, None)
        self._repaint()

    def scroll_to_section(self, section: int, lines_above: int = 0) -> None:
        """As near the top as it will go."""
        self._wanted_section, self._wanted_above = section, lines_above
        self._repaint()

    def scroll_by_key(self, key: str) -> None:
        page, far = self._body_height() - 2, len(self._lines("body"))
        moves = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page}
        moves |= {"home": -far, "end": far}
        if key in moves:
            self._scroll_by(moves[key])

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-WHEEL_LINES)

    def render_line(self, y: int) -> Strip:
        self._forget_if_stale()
        if len(self._rows) != self.size.height:
            self._rows = self._compose_rows()
        return self._rows[y]

    @property
    def _text_width(self) -> int:
        return max(1, min(WIDEST_TEXT, self.size.width - 2 * MARGIN))

    def _repaint(self) -> None:
        self._rows = []
        self.refresh()

    def _scroll_by(self, lines: int) -> None:
        self._settle_scroll()
        self._top += lines
        self._repaint()

    def _forget_if_stale(self) -> None:
        if self._typeset_for != (self.size.width, self._look()):
            self._typeset_for, self._typeset, self._rows = (self.size.width, self._look()), {}, []

    def _sections(self, area: Area) -> list[list[Strip]]:
        self._forget_if_stale()
        if area not in self._typeset:
            width, setter = self._text_width, self._look().typesetter
            sections = self._drawings[area](width) if area in self._drawings else []
            self._typeset[area] = [list(map(Strip, setter.lines(s, width))) for s in sections]
        return self._typeset[area]

    def _lines(self, area: Area) -> list[Strip]:
        return [line for section in self._sections(area) for line in section]

    def _body_height(self) -> int:
        others: tuple[Area, ...] = ("header", "warning", "controls")
        return max(1, self.size.height - sum(len(self._lines(area)) for area in others) - 1)

    def _settle_scroll(self) -> None:
        starts = [0, *accumulate(map(len, self._sections("body")))]
        if self._wanted_section is not None:
            self._top = starts[:-1][self._wanted_section] - self._wanted_above
            self._wanted_section = None
        self._top = max(0, min(self._top, starts[-1] - self._body_height()))

    def _compose_rows(self) -> list[Strip]:
        (width, height), look = self.size, self._look()
        if is_too_small(self.size):
            notice = [Strip([Segment(line)]) for line in (*TOO_SMALL, *[""] * height)]
            return [
                row.apply_style(look.page).adjust_cell_length(width, look.page) for row in notice
            ][:height]
        self._settle_scroll()
        body, room = self._lines("body"), self._body_height()
        visible = [*body[self._top : self._top + room], *[Strip([])] * room][:room]
        if len(body) > room:
            thumb = max(1, room * room // len(body))
            first = round((room - thumb) * self._top / (len(body) - room))
            for y, line in enumerate(visible):
                bar = Segment(" ┃" if first <= y < first + thumb else " ┆", look.scrollbar)
                visible[y] = line.adjust_cell_length(self._text_width) + Strip([bar])
        below = (*self._lines("warning"), *self._lines("controls"))
        rows = [(line, look.page) for line in (*self._lines("header"), *visible, *below)]
        rows.append(([*self._lines("keys"), Strip([])][0], look.panel))
        indent = Strip([Segment(" " * ((width - self._text_width) // 2))])
        return [
            (indent + line).apply_style(style).adjust_cell_length(width, style)
            for line, style in rows[-height:]
        ]
