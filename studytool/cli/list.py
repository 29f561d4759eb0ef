"""`studytool list`."""

from collections.abc import Sequence

import click
from rich.cells import cell_len, set_cell_size

from studytool.cli.common import json_option, opened, print_json, say, scope_options, text_width
from studytool.content.note import Card
from studytool.scheduling.days import date_of
from studytool.scheduling.state import CardState

WIDEST_ID = 36


@click.command("list")
@click.argument("text", nargs=-1)
@scope_options
@click.option("--suspended", is_flag=True, help="Only suspended cards.")
@json_option
def command(
    text: Sequence[str], decks: Sequence[str], topics: Sequence[str], suspended: bool, as_json: bool
) -> None:
    """List the cards, or those that hold every word of TEXT."""
    words = " ".join(text).casefold().split()
    with opened(decks, topics) as (collection, scope):
        found = [
            (card, state)
            for card, state in collection.catalogue.cards(scope)
            if (state.suspended or not suspended) and _holds(card, words)
        ]
    if as_json:
        print_json([_described(card, state) for card, state in found])
    elif found:
        _print_table(found)
    else:
        say("No card matches.")


def _holds(card: Card, words: Sequence[str]) -> bool:
    note = card.note
    text = " ".join([card.id, note.topic, *note.texts, *note.tags]).casefold()
    return all(word in text for word in words)


def _described(card: Card, state: CardState) -> dict[str, object]:
    return {
        "id": card.id,
        "deck": card.note.deck,
        "topic": card.note.topic,
        "generated": card.is_skill,
        "tags": card.note.tags,
        "state": "suspended" if state.suspended else state.phase,
        "due": None if state.is_new else date_of(state.due_day).isoformat(),
    }


def _print_table(found: Sequence[tuple[Card, CardState]]) -> None:
    from studytool.render.terminal_text import one_line

    id_width, width = min(WIDEST_ID, max(cell_len(card.id) for card, _ in found)), text_width()
    for card, state in found:
        status = "new" if state.is_new else date_of(state.due_day).isoformat()
        lead = f"{card.id}{' ' * (id_width - cell_len(card.id))}  "
        lead += f"{'suspended' if state.suspended else status:10}  "
        question, room = one_line(card.question), max(12, width - cell_len(lead))
        if cell_len(question) > room:
            question = set_cell_size(question, room - 1) + "…"
        click.echo(lead + question)
