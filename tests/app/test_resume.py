"""Whatever stops a run, the next one does only what is new and ends with the same reports."""

import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from grader.sandbox.containers import LABEL
from tests.grading_day import WRONG
from tests.helpers import COURSE, TINY, command, edited, grader, snapshot, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
SIZE = 30
SLOW = edited(TINY, "label_point:\n", "label_point:\nli $t9, 900\nwait: addiu $t9, $t9, -1\nbnez $t9, wait\n")


def arguments(folder, out, engine="builtin"):
    return "grade", folder, "--assignment", COURSE, "--engine", engine, "--jobs", 2, "--out", out


def reports(out):
    return {name: data for name, data in snapshot(out).items() if not name.startswith((".lock", "ledger"))}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for number in range(SIZE):
        write(folder / f"s{number}.asm", (SLOW, WRONG)[number % 2] + f"nop # {number}\n" * 1500)
    return folder


@pytest.fixture(scope="module")
def undisturbed(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed")
    assert grader(*arguments(folder, out)).returncode == 0
    return reports(out)


def stored(out):
    return len(list(out.glob("cache/*.json")))


def start(folder, out, engine="builtin"):
    """Comes back once the run has stored a few results."""
    process = psutil.Popen(
        command(*arguments(folder, out, engine)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    while stored(out) < 3:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    return process


@pytest.mark.parametrize(
    ("sign", "code"), [pytest.param(signal.SIGINT, 130, marks=pytest.mark.long), (9, -9)]
)
def test_a_stopped_run_goes_on_where_it_was(folder, undisturbed, tmp_path, sign, code):
    with start(folder, tmp_path) as process:
        process.send_signal(sign)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == code
    assert (done := stored(tmp_path)) < SIZE
    assert f"{done} reused, {SIZE - done} to grade" in grader(*arguments(folder, tmp_path)).stdout
    assert reports(tmp_path) == undisturbed


def test_a_killed_worker_changes_nothing(folder, undisturbed, tmp_path):
    with start(folder, tmp_path) as process:
        workers = [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]
        assert len(workers) == 2
        workers[0].kill()
    assert (process.returncode, reports(tmp_path)) == (0, undisturbed)


@pytest.mark.long
def test_a_killed_container_changes_nothing(folder, undisturbed, docker_engine, docker_client, tmp_path):
    with start(folder, tmp_path, "docker") as process:
        running = docker_client.api.containers(filters={"label": LABEL, "status": "running"})
        ours = [one for one in running if one["Labels"][LABEL].startswith(f"{process.pid}-")]
        docker_client.api.kill(ours[0]["Id"])
        assert stored(tmp_path) < SIZE
    assert (process.returncode, reports(tmp_path)["scores.csv"]) == (0, undisturbed["scores.csv"])


@pytest.mark.long
def test_a_second_run_waits_for_the_first(folder, undisturbed, tmp_path):
    with start(folder, tmp_path) as first:
        first.suspend()
        with subprocess.Popen(
            command(*arguments(folder, tmp_path)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as second:
            said = second.stderr.readline()
            first.resume()
            assert f"{SIZE} reused, 0 to grade" in second.stdout.read()
    assert "Waiting for another run" in said
    assert (first.returncode, second.returncode, reports(tmp_path)) == (0, 0, undisturbed)


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "none", tmp_path]
    if (
        sys.platform != "linux"
        or not shutil.which("mount")
        or subprocess.run(mount, capture_output=True).returncode
    ):
        pytest.skip("needs the right to mount a small disk")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


@pytest.mark.parametrize(("share", "victim"), [(0.1, "cache"), (0.35, "results.json"), (0.8, "students")])
@pytest.mark.long
def test_a_full_disk_loses_nothing(folder, undisturbed, small_disk, share, victim):
    out, room = small_disk / "out", int(share * sum(map(len, undisturbed.values())))
    filler = write(small_disk / "filler", bytes(shutil.disk_usage(small_disk).free - room))
    done = grader(*arguments(folder, out))
    assert (done.returncode, "No space left on device. Free some space" in done.stderr) == (3, True), (
        done.stderr
    )
    assert f"cannot write {out / victim}" in done.stderr
    assert reports(out).items() <= undisturbed.items()
    filler.unlink()
    assert f"{stored(out)} reused" in grader(*arguments(folder, out)).stdout
    assert reports(out) == undisturbed


def test_only_what_can_change_a_verdict_is_graded_again(day, course):
    def change(name, old, new):
        write(course / name, edited((course / name).read_text(), old, new))
        return day.grade(assignment=course)

    day.write({"in/ada.asm": TINY, "in/ben/tiny.asm": '.include "x.asm"', "in/ben/x.asm": WRONG})
    day.grade(assignment=course)
    day.write({"in/cy.asm": TINY, "in/ben/x.asm": TINY})
    assert day.grade(assignment=course) == {"ada": 10, "ben": 10, "cy": 10}
    assert "1 reused, 2 to grade" in day.said
    assert "2 scores changed: ben: 4/10 -> 10/10 cy: absent -> 10/10" in day.said
    assert change("cases/tiny/assignment.yaml", "points: 6", "points: 7")["ada"] == 11
    assert "3 reused" in day.said
    for edit in (("clamp.yaml", "limit: 10", "limit: 10\n  length: 1"), ("clamp.yaml", "1 2 3", "1 2 4")):
        change(f"cases/tiny/{edit[0]}", *edit[1:])
        assert ("reused" in day.said) == ("length" in edit[2])
    assert change("cases/tiny/assignment.yaml", "instructions: 5000", "instructions: 2")["ada"] == 0


def test_a_damaged_stored_result_is_graded_again(day):
    day.write({"in/ada.asm": TINY})
    day.grade()
    os.truncate(next(day.out.glob("cache/*.json")), 100)
    assert day.grade() == {"ada": 10}
    assert "reused" not in day.said


def test_the_same_file_from_two_students_shares_nothing_else(day):
    day.write({"in/ada/tiny.asm": TINY, "in/ada/old.asm": "clamp: jr $ra", "in/ben/tiny.asm": TINY})
    for _ in range(2):
        day.grade()
        assert [len(result.notes) for result in day.results.values()] == [1, 0]
