"""Lengths of time after a deadline, also when the clocks change."""

import math
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

_HOUR = timedelta(hours=1)


def after(start: datetime, length: timedelta) -> datetime:
    """A day ends at the same time on the clock. An hour is always sixty minutes."""
    days = timedelta(days=length.days)
    return ((start + days).astimezone(timezone.utc) + (length - days)).astimezone(start.tzinfo)


class Delay(NamedTuple):
    """From a deadline to a hand-in. The grace is added to every limit."""

    due: datetime
    submitted: datetime
    grace: timedelta

    def is_by(self, limit: datetime) -> bool:
        """Whether the work came by then."""
        return self.submitted.timestamp() <= limit.timestamp() + self.grace.total_seconds()

    def is_within(self, length: timedelta) -> bool:
        """Whether it is no later than that."""
        return self.is_by(after(self.due, length))

    @property
    def days(self) -> int:
        """How many have been started."""
        days = max(0, (self.submitted - self.grace - self.due).days - 1)
        while not self.is_within(timedelta(days=days)):
            days += 1
        return days

    @property
    def hours(self) -> int:
        """How many have been started."""
        late_by = self.submitted.astimezone(timezone.utc) - self.due.astimezone(timezone.utc) - self.grace
        return max(0, math.ceil(late_by / _HOUR))
