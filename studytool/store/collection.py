"""Everything that a user owns, opened: settings, card files, history and the cache."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from studytool.content.fault import Fault
from studytool.content.note import Card, Note
from studytool.errors import UserError
from studytool.files import stamp_of
from studytool.scheduling.answering import outcomes
from studytool.scheduling.days import Day, Millis, study_day
from studytool.scheduling.exam import Exam
from studytool.scheduling.memory import Grade, MemoryModel
from studytool.scheduling.state import CardState, Outcome
from studytool.store import activity, indexing, progress, replaying
from studytool.store.agenda import Agenda
from studytool.store.cache import Cache, discard
from studytool.store.card_files import card_files
from studytool.store.catalogue import EVERYTHING, Catalogue, Scope
from studytool.store.database import is_damage, writing
from studytool.store.delivery import settle_if_interrupted
from studytool.store.events import Event, Kind, standing
from studytool.store.exam_record import coming_exam
from studytool.store.log import Log
from studytool.store.progress import RecurringMistake, TopicProgress
from studytool.store.revision import Revision, covers_any_card
from studytool.store.settings import (
    Settings,
    card_folders,
    home_folder,
    load_settings,
    missing_folders,
)

HISTORY_FILE = "history.sqlite3"
CACHE_FILE = "cache.sqlite3"
Clock = Callable[[], Millis]


def system_clock() -> Millis:
    return time.time_ns() // 1_000_000


class Collection:
    def __init__(
        self, home: Path, settings: Settings, clock: Clock, cache: Cache, log: Log
    ) -> None:
        self.home, self.settings, self.now, self.log = home, settings, clock, log
        self.model = MemoryModel(settings.options.fsrs_parameters)
        self.catalogue = Catalogue(cache.db)
        self._cache, self.db = cache, cache.db

    @property
    def folders(self) -> list[Path]:
        return card_folders(self.home, self.settings)

    @property
    def today(self) -> Day:
        return study_day(self.now(), self.settings.options.day_starts_at)

    @property
    def exam(self) -> Exam | None:
        return self._exam_on(self.today)

    @property
    def calendar_day(self) -> Day:
        """Ahead of `today` in the small hours."""
        return study_day(self.now(), starts_at_hour=0)

    def can_examine(self, exam: Exam) -> bool:
        return covers_any_card(self.db, exam)

    def _exam_on(self, day: Day) -> Exam | None:
        """An exam whose cards have all gone or are suspended holds nothing else back."""
        exam = coming_exam(self.log, day)
        return exam if exam and self.can_examine(exam) else None

    def agenda(self, scope: Scope = EVERYTHING, days_ahead: int = 0) -> Agenda:
        db, options, day = self.db, self.settings.options, self.today + days_ahead
        if exam := self._exam_on(day):
            return Revision(db, options, day, scope, exam, self.model)
        return Agenda(db, options, day, scope)

    def moment_after(self, state: CardState) -> tuple[Millis, Day]:
        """When a review made now is dated: never before the card's last, whatever the clock."""
        return max(self.now(), state.last_at + 1), max(self.today, state.last_day)

    def outcomes(self, card: Card, state: CardState, day: Day) -> dict[Grade, Outcome]:
        """What each grade would do, given how busy the days ahead are."""
        workload = partial(self.agenda().workload, card_id=card.id)
        return outcomes(
            state, day, self.settings.options, self.model, workload, is_skill=card.is_skill
        )

    def reviews_by_day(self, scope: Scope = EVERYTHING) -> Counter[Day]:
        return activity.reviews_by_day(self.db, self.log, scope)

    def due_by_day(self, scope: Scope, days: int) -> list[int]:
        return activity.due_by_day(self.db, scope, self.today, days)

    def leeches(self, scope: Scope = EVERYTHING) -> list[activity.Leech]:
        return activity.leeches(self.db, scope)

    def progress(self, scope: Scope = EVERYTHING) -> list[TopicProgress]:
        """Over the same cards as the exam's figures, so that the two can be compared."""
        return progress.topic_progress(self.db, scope, self.today, self.model, self.exam)

    def recurring_mistakes(self, scope: Scope = EVERYTHING) -> list[RecurringMistake]:
        return progress.recurring_mistakes(self.db, scope)

    def review_count(self, scope: Scope = EVERYTHING) -> int:
        return progress.review_count(self.db, scope)

    def faults(self) -> list[Fault]:
        return missing_folders(self.home, self.settings) + self.catalogue.faults()

    def image(self, note: Note, written: str) -> Path:
        from studytool.content.images import image_file

        return image_file(written, Path(note.path), self.folders)

    def history_of(self, card_id: str) -> list[Event]:
        """Under any of its ids, oldest first, without what was undone."""
        return standing(self.events_of(card_id))

    def events_of(self, card_id: str) -> list[Event]:
        return self.log.about([card_id, *self.catalogue.former_ids(card_id)])

    def event(self, subject: str, kind: Kind, data: dict[str, Any] | None = None) -> Event:
        return Event(subject, self.now(), kind, self.today, data or {})

    def record(self, events: Iterable[Event]) -> list[Event]:
        saved = self.log.append(events)
        self.catch_up()
        return saved

    def catch_up(self) -> None:
        """Take in new events, this copy's or another's."""
        if replaying.is_behind(self._cache, self.log, self.model):
            with writing(self.db):
                replaying.catch_up(self._cache, self.log, self.model)

    def refresh(self) -> None:
        """Take in changed card files as well."""
        settle_if_interrupted(self.home, self.log)
        files = card_files(self.folders)
        if indexing.outdated(self.db, files):
            with writing(self.db):
                renamed = indexing.reindex(self.db, files)
                replaying.catch_up(self._cache, self.log, self.model, also=renamed)
        self.catch_up()


@contextmanager
def open_collection(home: Path | None = None, clock: Clock = system_clock) -> Iterator[Collection]:
    home = home or home_folder()
    try:
        (home / "cards").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"{home} cannot be used ({error.strerror}). Set STUDYTOOL_HOME to a writable folder."
        ) from None
    settings = load_settings(home)
    try:
        with ExitStack() as stack:
            try:
                collection = stack.enter_context(_opened(home, settings, clock))
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                discard(home / CACHE_FILE)
                collection = stack.enter_context(_opened(home, settings, clock))
            yield collection
    except sqlite3.Error as error:  # the log explains its own failures, so this is the cache's
        fix = "Check that the disk has room and that the folder can be written to."
        if is_damage(error):
            discard(home / CACHE_FILE)
            fix = "It has been thrown away: run the command again."
        raise UserError(
            f"The cache {home / CACHE_FILE} failed: {error}. Your history is safe. {fix}"
        ) from None


@contextmanager
def _opened(home: Path, settings: Settings, clock: Clock) -> Iterator[Collection]:
    cache = Cache(home / CACHE_FILE)
    try:
        log = Log(home / HISTORY_FILE, trusted_stamp=cache.fact("history stamp"))
        try:
            collection = Collection(home, settings, clock, cache, log)
            collection.refresh()
            yield collection
        finally:
            log.close()
        if (stamp := stamp_of(log.path)) != cache.fact("history stamp"):
            cache.set_fact("history stamp", stamp)
    finally:
        cache.db.close()
