"""Which code counts as the same, and which a criterion is about."""

import pytest

from grader.app.desk.code import Span, spans_for
from grader.app.languages import reading_for
from grader.results.by_hand import Criterion
from grader.results.model import Status, SubmissionResult

C = """int sum(int *items, int n) {
  int total = 0;
  while (n--) total += abs(items[n]);
  puts("a b");
  return total;
}"""
MIPS = "sum: li $t0, 0\nagain: lw $t1, 0($a0)\nadd $t0, $t0, $t1\nbnez $t1, again\njal helper\njr $ra"


@pytest.mark.parametrize(
    ("file", "text", "old", "new", "is_same"),
    [
        ("a.c", C, "total", "t", True),
        ("a.c", C, "\n  ", " /* so */\n\t", True),
        ("a.c", C, "abs", "labs", False),
        ("a.c", C, "= 0", "= 1", False),
        ("a.c", C, "a b", "a  b", False),
        ("a.c", C, "return total", "return n", False),
        ("a.asm", MIPS, "again", "loop", True),
        ("a.asm", MIPS, "$t1", "$15", True),
        ("a.asm", MIPS, ", 0\n", " 0x0 # so\n\n", True),
        ("a.asm", MIPS, "$t1", "$s1", False),
        ("a.asm", MIPS, "$t1", "$t0", False),
        ("a.asm", MIPS, "add", "sub", False),
        ("a.asm", MIPS, "helper", "other", False),
    ],
)
def test_only_names_and_layout_are_seen_through(file, text, old, new, is_same):
    skeleton = reading_for(file).skeleton
    assert (skeleton(text) == skeleton(text.replace(old, new))) == is_same


@pytest.mark.parametrize(
    ("id_", "code", "spans"),
    [
        ("r2_sum", (), [Span("a.c", range(1, 7)), Span("b.asm", range(1, 7))]),
        ("r13_readme", (), [Span("docs/README.md")]),
        ("style", (), []),
        ("style", ("*.c", "helper"), [Span("a.c"), Span("b.asm", range(9, 10))]),
    ],
)
def test_a_criterion_finds_its_code(id_, code, spans):
    sources = {"a.c": C, "b.asm": f"{MIPS}\n\n# Helps.\nhelper: jr $ra\n", "docs/README.md": "sum"}
    result = SubmissionResult("ada", "ada", Status.GRADED, 0, 0, sources=sources)
    assert spans_for(Criterion(id_, "", {}, code), result, frozenset({"sum"})) == spans


def test_a_label_of_data_is_no_function():
    text = ".data\nlamps: .word 1\n.text\nmain: jr $ra"
    assert reading_for("a.asm").functions(text, {"lamps"}) == {"main": range(4, 5)}
