"""Tables of groups as people type them lose no member."""

import pytest

from grader.policy.groups.membership import read_groups
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import TINY, rows_of, write

NAMES = ("Ada Example", "Ben Sample", "Cy Madeup", "Di Invented")


def members(tmp_path, table):
    groups = read_groups(write(tmp_path / "g.csv", table), None, [])
    return {group.name: [member.id for member in group.members] for group in groups}


def worksheet(*groups):
    rows = (f"Participant {11 + n},{NAMES[n]},{group},,10\n" for n, group in enumerate(groups))
    return "Identifier,Full name,Group,Grade,Maximum Grade\n" + "".join(rows)


def grades(day):
    return [row[3] for row in rows_of(day.out / "gradebook.csv")[1:]]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("group,student\nRed,ada\n,ben\nBlue,cy\n,di\n", "row 3: this student has no group"),
        ("group,members\nRed,ada,ben\n", "row 2: 'ben' has no heading"),
        ("group,members,\nRed,ada,ben\n", "row 2: 'ben' has no heading"),
        ("group,member 1,member 2\nRed,ada,ben\n,cy,di\n", "row 3: these students have no group"),
    ],
)
def test_a_member_who_would_be_dropped_is_refused(tmp_path, table, message):
    with pytest.raises(UsageError, match=message):
        members(tmp_path, table)


def test_a_groups_name_may_be_typed_in_any_case_and_some_have_none(tmp_path):
    assert members(tmp_path, "group,student\nRed Team,ada\nred  team,ben\n,cy\n") == {
        "Red Team": ["ada", "ben"]
    }


def test_a_table_that_mends_one_group_leaves_the_rosters_others(day):
    day.write(
        {
            "in/Red_3_assignsubmission_file/tiny.asm": TINY,
            "in/Navy_4_assignsubmission_file/tiny.asm": WRONG,
            "r.csv": worksheet("Red", "Red", "Blue", "Blue"),
            "g.csv": "group,members,submission\nBlue,Cy Madeup; Di Invented,Navy_4\n",
        }
    )
    day.grade("--roster", "r.csv")
    assert "belongs under `submission` in --groups (1): Blue" in day.said
    day.report("--groups", "g.csv")
    assert grades(day) == ["10", "10", "4", "4"]


def test_work_under_one_groups_very_name_is_not_a_like_groups(day):
    roster = worksheet("Lab 1.1", "Lab 1.1", "Lab 11", "Lab 11")
    day.write({"in/Lab 1.1_3_assignsubmission_file/tiny.asm": TINY, "r.csv": roster})
    day.grade("--roster", "r.csv")
    assert grades(day) == ["10", "10", "", ""]


def test_a_group_with_a_students_login_for_its_name_does_not_take_her_work(day):
    roster = "Student,ID,SIS Login ID,Tiny (8)\nAda Example,11,ada,\nBen Sample,12,ben,\n"
    day.write({"in/ada/tiny.asm": TINY, "r.csv": roster, "g.csv": "group,student\nAda,ben\n"})
    day.write({"p.yaml": "no_submission: 0"})
    day.grade("--roster", "r.csv", "--groups", "g.csv", "--policy", "p.yaml")
    assert grades(day) == ["", ""]
