"""What users stored in each released format still opens whole.

Released graders wrote the files in data/format_1 and data/a21d1cc, so those never change.
"""

import json
import shutil

import pytest

from grader.app.assignments import has_version, load_assignment
from tests.c.course import TOTAL, graded
from tests.grading_day import WRONG
from tests.helpers import COURSE, ROOT, TINY, edited, grader, write

FORMAT_1 = ROOT / "tests/data/format_1"
RELEASED = ROOT / "tests/data/a21d1cc"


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


def stored(folder):
    return json.loads((folder / "reports/results.json").read_bytes())


ADVICE = ("suspects", "trace")


def without_empty_additions(new, old):
    """A later release may add a key, but must have nothing to say in it here, unless that is advice."""
    if isinstance(new, dict) and isinstance(old, dict):
        kept = (key for key in new if key in old or (new[key] and key not in ADVICE))
        return {key: without_empty_additions(new[key], old.get(key)) for key in kept}
    if isinstance(new, list) and isinstance(old, list):
        return [without_empty_additions(*pair) for pair in zip(new, old, strict=True)]
    return new


@pytest.mark.parametrize("name", ["mips", "types", "c"])
def test_reporting_again_changes_nothing(day, name):
    shutil.copytree(RELEASED / name, day.folder, dirs_exist_ok=True)
    day.report()
    old = stored(RELEASED / name)
    assert without_empty_additions(stored(day.folder), old) == old
    assert "0 scores changed" in day.said


@pytest.mark.parametrize(
    ("name", "options"), [("mips", ["--engine", "builtin"]), ("c", ["--no-sandbox"])], ids=["mips", "c"]
)
def test_grading_again_keeps_every_mark_and_decision(day, name, options, request):
    if name == "c":
        request.getfixturevalue("local_c")
    shutil.copytree(RELEASED / name, day.folder, dirs_exist_ok=True)
    day.run("grade", "in", "--jobs", 1, *options)
    old = stored(RELEASED / name)["submissions"]
    assert without_empty_additions(stored(day.folder)["submissions"], old) == old
    before = RELEASED / name / "reports"
    assert (day.out / "marks.csv").read_bytes() == (before / "marks.csv").read_bytes()
    assert json.loads((day.out / "ledger.json").read_bytes()) == json.loads(
        (before / "ledger.json").read_bytes()
    )


def test_a_stored_decision_still_notices_new_work(day):
    shutil.copytree(RELEASED / "mips", day.folder, dirs_exist_ok=True)
    day.write({"in/ben-sample.asm": TINY})
    day.grade(assignment="cases/tiny")
    assert "the work changed after its override was written" in day.results["ben-sample"].holds[0]


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("mips", "cases/tiny/clamp.yaml", "1 2 3", "1 2 4"),
        ("mips", "cases/tiny/assignment.yaml", "[madd]", "[msub]"),
        ("mips", "cases/tiny/assignment.yaml", "5000", "5001"),
        ("mips", "reference/tiny/__init__.py", "def clamp", "\ndef clamp"),
        ("c", "cases/total/adding.yaml", "number: 21", "number: 22"),
        ("c", "cases/total/assignment.yaml", "[gets]", "[puts]"),
    ],
)
def test_stored_results_still_notice_other_cases(day, name, file, old, new):
    shutil.copytree(RELEASED / name, day.folder, dirs_exist_ok=True)
    write(day.folder / file, edited((day.folder / file).read_text(encoding="utf-8"), old, new))
    day.report()
    assert "The cases or rules have changed since the grading" in day.said


@pytest.mark.parametrize(
    ("name", "work", "revision", "score"),
    [
        ("mips", "in/ada-example.asm", "06b57c9aff04", "10/10"),
        ("mips", "in/ben-sample.asm", "06b57c9aff04", "4/10"),
        ("types", "types.asm", "c90f1f95b3b5", "18/18"),
        ("c", "in/ben-sample.c", "65a284b5a2e3", "7.5/10"),
    ],
)
def test_a_bundles_cases_keep_their_revision_and_verdicts(name, work, revision, score, tmp_path, request):
    if name == "c":
        request.getfixturevalue("local_c")
    alone = shutil.copy(RELEASED / name / work, tmp_path)
    said = grader("check", alone, "--assignment", RELEASED / name / "bundle").stdout
    assert (f"revision {revision}" in said, f"Score: {score}\n" in said) == (True, True), said


@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("spider", "1a3289b8f335"),
        ("orchard", "e765ef075da4"),
    ],
)
def test_results_for_a_bundled_assignment_are_not_stale(name, version):
    """Remove a row when that assignment's verdicts really change."""
    assert has_version(load_assignment(ROOT / "cases" / name), version)
