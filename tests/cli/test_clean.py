"""`grader clean` removes what can be made again, and nothing else."""

import pytest

from grader.assignment.remembered import Remembered
from grader.mips.mars.local import LocalEngine
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import TINY, snapshot, write


@pytest.fixture
def user_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE_DIR", str(tmp_path / "user"))
    return tmp_path / "user"


def test_only_the_stored_findings_leave_an_output_folder(day):
    day.write({"in/ada.asm": TINY, "in/ben.asm": WRONG, "p.yaml": "rubric: [{id: a, levels: {OK: 1}}]"})
    day.grade("--policy", "p.yaml")
    write(day.out / "cache/notes.json", "the instructor's own")
    before = snapshot(day.out)
    day.run("clean")
    gone = before.keys() - snapshot(day.out).keys()
    assert [name.partition("/")[0] for name in gone] == ["cache", "cache"]
    assert snapshot(day.out).items() < before.items()
    assert (day.out / "cache/notes.json").exists()
    assert day.said.startswith("Removed 2 files")
    day.run("clean", "reports")
    assert day.said.startswith("Removed 0 files")
    day.grade()
    assert ("reused" in day.said, "0 scores changed" in day.said) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "message"), [(["elsewhere"], "Name the folder"), (["reports", "--user"], "takes no folder")]
)
def test_a_wrong_call_touches_nothing(day, user_cache, arguments, message):
    with pytest.raises(UsageError, match=message):
        day.run("clean", *arguments)
    assert list(day.folder.iterdir()) == []


def test_the_users_cache_keeps_the_jar_and_what_is_not_the_graders(day, user_cache):
    kept = {"Mars4_5.jar": b"jar", "answers/hw1.json": b"own", "runner/own/a.txt": b"own"}
    for name, data in (kept | {"hypothesis/unicode_data/charmap.json.gz": b""}).items():
        write(user_cache / name, data)
    remembered = Remembered(day.folder)
    remembered.put("an answer", "a question")
    remembered.save()
    day.run("clean", "--user")
    assert snapshot(user_cache) == kept
    assert day.said.startswith("Removed 2 files")


@pytest.mark.long
def test_the_compiled_runner_goes(day, mars_engine, user_cache):
    classes = LocalEngine.prepare(mars_engine.jar).classes
    assert classes.is_relative_to(user_cache)
    day.run("clean", "--user")
    assert not classes.exists()
