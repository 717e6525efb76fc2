"""What a delay costs: by the day, by the hour, or by a table of steps."""

from datetime import timedelta
from typing import NamedTuple

from grader.policy.file import CoursePolicy
from grader.policy.late.clock import Delay
from grader.policy.schema import NOTHING, Amount, LateSection, parse_duration
from grader.support.text import count

_LATER = "later"


class Price(NamedTuple):
    """A cost, and the words for it on the student's page."""

    amount: Amount
    verdict: str


class _Step(NamedTuple):
    length: timedelta
    written: str
    amount: Amount


class Prices:
    """Making one refuses any mistake in the policy's rates."""

    def __init__(self, policy: CoursePolicy, late: LateSection) -> None:
        if len(late.rates) > 1:
            raise policy.error(["late", late.rates[1]], f"give only one of {' and '.join(late.rates)}")
        if not late.rates and late.cut_off is None and not late.slip_days:
            message = (
                "'per_day' is missing. Give it, `per_hour`, `steps` or `cut_off`, or write `deducted_by: lms`"
            )
            raise policy.error(["late"], message)
        self._late = late
        self._steps: list[_Step] = []
        for written, amount in late.steps.items():
            if written == _LATER:
                continue
            try:
                length = parse_duration(written)
            except ValueError as error:
                raise policy.error(["late", "steps", written], f"{error}, or `{_LATER}`") from None
            if self._steps and length <= self._steps[-1].length:
                raise policy.error(
                    ["late", "steps", written], "list the steps from the shortest to the longest"
                )
            self._steps.append(_Step(length, written, amount))

    def of(self, delay: Delay) -> Price | None:
        """For work that is late. None if the policy does not say."""
        late = self._late
        if late.per_day:
            return self._at_rate(late.per_day, delay.days, "day")
        if late.per_hour:
            return self._at_rate(late.per_hour, delay.hours, "hour")
        for step in self._steps:
            if delay.is_within(step.length):
                return self._once(step.amount, f"up to {step.written} late")
        if _LATER in late.steps:
            return self._once(
                late.steps[_LATER], f"over {self._steps[-1].written} late" if self._steps else "late"
            )
        if late.steps or late.slip_days:
            return None
        return Price(NOTHING, "late, but before the cut-off")

    def _at_rate(self, rate: Amount, number: int, unit: str) -> Price:
        rate = self._based(rate)
        return Price(rate.times(number), f"{count(number, unit)} late, at {rate} for each started {unit}")

    def _once(self, amount: Amount, how_late: str) -> Price:
        amount = self._based(amount)
        return Price(amount, f"{how_late}, which costs {amount}")

    def _based(self, amount: Amount) -> Amount:
        return amount._replace(is_of_earned=self._late.share_of == "earned")
