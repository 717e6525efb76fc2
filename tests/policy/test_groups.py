"""A group's grade reaches each of its members, and nobody else."""

import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.policy.groups.membership import read_groups
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import COURSE, TINY, rows_of, write

NAMES = {11: "Ada Example", 12: "Ben Sample", 13: "Cy Madeup", 14: "Di Invented"}
CANVAS = "Student,ID,SIS Login ID,Tiny (8)\n" + "".join(f"{name},{n},u{n},\n" for n, name in NAMES.items())
TEAMS = {"in/red/tiny.asm": TINY, "in/blue/tiny.asm": WRONG}
GROUPS = "group,student\nRed,ada\nRed,ben\nBlue,cy\n"


def worksheet(groups, heading="Group"):
    header = f"Identifier,Full name,Status,{heading},Grade,Maximum grade\n"
    return header + "".join(f"Participant {n},{NAMES[n]},,{group},,10\n" for n, group in groups.items())


def grades(day, column):
    return [row[column] for row in rows_of(day.out / "gradebook.csv")[1:]]


def handed_back(day):
    with zipfile.ZipFile(day.out / "feedback.zip") as archive:
        return archive.namelist()


@pytest.fixture
def moodle(day):
    """Each group's number is that of a member of the other."""
    day.write(
        {
            "in/Red_13_assignsubmission_file/tiny.asm": TINY,
            "in/Blue_12_assignsubmission_file/tiny.asm": WRONG,
            "roster.csv": worksheet({11: "Red", 12: "Red", 13: "Blue", 14: "Blue"}),
        }
    )
    return day


@pytest.mark.parametrize("heading", ["Group", "Gruppe"])
def test_moodles_worksheet_says_who_is_in_a_group(moodle, heading):
    moodle.write({"roster.csv": worksheet({11: "Red", 12: "Red", 13: "Blue", 14: "Blue"}, heading)})
    moodle.grade("--roster", "roster.csv")
    assert grades(moodle, 4) == ["10", "10", "4", "4"]
    assert "Red_13_assignsubmission_file_feedback.html" in handed_back(moodle)


def test_a_number_beside_another_name_is_no_match(moodle):
    moodle.write({"roster.csv": worksheet(dict.fromkeys(NAMES, ""))})
    assert set(moodle.grade("--roster", "roster.csv").values()) == {"pending"}
    assert grades(moodle, 4) == [""] * 4
    assert "its number is that of Cy Madeup (13)" in moodle.said
    assert "Did not submit, unless unmatched work is theirs (4)" in moodle.said


def test_a_members_override_is_theirs_alone(moodle):
    overrides = (
        "[{student: Red, score: 9, comment: Ours.}, {student: Ben Sample, score: 2, comment: Absent.}]"
    )
    moodle.write({"p.yaml": f"overrides: {overrides}"})
    moodle.grade("--roster", "roster.csv", "--policy", "p.yaml")
    assert grades(moodle, 4) == ["9", "2", "4", "4"]
    assert "Absent." in moodle.page("Ben_Sample_12") and "Absent." not in moodle.page("Ada_Example_11")
    assert not any(name.startswith("Red_13") for name in handed_back(moodle))
    assert "pages differ, so hand them back with mail-merge.csv (1): Red_13" in moodle.said


@pytest.mark.parametrize(
    ("red", "blue", "names"),
    [
        ("redteam_11_901", "blueteam_14_902", ("Red Team", "Blue Team")),
        ("team_13_11_901", "team_11_13_902", ("team_13", "team_11")),
    ],
)
def test_canvas_names_a_groups_file_by_one_member(day, red, blue, names):
    table = f"group_name,login_id\n{names[0]},u11\n{names[0]},u12\n{names[1]},u13\n{names[1]},u14\n"
    day.write({f"in/{red}_tiny.asm": TINY, f"in/{blue}_tiny.asm": WRONG, "r.csv": CANVAS, "g.csv": table})
    assert set(day.grade("--roster", "r.csv").values()) == {"pending"}
    day.report("--groups", "g.csv")
    assert grades(day, 3) == ["10", "10", "4", "4"]


def test_work_from_outside_the_group_shows_that_the_table_is_old(day):
    day.write({"in/red_13_901_tiny.asm": TINY, "r.csv": CANVAS, "g.csv": "group,student\nRed,u11\nRed,u12\n"})
    assert set(day.grade("--roster", "r.csv", "--groups", "g.csv").values()) == {"pending"}
    assert "Cy Madeup (13), who is not in Red" in day.said


