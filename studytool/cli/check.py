"""`studytool check`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from studytool.cli.common import json_option, print_json
from studytool.content.loading import load_file
from studytool.content.numbers import counted
from studytool.errors import UserError
from studytool.store.card_files import card_files
from studytool.store.settings import card_folders, home_folder, load_settings, missing_folders
from studytool.study.checking import check_files


@click.command("check")
@click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path)
)
@json_option
def command(paths: Sequence[Path], as_json: bool) -> None:
    """Report faults in card files: all of yours, or those under each PATH."""
    home = home_folder()
    settings = load_settings(home)
    everything = list(map(Path, card_files(card_folders(home, settings))))
    if paths:
        named = (card_files([path]) if path.is_dir() else [path.resolve()] for path in paths)
        files = list(dict.fromkeys(Path(file) for group in named for file in group))
        if not files:
            raise UserError("There is no .yaml or .yml file there. Name a card file or its folder.")
        others = set(everything) - set(files)
        notes, faults = check_files(files, {n.id for path in others for n in load_file(path).notes})
    else:
        files = everything
        notes, faults = check_files(files)
        faults += missing_folders(home, settings)
    cards = sum(len(note.cards) for note in notes)
    if as_json:
        print_json({"files": len(files), "cards": cards, "faults": [f._asdict() for f in faults]})
    else:
        for fault in faults:
            click.echo(fault)
        found = counted(len(faults), "fault") if faults else "no faults"
        click.echo(f"{counted(cards, 'card')} in {counted(len(files), 'file')}: {found}.")
    sys.exit(1 if faults else 0)
