"""The late policies that courses have, and the times that a person must look at."""

from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.policy.late.clock import Delay
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import TINY, rows_of

DUE = "late:\n  due: 2026-10-09 23:59\n  time_zone: America/New_York\n"
TIMES = {
    "timely": "2026-10-09 23:59:59",
    "minute": "2026-10-10 00:00",
    "hours": "2026-10-10 02:30",
    "days": "2026-10-11 09:00",
    "week": "2026-10-16 09:00",
}


@pytest.fixture
def under(day):
    """The scores, in the order of `times`, of students who all hand in the same work."""

    def grade(terms, times=TIMES, work=TINY):
        rows = "".join(f"{who},{time}\n" for who, time in times.items())
        day.write({f"in/{who}.asm": work for who in times})
        day.write({"t.csv": f"student,submitted\n{rows}", "p.yaml": f"{DUE}  times: t.csv\n  {terms}"})
        scores = day.grade("--policy", "p.yaml")
        return [scores[who] for who in times]

    return grade


@pytest.mark.parametrize(
    ("terms", "scores"),
    [
        ("per_hour: 1%", [10, 9.9, 9.7, 6.6, 0]),
        ("steps: {1 hour: 5%, 1 day: 2 points, later: 50%}", [10, 9.5, 8, 5, 5]),
        ("steps: {2 days: 10%}", [10, 9, 9, 9, "pending"]),
        ("cut_off: 0", [10, 0, 0, 0, 0]),
        ("cut_off: 2 days\n  per_day: 10%", [10, 9, 9, 8, 0]),
        ("cut_off: 2026-10-10 12:00\n  extensions: {days: 2 days}", [10, 10, 10, 10, 0]),
        ("cut_off: 1 day\n  per_day: 10%\n  extensions: {week: 6 days}", [10, 9, 9, 0, 9]),
        ("cut_off: 0\n  grace: 5 minutes", [10, 10, 0, 0, 0]),
    ],
)
def test_what_lateness_costs(under, terms, scores):
    assert under(terms) == scores


def test_a_share_may_be_of_the_points_earned(day, under):
    assert under("per_day: 10%", work=WRONG) == [4, 3, 3, 2, 0]
    assert under("per_day: 10%\n  share_of: earned", work=WRONG) == [4, 3.6, 3.6, 3.2, 1.2]
    assert "2 days late, at 10% of the points earned for each started day" in day.page("days")


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("per_day: 10%\n  per_hour: 1%", r"p.yaml:6: give only one of per_day and per_hour"),
        ("steps: {2 days: 10%, 1 day: 20%}", "from the shortest to the longest"),
        ("steps: {soon: 10%}", "expected a length of time"),
        ("cut_off: 2026-10-01", "before the class's own due date"),
        ("grace: 1 hour", "'per_day' is missing"),
    ],
)
def test_a_mistake_in_the_terms_is_refused(under, terms, message):
    with pytest.raises(UsageError, match=message):
        under(terms)


def test_a_deadline_with_two_readings_is_refused(day):
    day.write({"in/ada.asm": TINY, "p.yaml": DUE.replace("2026-10-09", "9. 10. 2026") + "  times: t.csv"})
    with pytest.raises(UsageError, match=r"p.yaml:2: .*day-first or month-first"):
        day.grade("--policy", "p.yaml")


def test_an_implausible_time_holds_only_that_student(day, under):
    times = {"ada": "2025-10-13 08:05", "ben": "2026-10-10", "cy": "2026-10-10 08:05"}
    assert under("per_day: 10%", times) == ["pending", "pending", 9]
    assert "is over 90 days from the deadline" in day.said and "has no time of day" in day.said


def test_a_row_of_times_is_read_whole(day, under):
    assert under("per_day: 10%", {"ada": "2026-10-10 12:30,AM", "ben": "2026-10-09 12:30,seen"}) == [9, 10]
    rows = "ada,2026-10-09 22:00,America/Los_Angeles\nben,2026-10-10 02:00,UTC\n"
    day.write({"t.csv": f"student,submitted,Time zone\n{rows}"})
    assert day.report() == {"ada": 9, "ben": 10}


def test_an_extension_into_another_year_is_pointed_out(day, under):
    under("per_day: 10%\n  extensions: {days: 2027-10-12, week: 8 days}")
    assert day.said.count("p.yaml:6: this extension is over 90 days") == 1


