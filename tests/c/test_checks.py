"""What the grader sees of a C program, with the real gcc and valgrind."""

import re

import pytest

from grader.app.assignments import load_assignment
from grader.c import Wrong
from grader.support.errors import AssignmentError
from tests.c.course import FIRST_LINE, TOTAL, course_with, documented_course, graded, in_main, verdicts
from tests.helpers import edited, findings_of, grader, write


def test_the_documented_assignment(local_c, tmp_path):
    documented_course(tmp_path)
    write(tmp_path / "total.c", TOTAL)
    assert grader("check", "total.c", cwd=tmp_path).returncode == 0
    write(tmp_path / "total.c", edited(TOTAL, "return 2;", "int unused; return 0;"))
    done = grader("check", "total.c", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-2]) == (1, "Score: 6.5/10")
    assert "total.c:5" in done.stdout
    assert not [secret for secret in ("extra", "usage.*", "no-arguments") if secret in done.stdout]


def test_streams_arguments_files_and_status_are_kept_apart(check):
    body = """int c; FILE *file = fopen(argv[1], "r");
        while ((c = getchar()) != EOF) putchar(c);
        fputc(fgetc(file), stderr); return argc;"""
    given = {"stdin": "é\n", "arguments": ["in/a b", "; ls"], "files": {"in/a b": "x"}}
    expected = {
        "right": {"stdout": "é\n", "stderr": "x", "exit_code": 3},
        "spacing": {"stdout": " é ", "compare": "spacing", "exit_code": "failure"},
        "swapped": {"stdout": "x"},
        "quiet": {"stderr": ""},
        "status": {"exit_code": 0},
    }
    result = check(in_main(body), {id_: given | case for id_, case in expected.items()})
    assert verdicts(result) == {"swapped": "wrong-output", "quiet": "wrong-output", "status": "return-value"}


@pytest.mark.parametrize(
    ("fault", "kind", "words"),
    [
        ("return absent;", "build", "'absent' undeclared"),
        ("void absent(void); absent();", "build", "undefined reference to `absent'"),
        ("*(int *)0 = 1;", "crash", "segmentation fault"),
        ("return 9 / (argc - 1);", "crash", "division by zero"),
        ("char *p = malloc(9); free(p); free(p);", "crash", "invalid free"),
        ("char *p = malloc(3); strcpy(p, argv[0]); free(p);", "invalid-access", "invalid write"),
        ('fopen(argv[0], "r");', "leak", "never closed with fclose"),
        ('int n; if (n) puts("");', "invalid-access", "uninitialised"),
        ("argv[0] = strdup(argv[0]);", "leak", "10 bytes in 1 block"),
    ],
)
def test_a_fault_is_shown_at_the_students_line(check, fault, kind, words):
    result = check(in_main(fault), {"a": {"valgrind": True}})
    found = result.parts[0].cases[0].findings[0]
    assert (result.score, found.kind, found.file, found.line) == (0, kind, "total.c", FIRST_LINE)
    assert words in found.message


TELLS_INVALID_FREE = """
from grader.c import Wrong

def mine(program):
    try:
        program.run(leaks=True)
    except Wrong as wrong:
        raise Wrong(f"{wrong.is_invalid_free}: {wrong}", kind=wrong.kind) from None

CHECKS = [mine]
"""


@pytest.mark.long
@pytest.mark.parametrize(
    ("fault", "kind", "is_invalid_free"),
    [
        ("free(p); free(p);", "crash", True),
        ("free(p + 1);", "crash", True),
        ("free(p); memset(p, 0, 16); free(p);", "invalid-access", False),  # the write is named first
        ('free(p); if (getenv("LD_PRELOAD")) free(p);', "invalid-access", True),  # only under valgrind
        ("free(p); return *p;", "invalid-access", False),
        ("*(int *)0 = 1;", "crash", False),
        ("p[99] = 1;", "leak", False),  # an overrun is not about freeing
        ("return absent;", "build", False),
    ],
)
def test_a_check_is_told_of_an_invalid_free(fault, kind, is_invalid_free, check, tmp_path):
    write(tmp_path / "reference/mine/__init__.py", TELLS_INVALID_FREE)
    result = check(in_main(f"char *p = malloc(16); {fault}"), {"a": {"check": "mine"}}, reference="mine")
    found = result.parts[0].cases[0].findings[0]
    assert found.kind == kind
    assert found.message.startswith(f"{is_invalid_free}: ")
    assert ("invalid free" in found.message) == is_invalid_free


def test_a_checks_own_verdict_is_no_invalid_free():
    assert Wrong("invalid free").is_invalid_free is False


def test_a_warning_is_a_hint_unless_a_rule_forbids_it(check):
    source, rule = in_main("int unused;"), {"id": "tidy", "says": "", "cost": "10%", "no_warnings": True}
    for rules, score, kind in (([], 10, "hint"), ([rule], 9, "rule")):
        result = check(source, flags=["-Wall"], rules=rules)
        assert (result.score, [(one.kind, one.line) for one in result.findings]) == (
            score,
            [(kind, FIRST_LINE)],
        )
    broken = check("int main(void) { return absent; }", flags=["-Wall"], rules=[rule])
    assert {one.kind for one in findings_of(broken)} == {"build"}


