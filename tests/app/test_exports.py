"""The student's bundle and the Gradescope autograder."""

import json
import os
import ssl
import subprocess
import sys
import sysconfig
import venv
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from grader.app.assignments import load_assignment
from grader.support.errors import UsageError
from tests.c.course import course_with, in_main
from tests.grading_day import CRASHES
from tests.helpers import (
    COURSE,
    ROOT,
    SAMPLES,
    TINY,
    edited,
    grader,
    snapshot,
    tarred,
    write,
    zipped,
)


def unpacked(day, *options, kind="student"):
    day.run("export", kind, "--out", "out.zip", *options)
    with zipfile.ZipFile(day.folder / "out.zip") as archive:
        archive.extractall(day.folder / "out")
    return day.folder / "out"


def test_a_bundle_has_nothing_that_is_held_back(day, course):
    file = course / "cases/tiny/assignment.yaml"
    write(file, file.read_text() + "model: tiny.asm\n")
    files = snapshot(unpacked(day, "--assignment", course))
    for secret in (
        b"987654",
        b"secret-name",
        b"Secret words",
        b"clamp_next:\n    addiu $a0, $a0, 4\n    addiu $a1, $a1, -1\n    j clamp\n",
        b"def label_point",
        b"FULL_STRAIGHT",
    ):
        assert not [name for name, data in files.items() if secret in data]
    assert b"one-too-large" in files["tiny/cases.md"]
    assert files["tiny/check.bat"].count(b"\n") == files["tiny/check.bat"].count(b"\r\n")


@pytest.mark.parametrize("options", [[], ["--with-reference"]])
def test_a_bundle_says_what_it_is_and_what_it_can_do(day, options):
    bundle = unpacked(day, "--assignment", COURSE, *options) / "tiny/checker"
    own = write(
        day.folder / "own.yaml", "cases: [{id: a, part: clamp, given: {values: 5, length: 1, limit: 2}}]"
    )
    done = grader("check", COURSE / "tiny.asm", "--cases", own, cwd=bundle)
    day.write({"in/a.asm": TINY})
    day.grade()
    revision = json.loads((day.out / "results.json").read_bytes())["suite"]
    assert done.stdout.startswith(f"Assignment: tiny (revision {revision}), 3 cases here, and 1 hidden")
    assert (done.returncode, "left it out of this bundle" in done.stderr) == (
        (0, False) if options else (2, True)
    )


def test_a_bundle_reads_the_pth_files_of_its_packages(day):
    """As pywin32's does, this one adds a folder, and then imports from it."""
    checker = unpacked(day, "--assignment", COURSE) / "tiny/checker"
    packages = checker / f"packages-{sys.version_info[0]}.{sys.version_info[1]}-{sysconfig.get_platform()}"
    write(packages / "made_up.pth", "win32/lib\nimport made_up_bootstrap\n")
    write(packages / "win32/lib/made_up_bootstrap.py", "print('the .pth file was read')")
    write(packages / "win32/lib/rich.py", "raise SystemExit('its folder comes first')")
    done = subprocess.run(
        [sys.executable, checker / "start.py", COURSE / "tiny.asm"], capture_output=True, text=True
    )
    assert "the .pth file was read" in done.stdout
    assert done.stderr == "its folder comes first\n"


@pytest.mark.long
def test_a_bundle_without_the_reference_gives_the_same_feedback(day, spider, grade):
    bundled = load_assignment(unpacked(day) / "spider/checker/cases/spider")
    source = (SAMPLES / "cleo-madeup/hwk5.asm").read_bytes()
    assert bundled.reference is None
    # The stepper's cards are drawn by the reference's code, so without it they are numbers.
    ours, staffs = (grade(assignment, source).parts for assignment in (bundled, spider))
    assert [bool(part.trace) for part in ours] == [bool(part.trace) for part in staffs]
    assert [replace(part, trace=None) for part in ours] == [replace(part, trace=None) for part in staffs]


def test_every_type_survives_a_bundle_but_a_checker_needs_the_reference(day, grade):
    bundled = load_assignment(
        unpacked(day, "--assignment", ROOT / "tests/course_types") / "types/checker/cases/types"
    )
    assert "checked is left out, because its checker is in the reference" in day.said
    assert grade(bundled, (ROOT / "tests/course_types/types.asm").read_bytes()).score == 18


def test_an_autograder_that_would_lack_a_file_is_refused(day, course):
    file = course / "cases/tiny/assignment.yaml"
    write(file, edited(file.read_text(), "cases: clamp.yaml", "cases: ../../clamp.yaml"))
    file.with_name("clamp.yaml").rename(course / "clamp.yaml")
    with pytest.raises(UsageError, match="the export would not work"):
        unpacked(day, "--assignment", course, kind="gradescope")