def test_slip_days_carry_over_and_are_never_charged_twice(day, under):
    terms = "per_day: 10%\n  slip_days: {allowed: 3, at_most: 2}"
    assert under(terms) == under(terms) == [10, 10, 10, 10, 5]
    left = {row[0]: row[2:] for row in rows_of(day.out / "slip-days.csv")[1:]}
    assert [left[who] for who in TIMES] == [["0", "3"], ["1", "2"], ["1", "2"], ["2", "1"], ["2", "1"]]

    (day.out / "slip-days.csv").rename(day.folder / "first.csv")
    assert under("per_day: 10%\n  slip_days: {allowed: 3, balances: first.csv}") == [10, 10, 10, 9, 4]
    assert (
        "1 day late, at 10% of the total for each started day, after using 1 slip day (0 left)"
        in day.page("days")
    )
    under("per_day: 10%")
    assert "slip-days.csv is out of date" in day.said


def test_a_balance_that_is_not_settled_holds_late_work_and_passes_on(day, under):
    day.write({"first.csv": "student,left\ntimely,\nminute,\nhours,0\nabsent,2\n"})
    terms = "per_day: 10%\n  slip_days: {allowed: 9, balances: first.csv}"
    assert under(terms) == [10, "pending", 9, 10, 10]
    left = {row[0]: row[3] for row in rows_of(day.out / "slip-days.csv")[1:]}
    assert left == {"timely": "", "minute": "", "hours": "0", "days": "7", "week": "2", "absent": "2"}
    assert "so given all 9 (2): days; week" in day.said


def test_balances_are_never_written_over(day, under):
    day.write({"reports/slip-days.csv": "student,left\nminute,1\n"})
    with pytest.raises(UsageError, match="would be replaced"):
        under("slip_days: {allowed: 3, balances: reports/slip-days.csv}")


@pytest.mark.parametrize(
    ("status", "submitted", "score"),
    [
        (
            "Extension granted until: Monday, 12 October 2026, 11:59 PM",
            "Monday, 12 October 2026, 11:59 PM",
            10,
        ),
        (
            "Extension granted until: Monday, 12 October 2026, 11:59 PM",
            "Tuesday, 13 October 2026, 12:00 AM",
            9,
        ),
        ("Verlängert bis: Montag, 12. Oktober 2026, 23:59", "Sonntag, 11. Oktober 2026, 22:15", 10),
        ("Until: 12 Blorp 2026, 23:59", "Sunday, 11 October 2026, 10:15 PM", "pending"),
        ("2 days 3 hours late", "Sunday, 11 October 2026, 10:15 PM", 8),
    ],
)
def test_moodle_states_an_extension_in_the_status(day, status, submitted, score):
    roster = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n"
    roster += f'Participant 11,Ada Example,"Submitted - {status}",,10,"{submitted}"\n'
    day.write({"in/Ada Example_11_assignsubmission_file/tiny.asm": TINY})
    day.write({"r.csv": roster, "p.yaml": f"{DUE}  per_day: 10%"})
    assert day.grade("--roster", "r.csv", "--policy", "p.yaml") == {"Ada Example_11": score}
    is_shown = "due 2026-10-12 23:59 EDT with your extension in Moodle" in day.page("Ada_Example_11")
    assert is_shown == (score in (9, 10))


def test_an_attempt_after_the_cut_off_does_not_cancel_an_earlier_one(day):
    day.write({f"in/HW_ada_attempt_2026-10-{date}-10-00-00_tiny.asm": TINY for date in ("09", "12")})
    day.write({"p.yaml": f"{DUE}  cut_off: 1 day\n"})
    assert day.grade("--policy", "p.yaml") == {"ada": "pending"}
    day.write(
        {"p.yaml": f"{DUE}  cut_off: 1 day\nreplacements: [{{student: ada, attempt: 1, comment: In time.}}]"}
    )
    assert day.grade() == {"ada": 10}


def test_a_late_time_that_canvas_does_not_mark_may_be_an_extension(day):
    times = "student,submitted\n1,2026-10-10 10:00\n2,2026-10-10 10:00\n"
    day.write({"in/ada_1_7_tiny.asm": TINY, "in/ben_LATE_2_8_tiny.asm": TINY, "t.csv": times})
    day.write({"p.yaml": f"{DUE}  per_day: 10%\n  times: t.csv"})
    assert day.grade("--policy", "p.yaml") == {"ada_1": "pending", "ben_2": 9}


@settings(derandomize=True)
@given(st.integers(-86_400, 9 * 86_400), st.integers(0, 3600))
def test_hours_late_are_the_fewest_that_cover_the_delay(seconds, grace):
    due = datetime(2026, 10, 30, 23, 59, 59, tzinfo=ZoneInfo("America/New_York"))  # before the clocks go back
    delay = Delay(due, due.astimezone(timezone.utc) + timedelta(seconds=seconds), timedelta(seconds=grace))
    assert delay.hours == next(hours for hours in range(300) if seconds <= 3600 * hours + grace)
