"""The one widget that shows text."""

from collections.abc import Callable, Sequence
from functools import cache

from rich.console import RenderableType
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from studytool.tui.looks import typesetter

Drawing = Callable[[int], Sequence[RenderableType]]
"""Given a width, the sections of a page from top to bottom."""
_typesetter = cache(typesetter)


class Page(ScrollView, can_focus=False):
    """Typesets once and then hands out lines: Textual's Markdown widget takes 74 ms a card."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str, fits_content: bool = False) -> None:
        super().__init__(id=id)
        self._fits_content = fits_content
        self._drawing: Drawing = lambda width: []
        self._lines: list[Strip] = []
        self._width = 0
        self._top_section: int | None = None

    @property
    def text(self) -> str:
        return "\n".join(line.text.rstrip() for line in self._lines)

    def show(self, drawing: Drawing, top_section: int | None = 0) -> None:
        """Scrolls `top_section` as near the top as it will go; None stays where it is."""
        self._drawing, self._top_section = drawing, top_section
        self.redraw()

    def redraw(self) -> None:
        self._width = self.scrollable_content_region.width
        if self._width <= 0:
            return
        setter, starts = _typesetter(self.app.theme), []
        self._lines = []
        for section in self._drawing(self._width):
            starts.append(len(self._lines))
            self._lines += map(Strip, setter.lines(section, self._width))
        if self._fits_content:
            self.styles.height = len(self._lines)
        elif self.styles.overflow_y == "scroll":
            # A page that fits keeps one virtual size, which spares Textual a layout.
            self.virtual_size = Size(self._width, max(len(self._lines), self.size.height))
            if self._top_section is not None and starts:
                self.scroll_to(y=starts[self._top_section], animate=False, immediate=True)
        self.refresh()

    def scroll_by_key(self, key: str) -> bool:
        page = self.size.height - 2
        moves = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page}
        moves |= {"home": -len(self._lines), "end": len(self._lines)}
        if key in moves:
            self._top_section = None
            self.scroll_to(y=self.scroll_y + moves[key], animate=False, immediate=True)
        return key in moves

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._width or not self._fits_content:
            self.redraw()

    def render_line(self, y: int) -> Strip:
        index, style = y + self.scroll_offset.y, self.rich_style
        line = self._lines[index] if index < len(self._lines) else Strip([])
        return line.apply_style(style).adjust_cell_length(self._width, style)
