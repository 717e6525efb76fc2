"""A grade for handing in nothing is given only where nothing can have been handed in."""

import pytest

from tests.helpers import TINY, rows_of

ROSTER = "Student,ID,SIS Login ID,Tiny (8)\nAda Example,11,ada,\nBen Sample,12,ben,\nCy Madeup,13,cy,7\n"
ROSTER += "Di Invented,14,di,EX\n"


@pytest.fixture
def grades_under(day):
    day.write({"in/ada.asm": TINY, "r.csv": ROSTER})

    def grade(policy):
        day.write({"p.yaml": policy})
        day.grade("--roster", "r.csv", "--policy", "p.yaml")
        return [row[3] for row in rows_of(day.out / "gradebook.csv")[1:]]

    return grade


def test_it_leaves_alone_what_the_gradebook_has(day, grades_under):
    assert grades_under("format: 1") == ["10", "", "7", "EX"]
    assert grades_under("no_submission: 0") == ["10", "0", "7", "EX"]
    assert "nothing was handed in" in day.page("Ben_Sample_12")
    assert day.report("--forget") == {"ada": 10}


def test_work_that_arrives_later_takes_its_place(day, grades_under):
    grades_under("no_submission: 0")
    day.write({"in/ben.asm": TINY})
    assert grades_under("no_submission: 0")[1] == "10"


def test_it_waits_while_some_work_is_nobodys(day, grades_under):
    day.write({"in/benny.asm": TINY})
    assert grades_under("no_submission: 0")[1] == ""
    assert "benny is matched to nobody, and may be theirs" in day.said


def test_it_waits_for_an_extension(day, grades_under):
    late = "late: {due: 2026-10-09, time_zone: UTC, per_day: 10%, extensions: {ada: waived, ben: 9 days}}"
    assert grades_under(f"no_submission: 0\n{late}")[1] == ""
    assert "their work may yet come" in day.said


def test_an_override_is_looked_at_again_when_work_arrives(day, grades_under):
    policy = "no_submission: 0\noverrides: [{student: ben, score: 3, comment: Shown in the lab.}]"
    assert grades_under(policy)[1] == "3"
    day.write({"in/ben.asm": TINY})
    assert grades_under(policy)[1] == ""
    assert day.scores["ben"] == "pending"
