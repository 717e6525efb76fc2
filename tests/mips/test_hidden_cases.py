"""When a hidden case stops the grading, the reason gives nothing of that case away."""

import re

from grader import api
from tests.helpers import TINY, edited, write


def test_what_the_engine_lacks(course, tmp_path):
    cases = course / "cases/tiny/clamp.yaml"
    write(
        cases, cases.read_text() + "  - {id: s, hidden: true, given: {values: 1, length: 1, limit: 1004}}\n"
    )
    probe = "clamp: bne $a2, 1004, fine\nandi $t0, $a2, 12\nori $t0, 0xffff0000\nlw $t0, ($t0)\nfine:"
    source = write(tmp_path / "tiny.asm", edited(TINY, "clamp:", probe))
    (public,), (staff,) = (
        api.check(source, course, show_hidden=shown).submissions for shown in (False, True)
    )
    assert (public.status, public.score) == ("needs-review", None)
    assert public.reason.startswith("the program uses something in a hidden case, which the builtin engine")
    assert "tiny.asm:" in staff.reason and "0xffff000c" in staff.reason


def test_what_a_checker_raises(tmp_path):
    write(tmp_path / "cases/a/c.yaml", "cases: [{id: secret, hidden: true, given: {stdin: swordfish}}]")
    write(
        tmp_path / "cases/a/assignment.yaml",
        "{format: 1, name: a, reference: a, submission: a.asm, parts: [{id: a, points: 1, cases: c.yaml}]}",
    )
    write(
        tmp_path / "reference/a/__init__.py",
        "from grader.layout import WholeProgram\n"
        "def a(stdin, arguments): return ''\n"
        "def judge(stdin, arguments, output): return int(stdin) if output else None\n"
        "FUNCTIONS = [WholeProgram(a, judge)]\n",
    )
    source = write(tmp_path / "a.asm", "li $v0, 1\nsyscall\n")
    assert not re.search("swordfish|secret", repr(api.check(source, tmp_path)))
    assert "swordfish" in api.check(source, tmp_path, show_hidden=True).submissions[0].reason
