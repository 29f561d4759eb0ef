"""Review beside a bare Textual app, through a pty at 80x24.

python benchmarks/review.py [--cards N] [--json]
"""

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path

from decks import fill
from terminal import Terminal

from studytool.store.collection import open_collection
from studytool.study.exam_setup import set_exam

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
REVIEW = [sys.executable, "-P", "-m", "studytool", "review"]
LAUNCHES = 15
PRESSES = 80
READING = 0.25  # seconds of quiet that end a redraw, and stand in for a student reading
CONCEPT, PROBLEM, FINISHED = "Recall the answer", "give up", "Done for"


def launch(command: list[str], home: Path, *texts: str) -> float:
    with Terminal(command, {"STUDYTOOL_HOME": str(home)}) as terminal:
        return terminal.wait_for(*texts)[0]


def start_up(home: Path, scratch: Path) -> dict[str, tuple[float, float]]:
    """Medians. The programs take turns, so that they meet the same load."""
    special = scratch / "special"
    (special / "cards").mkdir(parents=True)
    (special / "cards/one.yaml").write_text(
        "deck: one\ncards:\n"
        "- {id: a, topic: problem, title: a, generator: splitting.best_cut}\n"
        "- {id: b, topic: maths, front: '$x^2$', back: b}"
    )
    revising = scratch / "revising"
    with open_collection(revising) as collection:
        set_exam(collection, "in 60 days")
    rounds = [
        (
            launch(BARE, home, "ready"),
            launch(REVIEW, home, CONCEPT, PROBLEM),
            launch(REVIEW, revising, CONCEPT),
            launch([*REVIEW, "--topic", "maths"], special, CONCEPT),
            launch([*REVIEW, "--topic", "problem"], special, PROBLEM),
            launch(REVIEW, scratch / f"first-{n}", CONCEPT),
        )
        for n in range(LAUNCHES + 1)
    ]
    bare, *ours = map(statistics.median, zip(*rounds[1:], strict=True))
    names = (
        "first card",
        "with an exam set",
        "first card holds maths",
        "first card is a problem",
        "first ever launch",
    )
    return {name: (seconds, bare) for name, seconds in zip(names, ours, strict=True)}


def next_card(home: Path) -> dict[str, tuple[float, float]]:
    """95th percentiles, from a grade key to the last byte drawn."""
    (home / "config.toml").write_text("new_cards_per_day = 100\nnew_skills_per_day = 15\n")
    ours, floor = [], []
    with Terminal(REVIEW, {"STUDYTOOL_HOME": str(home)}) as review, Terminal(BARE, {}) as bare:
        bare.wait_for("ready")
        screen = review.wait_for(CONCEPT, PROBLEM)[1] + review.drain(1)[1]
        bare.drain(READING)
        while len(ours) < PRESSES and FINISHED not in screen:
            review.send("\x07" if PROBLEM in screen else " ")  # Ctrl+G gives up
            review.drain(0.05)
            review.send("4")
            seconds, screen = review.drain(READING)
            ours.append(seconds)
            bare.send("x")
            floor.append(bare.drain(0.05)[0])
    p95 = [statistics.quantiles(times, n=20)[-1] for times in (ours, floor)]
    return {"next card, p95": (p95[0], p95[1])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=0, help="add a deck of this many cards")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        fill(home, arguments.cards)
        results = start_up(home, Path(folder)) | next_card(home)
    if arguments.json:
        print(json.dumps({name: ours / floor for name, (ours, floor) in results.items()}))
        return
    for name, (ours, floor) in results.items():
        print(f"{name:26}{ours * 1000:7.1f} ms   bare {floor * 1000:6.1f} ms   {ours / floor:.2f}x")


if __name__ == "__main__":
    main()
