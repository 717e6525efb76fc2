"""An audit finds what a suite misses."""

import re

import pytest

from tests.helpers import edited, grader, write


@pytest.mark.long
def test_an_audit_finds_what_a_weak_suite_misses(day):
    day.run("init", "hw")
    course = day.folder / "hw"
    cases = write(
        course / "cases/hw/clamp.yaml",
        "cases:\n  - {id: all, given: {values: 20 30, length: 2, limit: 10}}\n",
    )
    done = grader("audit", "--jobs", 1, cwd=course)
    assert done.returncode == 1
    assert "hw.asm:9: ble $t0, $a2, clamp_keep  (never taken)" in done.stdout
    assert re.search(r"blt \$t0, \$a2, clamp_keep  \(moved boundary; WRONG on clamp-", done.stdout)
    write(cases, cases.read_text() + re.search(r"# Add these.*?\n\n", done.stdout, re.DOTALL)[0])
    done = grader("audit", "--jobs", 1, cwd=course)
    assert (done.returncode, "WRONG" in done.stdout) == (0, False)
    (course / "reference/hw/strategies.py").unlink()
    write(cases, cases.read_text().partition("# Add")[0])
    assert "To mend: survivors were not searched" in grader("audit", "--jobs", 1, cwd=course).stdout


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("model-solution", "li $v0, 0", "li $v0, 1", "the model solution does not get full marks"),
        (
            "model-solution",
            "beqz $a1, clamp_done",
            "beqz $a1, clamp_done\nbeq $a1, 5, clamp_done",
            "and the reference disagree",
        ),
        ("blank-starter", "jr $ra", "li $v0, 0\njr $ra", "the starter passes no-values"),
    ],
)
def test_an_audit_checks_the_model_and_the_starter(day, name, old, new, message):
    day.run("init", "hw")
    file = day.folder / "hw/submissions/hw" / name / "hw.asm"
    write(file, edited(file.read_text(), old, new))
    done = grader("audit", "--jobs", 1, "--inputs", 100, cwd=day.folder / "hw")
    assert (done.returncode, message in done.stdout) == (1, True), done.stdout


@pytest.mark.long
@pytest.mark.parametrize(
    "options", [[], ["--model", "tests/data/copying_solution.asm"], ["--assignment", "orchard"]]
)
def test_the_bundled_suites_pass_their_audits(options):
    done = grader("audit", *options)
    assert done.returncode == 0, done.stdout
