"""What code does, in a few operations that every language is put into.

Which way a test comes out is left unsaid, so `a < b` and `a >= b` are both `less(a, b)`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from grader.support.location import Location

Operand = str | int
"""A variable's name, or a constant."""

ENTRY, LABEL, JUMP, BRANCH, RETURN = "entry", "label", "jump", "branch", "return"
CALL, STORE, LOAD, COPY, INPUT = "call", "store", "load", "copy", "input"
ADD, SUBTRACT, MULTIPLY, SHIFT, OR, XOR, AND = "add", "subtract", "multiply", "shift", "or", "xor", "and"
DIVIDE, REMAINDER, SHIFT_RIGHT, LESS, EQUAL = "divide", "remainder", "shift right", "less", "equal"
TRUTH = "truth"
"""It sets a variable to how some tests came out, so a test of that variable is no new one."""
EFFECTS = (BRANCH, CALL, RETURN, STORE)


class Step(NamedTuple):
    """Any other `operation` than those above stands only for itself."""

    operation: str
    at: Location
    result: str | None = None
    operands: Sequence[Operand] = ()
    detail: str = ""
    """The label of a label, a jump or a branch. Otherwise what no disguise can change, such as `printf`."""
    spelling: str = ""
    """How its author chose to write it, such as `bge`. It has no name of theirs."""
    kept_in: str = ""
    """The kind of variable that has the result, such as `$s` or `float`. A temporary has none."""
