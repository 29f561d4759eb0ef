"""The dark and light looks. Every text colour has a contrast of at least 4.5 on its background."""

from typing import NamedTuple

from textual.theme import Theme

from studytool.render.terminal import Typesetter


class Palette(NamedTuple):
    background: str
    panel: str
    text: str
    muted: str
    accent: str
    maths: str
    right: str
    partly: str
    wrong: str


PALETTES = {
    "dark": Palette(
        "#181b22",
        "#272c38",
        "#e2e5ec",
        "#9aa3b5",
        "#5fd3bf",
        "#9cc4ff",
        "#86d98b",
        "#f0c35c",
        "#ff8f87",
    ),
    "light": Palette(
        "#fcfbf8",
        "#ebe9e2",
        "#20242e",
        "#5a6170",
        "#00695f",
        "#1f4fb0",
        "#1c6e2b",
        "#7d5700",
        "#b3261e",
    ),
}


def textual_theme(name: str) -> Theme:
    palette = PALETTES[name]
    return Theme(
        name,
        primary=palette.accent,
        secondary=palette.muted,
        foreground=palette.text,
        background=palette.background,
        surface=palette.background,
        panel=palette.panel,
        warning=palette.partly,
        error=palette.wrong,
        dark=name == "dark",
        variables={"text-disabled": palette.muted},
    )


def typesetter(name: str) -> Typesetter:
    palette = PALETTES[name]
    return Typesetter(
        {
            "heading": f"bold {palette.accent}",
            "chosen": f"bold {palette.accent}",
            "muted": palette.muted,
            "maths": palette.maths,
            "right": palette.right,
            "partly": palette.partly,
            "wrong": palette.wrong,
        }
    )
