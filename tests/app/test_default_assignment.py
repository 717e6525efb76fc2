"""Which assignment is meant when none is named."""

import shutil
from pathlib import Path

import pytest

from grader.app.default_assignment import default_assignment
from grader.support.errors import UsageError
from tests.helpers import MODEL, ROOT, TINY, edited, grader, write, zipped

OTHER = "count_ripe:\nwater_plot:\nharvest:\ntidy_label:\nbest_column:\n jr $ra\n"


@pytest.fixture
def two(course, monkeypatch):
    """The current folder is a course with `tiny` and `fruit`."""
    folder = shutil.copytree(ROOT / "cases/orchard", course / "cases/fruit")
    write(
        folder / "assignment.yaml",
        (folder / "assignment.yaml").read_text().replace("orchard.asm", "fruit.asm"),
    )
    monkeypatch.chdir(course)
    return course


def chosen(files, path, is_class=True):
    for name, content in files.items():
        write(Path(name), content)
    return default_assignment(Path(path), is_class).name


@pytest.mark.parametrize(
    ("files", "path", "name"),
    [
        ({"submissions/tiny/ada.asm": ""}, "submissions/tiny", "tiny"),
        ({"submissions/fruit/ada/a.asm": ""}, "submissions/fruit/ada/a.asm", "fruit"),
        ({"Fruit.zip": zipped({"ada.asm": ""})}, "Fruit.zip", "fruit"),
        ({}, "tiny.asm", "tiny"),
        ({"in/ada/FRUIT (1).asm.txt": ""}, "in", "fruit"),
        ({"d.zip": zipped({"exampleada_1_2_fruit-1.asm": ""})}, "d.zip", "fruit"),
        ({"d.zip": zipped({"ada.zip": zipped({"src/tiny.asm": ""})})}, "d.zip", "tiny"),
        ({"in/ada.asm": TINY, "in/ben.asm": ""}, "in", "tiny"),
        ({"mine.s": OTHER}, "mine.s", "fruit"),
        ({f"in/{number}/fruit.asm": "" for number in range(9)} | {"in/0/tiny.asm": ""}, "in", "fruit"),
        ({"submissions/tiny/a/tiny.asm": "", "submissions/tiny/a/fruit.asm": ""}, "submissions/tiny", "tiny"),
        ({"hwk5.asm": MODEL}, "hwk5.asm", "spider"),
        ({"CS101 Fruit submissions/ada.asm": ""}, "CS101 Fruit submissions", "fruit"),
        ({f"in/{number}.asm": OTHER for number in range(20)} | {"in/late/tiny.asm": TINY}, "in", "fruit"),
        ({f"fruit/{number}.asm": "" for number in range(5)} | {"fruit/late/tiny.asm": ""}, "fruit", "fruit"),
        ({f"in/{who}/{name}.asm": "" for who in "ab" for name in ("tiny", "x", "y", "z")}, "in", "tiny"),
    ],
)
def test_the_path_or_the_files_point_to_it(two, files, path, name):
    assert chosen(files, path) == name


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"in/ada.asm": "main: jr $ra"}, "in"),
        ({"in/ada/tiny.asm": TINY, "in/ben/fruit.asm": OTHER}, "in"),
        ({"submissions/tiny/ada/fruit.asm": OTHER}, "submissions/tiny"),
        ({"both.asm": TINY + OTHER}, "both.asm"),
        ({"d.zip": b"PK damaged"}, "d.zip"),
        ({"tiny2/destiny.asm": ""}, "tiny2"),
        ({"hwk5.asm": "main: nop"}, "hwk5.asm"),
        ({"fruit.asm": TINY}, "fruit.asm"),
        ({"a.asm": "# clamp and label_point come later"}, "a.asm"),
        ({f"in/{number}.asm": "" for number in range(5)} | {"in/late/tiny.asm": TINY}, "in"),
    ],
)
def test_doubt_lists_the_choices(two, files, path):
    with pytest.raises(UsageError, match=r"--assignment: (fruit, tiny|tiny, fruit)$"):
        chosen(files, path)


