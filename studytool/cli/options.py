"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from studytool.cli.completers import completer
from studytool.errors import UserError

Command = TypeVar("Command", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
level_option = click.option(
    "--level", type=click.IntRange(1, 3), default=1, help="How hard a problem is (default 1)."
)


def scope_options(command: Command) -> Command:
    for name in ("topic", "deck"):
        help_text = f"Only this {name}. May be repeated."
        option = click.option(
            f"--{name}",
            f"{name}s",
            multiple=True,
            metavar="NAME",
            help=help_text,
            shell_complete=completer(name),
        )
        command = option(command)
    return command


def html_path(context: click.Context, parameter: click.Parameter, typed: str | None) -> Path | None:
    """Refuses any other ending, so that a slip cannot overwrite a student's data."""
    path = None if typed is None else Path(typed)
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"The page's name must end in .html: try {path.stem or 'page'}.html.")
    return path
