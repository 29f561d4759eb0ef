"""A data folder with a large deck that is partly studied."""

import random
from pathlib import Path

from studytool.scheduling.memory import Grade
from studytool.scheduling.state import Outcome, Review
from studytool.store.collection import open_collection
from studytool.store.events import review_event

CARDS_PER_FILE = 100
DAY_MS = 86_400_000


def write_deck(home: Path, cards: int) -> None:
    (home / "cards").mkdir(parents=True)
    for first in range(0, cards, CARDS_PER_FILE):
        lines = ["deck: big", f"topic: topic {first // 1000}", "cards:"]
        for n in range(first, first + CARDS_PER_FILE):
            lines += [
                f"  - id: c{n}",
                f"    front: How far does the **mean** of $n = {n}$ values typically stray?",
                rf"    back: It is $\frac{{\sigma}}{{\sqrt{{{n}}}}}$, so more data shrinks it.",
            ]
        (home / "cards" / f"{first}.yaml").write_text("\n".join(lines), encoding="utf-8")


def fill(home: Path, cards: int) -> None:
    """Half of the cards get five reviews each, and fall due over the coming month."""
    rng = random.Random(0)
    write_deck(home, cards)
    with open_collection(home) as collection:
        now, today = collection.now(), collection.today
        reviews = (
            (n, Review(now - ago * DAY_MS, today - ago, Grade.GOOD, Outcome("review", days=days)))
            for n in range(cards // 2)
            for ago, days in ((90, 2), (88, 8), (80, 20), (60, 40), (20, rng.randint(18, 50)))
        )
        collection.record(
            [review_event(f"big/c{n}", review._replace(duration=8000)) for n, review in reviews]
        )
