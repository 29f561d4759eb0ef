"""An exam: its day, what it covers, and the time there is for it."""

from collections.abc import Sequence
from typing import NamedTuple

from studytool.scheduling.days import Day, date_of

MOST_MINUTES = 16 * 60


class Exam(NamedTuple):
    day: Day
    set_on: Day
    minutes: int
    decks: Sequence[str] = ()
    topics: Sequence[str] = ()
    beyond: bool = False
    """Whether it covers what goes beyond the notes."""
    days_off: Sequence[Day] = ()
    weekdays_off: Sequence[int] = ()
    """Monday is 0."""
    final_days: int = 0
    final_minutes: int = 0

    def study_days(self, today: Day) -> range:
        """From today to the eve. On the day itself there is one last sitting."""
        return range(today, max(self.day, today + 1))

    def seconds_on(self, day: Day) -> int:
        if day in self.days_off:
            return 0
        if self.final_days and day >= self.day - self.final_days:
            return 60 * self.final_minutes
        is_off = date_of(day).weekday() in self.weekdays_off and day < self.day
        return 0 if is_off else 60 * self.minutes
