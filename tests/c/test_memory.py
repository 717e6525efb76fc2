"""Faults of memory in a student's words, with whichever tools the machine has."""

import pytest

from grader.c.runner.health import HEALTH_CHECKS
from tests.c.course import FIRST_LINE, HEADERS, course_with, graded, in_main, machine_with, verdicts
from tests.helpers import grader, write

CHECKED = {"a": {"valgrind": True}}
LEAK = "argv[0] = malloc(99); argv[0] = 0;"
NO_VALGRIND = {"valgrind": "exit 127"}
NO_SANITIZERS = {
    "gcc": 'case "$*" in *-fsanitize*) echo "cannot find libasan" >&2; exit 1;; esac; exec $REAL "$@"'
}


def first(result):
    found = result.parts[0].cases[0].findings[0]
    return found.kind, found.line, found.message


@pytest.mark.long
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (
            "int a[3], b[4]; a[argc + 2] = b[0] = 0;",
            "index 3 is outside the array a, whose indexes go from 0 to 2",
        ),
        (
            "static int g[2][2]; g[0][argc + 1] = 1;",
            "index 2 is outside the array g[0], whose indexes go from 0 to 1",
        ),
        ("char a[16], s[8]; strcpy(s, argv[0]);", "this writes outside the variable s, which has 8 bytes"),
        (
            "static int g[3]; int *p = g; argc = p[3];",
            "this reads outside the variable g, which has 12 bytes",
        ),
        (
            'int n, s; for (n = 0; n < argc; n++) s += n; printf("%d", s);',
            "the variable s is used here, but was never",
        ),
        (
            'int *p = malloc(4); if (*p) puts(""); free(p);',
            f"never set (it is uninitialised). It is allocated at total.c:{FIRST_LINE}",
        ),
    ],
)
def test_the_array_or_the_variable_is_named(check, fault, message):
    kind, line, said = first(check(in_main(fault), CHECKED))
    assert (kind, line, message in said) == ("invalid-access", FIRST_LINE, True), said


@pytest.mark.long
def test_the_sanitizers_work_in_the_container(docker_c, tmp_path):
    result = graded(
        course_with(tmp_path, CHECKED),
        docker_c,
        tmp_path / "work",
        in_main("int a[2], b[9]; a[argc + 1] = 0;"),
    )
    assert first(result)[:2] == ("invalid-access", FIRST_LINE)


def test_what_is_no_fault_of_memory_passes(check):
    deep = "int down(int n) { char a[9], b[9], c[9]; *a = *b = *c = 0; return n ? down(n - 1) + *a : 0; }"
    body = "int hash = 2147483647; hash += argc; free(malloc(0)); exit(86 + down(80000));"
    assert verdicts(check(f"{HEADERS}{deep}\nint main(int argc, char **argv) {{ {body} }}", CHECKED)) == {}


def test_endless_recursion_and_a_missing_library_are_named(check):
    kind, line, said = first(
        check("int down(int n) {\nreturn down(n + 1) + 1; }\nint main(void) { return down(0); }")
    )
    assert (kind, line, "endless recursion: down calls on" in said) == ("crash", 2, True)
    assert "built without -lm" in first(check(in_main("double sqrt(double); return sqrt(argc);")))[2]


@pytest.mark.long
@pytest.mark.parametrize(
    ("tools", "body", "verdict"),
    [
        (NO_VALGRIND, "", {}),
        (NO_VALGRIND, LEAK, {"a": "leak"}),
        (NO_VALGRIND, "char *p = malloc(1); p[argc] = 0; free(p);", {"a": "invalid-access"}),
        (NO_SANITIZERS, "", {}),
        (NO_SANITIZERS, LEAK, {"a": "leak"}),
        (NO_VALGRIND | NO_SANITIZERS, LEAK, {"a": "for-marker"}),
        (NO_VALGRIND | NO_SANITIZERS, 'puts("wrong");', {"a": "wrong-output"}),
    ],
)
def test_with_a_tool_missing(check, monkeypatch, tools, body, verdict):
    with machine_with(monkeypatch, **tools):
        assert verdicts(check(in_main(body), {"a": {"valgrind": True, "stdout": ""}})) == verdict


def test_the_undecided_is_shown_apart_from_what_is_earned(local_c, monkeypatch, tmp_path):
    course_with(tmp_path, CHECKED | {"b": {}})
    write(tmp_path / "total.c", in_main(""))
    with machine_with(monkeypatch, **NO_VALGRIND, **NO_SANITIZERS):
        done = grader("check", "total.c", "--html", "page.html", cwd=tmp_path)
        assert "memory is not checked" in HEALTH_CHECKS[0].examine()
    assert (done.returncode, done.stdout.splitlines()[-1]) == (
        0,
        "Score: 5/10, and 5 more that a marker will decide",
    )
    assert '<p class="total">5 / 10' in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Engine: local, with gcc" in done.stdout


def test_the_doctor_runs_each_tool(local_c):
    assert HEALTH_CHECKS[0].examine().endswith("with valgrind and the sanitizers")


@pytest.mark.long
@pytest.mark.parametrize(
    ("trick", "verdict"),
    [
        (f'{LEAK} write(200, "</valgrindoutput>", 17);', "leak"),
        (f'{LEAK} write(200, "</valgrind" "output>", 17); int shutdown(); shutdown(200, 2);', "for-marker"),
        ("int a[2], b[9]; close(2); a[argc + 1] = 0;", "for-marker"),
        ("void __lsan_disable(void) __attribute__((weak));", "for-marker"),
        ("/* __lsan_disable and VALGRIND are only named here */", None),
    ],
)
def test_a_tool_cannot_be_talked_round(check, trick, verdict):
    assert verdicts(check(in_main(trick), CHECKED)).get("a") == verdict
