"""Columns in the terminal."""

from collections.abc import Collection, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

_RULED_HEADER = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")


def table(
    header: Sequence[Text], rows: Sequence[Sequence[RenderableType]], numeric: Collection[int] = ()
) -> Table:
    drawn = Table(
        box=_RULED_HEADER,
        show_header=bool(header),
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        header_style="muted",
        border_style="muted",
    )
    for column in range(len(header or rows[0])):
        drawn.add_column(
            header[column] if header else "",
            justify="right" if column in numeric else "left",
            overflow="fold",
        )
    for row in rows:
        drawn.add_row(*row)
    return drawn


def hanging(items: Sequence[tuple[Text, RenderableType]]) -> Table:
    """Each item indented beside its marker."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for marker, body in items:
        grid.add_row(marker, body)
    return grid
