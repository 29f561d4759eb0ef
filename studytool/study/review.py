"""A sitting of daily review."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from studytool.content.note import Card
from studytool.errors import UserError
from studytool.scheduling.answering import outcomes
from studytool.scheduling.days import Millis
from studytool.scheduling.memory import Grade
from studytool.scheduling.queue import Entry
from studytool.scheduling.state import CardState, Outcome, Review
from studytool.store.agenda import Counts
from studytool.store.catalogue import EVERYTHING, Scope
from studytool.store.collection import Collection
from studytool.store.events import Event, Kind, review_event, undo_event

if TYPE_CHECKING:  # the code for problems is loaded when one is drawn
    from studytool.study.attempt import Attempt

LEARN_AHEAD: Millis = 20 * 60_000


def random_seed() -> int:
    return random.randrange(1_000_000)


@dataclass
class Turn:
    """One card on the screen."""

    card: Card
    state: CardState
    shown_at: Millis
    attempt: Attempt | None = None
    revealed: bool = False
    undone: Event | None = None
    """The action whose undoing brought this card back."""

    @property
    def is_answered(self) -> bool:
        return self.attempt.is_finished if self.attempt else self.revealed


@dataclass(frozen=True)
class Action:
    """Something done in this sitting, with what it takes to undo it."""

    event: Event
    turn: Turn
    queue_before: list[Entry] = field(repr=False)


class ReviewSession:
    def __init__(
        self,
        collection: Collection,
        scope: Scope = EVERYTHING,
        seeds: Callable[[], int] = random_seed,
    ) -> None:
        self.collection, self.scope, self._seeds = collection, scope, seeds
        self.actions: list[Action] = []
        self.warnings: list[str] = []
        self.turn: Turn | None = None
        self._unusable: set[str] = set()
        self._prepared: dict[str, Attempt | None] = {}
        self._offered: dict[Grade, Outcome] | None = None
        self._plan()
        self._advance()

    @property
    def counts(self) -> Counts:
        """What is left, the card on the screen included."""
        return Counts.of(self._queue, len(self._on_steps))

    @property
    def reviews(self) -> list[Action]:
        return [action for action in self.actions if action.event.kind == "review"]

    def outcomes(self) -> dict[Grade, Outcome]:
        """What each grade would do. What is shown is what `grade` then records."""
        turn = self._current
        if self._offered is None:
            self._offered = outcomes(
                turn.state,
                self._day_of(turn),
                self.collection.settings.options,
                self.collection.model,
                partial(self._agenda.workload, card_id=turn.card.id),
                is_skill=turn.card.is_skill,
            )
        return self._offered

    def grade(self, grade: Grade) -> None:
        """The review is on disk before the next card is chosen."""
        turn, now = self._current, self.collection.now()
        if not turn.is_answered:
            raise ValueError("A card is graded after it is answered.")
        self.collection.catch_up()
        state = self.collection.catalogue.state(turn.card.id)
        if state != turn.state or self.collection.today != self._agenda.today:
            turn.state, self._offered = state, None
        at = max(now, state.last_at + 1)
        review = Review(at, self._day_of(turn), grade, self.outcomes()[grade])
        duration = max(0, now - turn.shown_at)
        duration += turn.undone.data.get("duration", 0) if turn.undone else 0
        problem = turn.attempt.record() if turn.attempt else None
        self._act(review_event(turn.card.id, review, duration, problem))
        self._advance()

    def set_aside(self, how: Kind) -> None:
        """Suspend or bury the card. Another may take its place within the day's limits."""
        self._act(self.collection.event(self._current.card.id, how))
        self._plan()
        self._advance()

    def undo(self) -> Action | None:
        """Takes back the last thing done in this sitting, never another copy's."""
        if not self.actions:
            return None
        action, collection = self.actions[-1], self.collection
        collection.record([undo_event(action.event, collection.now(), collection.today)])
        self.actions.pop()
        self._queue, self._on_steps = action.queue_before, self._steps()
        card = action.turn.card
        state = collection.catalogue.state(card.id)
        # A problem's working has been seen, so it returns marked, for another grade.
        self._show(Turn(card, state, collection.now(), action.turn.attempt, undone=action.event))
        return action

    def finish(self) -> None:
        """A problem that was marked but not yet graded takes its proposed grade."""
        if self.turn and self.turn.attempt and self.turn.is_answered and not self.turn.undone:
            self.grade(self.turn.attempt.grade)

    def prepare_problem(self) -> None:
        """Draw one of the coming problems while the student reads, so that it appears at once."""
        current = self.turn.card.id if self.turn else None
        coming = [*islice((e.id for e in self._queue if e.is_skill), 3), *self._on_steps]
        for card_id in coming:
            if card_id in self._prepared or card_id == current:
                continue
            card = self.collection.catalogue.card(card_id)
            self._prepared[card_id] = self._attempt(card) if card and card.is_skill else None
            return

    @property
    def _current(self) -> Turn:
        if self.turn is None:
            raise ValueError("The session is over.")
        return self.turn

    def _day_of(self, turn: Turn) -> int:
        return max(self.collection.today, turn.state.last_day)

    def _act(self, event: Event) -> None:
        (saved,) = self.collection.record([event])
        self.actions.append(Action(saved, self._current, self._queue))
        self._queue = [entry for entry in self._queue if entry.id != saved.subject]

    def _plan(self) -> None:
        self._agenda = self.collection.agenda(self.scope)
        self._queue = [entry for entry in self._agenda.queue() if entry.id not in self._unusable]

    def _steps(self) -> dict[str, CardState]:
        return {k: v for k, v in self._agenda.on_steps().items() if k not in self._unusable}

    def _advance(self) -> None:
        if self.collection.today != self._agenda.today:
            self._plan()
        while card_id := self._choose():
            card = self.collection.catalogue.card(card_id)
            state = self.collection.catalogue.state(card_id)
            attempt = self._attempt(card) if card and card.is_skill else None
            if card and (attempt or not card.is_skill):
                self._show(Turn(card, state, self.collection.now(), attempt))
                return
            self._unusable.add(card_id)
            self._plan()
        self._show(None)

    def _show(self, turn: Turn | None) -> None:
        self.turn, self._offered = turn, None

    def _choose(self) -> str | None:
        while self._queue and not self._agenda.still_holds(self._queue[0]):
            self._queue = self._queue[1:]
        self._on_steps = self._steps()
        now = self.collection.now()
        waits = {id_: state.ready_at(now) - now for id_, state in self._on_steps.items()}
        horizon = 0 if self._queue else LEARN_AHEAD
        last = self.actions[-1].event.subject if self.actions else None
        ready = [(id_ == last, wait, id_) for id_, wait in waits.items() if wait <= horizon]
        if ready:
            return min(ready)[2]
        return self._queue[0].id if self._queue else None

    def _attempt(self, card: Card) -> Attempt | None:
        from studytool.study.attempt import Attempt

        level = self.collection.catalogue.state(card.id).level
        prepared = self._prepared.pop(card.id, None)
        if prepared and prepared.level == level:
            return prepared
        try:
            return Attempt.at(card.note.generator, self._seeds(), level)
        except UserError as error:
            if (warning := f"{card.id} was skipped. {error}") not in self.warnings:
                self.warnings.append(warning)
            return None
