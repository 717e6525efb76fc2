"""Slip days follow a student into the next assignment."""

import pytest

from grader.support.errors import UsageError
from tests.helpers import TINY

LATE = "late: {due: 2026-10-09, time_zone: UTC, per_day: 10%, times: t.csv, "


def test_a_balance_under_a_login_that_this_run_lacks_is_not_made_new(day):
    balances = "student,name,left\nada@example.edu,Ada Example,0\n"
    day.write({"in/ada-example.asm": TINY, "t.csv": "student,submitted\nada-example,2026-10-10 12:00\n"})
    day.write({"b.csv": balances, "p.yaml": LATE + "slip_days: {allowed: 3, balances: b.csv}}"})
    with pytest.raises(UsageError, match=r"row 2: .* but ada-example has that row's name"):
        day.grade("--policy", "p.yaml")
    day.write({"b.csv": f"{balances}ada-example,,0\n"})
    assert day.grade("--policy", "p.yaml") == {"ada-example": 9}


def test_a_length_may_be_in_weeks(day):
    day.write({"in/ada.asm": TINY, "t.csv": "student,submitted\nada,2026-10-17 12:00\n"})
    day.write({"p.yaml": LATE + "extensions: {ada: 1 week}}"})
    assert day.grade("--policy", "p.yaml") == {"ada": 9}
