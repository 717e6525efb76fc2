"""The shape of a policy file."""

import re
from datetime import timedelta
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from grader.results.scoring import cents, cost_of, percent
from grader.support.errors import offer
from grader.support.schema import (
    Count,
    Format,
    Identifier,
    Names,
    Points,
    Section,
    Share,
    parse_share,
    plain_number,
)
from grader.support.text import points

_UNITS = {"w": "weeks", "d": "days", "h": "hours", "m": "minutes", "s": "seconds"}
_SPAN = re.compile(
    r"([0-9]{1,4}(?:\.[0-9]{1,3})?) ?"
    r"(weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)\b,? ?"
)


class Amount(NamedTuple):
    """A share of some points, or a number of them."""

    value: Fraction
    is_share: bool
    is_of_earned: bool = False
    """The share is of the score so far."""

    def cost(self, maximum: int, remaining: int) -> int:
        """In hundredths of a point."""
        if self.is_share:
            return cost_of(self.value, remaining if self.is_of_earned else maximum, remaining)
        return min(remaining, cents(self.value))

    def times(self, number: int) -> "Amount":
        """So many times as much."""
        return self._replace(value=self.value * number)

    def __str__(self) -> str:
        if not self.is_share:
            return f"{points(float(self.value))} points"
        return f"{percent(self.value)} of {'the points earned' if self.is_of_earned else 'the total'}"


def _amount(written: Any) -> Amount:
    try:
        if isinstance(written, str) and written.endswith("%"):
            return Amount(parse_share(written), is_share=True)
        if written == "0" or re.fullmatch(r".* points?", written):
            return Amount(Fraction(plain_number(written.split()[0])), is_share=False)
    except (ValueError, TypeError):
        pass
    raise ValueError("expected a share of the total such as 10%, or points such as `5 points`")


def parse_duration(written: Any) -> timedelta:
    """From text such as `1 day, 12 hours` or `0`. Raises ValueError for anything else."""
    if written == "0":
        return timedelta()
    if not isinstance(written, str) or not written or _SPAN.sub("", written.lower()):
        raise ValueError("expected a length of time such as `15 minutes` or `2 days`")
    spans = (timedelta(**{_UNITS[unit[0]]: float(number)}) for number, unit in _SPAN.findall(written.lower()))
    return sum(spans, timedelta())


def _zone(written: str) -> str:
    # EST is a valid name, but one whose clocks never change.
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    if written not in names:
        raise ValueError(f"expected a name such as America/New_York or UTC.{offer(written, names)}")
    return written


def _said(written: str) -> str:
    if not written.strip():
        raise ValueError("give the reason, which the student will see")
    return " ".join(written.split())


Cost = Annotated[
    Amount,
    PlainValidator(_amount),
    WithJsonSchema({"type": ["string", "integer"], "examples": ["10%", "5 points"]}),
]
Duration = Annotated[
    timedelta,
    PlainValidator(parse_duration),
    WithJsonSchema({"type": ["string", "integer"], "examples": ["15 minutes"]}),
]
Zone = Annotated[str, AfterValidator(_zone)]
Student = Annotated[str, WithJsonSchema({"type": ["string", "integer"]})]
Reason = Annotated[str, AfterValidator(_said)]
NOTHING = Amount(Fraction(), is_share=False)


class SlipDaysSection(Section):
    """Late days that cost nothing, of which each student has so many for the whole course."""

    allowed: Count
    at_most: Count | None = None
    balances: str | None = None


class LateSection(Section):
    """The deadline, what missing it costs, and who has an extension."""

    deducted_by: Literal["grader", "lms"] = "grader"
    due: str | None = None
    time_zone: Zone | None = None
    lms_time_zone: Zone | None = None
    grace: Duration = timedelta()
    per_day: Cost | None = None
    per_hour: Cost | None = None
    steps: dict[str, Cost] = {}
    share_of: Literal["total", "earned"] = "total"
    cut_off: Annotated[str, WithJsonSchema({"type": ["string", "integer"]})] | None = None
    slip_days: SlipDaysSection | None = None
    times: str | None = None
    extensions: dict[str, str] = {}

    @property
    def rates(self) -> list[str]:
        """Which of the three ways to price lateness it gives."""
        return [key for key in ("per_day", "per_hour", "steps") if getattr(self, key)]

    @property
    def zone(self) -> ZoneInfo:
        """The course's own, or UTC if none is given."""
        return ZoneInfo(self.time_zone or "UTC")


class CriterionSection(Section):
    """Something that a marker scores. Each level has a name and its points."""

    id: Identifier
    says: str = ""
    levels: dict[str, Points] = Field(min_length=1)
    code: Names = Field(default=[], description="The functions and files that the marking desk shows for it.")


class OverrideSection(Section):
    """Sets one student's score for a part, or their total if no part is named. They see the comment."""

    student: Student
    part: str | None = None
    score: Points
    comment: Reason
    work: str | None = None


class ReplacementSection(Section):
    """Grades an earlier attempt or a repaired file in place of a student's latest. Give one of the two."""

    student: Student
    attempt: Annotated[Count, Field(ge=1)] | None = None
    file: str | None = None
    deduction: Cost = NOTHING
    comment: Reason
    work: str | None = None


class PolicyFile(Section):
    """A course's decisions about one assignment, such as lateness and a rubric. Each is optional."""

    format: Format = "1"
    late: LateSection | None = None
    crash_cap: Share | None = None
    model_helpers: str | None = None
    rubric: list[CriterionSection] = []
    overrides: list[OverrideSection] = []
    replacements: list[ReplacementSection] = []
    no_submission: Points | None = None
    void: dict[str, Reason] = {}
    credit: dict[str, Reason] = {}
    never_lower_released: bool = False
    release_hidden: bool = False
