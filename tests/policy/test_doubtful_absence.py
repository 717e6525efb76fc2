"""Each sign that there is work after all holds the grade for handing in nothing."""

import pytest

from tests.helpers import TINY

CANVAS = 'Student,ID,Tiny (8)\n"Example, Ada",11,\n"Sample, Ben",12,\n"Madeup, Cy",13,\n'
ZERO = "no_submission: 0\n"


def grade(day, files, policy=ZERO, path="in"):
    day.write({**files, "p.yaml": policy})
    return day.grade("--roster", "r.csv", "--policy", "p.yaml", path=path)


def worksheet(bens_status=""):
    return (
        "Identifier,Full name,Status,Due date,Grade,Maximum Grade\n"
        "Participant 11,Ada Example,,2026-10-09 23:59,,10\n"
        f"Participant 12,Ben Sample,{bens_status},2026-10-09 23:59,,10\n"
        "Participant 13,Cy Madeup,,2026-10-09 23:59,,10\n"
    )


@pytest.mark.parametrize(
    ("status", "late"),
    [
        ("Extension granted until: 2026-10-20 12:00", ""),
        ("", "late: {deducted_by: lms, extensions: {Ben Sample: 3 days}}"),
    ],
)
def test_an_extension_counts_where_the_grader_deducts_nothing(day, status, late):
    files = {"in/Ada Example_11_assignsubmission_file/tiny.asm": TINY, "r.csv": worksheet(status)}
    scores = grade(day, files, ZERO + late)
    assert scores == {"Ada Example_11": 10, "Ben Sample_12": "pending", "Cy Madeup_13": 0}


def test_an_empty_upload_inside_an_extension_may_yet_be_replaced(day):
    files = {"in/exampleada_11_1_tiny.asm": "", "in/sampleben_12_2_tiny.asm": "", "r.csv": CANVAS}
    late = "late: {due: 2026-10-09, time_zone: UTC, per_day: 10%, extensions: {11: 9 days}}"
    scores = grade(day, files, ZERO + late)
    assert (scores["exampleada_11"], scores["sampleben_12"]) == ("pending", 0)


def test_blackboard_may_have_work_that_is_not_a_file_here(day):
    files = {
        "in/Tiny_ada_attempt_2026-10-09-08-00-00.txt": f"Name: Ada (ada)\n\nSubmission Field:\n{TINY}",
        "r.csv": "Username,Tiny [Total Pts: 10 Score] |7\nada,\nben,Needs Grading\ncy,\n",
    }
    assert grade(day, files) == {"ada": "pending", "ben": "pending", "cy": 0}


def test_a_late_arrival_alone_takes_nobodys_grade_away(day):
    grade(day, {"in/exampleada_11_1_tiny.asm": TINY, "r.csv": CANVAS})
    expected = {"sampleben_12": 10, "Example, Ada_11": "pending", "Madeup, Cy_13": 0}
    assert grade(day, {"late/sampleben_12_2_tiny.asm": TINY}, path="late") == expected
    assert day.report() == expected


@pytest.mark.parametrize("group", ["adaandben", "1"])
def test_a_canvas_group_that_could_pass_for_its_member(day, group):
    scores = grade(day, {f"in/{group}_11_1_tiny.asm": TINY, "r.csv": CANVAS})
    assert scores["Sample, Ben_12"] == "pending"
    day.write({"g.csv": f"submission,student\n{group}_11,Ada Example\n"})
    assert day.report("--groups", "g.csv")["Sample, Ben_12"] == 0


def test_a_moodle_group_called_by_a_number_is_no_participant(day):
    scores = grade(day, {"in/1_13_assignsubmission_file/tiny.asm": TINY, "r.csv": worksheet()})
    assert scores["1_13"] == "pending"
