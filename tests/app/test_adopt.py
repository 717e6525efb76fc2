"""`grader init --model --tests`, and what can be done with an assignment that has no Python."""

import json
import subprocess
import zipfile

import pytest

from grader import api
from grader.app.assignments import load_assignment, version_of
from grader.support.errors import UsageError
from tests.helpers import ROOT, edited, grader, write
from tests.lab import EXIT, PRINT_V0, READ, as_files, say

TWICE = ".globl twice ; twice: addu $v0, $a0, $a0 ; jr $ra"
ECHO = f"{READ} ; {PRINT_V0}"
DRIVER = f"li $a0, 21 ; jal twice ; {PRINT_V0} ; {EXIT}"
WEATHER = ROOT / "cases/weather"


def adopt(day, model, tests):
    day.write({f"model/{name}": text for name, text in as_files(model).items()})
    day.write({f"tests/{name}": text for name, text in as_files(tests).items()})
    day.run("init", "hw", "--model", "model", "--tests", "tests")
    return load_assignment(day.folder / "hw/cases/hw")


def test_two_commands_give_the_grades(day, engine):
    tests = {
        "check.asm": f'.include "lib/print.inc" ; main: li $a0, 4 ; jal twice ; jal show ; {EXIT}',
        "lib/print.inc": ".macro nothing ; .end_macro",
        "lib/show.asm": f".globl show ; show: {PRINT_V0} ; jr $ra",
        "hidden/bare.s": DRIVER,
        "2.in": "5\r\n",
        "2.out": "5\r\n",
        "10.in": "-6",
        "10.expected": "MARS 4.5  Copyright 2003-2014\n\n-6\n",
        "notes.md": "",
        "solution.asm": TWICE,
    }
    assignment = adopt(day, {"twice.asm": TWICE, "echo.asm": ECHO}, tests)
    assert [(case.part, case.id, case.hidden) for case in assignment.cases] == [
        ("check", "check", False),
        ("bare", "bare", True),
        ("echo", "2", False),
        ("echo", "10", False),
    ]
    assert sorted(assignment.setting.provided) == ["lib/print.inc", "lib/show.asm"]
    assert all(f"{name}: " in day.said for name in tests)
    absolute = f"{READ} ; abs $v0, $v0 ; {PRINT_V0}"
    students = {
        "ada/twice.asm": TWICE,
        "ada/echo.asm": absolute,
        "ben/twice.asm": f"twice: {say('42')} ; {EXIT}",
    }
    day.write({f"class/{name}": text for name, text in as_files(students).items()})
    results = api.grade(day.folder / "class", day.folder / "hw", day.out, engine.info.name, jobs=1)
    assert [one.score for one in results.submissions] == [25, 0]


def test_nothing_that_may_give_the_answers_away_is_provided(day):
    tests = {
        "hidden/check.asm": f'.include "values.asm" ; li $a0, KEY ; jal twice ; {PRINT_V0}',
        "hidden/values.asm": ".eqv KEY 21",
        "old_answer.asm": f"main: {say('42')}",
        "silent.asm": "li $a0, 1 ; jal twice",
    }
    assignment = adopt(day, {"twice.asm": TWICE}, tests)
    assert ([part.id for part in assignment.parts], dict(assignment.setting.provided)) == (["check"], {})
    assert "values.asm: kept for the drivers alone" in day.said
    assert "old_answer.asm: left out, since it is a program of its own" in day.said
    assert "silent.asm: no part, since it prints nothing" in day.said


SHOW = f".globl show ; show: {PRINT_V0} ; jr $ra"
QUAD = ".globl quad ; quad: sll $a0, $a0, 1 ; j twice"
USES_KEY = f'.include "key.asm" ; li $a0, KEY ; jal twice ; {PRINT_V0}'


@pytest.mark.parametrize(
    ("tests", "provided"),
    [
        ({"hidden.asm": USES_KEY, "key.asm": '.include "more.inc"', "more.inc": ".eqv KEY 7"}, []),
        ({"d.asm": USES_KEY, "key.asm": ".eqv KEY 7", "hidden/d1.in": ""}, []),
        ({"hidden.asm": USES_KEY, "open.asm": USES_KEY, "key.asm": ".eqv KEY 7"}, ["key.asm"]),
        ({"hidden.asm": "li $a0, 1 ; jal twice ; jal show", "show.asm": SHOW}, ["show.asm"]),
        ({"spare.asm": SHOW, "macros.asm": ".macro m ; .end_macro"}, ["macros.asm", "spare.asm"]),
        ({"last_year.asm": ".text: ; half: srl $v0, $a0, 1 ; jr $ra"}, []),
        ({"x.asm": '.include "part.asm" ; Twice: j go', "part.asm": "go: jr $ra"}, []),
        ({"old/x.asm": "double: jr $ra", "a_v2.asm": "double: jr $ra"}, []),
    ],
)
def test_only_what_students_may_see_is_provided(day, tests, provided):
    model = f"{TWICE} ; half: sra $v0, $a0, 1 ; jr $ra"
    assignment = adopt(day, model, {"first.asm": DRIVER, **tests})
    assert sorted(assignment.setting.provided) == provided
    assert all(f"{name}: " in day.said for name in tests)


