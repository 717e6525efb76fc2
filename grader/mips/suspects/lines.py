"""A program as the statements that a student wrote, grouped by function."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from grader.mips.assembler.assemble import Code
from grader.mips.assembler.forms import Basic, Form, OutOfRangeError
from grader.mips.assembler.lexer import FLOAT_REGISTER, INTEGER, REGISTER
from grader.mips.assembler.statement import Statement
from grader.mips.diagnosis.effects import ACCESSES, CALLS, STORES, effect_of
from grader.mips.flow import reachable
from grader.mips.job import Unit
from grader.mips.simulator.table import BRANCHES
from grader.mips.tokens import tokenize
from grader.support.location import Location

_AT = 1
_TEMPORARY_OR_SAVED = frozenset(range(8, 26))
_LINES_AHEAD = 60


@dataclass(eq=False)
class Line:
    """One statement, with the basic instructions that it became."""

    statement: Statement
    code: Code

    def __post_init__(self) -> None:
        self.address, self.name = self.statement.address, self.statement.name
        self.end = self.address + 4 * len(self.statement.draft)
        self.basics = [self.code.instructions[at] for at in range(self.address, self.end, 4)]
        self.last = self.basics[-1]

    @property
    def location(self) -> Location:
        """In a macro, that of its call."""
        return self.code.locations[self.address]

    @property
    def is_call(self) -> bool:
        """Such as `jal`."""
        return self.last.name in CALLS

    @property
    def target(self) -> int | None:
        """Where it branches or jumps to. A call has none."""
        is_jump = self.last.name in BRANCHES and not self.is_call
        return self.last.target if is_jump else None

    @property
    def is_test(self) -> bool:
        """A branch that can go either way."""
        return self.target is not None and self.name not in ("j", "b")

    @property
    def leaves(self) -> bool:
        """Whether the next line never runs after it."""
        return self.name in ("j", "b", "jr")

    @property
    def base(self) -> int | None:
        """The register of a load's or a store's address."""
        return self.last.base if self.last.name in ACCESSES and self.last.base > _AT else None

    @cached_property
    def reads(self) -> set[int]:
        """The registers that the student named, and whose values it takes."""
        read = {self.last.operands[0]} if self.last.name in STORES else set()
        for effect in map(effect_of, self.basics):
            read |= {*effect.uses, effect.copies or 0}
        return read - {0, _AT}

    @cached_property
    def writes(self) -> set[int]:
        """The same, for those that it sets."""
        return {register for basic in self.basics for register in effect_of(basic).sets} - {0, _AT}

    @cached_property
    def values(self) -> list[int] | None:
        """Its operands as numbers. None if it cannot be put together again from them."""
        if any(basic.skips for basic in self.statement.draft):
            return None
        values = []
        for token in self.statement.operands:
            if token.kind in (REGISTER, FLOAT_REGISTER, INTEGER):
                values.append(token.value)
            elif self.last.name in BRANCHES:
                values.append(self.last.target)
            elif token.text in self.code.variables:
                values.append(self.code.variables[token.text].start)
            else:
                return None
        return values

    def operands_of(self, kind: str) -> list[tuple[int, int]]:
        """The index and the value of each of that kind."""
        tokens = enumerate(self.statement.operands)
        return [(index, token.value) for index, token in tokens if token.kind == kind] if self.values else []

    def with_operand(self, index: int, value: int) -> list[Basic] | None:
        """None if the instruction cannot have that."""
        assert self.values
        return _expanded(self.statement.form, [*self.values[:index], value, *self.values[index + 1 :]])

    def renamed(self, name: str) -> list[Basic] | None:
        """Another instruction with the same operands. None if there is no such."""
        forms = self.code.dialect.forms
        shape = next((shape for shape, form in forms[self.name].items() if form is self.statement.form), "?")
        form = forms.get(name, {}).get(shape)
        return _expanded(form, self.values) if form and self.values else None


def _expanded(form: Form, values: list[int]) -> list[Basic] | None:
    try:
        basics = form(*values)
    except OutOfRangeError:
        return None
    return None if any(basic.skips for basic in basics) else basics


class Listing:
    """The student's own lines. Each is made when it is first needed."""

    def __init__(self, code: Code, source: Unit, is_own: Callable[[Location], bool]) -> None:
        self.code, self._source, self._is_own = code, source, is_own
        self._statements = {statement.address: statement for statement in code.statements}
        self._lines: dict[int, Line] = {}
        self._bodies: dict[int, set[int]] = {}

    def at(self, address: int) -> Line | None:
        """The one that starts there."""
        if address not in self._lines:
            if address not in self._statements or not self._is_own(self.code.locations[address]):
                return None
            self._lines[address] = Line(self._statements[address], self.code)
        return self._lines[address]

    def holding(self, address: int) -> Line | None:
        """The one that an instruction is a part of."""
        while address in self.code.instructions and address not in self._statements:
            address -= 4
        return self.at(address)

    def before(self, line: Line) -> Line | None:
        """The one above it."""
        return self.holding(line.address - 4)

    def among(self, addresses: Iterable[int]) -> list[Line]:
        """Those that start at any of them, from the top down."""
        return [line for address in sorted(addresses) if (line := self.at(address))]

    def definition_of(self, constant: str, line: Line) -> Location:
        """The line itself, unless it has that constant by a name."""
        names = tokenize(self._source.lines[line.statement.written_line])
        for text, origin in self._source:
            tokens = tokenize(text) if constant in text else []
            if (
                len(tokens) == 3
                and tokens[2] == constant
                and constant not in names
                and set(tokens) & set(names)
            ):
                return origin
        return line.location

    def is_unused(self, line: Line) -> bool:
        """Whether it works out a value that no way onward reads."""
        if len(line.writes) != 1 or line.is_call or not line.writes <= _TEMPORARY_OR_SAVED:
            return False
        seen, waiting = set[int](), [line.end]
        while waiting and len(seen) < _LINES_AHEAD:
            if waiting[-1] in seen or not (later := self.at(waiting[-1])):
                waiting.pop()
                continue
            seen.add(waiting.pop())
            if later.reads & line.writes:
                return False
            if not later.writes & line.writes:
                waiting += [later.target] if later.target is not None else []
                waiting += [] if later.leaves else [later.end]
        return not waiting

    def body(self, entry: int) -> set[int]:
        """The instructions of one function, without those that it calls."""
        if entry not in self._bodies:
            self._bodies[entry] = reachable(self.code, [entry], enters_calls=False)
        return self._bodies[entry]

    def scope(self, entry: int, graded: Collection[int]) -> set[int]:
        """The instructions of a function, and of those of its helpers that are not `graded` themselves."""
        scope: set[int] = set()
        waiting = [entry]
        while waiting:
            new = self.body(waiting.pop()) - scope
            scope |= new
            calls = (self.code.instructions[address] for address in new)
            waiting += (call.target for call in calls if call.name == "jal" and call.target not in graded)
        return scope

    def span_of(self, line: Line) -> range:
        """From the function's start that is nearest above it, to the next one's."""
        entries = self.code.entries
        start = max((entry for entry in entries if entry <= line.address), default=self.code.start)
        return range(start, min((entry for entry in entries if entry > line.address), default=1 << 32))

    def function_of(self, line: Line) -> list[Line]:
        """All the lines of that span."""
        span = self.span_of(line)
        return self.among(address for address in self._statements if address in span)
