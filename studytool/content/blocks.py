"""What a problem is made of. Blocks are data: `render` draws them as text or as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Table:
    """Cells are plain text. With no header, the first column labels the rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    highlight: int | None = None
    """The row that the working picks."""

    def is_numeric(self, column: int) -> bool:
        return all(not row[column].strip("-−+.,/%0123456789") for row in self.rows)


@dataclass(frozen=True)
class TreeFigure:
    """A leaf, or a question with its yes and no branches."""

    label: str
    branches: Sequence["TreeFigure"] = ()
    highlight: bool = False


@dataclass(frozen=True)
class Box:
    """Edges count grid lines from the left and from the bottom, starting at 0."""

    label: str
    left: int
    right: int
    bottom: int
    top: int
    highlight: bool = False


@dataclass(frozen=True)
class Partition:
    """Boxes on a grid with one line per cut. Not to scale, so that every label fits."""

    x_name: str
    y_name: str
    x_cuts: Sequence[str]
    y_cuts: Sequence[str]
    boxes: Sequence[Box]


@dataclass(frozen=True)
class Beside:
    """Side by side where there is room, otherwise one under the other."""

    blocks: Sequence["Block"]


Block = str | Heading | Table | TreeFigure | Partition | Beside
"""A plain string is Markdown with maths."""
