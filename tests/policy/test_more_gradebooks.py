"""Blackboard's and Brightspace's exports come back with only who, and this assignment."""

import pytest

from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import TINY, rows_of

TINY_COLUMN = "Tiny [Total Pts: 25 Score] |123"
BLACKBOARD = (
    f'"Last Name"\t"First Name"\t"Username"\t"Quiz [Total Pts: 5 Letter] |9"\t"{TINY_COLUMN}"\r\n'
    '"Example"\t"Ada"\t"u11"\t"A"\t"Needs Grading"\r\n'
    '"Sample"\t"Zoë"\t"u12"\t"B"\t""\r\n'
)
ITEM = "Tiny Points Grade <Numeric MaxPoints:50 Weight:10>"
BRIGHTSPACE = (
    f"OrgDefinedId,Last Name,First Name,Teams,Quiz Points Grade,{ITEM},End-of-Line Indicator\n"
    "#007,Example,Ada,Red,4,,#\n"
    "#11,Sample,Ben,Red,3,,#\n"
)


def test_blackboard(day):
    day.write({f"in/HW_u1{n}_attempt_2026-10-09-22-15-00_tiny.asm": (TINY, WRONG)[n - 1] for n in (1, 2)})
    day.write({"gc.xls": BLACKBOARD.encode("utf-16")})  # its download is text under that suffix
    day.grade("--roster", "gc.xls")
    assert rows_of(day.out / "gradebook.csv") == [
        ["Last Name", "First Name", "Username", TINY_COLUMN],
        ["Example", "Ada", "u11", "25"],
        ["Sample", "Zoë", "u12", "10"],
    ]
    assert "out of 25, so 4 of 10 is 10 there" in day.page("u12")
    with pytest.raises(UsageError, match="does not hold grades in points"):
        day.report("--column", "Quiz")


def test_brightspace_goes_by_the_name_since_its_numbers_differ(day):
    day.write({"in/11-500 - Ada Example - Oct 9, 2026 105 PM/tiny.asm": WRONG, "r.csv": BRIGHTSPACE})
    day.grade("--roster", "r.csv")
    assert rows_of(day.out / "gradebook.csv") == [
        ["OrgDefinedId", ITEM, "End-of-Line Indicator"],
        ["#007", "20", "#"],
        ["#11", "", "#"],
    ]


def test_brightspaces_export_says_who_is_in_a_group(day):
    day.write({"in/3-500 - Red - Oct 9, 2026 105 PM/tiny.asm": TINY, "r.csv": BRIGHTSPACE})
    day.grade("--roster", "r.csv")
    assert [row[1] for row in rows_of(day.out / "gradebook.csv")[1:]] == ["50", "50"]


def test_a_brightspace_export_without_names_needs_a_table(day):
    day.write({"in/11-500 - Ada Example - Oct 9, 2026 105 PM/tiny.asm": TINY})
    day.write({"r.csv": f"Username,{ITEM},End-of-Line Indicator\n#ada,,#\n"})
    day.grade("--roster", "r.csv")
    assert "Export it again with Last Name and First Name" in day.said
    day.write({"g.csv": "submission,student\nAda Example_11,ada\n"})
    day.report("--groups", "g.csv")
    assert rows_of(day.out / "gradebook.csv")[1] == ["#ada", "50", "#"]