@pytest.mark.parametrize(
    ("function", "verdict"),
    [
        ("int twice(int n) { return n + n; }", {}),
        ("int Twice(int n) { return n + n; }", {}),
        ("int twice(int n) { return n * n; }", {"a": "wrong"}),
        ('int twice(int n) { puts("42"); exit(0); }', {"a": "wrong"}),
        ("int twise(int n) { return n + n; }", {"a": "for-marker"}),
        ("static int twice(int n) { return n + n; }", {"a": "for-marker"}),
        ("", {"a": "missing-function"}),
    ],
)
def test_a_driver_calls_the_students_function(check, function, verdict):
    result = check(in_main("return 1;") + function, {"a": {"check": "doubles", "given": {"number": 21}}})
    assert verdicts(result) == verdict


def test_random_numbers_and_sleep_do_not_depend_on_the_clock(check):
    body = 'long time(long *); sleep(1000); printf("%ld", time(0));'
    assert check(in_main(body), {"a": {"stdout": "1600000001"}}).score == 10


def test_a_scratch_file_is_left_out_but_not_one_that_is_needed(check):
    result = check({"total.c": TOTAL, "notes.c": "TODO: check the total"})
    assert (result.score, result.notes) == (
        10,
        ("built without notes.c, which does not compile and is not used",),
    )
    broken = check({"total.c": in_main("extern int n; return n;"), "notes.c": "int n = ;"})
    assert (broken.score, broken.findings[0].file) == (0, "notes.c")


@pytest.mark.parametrize(
    "body", ["return False", "yield 'wrong'", "1 / 0", "program.run(files={'../a': ''})"]
)
def test_a_check_that_breaks_gives_no_verdict(body, local_c, tmp_path):
    write(tmp_path / "reference/mine/__init__.py", f"def mine(program):\n    {body}\nCHECKS = [mine]")
    assignment = course_with(tmp_path, {"a": {"check": "mine"}}, reference="mine")
    result = graded(assignment, local_c, tmp_path / "work", TOTAL)
    assert (result.status, result.score) == ("error", None)


def test_c_is_not_graded_as_mips(tmp_path):
    done = grader("check", write(tmp_path / "total.c", TOTAL), cwd=tmp_path)
    assert (done.returncode, "--assignment" in done.stderr) == (2, True)


def test_flags_that_gcc_refuses_are_not_the_students_fault(check):
    assert check(TOTAL, flags=["-no-such-flag"]).status == "error"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("adding", "stdin:", "stdinn:", r":4: unknown key 'stdinn'. Did you mean 'stdin'"),
        ("adding", "weight: 3", "check: run", r":3: there is no check 'run'. Did you mean 'runs'"),
        ("adding", "[extra]", "{a: b}", ":7: arguments: expected text"),
        ("adding", "usage.*", "usage(", ":7: stderr: missing"),
        ("adding", "exit_code: 0", "exit_code: -1", ":4: exit_code: expected a number from 0 to 255"),
        ("adding", "exit_code: 0", "files: {program: a}", ":4: 'program' is the name"),
        ("assignment", "-Wall", "Wall", ":5: flags: expected one option"),
        ("assignment", "-Wall", "-fsanitize=address", ":5: remove -fsanitize"),
        ("assignment", "language: c\n", "", "Add the line `language: c`"),
        ("assignment", "no_warnings: true, ", "", ":9: this rule asks for nothing"),
        ("assignment", "language: c", "language: C", ":3: language: Did you mean 'c'"),
        ("assignment", "rules:", "rubric: [{id: a, points: 1, evidence: [name]}]\nrules:", "mean 'names'"),
    ],
)
def test_a_mistake_in_the_assignment_is_refused_with_its_line(tmp_path, file, old, new, message):
    path = documented_course(tmp_path) / f"{file}.yaml"
    write(path, edited(path.read_text(), old, new))
    with pytest.raises(AssignmentError, match=message):
        load_assignment(path.parent)


def test_a_check_that_breaks_on_a_hidden_case_does_not_quote_it(local_c, tmp_path):
    case = {"check": "doubles", "hidden": True, "given": {"number": 4711}}
    home = course_with(tmp_path, {"secret": case}).folder
    reference = tmp_path / "reference/total/__init__.py"
    write(reference, edited(reference.read_text(), "    found = ", "    {}[number]\n    found = "))
    assignment = load_assignment(home)
    result = graded(assignment, local_c, tmp_path / "work", TOTAL)
    assert (result.status, re.search("4711|secret", result.reason)) == ("error", None)
    assert "KeyError: 4711" in graded(assignment.released(), local_c, tmp_path / "work", TOTAL).reason
