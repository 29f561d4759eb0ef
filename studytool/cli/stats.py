"""`studytool stats`."""

from collections.abc import Sequence

import click

from studytool.cli.common import json_option, opened, print_json, scope_options, text_width
from studytool.content.blocks import Table
from studytool.content.numbers import counted
from studytool.store.progress import TopicProgress

MISTAKES_LISTED = 10


@click.command("stats")
@scope_options
@json_option
def command(decks: Sequence[str], topics: Sequence[str], as_json: bool) -> None:
    """Show your progress, by topic."""
    with opened(decks, topics) as (collection, scope):
        progress, reviews = collection.progress(scope), collection.review_count(scope)
        mistakes = collection.recurring_mistakes(scope)
    cards, seen = sum(row.cards for row in progress), sum(row.seen for row in progress)
    if as_json:
        rows = [row._asdict() for row in progress]
        totals = {"cards": cards, "seen": seen, "reviews": reviews, "home": str(collection.home)}
        print_json(totals | {"topics": rows, "mistakes": [found._asdict() for found in mistakes]})
        return
    from studytool.render.terminal import plain_text

    table = Table(
        ["deck", "topic", "cards", "seen", "reviews", "recall", "passed"], list(map(_row, progress))
    )
    legend = (
        "recall: FSRS's estimate for today, with unseen cards as unknown.\n"
        "passed: first tries of a day, on cards learnt earlier, that were not Again."
    )
    heading = f"{counted(cards, 'card')}, {seen:,} seen, {counted(reviews, 'review')}."
    click.echo(plain_text([heading, table, legend], text_width()))
    if mistakes:
        click.echo("\nMistakes that keep coming back:")
        click.echo("\n".join(f"  {found.times}× {found}" for found in mistakes[:MISTAKES_LISTED]))
    click.echo(f"\nYour folder: {collection.home}")


def _row(topic: TopicProgress) -> list[str]:
    return [
        topic.deck,
        topic.topic,
        *map(str, (topic.cards, topic.seen, topic.reviews)),
        f"{topic.recalled / topic.cards:.0%}",
        f"{topic.passes}/{topic.tests}" if topic.tests else "-",
    ]