def test_the_groups_can_change_or_go_without_a_new_run(day):
    day.write({**TEAMS, "g.csv": GROUPS})
    assert day.grade("--groups", "g.csv") == {"ada": 10, "ben": 10, "cy": 4}
    day.write({"g.csv": GROUPS.replace("Red,ben", "Blue,ben")})
    assert day.report() == {"ada": 10, "ben": 4, "cy": 4}
    assert day.report("--forget") == {"blue": 4, "red": 10}


def test_members_whose_work_differs_wait_until_one_is_named(day):
    day.write({"in/ada.asm": TINY, "in/ben.asm": WRONG, "g.csv": "group,student\nRed,ada\nRed,ben\n"})
    assert day.grade("--groups", "g.csv") == {"ada": "pending", "ben": "pending"}
    day.write({"g.csv": "group,student,submission\nRed,ada,ben\nRed,ben,\n"})
    assert day.grade() == {"ada": 4, "ben": 4}
    assert "Not graded, since Red has other work (1): ada" in day.said


def test_a_group_is_marked_once(day):
    day.write({**TEAMS, "g.csv": GROUPS, "p.yaml": "rubric: [{id: style, levels: {Poor: 0, Good: 5}}]"})
    day.grade("--groups", "g.csv", "--policy", "p.yaml")
    header, *rows = rows_of(day.out / "marks.csv")
    assert [row[0] for row in rows] == ["blue", "red"]
    rows[1][3] = "Good"
    write(day.out / "marks.csv", "\n".join(map(",".join, [header, *rows])))
    assert day.report() == {"ada": 15, "ben": 15, "cy": "pending"}


def test_a_time_is_the_groups_but_an_extension_is_one_members(day):
    late = "late: {due: 2026-10-09, time_zone: UTC, per_day: 10%, times: t.csv, extensions: {ben: 1 day}}"
    times = "student,submitted\nada,2026-10-10 09:00\nBlue,2026-10-09 09:00\n"
    day.write({**TEAMS, "g.csv": GROUPS, "p.yaml": late, "t.csv": times})
    assert day.grade("--groups", "g.csv", "--policy", "p.yaml") == {"ada": 9, "ben": 10, "cy": 4}


def test_a_dry_run_shows_each_member_with_the_groups_files(day):
    day.write({**TEAMS, "g.csv": GROUPS})
    day.run("grade", "in", "--assignment", COURSE, "--groups", "g.csv", "--dry-run")
    assert "ben: ben, in Red graded: red/tiny.asm" in day.said


def test_a_named_encoding_is_for_every_table_and_is_remembered(day):
    day.write({**TEAMS, "g.csv": "group,student\nRed,Čenda\n".encode("cp1250")})
    assert day.grade("--groups", "g.csv") == {"blue": 4, "Èenda": 10}
    assert "g.csv is not Unicode, and was read as cp1252" in day.said
    assert day.report("--encoding", "cp1250") == day.report() == {"blue": 4, "Čenda": 10}
    assert "not Unicode" not in day.said
    with pytest.raises(UsageError, match="no encoding 'czech'"):
        day.report("--encoding", "czech")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (f"{GROUPS}Blue,ADA\n", "row 5: ADA is in Red too"),
        ("group,student\n", "puts nobody in a group"),
        ("a,b\n1,2\n", "needs the columns `group` and `student`"),
        ("group,student,submission\nRed,ada,x\nRed,ben,y\n", "row 3: Red already has the submission x"),
    ],
)
def test_a_doubtful_table_is_refused(tmp_path, table, message):
    with pytest.raises(UsageError, match=message):
        read_groups(write(tmp_path / "g.csv", table), None, [])


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=5))
def test_each_shape_of_table_gives_the_same_groups(tmp_path_factory, sizes):
    groups = {f"g{n}": [f"s{n}-{m}" for m in range(size)] for n, size in enumerate(sizes)}
    shapes = {
        "Team,Student": [f"{name},{one}" for name, members in groups.items() for one in members],
        "Group,Member 1,Member 2,Member 3,Member 4": [",".join([name, *own]) for name, own in groups.items()],
        "Group,Members": [f"{name},{'; '.join(own)}" for name, own in groups.items()],
    }
    for header, rows in shapes.items():
        path = write(tmp_path_factory.getbasetemp() / "groups.csv", "\n".join([header, *rows]))
        assert {
            one.name: [member.id for member in one.members] for one in read_groups(path, None, [])
        } == groups
