"""A C class goes through the same marks, caps, policy and exports as any other."""

import json
import zipfile

import pytest

from grader.app.assignments import load_assignment, version_of
from tests.c.course import TOTAL, course_with, documented_course, graded, verdicts
from tests.helpers import ROOT, edited, rows_of, snapshot, write, zipped

CASES = {
    "sum": {"stdin": "1 2", "stdout": "3\n"},
    "nothing": {"stdout": "0\n"},
    "usage": {"arguments": ["x"], "exit_code": 2},
    "twice": {"check": "doubles", "given": {"number": 4}},
}
KEYS = {
    "crash_cap": "40%",
    "unbuilt_cap": "40%",
    "late_per_day": "10%",
    "rubric": [{"id": "style", "points": 10, "evidence": ["names"]}],
}
CLASS = {
    "in/right/work.zip": zipped({"hw/total.c": TOTAL, "hw/total": b"\x7fELF\0"}),
    "in/crashes.c": edited(TOTAL, "return 2;", "return *(int *)0;"),
    "in/unbuilt.c": edited(TOTAL, "total = 0, ", ""),
    "in/unsure.c": edited(TOTAL, "twice", "twise"),
}


@pytest.fixture
def grade_class(day, local_c):
    course_with(day.folder, CASES, **KEYS)
    day.write(CLASS)

    def grade(*options):
        day.run("grade", "in", "--no-sandbox", "--jobs", 1, *options)
        return day.scores

    return grade


def mark(day, column, marks):
    header, *rows = rows_of(day.out / "marks.csv")
    index = [title.split(" (")[0] for title in header].index(column)
    for row in rows:
        row[index] = marks.get(row[0], row[index])
    write(day.out / "marks.csv", "\n".join(",".join(row) for row in (header, *rows)))


def test_marks_caps_lateness_and_a_repair(day, grade_class):
    assert set(grade_class().values()) == {"pending"}
    assert {row[0]: row[5] for row in rows_of(day.out / "scores.csv")}["unsure"] == ""
    assert "The shortest names of variables: argc, argv" in day.page("right")
    mark(day, "style", dict.fromkeys(day.scores, "Great"))
    assert day.report() == {"right": 20, "crashes": 14, "unbuilt": 8, "unsure": "pending"}
    assert (
        'skipped message="for the marker: there is no function twice' in (day.out / "junit.xml").read_text()
    )
    mark(day, "adding", {"unsure": "9", "crashes": "Great"})
    assert day.report() == {"right": 20, "crashes": 14, "unbuilt": 8, "unsure": 19}

    times = "".join(f"{id_},2026-10-{'11' if id_ == 'right' else '01'} 08:00\n" for id_ in day.scores)
    policy = """late: {due: 2026-10-09, time_zone: UTC, times: times.csv}
replacements: [{student: unbuilt, file: repaired.c, deduction: 1 point, comment: We declared it.}]"""
    day.write({"times.csv": f"student,submitted\n{times}", "policy.yaml": policy, "repaired.c": TOTAL})
    assert grade_class("--policy", "policy.yaml") == {"right": 16, "crashes": 14, "unbuilt": 19, "unsure": 19}


def test_gradescope_withholds_only_the_points_that_wait_for_a_marker(day, local_c):
    course_with(day.folder, CASES)
    day.write({"total.c": CLASS["in/unsure.c"]})
    day.run("check", "total.c", "--gradescope", "out.json")
    tests = json.loads((day.folder / "out.json").read_bytes())["tests"]
    assert [(test["name"], test["score"], test["max_score"]) for test in tests] == [
        ("adding: for a marker", 0, 2.5),
        ("adding", 7.5, 7.5),
    ]


@pytest.mark.long
@pytest.mark.parametrize(
    ("cap", "score", "open_points"), [("40%", 4, 0), ("50%", 5, 0), ("60%", "pending", 1)]
)
def test_a_doubt_needs_no_marker_once_the_cap_has_settled_the_score(day, local_c, cap, score, open_points):
    """Two of the four cases pass, one crashes, and one is in doubt."""
    course_with(day.folder, CASES, crash_cap=cap)
    day.write({"in/both.c": edited(CLASS["in/crashes.c"], "twice", "twise")})
    day.run("grade", "in", "--no-sandbox", "--jobs", 1)
    assert (day.scores, day.results["both"].open_points) == ({"both": score}, open_points)
    assert ("A marker will decide" in day.page("both")) == bool(open_points)

    day.run("check", "in/both.c", "--gradescope", "out.json")
    assert ("A marker will decide" in day.said) == bool(open_points)
    tests = json.loads((day.folder / "out.json").read_bytes())["tests"]
    assert sum(test["score"] for test in tests) == (5 if open_points else score)

    day.write({"policy.yaml": "crash_cap: 100%"})
    day.run("report", "--policy", "policy.yaml")
    assert (day.scores, day.results["both"].open_points) == ({"both": "pending"}, 2.5)


@pytest.mark.long
@pytest.mark.parametrize(
    ("scale", "scores"),
    [
        ({"Fair": "50%", "Full": "100%"}, {"right": 10, "one-wrong": 5, "unsure-too": 5}),
        (
            {"Fair": "40%", "Good": "70%", "Full": "100%"},
            {"right": 10, "one-wrong": 7, "unsure-too": "pending"},
        ),
    ],
)
def test_a_part_on_the_scale_earns_the_level_that_it_reaches(day, local_c, scale, scores):
    """A doubt needs a marker only if it could change the level."""
    course_with(day.folder, CASES, scale=scale, parts_on_scale=True)
    wrong = edited(TOTAL, "return 2;", "return 0;")
    day.write(
        {"in/right.c": TOTAL, "in/one-wrong.c": wrong, "in/unsure-too.c": edited(wrong, "twice", "twise")}
    )
    day.run("grade", "in", "--no-sandbox", "--jobs", 1)
    assert day.scores == scores
    assert "its cases reach the level" in day.page("one-wrong")
    assert day.report() == scores


def test_only_the_class_page_says_why_a_hidden_case_needs_a_marker(day, grade_class):
    course_with(day.folder, {"twice": CASES["twice"] | {"hidden": True}})
    grade_class()
    assert "twise may be meant" in (day.out / "index.html").read_text()
    assert "may be meant" not in day.page("unsure")


def test_a_copy_grades_as_its_original(day):
    day.run("init", "mine", "--from", "wuzzle")
    copy, original = (
        load_assignment(path) for path in (day.folder / "mine/cases/mine", ROOT / "cases/wuzzle")
    )
    assert (copy.name, version_of(copy)) == ("mine", version_of(original))
    assert copy.reference.folder == day.folder / "mine/reference/mine"
    assert snapshot(copy.model) == snapshot(original.model)


@pytest.mark.long
def test_a_bundle_has_only_the_public_cases(day, local_c):
    home = documented_course(day.folder)
    write(home / "assignment.yaml", (home / "assignment.yaml").read_text() + "model: total.c\n")
    day.write({"total.c": TOTAL})
    day.run("export", "student")
    with zipfile.ZipFile(day.folder / "total-student.zip") as archive:
        archive.extractall(day.folder / "out")
    assert not [name for name, data in snapshot(day.folder / "out").items() if b"usage.*" in data]
    bundled = load_assignment(day.folder / "out/total/checker/cases/total")
    assert bundled.bundle == (version_of(load_assignment(home)), 1)
    result = graded(bundled, local_c, day.folder / "work", edited(TOTAL, "+=", "="))
    assert verdicts(result) == {"three-numbers": "wrong-output"}