def test_a_hidden_drivers_library_is_linked_but_in_no_bundle(day):
    tests = {"open.asm": DRIVER, "hidden/d.asm": "li $a0, 1 ; jal twice ; jal show", "hidden/show.asm": SHOW}
    assignment = adopt(day, TWICE, tests)
    assert [case.returns["output"] for case in assignment.cases] == ["2", "42"]
    day.run("export", "student", "--assignment", "hw/cases/hw", "--out", "out.zip")
    with zipfile.ZipFile(day.folder / "out.zip") as archive:
        assert not [name for name in archive.namelist() if "/cases/hw/hidden" in name]


@pytest.mark.parametrize("calls", ["jal quad", "jal twice", "jal twice ; jal quad"])
@pytest.mark.parametrize("copied", [["twice.asm"], ["twice.asm", "quad.asm"]])
def test_a_models_helper_stays_the_students_to_write_although_it_is_among_the_tests(day, calls, copied):
    staffs = {
        "show.asm": SHOW,
        "macros.asm": ".macro m ; .end_macro",
        "test.asm": f"li $a0, 1 ; {calls} ; jal show",
    }
    model = {"quad.asm": QUAD, "twice.asm": TWICE}
    assignment = adopt(day, model | staffs, staffs | {name: model[name] for name in copied})
    assert sorted(assignment.files) == ["quad.asm", "twice.asm"]
    assert sorted(assignment.setting.provided) == ["macros.asm", "show.asm"]


def test_a_copy_of_the_models_program_is_no_driver(day):
    model = {
        "main.asm": f"main: {READ} ; move $a0, $v0 ; jal twice ; {PRINT_V0} ; {EXIT}",
        "twice.asm": TWICE,
    }
    assignment = adopt(day, model, model | {"spare.asm": model["main.asm"] + " # again", "1.in": "2"})
    assert ([part.id for part in assignment.parts], dict(assignment.setting.provided)) == (["main"], {})


def test_a_data_file_is_taken_from_its_tests_folder_or_else_the_doubt_is_told(day):
    tests = {"a/t.args": "w.txt", "a/w.txt": "a", "u.args": "w.txt", "b/w.txt": "b"}
    assert [case.given.get("files") for case in adopt(day, say("x"), tests).cases] == [{"w.txt": "a"}, None]
    assert "b/w.txt: left out, since a names w.txt, which could be a/w.txt or b/w.txt" in day.said


def test_inputs_find_their_program_by_name_or_by_their_output(day):
    model = {
        "echo.asm": ECHO,
        "square.asm": f"{READ} ; mul $v0, $v0, $v0 ; {PRINT_V0}",
        "hello.asm": say("hi"),
    }
    tests = {"square/a.in": "2", "echo3.in": "3", "b.in": "3", "b.out": "9", "c.in": "4"}
    cases = [(case.part, case.id) for case in adopt(day, model, tests).cases]
    assert cases == [("echo", "echo3"), ("hello", "hello"), ("square", "b"), ("square", "square-a")]
    assert "c.in: left out" in day.said


def test_arguments_data_files_a_start_at_main_and_a_higher_limit(day):
    reads = "lw $a0, ($a1) ; li $a1, 0 ; li $v0, 13 ; syscall"
    model = (
        "slow: addiu $t0, $t0, 1 ; blt $t0, 50000, slow ; jr $ra"
        f" ; main: move $s0, $ra ; jal slow ; {reads} ; {PRINT_V0} ; jr $s0"
    )
    assignment = adopt(day, model, {"t.args": "words.txt\n", "data/words.txt": "w", "other.txt": ""})
    (case,) = assignment.cases
    assert (case.returns["output"], case.given["files"]) == ("3", {"words.txt": "w"})
    assert assignment.conditions.limits.instructions == 3_000_000


def test_an_output_that_the_model_does_not_give_is_refused_with_its_line(day):
    with pytest.raises(UsageError, match=r"a\.yaml:\d+: the case and the model solution disagree"):
        adopt(day, ECHO, {"1.in": "5", "1.out": "6"})
    assert (day.folder / "hw/cases/hw/1.out").is_file()


