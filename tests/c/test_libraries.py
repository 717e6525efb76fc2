"""Work without a main, and staff's own headers and sources."""

import pytest

from tests.c.course import in_main, machine_with, verdicts
from tests.helpers import write

DOUBLES = {"a": {"check": "doubles", "given": {"number": 21}}}
TWICE = '#include "twice.h"\nint twice(int n) { return FACTOR * n; }\n'
HEADER = "#define FACTOR 2\nint twice(int n);\n"
MAIN = "#include <twice.h>\nint main(void) { int unused; return twice(2) != 4; }\n"
FREES = """
DRIVER = "void *make(void); void drop(void *); int main(void) { drop(make()); return 0; }"

def frees(program):
    program.call(DRIVER, ["make", "drop"], leaks=True)

CHECKS = [frees]
"""


@pytest.mark.parametrize(
    "files",
    [
        {"total.c": TWICE},
        {"total.c": TWICE, "twice.h": "#define FACTOR 3\n"},
        {"total.c": TWICE + "int main(void) { return 1; }", "try.c": "int main(void) { return 2; }"},
        {
            "src/total.c": TWICE.replace("twice.h", "../inc/twice.h"),
            "inc/twice.h": "",
            "src/scratch.c": "oops",
        },
    ],
)
def test_a_library_is_built_with_staffs_header(check, tmp_path, files):
    write(tmp_path / "cases/total/include/twice.h", HEADER)
    result = check(files, DOUBLES, provided=["include/twice.h"], unbuilt_cap="0%")
    assert (result.score, verdicts(result)) == (10, {})


def test_staffs_main_replaces_the_students_and_keeps_no_rule(check, tmp_path):
    write(tmp_path / "cases/total/twice.h", HEADER)
    write(tmp_path / "cases/total/main.c", MAIN)
    rule = {"id": "tidy", "says": "", "cost": "50%", "no_warnings": True}
    cases = DOUBLES | {"b": {"exit_code": 0}}
    result = check(
        TWICE + "int main(void) { return 1; }",
        cases,
        provided=["twice.h", "main.c"],
        flags=["-Wall"],
        rules=[rule],
    )
    assert result.score == 10


def test_a_program_without_a_main_does_not_build(check):
    result = check("int twice(int n) { return 2 * n; }")
    assert (result.score, [one.message for one in result.build_errors]) == (0, ["there is no function main"])


@pytest.mark.parametrize(("body", "verdict"), [("free(p);", {}), ("", {"a": "leak"})])
def test_a_functions_leak(check, tmp_path, body, verdict):
    write(tmp_path / "reference/mine/__init__.py", FREES)
    source = f"#include <stdlib.h>\nvoid *make(void) {{ return malloc(4); }}\nvoid drop(void *p) {{ {body} }}"
    assert verdicts(check(source, {"a": {"check": "frees"}}, reference="mine")) == verdict


@pytest.mark.parametrize(("flags", "score"), [([], 10), (["-funsigned-char"], 0)])
def test_the_machines_own_dialect_does_not_count(check, monkeypatch, flags, score):
    with machine_with(monkeypatch, gcc='exec $REAL -funsigned-char -std=c89 "$@"'):
        source = in_main("for (int n = 0; n < 1; n++) { char c = getchar(); return c != EOF; }")
        assert check(source, flags=flags).score == score


@pytest.mark.long
@pytest.mark.parametrize(
    ("functions", "leaks", "kind"),
    [(["make", "box_free"], None, "leak"), (["make", "box_free"], False, None), (["make"], None, None)],
)
def test_valgrind_finds_leaks_where_the_driver_cleans_up(check, tmp_path, functions, leaks, kind):
    call = "box_free(make())" if "box_free" in functions else "make()"
    driver = f"int *make(void); void box_free(int *); int main(void) {{ {call}; }}"
    script = f"def box(program):\n    program.call({driver!r}, {functions}, valgrind=True, leaks={leaks})\n"
    write(tmp_path / "reference/mine/__init__.py", f"{script}CHECKS = [box]")
    code = "#include <stdlib.h>\nint *make(void) { return malloc(4); } void box_free(int *box) {}"
    assert verdicts(check(code, {"a": {"check": "box"}}, reference="mine")).get("a") == kind
