"""grader.api, as a program uses it."""

import dataclasses
import inspect
import json
import logging
import multiprocessing
import os
import pickle
import re
import shutil
import subprocess
import sys

import pytest

from grader import api
from grader.cli.check import check as check_command
from grader.cli.grade import grade as grade_command
from grader.mips.engines.builtin import BuiltinEngine, BuiltinWorker
from grader.mips.engines.cross_check import CrossCheckEngine
from grader.mips.language import Mips
from tests.grading_day import WRONG
from tests.helpers import COURSE, ROOT, SAMPLES, TINY, edited, grader, write


@pytest.fixture
def students(tmp_path):
    write(tmp_path / "in/ada.asm", TINY)
    write(tmp_path / "in/ben.asm", WRONG)
    return tmp_path / "in"


def scores(results):
    return {submission.id: submission.score for submission in results.submissions}


def as_json(results):
    return json.loads(json.dumps(dataclasses.asdict(results)))


def test_check_gives_what_the_command_writes_and_prints_nothing(tmp_path, capfd):
    work = SAMPLES / "ada-example"
    results = api.check(str(work), part="get_card")
    assert capfd.readouterr() == ("", "")
    assert (results.submissions[0].score, f"{results.submissions[0].status}") == (3.67, "graded")
    grader("check", work, "--part", "get_card", "--json", tmp_path / "r.json")
    assert as_json(results) == json.loads((tmp_path / "r.json").read_bytes())


def test_grade_gives_what_it_writes_and_prints_nothing(students, tmp_path, capfd):
    policy = write(tmp_path / "policy.yaml", "overrides: [{student: ben, score: 5, comment: On appeal.}]")
    results = api.grade(students, COURSE, tmp_path / "out", "builtin", jobs=2, policy=policy)
    assert capfd.readouterr() == ("", "")
    assert scores(results) == {"ada": 10, "ben": 5}
    assert as_json(results) == json.loads((tmp_path / "out/results.json").read_bytes())


@pytest.mark.parametrize(("command", "function"), [(check_command, api.check), (grade_command, api.grade)])
def test_every_option_is_a_keyword(command, function):
    options = {name.removesuffix("_name") for name in inspect.signature(command).parameters}
    assert (
        options - {"watch", "verbose", "everything", "editor"}
        == inspect.signature(function).parameters.keys()
    )


def test_hidden_cases_stay_hidden_unless_asked_for(students):
    assert "secret-name" not in repr(api.check(students / "ben.asm", COURSE))
    assert "secret-name" in api.check(students / "ben.asm", COURSE, show_hidden=True).cases


def test_a_dry_run_writes_nothing(students, tmp_path):
    results = api.grade(students, COURSE, tmp_path / "out", dry_run=True)
    assert (scores(results), (tmp_path / "out").exists()) == ({"ada": None, "ben": None}, False)


def test_exploring_gives_the_case_that_it_found_and_can_export_it(tmp_path):
    found = api.check(SAMPLES / "ada-example", part=["get_card"], explore=True, export=tmp_path)
    assert (list(found.cases), found.submissions[0].score) == (["explored-get_card"], 0)
    assert (tmp_path / "main.asm").is_file()
    (clear,) = api.check(SAMPLES / "model-solution", part="init_list", explore=True).submissions
    assert (clear.parts, clear.score, clear.max_score) == ((), 0, 0)


def test_work_that_cannot_be_graded_has_no_score(tmp_path):
    (result,) = api.check(write(tmp_path / "tiny.asm", b"%PDF-1.7"), COURSE).submissions
    assert (result.status, result.score, "is a PDF" in result.reason) == ("needs-review", None, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "bultin"}, "no engine 'bultin'. Did you mean 'builtin'"),
        ({"layout": "canvass"}, "Did you mean 'canvas'"),
        ({"jobs": 0}, "jobs is a whole number"),
        ({"policy": "absent.yaml"}, "cannot read absent.yaml"),
    ],
)
def test_a_wrong_call_raises(students, tmp_path, options, message):
    with pytest.raises(api.UsageError, match=message):
        api.grade(students, COURSE, tmp_path / "out", **options)


def test_a_script_without_a_main_guard_runs_once(students, tmp_path):
    call = f"api.grade({str(students)!r}, {str(COURSE)!r}, engine='builtin', jobs=2)"
    script = write(tmp_path / "s.py", f"from grader import api\nprint([s.score for s in {call}.submissions])")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=100)
    assert (done.stdout, done.stderr) == ("[10.0, 4.0]\n", "")
    assert (tmp_path / "reports/index.html").is_file()


@pytest.mark.parametrize("name", ["__init__.py", "offset.py"])
def test_an_edited_reference_is_seen_even_if_its_size_and_time_are_the_same(course, students, name):
    package = course / "reference/tiny"
    source = edited((package / "__init__.py").read_text(), "ord(name[0])", "ord(name[0]) + OFFSET + 0")
    write(package / "__init__.py", f"from .offset import OFFSET\n{source}")
    write(package / "offset.py", "OFFSET = 0 + 0\n")
    assert api.check(students / "ada.asm", course).submissions[0].score == 10

    before = (package / name).stat()
    write(package / name, edited((package / name).read_text(), "+ 0", "+ 1"))
    os.utime(package / name, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(api.AssignmentError, match="expects v0 to be '104', but the reference gives '105'"):
        api.check(students / "ada.asm", course)


def test_a_process_that_lives_long_keeps_no_old_assignments(students):
    script = (
        "import gc, sys; from grader import api; from grader.mips.suite.call import Call\n"
        f"for _ in range(3): api.check({str(students / 'ben.asm')!r}, {str(COURSE)!r})\n"
        "gc.collect(); gc.collect()\n"
        "print(sum(isinstance(one, Call) for one in gc.get_objects()), "
        "sum(name.startswith('grader_reference') for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0 0\n"


def test_the_work_is_logged_also_from_other_processes(students, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "grader")
    api.grade(students, COURSE, tmp_path / "out", "builtin", jobs=2)
    ran = [record for record in caplog.records if "ran 2 parts of" in record.getMessage()]
    assert (len(ran), os.getpid() in {record.process for record in ran}) == (2, False)


class MiscountingWorker(BuiltinWorker):
    def run(self, jobs):
        return (dataclasses.replace(dump, instructions=0) for dump in super().run(jobs))


class MiscountingEngine(BuiltinEngine):
    def start(self):
        return MiscountingWorker()


def test_a_disagreement_raises_also_when_it_comes_from_the_cache(students, tmp_path, monkeypatch):
    # The real engines agree on everything known, so one of the two has to be spoilt.
    monkeypatch.setattr(Mips, "engine", lambda *_: CrossCheckEngine(BuiltinEngine(), MiscountingEngine()))
    for _ in range(2):
        with pytest.raises(api.EnginesDisagreeError, match="on 2 submissions") as raised:
            api.grade(students, COURSE, tmp_path / "out", cross_check=True, jobs=1)
        error = pickle.loads(pickle.dumps(raised.value))  # as when it leaves another process
        assert (error.ids, scores(error.results)) == (["ada", "ben"], {"ada": 10, "ben": 4})


@pytest.mark.long
def test_the_manuals_example_runs(tmp_path):
    example = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    code, shown = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", example, re.DOTALL).groups()
    shutil.copytree(ROOT / "submissions/orchard", tmp_path / "submissions/orchard")
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (shown, "")


def test_it_grades_inside_someone_elses_pool(students, tmp_path):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        results = pool.apply(api.grade, (students, COURSE, tmp_path / "out", "builtin"), {"jobs": 2})
    assert scores(results) == {"ada": 10, "ben": 4}