@pytest.mark.parametrize(
    ("model", "tests", "message"),
    [
        (TWICE, {"notes.txt": ""}, "nothing here tests the model solution"),
        (TWICE, {"quiet.asm": "jal twice"}, "prints nothing under quiet.asm, .* `changes`"),
        ({"a.py": ""}, {"1.in": ""}, "holds no program"),
        ({"my lab.asm": ECHO}, {"1.in": ""}, "rename 'my lab.asm'"),
        (ECHO, {"1.in": "", "1.out": "", "1.expected": ""}, "are both the output of one test"),
    ],
)
def test_files_that_make_no_assignment_leave_no_folder(day, model, tests, message):
    with pytest.raises(UsageError, match=message):
        adopt(day, model, tests)
    assert not (day.folder / "hw").exists()


@pytest.mark.long_in_docker
def test_the_bundled_samples(day, engine):
    results = api.grade(ROOT / "submissions/weather", "weather", day.out, engine.info.name, jobs=1)
    assert {one.id: [part.score for part in one.parts] for one in results.submissions} == {
        "ada-example": [10, 10, 0],
        "ben-sample": [0, 5, 0],
    }


def test_a_copy_has_one_model_and_the_same_version(day):
    day.run("init", "mine", "--from", "weather")
    assert version_of(load_assignment(day.folder / "mine/cases/mine")) == version_of(load_assignment(WEATHER))
    assert len(list(day.folder.rglob("rain.asm"))) == 1


@pytest.mark.parametrize(("kind", "cases", "score"), [("student", 2, 12), ("gradescope", 4, 36)])
def test_an_export_grades_without_the_model_and_holds_none_of_it(day, lab, kind, cases, score):
    find = (
        ".data ; text: .space 8 ; .text ; f: la $v0, text ; lb $t0, ($v0)"
        " ; bnez $t0, model_only ; li $v0, 0 ; model_only: jr $ra"
    )
    parts = [
        "id: f, cases: cases.yaml",
        "id: d, driver: d.asm, hidden: true",
        "id: e, driver: e.asm, hidden: true",
    ]
    beside = {"d.asm": DRIVER + " ; # secret", "e.asm": DRIVER, "macros.asm": ""}
    model = f'.include "macros.asm" ; {find} ; {TWICE}'
    lab.make(
        model, parts, ["text: a", "text: ''"], "char text[8];\nchar *f(void);", "provided: macros.asm", beside
    )
    day.run("export", kind, "--assignment", lab.beside, "--out", "out.zip")
    with zipfile.ZipFile(day.folder / "out.zip") as archive:
        contents = b"".join(archive.read(name) for name in archive.namelist() if "cases" in name)
        archive.extractall(day.folder / "out")
    assert (b"model_only" in contents, b"secret" in contents) == (False, kind == "gradescope")
    (folder,) = day.folder.glob("out/**/cases/lab")
    lab.assignment = load_assignment(folder)
    assert len(lab.assignment.cases) == cases
    assert lab.grade(model).score == score
    wrong = edited(edited(model, "li $v0, 0", "nop"), "$a0, $a0", "$a0, $zero")
    assert lab.grade(wrong).score == 6


def test_an_exported_case_sets_its_variables_in_real_mars(day, lab, jar):
    model = f".data ; pad: .byte 1 ; values: .word 0 ; .text ; main: {EXIT} ; f: lw $a0, values + 8 ; j twice"
    lab.make(
        model,
        "id: f",
        ["values: 1 2 21"],
        "int values[];\nint f(void);",
        "provided: lib.asm",
        {"lib.asm": TWICE + " ; main:"},
    )
    api.check(lab.hand_in(model), lab.beside, case="c0", export=day.folder / "case")
    done = subprocess.run(
        ["java", "-jar", jar.path, "nc", day.folder / "case/main.asm"], capture_output=True, text=True
    )
    assert "$v0 is 42, and should be 42" in done.stdout


def test_a_changed_model_changes_the_grades_of_a_rerun(day):
    adopt(day, ECHO, {"1.in": "5"})
    day.write({"class/ada/a.asm": as_files(ECHO)["a.asm"]})
    scores = []
    for ending in ("", "\nli $v0, 1\nsyscall"):
        write(day.folder / "hw/model/a.asm", as_files(ECHO)["a.asm"] + ending)
        grader("grade", "../class", "--engine", "builtin", cwd=day.folder / "hw")
        scores += [
            json.loads((day.folder / "hw/reports/results.json").read_bytes())["submissions"][0]["score"]
        ]
    assert scores == [10, 0]
