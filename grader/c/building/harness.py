"""How code is compiled to go through harness.c, and what that tells of a run."""

import re
import secrets
from collections.abc import Collection, Iterable
from typing import NamedTuple

from grader.c.runner.worker import TOOL_DESCRIPTOR

ALLOCATIONS_HEADER = "grader-allocations.h"
SKIPPED, FAILING_ALLOCATION = "GRADER_SKIPPED", "GRADER_FAILING_ALLOCATION"
"""The variables of its environment."""

_KEY = secrets.token_hex(6)
_FRAME = re.compile(rb"%s([a-z])([0-9]{1,9})\n" % _KEY.encode())
# As people write it, as Unity's script for runners does, and as its fixtures do.
_RUNNING_A_TEST = re.compile(
    r"(?:^|(?<=[;{}]))[ \t]*(?=(?:RUN_TEST|run_test)[ \t]*\([ \t]*(?P<test>\w+)[ \t]*[,)]"
    r"|RUN_TEST_CASE[ \t]*\([ \t]*(?P<group>\w+)[ \t]*,[ \t]*(?P<member>\w+))",
    re.MULTILINE,
)
_STAFFS = {
    "printf": "int printf(const char *, ...)",
    "fprintf": "int fprintf(FILE *, const char *, ...)",
    "vprintf": "int vprintf(const char *, __builtin_va_list)",
    "vfprintf": "int vfprintf(FILE *, const char *, __builtin_va_list)",
    "puts": "int puts(const char *)",
    "fputs": "int fputs(const char *, FILE *)",
    "putchar": "int putchar(int)",
    "putc": "int putc(int, FILE *)",
    "fputc": "int fputc(int, FILE *)",
    "fwrite": "size_t fwrite(const void *, size_t, size_t, FILE *)",
    "exit": "void exit(int)",
}
_ALLOCATORS = {
    "malloc": "void *malloc(__SIZE_TYPE__)",
    "calloc": "void *calloc(__SIZE_TYPE__, __SIZE_TYPE__)",
    "realloc": "void *realloc(void *, __SIZE_TYPE__)",
    "strdup": "char *strdup(const char *)",
    "strndup": "char *strndup(const char *, __SIZE_TYPE__)",
}

OWN_OPTIONS = (f'-DGRADER_KEY="{_KEY}"', f"-DGRADER_DESCRIPTOR={TOOL_DESCRIPTOR}")
"""For harness.c itself."""
STAFF_OPTIONS = ("-U_FORTIFY_SOURCE", *(f"-D{name}=grader_{name}" for name in _STAFFS))


class Heard(NamedTuple):
    """What the harness told of one run."""

    stdout: str
    """Only what staff's code printed there."""
    printed: str
    """The same, with what it printed to stderr."""
    has_ended: bool
    """Whether staff's code ended the program."""
    missing: str
    """The function that was called, but never written."""
    tests: list[str]
    """Those of Unity's that were begun."""
    allocations: int
    """How many were asked for, up to the one that failed."""


def hear(data: bytes) -> Heard:
    """Whatever else a program has written there lacks the key, and is passed over."""
    frames = [
        (head[1].decode(), data[head.end() : head.end() + int(head[2])]) for head in _FRAME.finditer(data)
    ]

    def texts(kinds: str) -> list[bytes]:
        return [text for kind, text in frames if kind in kinds]

    stdout, printed, missing = (
        b"".join(texts(kinds)).decode(errors="backslashreplace") for kinds in ("o", "or", "m")
    )
    tests = [name.decode(errors="replace") for name in texts("t")]
    return Heard(stdout, printed, bool(texts("e")), missing, tests, len(texts("a")))


def with_tests_announced(driver: str) -> str:
    """So that a crash can be laid to one of Unity's tests, and the others be run without it."""

    def announced(start: re.Match[str]) -> str:
        name = start["test"] or f"TEST({start['group']}, {start['member']})"
        return f'{start[0]}if (!grader_begins("{name}")) {{}} else '

    text = _RUNNING_A_TEST.sub(announced, driver)
    return driver if text == driver else f"int grader_begins(const char *);\n#line 1\n{text}"


def allocations_header(own_functions: Collection[str]) -> bytes:
    """It goes before each of the student's files. A strdup of their own calls malloc, and so is left."""
    lines = (
        f"#define {name} grader_{name}\n{prototype};\n"
        for name, prototype in _ALLOCATORS.items()
        if name not in own_functions
    )
    return "".join(lines).encode()


def stand_ins(functions: Iterable[str]) -> bytes:
    """Source with a weak version of each, so that a function that is not written costs only its own tests."""
    lines = (
        f'__attribute__((weak)) void {name}(void) {{ grader_missing("{name}"); }}\n' for name in functions
    )
    return ("void grader_missing(const char *);\n" + "".join(lines)).encode()


def as_students(path: str, fails_allocations: bool) -> bytes:
    """What a driver includes in place of a student's .c file, so that its output is not taken for staff's."""
    lines = ["#include <stdio.h>"]
    for name, prototype in _STAFFS.items():
        lines += [f'#pragma push_macro("{name}")', f"#undef {name}", f"{prototype};"]
    lines += ['#pragma push_macro("main")', "#ifndef main", "#define main grader_unused_main", "#endif"]
    lines += [f'#pragma push_macro("{name}")' for name in _ALLOCATORS]
    if fails_allocations:
        lines.append(f'#include "{ALLOCATIONS_HEADER}"')
    lines.append(f'#include "{path}"')
    lines += [f'#pragma pop_macro("{name}")' for name in (*_STAFFS, *_ALLOCATORS, "main")]
    return "\n".join([*lines, "void grader_exit(int);", ""]).encode()