def test_an_export_replaces_only_an_export(day):
    day.write({"out.zip": zipped({"ada.asm": TINY})})
    with pytest.raises(UsageError, match="not an earlier export"):
        unpacked(day, "--assignment", COURSE)


def test_gradescope_sees_hidden_cases_only_after_publishing(tmp_path):
    source = write(tmp_path / "in/tiny.asm", edited(CRASHES, "li $t0, 1", "li $t0, 2 # <b>") + ".data")
    grader("check", source.parent, "--assignment", COURSE, "--gradescope", tmp_path / "r.json")
    results = json.loads((tmp_path / "r.json").read_bytes())
    assert [
        (test["name"], test["score"], test["max_score"], test["visibility"]) for test in results["tests"]
    ] == [
        ("clamp", 4, 4, "visible"),
        ("clamp: hidden cases", 0, 2, "after_published"),
        ("label_point", 0, 4, "visible"),
        ("Rule: no-data", -1, 0, "visible"),
    ]
    assert results["score"] == 3
    assert "expected point.x to be 1, not 2" in results["tests"][2]["output"]
    assert {part["output_format"] for part in (results, *results["tests"])} == {"text"}


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="runs the shell script")
def test_a_student_with_only_python_can_run_the_bundle(day):
    bundle = unpacked(day).rename(day.folder / "my homework é") / "spider"
    venv.create(day.folder / "bare")
    environment = os.environ | {"PATH": f"{day.folder / 'bare/bin'}:/usr/bin:/bin", "PYTHONPATH": ""}
    runs = [
        subprocess.run(
            ["sh", bundle / "check.sh", SAMPLES / name / "hwk5.asm"],
            cwd=day.folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        for name in ("model-solution", "ada-example")
    ]
    assert [(run.returncode, "Setting up" in run.stdout) for run in runs] == [(0, True), (1, False)], runs
    assert "Score: 96.67/100" in runs[1].stdout


def on_gradescope(day, docker_client, assignment, submission):
    """The results of the exported autograder, in a container laid out as Gradescope's."""
    from grader.sandbox.containers import has_image

    if not has_image(docker_client, "mars-grader-base"):
        pytest.skip("needs a Debian or Ubuntu image named mars-grader-base")
    exported = snapshot(unpacked(day, "--assignment", assignment, kind="gradescope"))
    files = {f"autograder/source/{name}": data for name, data in exported.items()}
    files |= {f"autograder/submission/work/{name}": data for name, data in submission.items()}
    # The container fetches packages as this machine does, perhaps through a proxy with its own authority.
    environment = {name: value for name, value in os.environ.items() if name == "PIP_INDEX_URL"}
    if authorities := ssl.get_default_verify_paths().cafile:
        files["authorities.pem"], environment["PIP_CERT"] = Path(authorities).read_bytes(), "/authorities.pem"
    script = """cd /autograder && mkdir results && bash source/setup.sh >&2 &&
        install source/run_autograder . && ./run_autograder >&2 && cat results/results.json"""
    container = docker_client.containers.create(
        "mars-grader-base",
        ["sh", "-c", script],
        environment=environment,
        mem_limit="768m",
        nano_cpus=500_000_000,
    )
    try:
        container.put_archive("/", tarred(files))
        container.start()
        assert container.wait(timeout=900)["StatusCode"] == 0, container.logs()[-3000:].decode()
        return json.loads(container.logs(stderr=False))
    finally:
        container.remove(force=True)


@pytest.mark.long
def test_the_autograder_runs_on_gradescope(day, docker_client):
    results = on_gradescope(day, docker_client, "spider", snapshot(SAMPLES / "ada-example"))
    assert results["score"] == round(sum(test["score"] for test in results["tests"]), 2) == 96.67


@pytest.mark.long
def test_on_gradescope_c_reaches_neither_the_cases_nor_the_results(day, docker_client):
    tries = {
        "reads": "cat /autograder/source/cases/total/adding.yaml",
        "reads-through-proc": "cat /proc/[0-9]*/cwd/cases/total/adding.yaml",
        "writes": "echo > /autograder/results/results.json",
        "stops-the-grader": "kill -0 1",
    }
    cases = {id_: {"arguments": [line], "exit_code": 1, "stdout": ""} for id_, line in tries.items()}
    cases["control"] = {"arguments": ["echo a > b; cat b"], "exit_code": 0, "stdout": "a\n", "valgrind": True}
    assignment = course_with(day.folder / "course", cases)
    source = in_main("return system(argv[1]) != 0;")
    results = on_gradescope(day, docker_client, assignment.folder, {"total.c": source})
    assert results["score"] == 10, results
    assert "marker" not in str(results)
