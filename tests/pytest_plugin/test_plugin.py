"""An assignment's cases as tests."""

import re
import subprocess
import sys

import pytest

from tests.helpers import ROOT, SAMPLES, TINY, edited, write


def run_pytest(*arguments, cwd):
    arguments = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *map(str, arguments)]
    return subprocess.run(arguments, cwd=cwd, capture_output=True, text=True)


@pytest.mark.long
def test_pytest_collects_the_cases(tmp_path):
    ada = ("cases/spider", "--submission", SAMPLES / "ada-example/hwk5.asm")
    assert "10 failed, 284 passed" in run_pytest(*ada, "--junitxml", tmp_path / "r.xml", cwd=ROOT).stdout
    assert b"crash: tried to load" in (tmp_path / "r.xml").read_bytes()
    assert "1 failed" in run_pytest(*ada, "-x", cwd=ROOT).stdout
    assert "12 passed, 282 deselected" in run_pytest(*ada, "-k", "append_card", cwd=ROOT).stdout


@pytest.mark.parametrize(
    ("student", "failed"),
    [
        ("ben-sample", "create_deck-conventions"),
        pytest.param("dev-placeholder", "source-rules", marks=pytest.mark.long),
    ],
)
def test_pytest_fails_for_every_lost_point(student, failed):
    assert re.search(
        rf"FAILED \S+::{failed}",
        run_pytest("cases/spider", f"--submission={SAMPLES / student}", cwd=ROOT).stdout,
    )


def test_pytest_shows_nothing_of_a_hidden_case(course):
    write(course / "tiny.asm", edited(TINY, "sw $a2, 0($a0)", "sw $zero, 0($a0)"))
    output = run_pytest("cases/tiny", "--submission", "tiny.asm", "-vv", "-l", cwd=course).stdout
    assert "clamp-hidden-1 FAILED" in output
    assert not any(secret in output for secret in ("987654", "54321", "secret-name"))


def test_the_plugin_is_inert_in_other_projects(tmp_path):
    write(tmp_path / "conftest.py", "def pytest_addoption(parser):\n    parser.addoption('--submission')\n")
    write(tmp_path / "assignment.yaml", "theirs: 1")
    write(
        tmp_path / "test_x.py",
        "import sys\ndef test_x():\n    assert 'grader.app.examine' not in sys.modules\n",
    )
    assert "1 passed" in run_pytest("--submission=x", cwd=tmp_path).stdout
