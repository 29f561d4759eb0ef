"""The events that the log holds, and the card state that follows from them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from studytool.scheduling.days import Day, Millis
from studytool.scheduling.memory import Grade, MemoryModel
from studytool.scheduling.state import CardState, Outcome, Review, reviewed

Kind = Literal["review", "undo", "suspend", "unsuspend", "bury", "export"]


class Event(NamedTuple):
    """Identified by `subject` and `at`, so that merging two logs is a union."""

    subject: str
    at: Millis
    kind: Kind
    day: Day
    data: dict[str, Any]


def review_event(
    card_id: str, review: Review, duration: Millis, problem: dict[str, Any] | None
) -> Event:
    data = {
        "grade": int(review.grade),
        "duration": duration,
        "mode": "review",
        "outcome": review.outcome._asdict(),
    }
    return Event(
        card_id, review.at, "review", review.day, data | ({"problem": problem} if problem else {})
    )


def undo_event(target: Event, now: Millis, today: Day) -> Event:
    return Event(target.subject, now, "undo", today, {"target": target.at})


def standing(events: Sequence[Event]) -> Iterator[Event]:
    """Those that have not been undone."""
    undone = {(event.subject, event.data["target"]) for event in events if event.kind == "undo"}
    return (e for e in events if e.kind != "undo" and (e.subject, e.at) not in undone)


def replay(events: Iterable[Event], model: MemoryModel) -> CardState:
    """One card's state, from all of its events."""
    state = CardState()
    for event in standing(sorted(events, key=lambda event: (event.at, event.subject))):
        match event.kind:
            case "review":
                grade, outcome = Grade(event.data["grade"]), Outcome(**event.data["outcome"])
                review = Review(event.at, event.day, grade, outcome, "problem" in event.data)
                state = reviewed(state, review, model)
            case "suspend" | "unsuspend":
                state = state._replace(suspended=event.kind == "suspend")
            case "bury":
                state = state._replace(buried_day=event.day)
    return state
