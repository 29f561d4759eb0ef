"""`studytool export`."""

from collections.abc import Sequence
from pathlib import Path

import click

from studytool.cli.common import opened, say, scope_options
from studytool.content.numbers import counted
from studytool.errors import UserError


@click.command("export")
@click.argument("path", metavar="OUT.apkg", type=click.Path(dir_okay=False, path_type=Path))
@scope_options
def command(path: Path, decks: Sequence[str], topics: Sequence[str]) -> None:
    """Write an Anki package. Importing a later one updates the same notes."""
    if path.suffix.lower() != ".apkg":
        raise UserError(f"An Anki package's name ends in .apkg: try {path.stem or 'trees'}.apkg.")
    from studytool.exchange.anki_export import export_package

    with opened(decks, topics) as (collection, scope):
        result = export_package(collection, path, scope)
    for message in result.skipped:
        say(message)
    click.echo(
        f"Wrote {counted(result.notes, 'note')} ({counted(result.cards, 'card')}) to {path}. "
        "In Anki, choose File > Import."
    )
