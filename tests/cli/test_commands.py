"""The commands' contract."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from grader.app.grade.sharing import examine_all
from grader.intake.folder import find_submissions
from tests.helpers import COURSE, SAMPLES, TINY, WANTED, command, grader, write


@pytest.fixture
def check(builtin_engine):
    return lambda *arguments: grader("check", *arguments, "--engine", "builtin")


def test_full_marks_exit_0(check, tmp_path):
    done = check(SAMPLES / "model-solution/hwk5.asm", "--json", tmp_path / "new/r.json")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Score: 100/100")
    assert done.stdout.startswith("Assignment: spider (bundled)")
    assert json.loads((tmp_path / "new/r.json").read_bytes())["submissions"][0]["score"] == 100


def test_a_failure_exits_1_and_is_drawn(check):
    done = check(SAMPLES / "cleo-madeup", "--case", "part07-example5")
    assert done.returncode == 1
    assert "expected board[0][2] to be 6u, not 6d" in done.stdout
    assert "sb $t0, 2($a0)" in done.stdout
    assert "6u*" in done.stdout
    assert "6d*" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "absent.asm"], "there is no file or folder absent.asm"),
        (["grade", "absent"], "there is no file or folder absent"),
        (["check", SAMPLES / "ada-example", "--part", "get_crad"], "Did you mean 'get_card'?"),
        (["check", SAMPLES / "ada-example", "--case", "part06-exampel1"], "Did you mean 'part06-example1'?"),
        (["check", SAMPLES / "ada-example", "--assignment", "absent"], "no assignment or folder"),
        (["check", SAMPLES / "ada-example", "--engine", "spim"], "spim"),
        (["check", SAMPLES / "ada-example", "--junit", "hwk5.asm"], "would replace the source"),
        (["grade", SAMPLES, "--jobs", "0"], "--jobs"),
        (["grade", SAMPLES, "--out", COURSE / "tiny.asm"], "cannot write in"),
    ],
)
def test_a_wrong_call_exits_2(arguments, message, tmp_path):
    done = grader(*arguments, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_process_loses_no_submission(tiny, builtin_engine, tmp_path):
    for number in range(6):
        write(tmp_path / f"{number}.asm", TINY)
    submissions = find_submissions(tmp_path, WANTED, tmp_path / "out").submissions
    with closing(examine_all(tiny, submissions, builtin_engine, jobs=2)) as finished:
        results = [next(finished)]
        for child in multiprocessing.active_children():
            os.kill(child.pid, signal.SIGKILL)
        results += finished
    assert sorted((one.record.id, len(one.parts)) for one in results) == [
        (str(number), 2) for number in range(6)
    ]


def test_a_reader_that_leaves_early_changes_no_exit_code():
    with subprocess.Popen(command("check", SAMPLES / "model-solution"), stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 0


@pytest.mark.long
@pytest.mark.parametrize("place", [0, 4])
def test_verbose_adds_a_log_and_changes_nothing_else(place, tmp_path):
    arguments = ["check", write(tmp_path / "ada\u202e.asm", TINY), "--assignment", COURSE]
    quiet = grader(*arguments)
    loud = grader(*arguments[:place], "--verbose", *arguments[place:])
    assert (loud.stdout, quiet.stderr) == (quiet.stdout, "")
    assert "grader.app.examine: ran 2 parts of ada\\u202e.asm" in loud.stderr


def test_a_files_name_is_not_taken_for_a_cross_checks_verdict(mars_engine, tmp_path):
    write(tmp_path / "in/ada/tiny.asm", TINY)
    for name in ("the engines disagree.asm", "not cross-checked.asm"):
        write(tmp_path / "in/ada" / name, "clamp: jr $ra")
    done = grader("grade", "in", "--assignment", COURSE, "--engine", "mars", "--cross-check", cwd=tmp_path)
    assert (done.returncode, "no disagreement on 1 of 1" in done.stdout) == (0, True), done.stderr
