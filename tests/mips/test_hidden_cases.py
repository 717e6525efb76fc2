"""When a hidden case stops the grading, the reason gives nothing of that case away."""

import re

from grader import api
from tests.helpers import write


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
