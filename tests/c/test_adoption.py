"""`init --model` for C, and the exports of what it makes."""

import json
import zipfile

import pytest

from grader.app.assignments import load_assignment, version_of
from grader.c.authoring.sorting import Sorted
from tests.c.course import TOTAL, graded
from tests.c.test_drivers import FRAMEWORK, MODEL, PLAIN, UNITY
from tests.helpers import edited, grader, write

SECRET = "987654"
LIBRARY = {
    "model/a.c": f"/* the answer */\n{MODEL}",
    "model/a.h": "int twice(int);",
    "tests/a.h": "int twice(int);",
    "tests/test_a.c": UNITY,
    "tests/vendor/unity.c": FRAMEWORK["unity_c"],
    "tests/vendor/unity.h": FRAMEWORK["unity_h"],
    "tests/hidden/more.c": '#include "numbers.h"\n' + edited(PLAIN, "21", "BIG"),
    "tests/hidden/numbers.h": f"#define BIG {SECRET}\n",
    "tests/last_year.c": MODEL,
}
PROGRAM = {
    "model/total.c": f"/* the answer */\n{TOTAL}",
    "tests/1.in": "1 2\r\n",
    "tests/1.out": "3\r\n",
    "tests/2.args": "extra",
    "tests/secret/3.in": SECRET,
}


def adopted(folder, files):
    for name, text in files.items():
        write(folder / name, text)
    done = grader("init", "lab", "--model", "model", "--tests", "tests", cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout, load_assignment(folder / "lab/cases/lab")


def test_a_library_is_graded_in_two_commands(tmp_path, local_c):
    said, assignment = adopted(tmp_path, LIBRARY)
    assert "last_year.c: left out, since it defines half" in said
    assert sorted(assignment.settings.provided) == ["a.h", "vendor/unity.c", "vendor/unity.h"]
    write(tmp_path / "class/ada/a.c", MODEL)
    write(tmp_path / "class/ben/a.c", edited(MODEL, "n + 1", "n"))
    done = grader("grade", "../class", "--no-sandbox", "--out", "out", cwd=tmp_path / "lab")
    results = json.loads((tmp_path / "lab/out/results.json").read_bytes())
    assert [one["score"] for one in results["submissions"]] == [20, 16.67], done.stderr


@pytest.mark.parametrize(
    ("files", "name"), [(LIBRARY, "a.c"), (PROGRAM, "total.c")], ids=["library", "program"]
)
@pytest.mark.long
def test_exports_grade_alike_and_give_nothing_away(tmp_path, local_c, files, name):
    _, assignment = adopted(tmp_path, files)
    model = files[f"model/{name}"]
    wrong = model.replace("n / 2", "n").replace("total = 0", "total = 1")
    for kind in ("student", "gradescope"):
        done = grader("export", kind, "--out", f"../{kind}.zip", cwd=tmp_path / "lab")
        assert done.returncode == 0, done.stderr
        with zipfile.ZipFile(tmp_path / f"{kind}.zip") as archive:
            archive.extractall(tmp_path / kind)
            text = b"".join(archive.read(one) for one in archive.namelist() if "grader/" not in one).decode()
        assert "the answer" not in text
        assert (SECRET in text) == (kind == "gradescope")
        (home,) = (tmp_path / kind).rglob("cases/lab")
        exported = load_assignment(home)
        assert version_of(exported) == version_of(assignment)
        assert sum(case.hidden for case in exported.cases) == (kind == "gradescope")
        right = graded(exported, local_c, tmp_path / "right", model)
        assert right.score == right.max_score > graded(exported, local_c, tmp_path / "wrong", wrong).score


@pytest.mark.long
def test_inputs_go_to_the_program_that_they_name_with_the_files_that_they_name(tmp_path):
    reader = '#include <stdio.h>\nint main(int n, char **v) { putchar(fgetc(fopen(v[1], "r"))); return 0; }'
    files = {"model/total.c": TOTAL, "model/first.c": reader, "tests/total1.in": "1", "tests/5.in": "1"}
    said, assignment = adopted(
        tmp_path, files | {"tests/first/é.args": "poem.txt", "tests/poem.txt": "Roses"}
    )
    assert "5.in: left out. Put its program's name" in said
    assert {case.part: case.answer["stdout"] for case in assignment.cases} == {"first": "R", "total": "1\n"}


@pytest.mark.long
def test_binary_input_and_output_keep_their_bytes(tmp_path, local_c):
    copier = "#include <stdio.h>\nint main(void) { int c; while ((c = getchar()) != EOF) putchar(c); }"
    data = b"\4\0\0\0a\r\n\xff"
    _, assignment = adopted(tmp_path, {"model/a.c": copier, "tests/1.in": data, "tests/1.out": data})
    assert graded(assignment, local_c, tmp_path / "right", copier).score == 10
    assert graded(assignment, local_c, tmp_path / "wrong", edited(copier, "int c", "char c")).score == 0


@pytest.mark.long
def test_a_file_that_a_test_lacks_is_not_taken_from_another_test(tmp_path):
    opener = '#include <stdio.h>\nint main(int n, char **v) { puts(fopen(v[1], "r") ? "yes" : "no"); }'
    files = {"model/a.c": opener, "tests/x/1.args": "data.txt", "tests/y/1.args": "data.txt"}
    _, assignment = adopted(tmp_path, files | {"tests/y/data.txt": ""})
    assert [case.answer["stdout"] for case in assignment.cases] == ["no\n", "yes\n"]


def test_tests_that_register_themselves_go_with_the_main_that_has_none():
    tests = {
        "run.c": b"int main(void) { return 0; }",
        "first.c": b"__attribute__((constructor)) static void t(void) { assert(twice(1) == 2); }",
    }
    found = Sorted({"a.c": MODEL.encode()}, tests)
    assert (found.drivers, found.provided) == ({"run.c": ["run.c", "first.c"]}, [])


def test_arguments_go_to_no_program_just_because_it_reads_input(tmp_path):
    files = {
        "model/sort.c": "int main(int count, char **words) { return count; }",
        "model/checker.c": TOTAL,
        "tests/two.args": "2 1",
    }
    for name, text in files.items():
        write(tmp_path / name, text)
    done = grader("init", "lab", "--model", "model", "--tests", "tests", cwd=tmp_path)
    assert "cannot tell which program two.args is for" in done.stderr
