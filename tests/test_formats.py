"""What users stored in each released format still opens whole. The files in data/format_1 never change."""

import shutil

from grader.assignment.load import load_assignment
from tests.c_course import TOTAL, graded
from tests.grading_day import WRONG
from tests.helpers import COURSE, ROOT, TINY

FORMAT_1 = ROOT / "tests/data/format_1"


def test_an_output_folder_with_its_policy_marks_and_release(day):
    shutil.copytree(COURSE, day.folder, dirs_exist_ok=True)
    shutil.copytree(FORMAT_1, day.folder, dirs_exist_ok=True)
    scores = {"ada-example": 18, "ben-sample": 17}
    assert day.report() == scores
    # The marks and the override are still tied to the same work, and the released scores still hold.
    day.write({"in/ada-example.asm": TINY, "in/ben-sample.asm": WRONG})
    day.write({"policy.yaml": (FORMAT_1 / "policy.yaml").read_text().replace("10%", "50%")})
    assert day.grade(assignment="cases/tiny") == scores
    assert (day.out / "marks.csv").read_bytes() == (FORMAT_1 / "reports/marks.csv").read_bytes()


def test_a_students_bundle(grade):
    bundle = load_assignment(FORMAT_1 / "bundle")
    assert [grade(bundle, source).score for source in (TINY, WRONG)] == [10, 4]


def test_a_c_assignment(local_c, tmp_path):
    assert graded(load_assignment(FORMAT_1 / "c"), local_c, tmp_path, TOTAL).score == 10