def test_two_that_ask_for_the_same_file_are_told_apart_by_their_functions(two):
    file = two / "cases/fruit/assignment.yaml"
    write(file, file.read_text().replace("fruit.asm", "tiny.asm"))
    assert (chosen({}, "tiny.asm"), chosen({"b/tiny.asm": OTHER}, "b")) == ("tiny", "fruit")


def test_a_mistake_in_one_assignment_does_not_hide_the_other(two):
    write(two / "cases/fruit/assignment.yaml", "parts: [")
    assert chosen({}, "tiny.asm") == "tiny"


def test_the_commands_use_it_or_exit_2(two):
    write(two / "in/ada.asm", edited(TINY, "clamp:", "clamp: nop"))
    done = grader("grade", "in", "--engine", "builtin", cwd=two)
    assert (done.returncode, done.stdout.startswith("Assignment: tiny ")) == (0, True)
    for command in (["audit"], ["export", "student"], ["check", write(two / "a.asm", "nop")]):
        done = grader(*command, cwd=two)
        assert (done.returncode, done.stderr.endswith("--assignment: fruit, tiny\n")) == (2, True)


def test_a_courses_only_assignment_needs_no_signs(course, monkeypatch):
    monkeypatch.chdir(course)
    assert default_assignment(None).name == chosen({"hwk5.asm": ""}, "hwk5.asm") == "tiny"


def test_a_course_is_found_from_outside_by_its_submissions(two, monkeypatch):
    monkeypatch.chdir(two.parent)
    assert chosen({"course/submissions/fruit/ada.asm": ""}, "course/submissions/fruit") == "fruit"


def test_without_a_course_it_is_a_bundled_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert default_assignment(None) == ROOT / "cases/spider"
    assert [chosen({name: ""}, name) for name in ("a.asm", "orchard.asm", "wuzzle.c")] == [
        "spider",
        "orchard",
        "wuzzle",
    ]
    with pytest.raises(UsageError, match="concentration, concentration-1"):
        chosen({"concentration.c": ""}, "concentration.c")


def test_each_sample_class_points_to_its_own(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = sorted(folder.name for folder in (ROOT / "submissions").iterdir())
    assert [chosen({}, f"submissions/{name}") for name in names] == names
    assert default_assignment(None).name == "spider"


def test_one_persons_folder_may_hold_many_other_files(two):
    assert chosen({f"me/{name}.asm": "" for name in ("tiny", "x", "y", "z")}, "me", is_class=False) == "tiny"


def test_half_of_a_later_lab_is_not_taken_for_the_earlier_one(course, monkeypatch):
    monkeypatch.chdir(course)
    write(course / "cases/early/assignment.yaml", "submission: tiny.asm\nparts: [{id: clamp}]")
    with pytest.raises(UsageError, match="early, tiny"):
        chosen({"tiny.asm": "clamp: jr $ra"}, "tiny.asm")
    assert chosen({"tiny_late/ada/tiny.asm": "clamp: jr $ra"}, "tiny_late") == "tiny"


def test_inside_a_course_spider_is_never_the_default(two, monkeypatch):
    write(two / "downloads/x/fruit.asm", "")
    monkeypatch.chdir(two / "downloads")
    assert chosen({}, "x") == "fruit"
    with pytest.raises(UsageError, match="fruit, tiny"):
        default_assignment(None)
    monkeypatch.chdir(two / "cases/fruit")
    assert default_assignment(None).name == "fruit"


def test_an_assignment_beside_someones_work_is_not_run_unasked(two, monkeypatch):
    monkeypatch.chdir(two.parent)
    with pytest.raises(UsageError, match=r"lies in another course's folder.*cases.fruit"):
        chosen({"course/a.asm": ""}, "course/a.asm")
    assert default_assignment(write(two / "hwk5.asm", MODEL)) == ROOT / "cases/spider"
