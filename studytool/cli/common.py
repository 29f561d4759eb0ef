"""Opening the collection for a command, and printing."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from studytool.store.catalogue import Scope
from studytool.store.collection import CacheRebuilt, Collection, open_collection

FAULTS_LISTED = 5
PRINTS_AS_IT_READS = ("list",)


@contextmanager
def opened(
    decks: Sequence[str] = (), topics: Sequence[str] = ()
) -> Iterator[tuple[Collection, Scope]]:
    """The user's collection, after naming any card that could not be loaded."""
    with _again_after_a_rebuild(), open_collection() as collection:
        told = len(collection.notices)
        for notice in collection.notices:
            say(notice)
        faults = collection.faults()
        for fault in faults[:FAULTS_LISTED]:
            say(str(fault))
        if len(faults) > FAULTS_LISTED:
            say(f"...and {len(faults) - FAULTS_LISTED} more: run `studytool check`.")
        try:
            yield collection, collection.catalogue.scope(decks, topics)
        finally:
            for notice in collection.notices[told:]:
                say(notice)


@contextmanager
def _again_after_a_rebuild() -> Iterator[None]:
    """Runs the command once more, unless it may have printed half of its output already."""
    try:
        yield
    except CacheRebuilt:
        context = click.get_current_context()
        if "ran again" in context.meta or context.command.name in PRINTS_AS_IT_READS:
            raise
        context.meta["ran again"] = True
        context.invoke(context.command, **context.params)
        context.exit()


def say(message: str) -> None:
    click.echo(message, err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def text_width() -> int:
    from shutil import get_terminal_size

    return max(40, min(100, get_terminal_size().columns))
