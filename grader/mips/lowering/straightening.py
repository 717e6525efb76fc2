"""Undoes the cutting of straight code into pieces that jump to one another."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.mips.lowering.statements import Statement

_ZERO = ("$zero", "$0", "0")
END = "end of text"
_ENDS = ("j", "jr", END)

Run = list[Statement]
"""Statements up to a jump or a return. Nothing falls into it."""


def straightened(statements: Sequence[Statement]) -> list[Statement]:
    """A run that only one jump leads to takes that jump's place. Labels that nothing names are left out."""
    if not statements:
        return []
    # The last run needs an end too, or it would fall into another once it is moved.
    statements = [*map(_with_plain_jump, statements), Statement(END, [], statements[-1].at)]
    uses = Counter(word for one in statements if one.name for word in one.operands)
    runs = list(_runs([one for one in statements if one.name or uses[one.operands[0]]]))
    movable = {
        run[0].operands[0]: number
        for number, run in enumerate(runs)
        if not run[0].name and uses[run[0].operands[0]] == 1
    }
    jumped_to = {movable.get(_target_of(run)) for run in runs}
    found: list[Statement] = []
    waiting = dict(enumerate(runs))
    for number in sorted(waiting, key=lambda number: number in jumped_to):
        run = waiting.pop(number, [])
        found += run
        while (following := movable.get(_target_of(run), -1)) in waiting:
            run = waiting.pop(following)
            found[-1:] = run[1:]
    return found


def _with_plain_jump(statement: Statement) -> Statement:
    """`j`, for every way of going somewhere whatever happens."""
    name, compared = statement.name, statement.operands[:-1]
    is_always = name in ("beq", "beqz", "bgez", "blez") and all(word in _ZERO for word in compared)
    if name == "b" or is_always or (name == "beq" and len(compared) == 2 and compared[0] == compared[1]):
        return Statement("j", statement.operands[-1:], statement.at)
    return statement


def _runs(statements: Sequence[Statement]) -> Iterator[Run]:
    run: Run = []
    for statement in statements:
        run.append(statement)
        if statement.name in _ENDS:
            yield run
            run = []


def _target_of(run: Run) -> str:
    return "".join(run[-1].operands) if run and run[-1].name == "j" else ""
