"""Assembles a whole program."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import pairwise

from grader.mips.assembler.advice import unknown_label
from grader.mips.assembler.data import DataImage, integer_bytes
from grader.mips.assembler.first_pass import FirstPass
from grader.mips.assembler.forms import NO_LABEL, Basic
from grader.mips.assembler.lexer import SourceError, Token
from grader.mips.assembler.state import Message, ProgramState
from grader.mips.assembler.statement import Statement
from grader.mips.dialects.choice import dialect_of
from grader.mips.dialects.dialect import Dialect
from grader.mips.job import LANDMARK, Assembly, AssemblyProblem, Program
from grader.mips.settings import USUAL, Settings
from grader.support.location import Location

NO_MAIN = 1
"""In place of a start, for a program that must have `main` and has not. No instruction can be there."""

_MAX_LINK_ERRORS = 10


@dataclass
class Code:
    """An assembled program, by address. It is empty if the program had an error."""

    instructions: dict[int, Basic] = field(default_factory=dict)
    locations: dict[int, Location] = field(default_factory=dict)
    functions: dict[str, int] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    """A name for each labelled address: a function's if there is one."""
    data: DataImage = field(default_factory=DataImage)
    statements: list[Statement] = field(default_factory=list)
    variables: dict[str, range] = field(default_factory=dict)
    """For each label of data, the memory up to the next. The first file's label hides any other's."""
    landmarks: list[str] = field(default_factory=list)
    settings: Settings = USUAL
    start: int = USUAL.memory_map.text.start
    """Where a whole program starts."""
    data_end: int = 0
    """The highest address that .data has reached."""

    @property
    def dialect(self) -> Dialect:
        """That of its settings."""
        return dialect_of(self.settings)

    @cached_property
    def entries(self) -> set[int]:
        """Where the assignment's functions start, and the student's own."""
        called = {basic.target for basic in self.instructions.values() if basic.name == "jal"}
        return called | set(_without_landmarks(self.functions).values())

    def mnemonic_at(self, address: int | None) -> str | None:
        """The name of the basic instruction there. None if there is no instruction, or no address."""
        if address is None or address not in self.instructions:
            return None
        return self.instructions[address].name


@lru_cache(maxsize=1)  # a program that has just run is asked for again, to explain its failures
def assemble(program: Program) -> tuple[Assembly, Code]:
    """Each stage runs only if those before it found no error, so the first error is the one MARS shows."""
    dialect = dialect_of(program.settings)
    program = replace(program, units=tuple(map(dialect.separate, program.units)))
    lines = [line for unit in program.units for line in unit.lines]
    origins = [origin for unit in program.units for origin in unit.origins]
    state = ProgramState(program.settings, dialect, program.required)
    code = Code(data=state.data, settings=program.settings)

    files = _read_files(program, state)
    if not state.errors:
        for file in files:
            file.run()
        _fill_in_global_labels(state)
    if not state.errors:
        _link(files, state, code, origins)
    if state.errors:
        return Assembly(errors=_problems(dialect.advise(state.errors, lines), lines, origins)), Code()

    if files:
        code.functions = _find_functions(program, files[0])
        code.landmarks = [name for name in files[0].directives.labels if name.startswith(LANDMARK)]
    code.start = _start_of(state, files, code)
    code.data_end = _end_of_data(state)
    code.labels = _name_addresses(files, state, code.functions)
    code.variables = _find_variables(files, state)
    warnings = _problems(dialect.advise(state.warnings, lines), lines, origins)
    return Assembly((), warnings, frozenset(code.functions), _static_data(state)), code


def _read_files(program: Program, state: ProgramState) -> list[FirstPass]:
    """Splits each file into tokens, and stops after the first that has an error."""
    files = []
    first_line = 0
    for unit in program.units:
        files.append(FirstPass(state, unit.lines, first_line))
        if state.errors:
            break
        first_line += len(unit.lines)
    return files


def _problems(
    messages: list[Message], lines: list[str], origins: list[Location]
) -> tuple[AssemblyProblem, ...]:
    """Each distinct message once, at its place in the student's files."""
    return tuple(
        AssemblyProblem(origins[line], text, _column(token, lines[line]))
        for line, text, token in dict.fromkeys(messages)
    )


def _column(token: Token | None, line: str) -> int | None:
    """Counted from 1. None if the line does not show the token, as when an .eqv supplied it."""
    if token is None or token.text not in line:
        return None
    return line.index(token.text) + 1


def _find_functions(program: Program, file: FirstPass) -> dict[str, int]:
    """Those of the assignment's functions that this file can see as labels in .text."""
    functions = {}
    for name in program.functions:
        address = file.directives.find(name)
        if address is not None and address in program.settings.memory_map.text:
            functions[name] = address
    return functions


def _start_of(state: ProgramState, files: list[FirstPass], code: Code) -> int:
    memory, main = state.settings.memory_map, state.global_labels.get("main")
    # A program can put code of its own in the place of the start-up code.
    if state.dialect.startup and memory.text.start not in code.instructions:
        mains = (file.directives.find("main") for file in files)
        return next((main for main in mains if main and memory.is_instruction_address(main)), NO_MAIN)
    if state.settings.start_at_main and main is not None and memory.is_instruction_address(main):
        return main
    return memory.text.start


def _end_of_data(state: ProgramState) -> int:
    edges = (state.next_address[".data"], *state.data_edges)
    return max((edge for edge in edges if edge in state.settings.memory_map.data), default=0)


def _name_addresses(files: list[FirstPass], state: ProgramState, functions: dict[str, int]) -> dict[int, str]:
    """A function's name wins, then a global label. Among equals in a file, the first wins."""
    names: dict[int, str] = {}
    local_labels = [file.directives.labels for file in files]
    for labels in (*local_labels, state.global_labels, functions):
        names |= {address: name for name, address in reversed(_without_landmarks(labels).items())}
    return names


def _without_landmarks(labels: dict[str, int]) -> dict[str, int]:
    return {name: address for name, address in labels.items() if not name.startswith(LANDMARK)}


def _find_variables(files: list[FirstPass], state: ProgramState) -> dict[str, range]:
    own, others = (
        [file.directives.labels for file in files[:1]],
        [file.directives.labels for file in files[1:]],
    )
    tables = [*reversed(others), state.global_labels, *own]
    starts = {address for table in tables for address in table.values()}
    edges = sorted({*starts, *state.data_edges, *state.next_address.values()})
    following = dict(pairwise(edges))
    is_last = set(state.next_address.values())  # nothing has been declared there
    return {
        name: range(address, address if address in is_last else following.get(address, address))
        for table in tables
        for name, address in table.items()
        if state.settings.memory_map.is_data_address(address)
    }


def _static_data(state: ProgramState) -> tuple[range, ...]:
    memory = state.settings.memory_map
    declared = (
        range(memory.extern_start, state.next_address[".extern"]),
        range(memory.static_start, state.next_address[".data"]),
    )
    return tuple(region for region in declared if region)


def _fill_in_global_labels(state: ProgramState) -> None:
    for later in state.later_labels:
        if (address := state.global_labels.get(later.token.text)) is None:
            messages = state.warnings if state.may_lack(later.token.text) else state.errors
            messages.append(Message(later.line, f"there is no label {later.token.text}", later.token))
        else:
            state.data.write(later.address, integer_bytes(address, later.size))


class _UnknownLabelError(Exception):
    def __init__(self, token: Token) -> None:
        self.token = token


def _address_of(file: FirstPass, files: list[FirstPass], token: Token) -> int:
    address = file.directives.find(token.text)
    if address is None:
        later_files = [other.directives for other in files[files.index(file) + 1 :]]
        address = file.directives.find_in(later_files, token.text)
    if address is None:
        raise _UnknownLabelError(token)
    return address


def _report_unknown(
    label: Token, line: int, file: FirstPass, files: list[FirstPass], state: ProgramState
) -> None:
    messages = state.warnings if state.may_lack(label.text) else state.errors
    # Finding the nearest label is slow, and there is no end to the warnings that a file can have.
    candidates = file.directives.labels if len(messages) < _MAX_LINK_ERRORS else {}
    is_elsewhere = any(label.text in other.directives.labels for other in files)
    messages.append(Message(line, str(unknown_label(label, candidates, is_elsewhere)), label))


def _link(files: list[FirstPass], state: ProgramState, code: Code, origins: list[Location]) -> None:
    misplaced, memory = [], state.settings.memory_map
    for file in files:
        code.statements += file.statements
        address_of = partial(_address_of, file, files)
        for statement in file.statements:
            try:
                expansion = statement.link(address_of)
            except SourceError as error:
                state.errors.append(Message(statement.written_line, str(error), error.token))
                expansion = []
            except _UnknownLabelError as error:
                _report_unknown(error.token, statement.written_line, file, files, state)
                expansion = [NO_LABEL] * len(statement.draft) if state.may_lack(error.token.text) else []
            if len(state.errors) >= _MAX_LINK_ERRORS:
                return
            for index, instruction in enumerate(expansion):
                address = statement.address + 4 * index
                if address in code.instructions or not memory.is_instruction_address(address):
                    misplaced.append(Message(statement.line, f"there is no room for code at 0x{address:08x}"))
                code.instructions[address] = instruction
                code.locations[address] = origins[statement.line]
    state.errors += misplaced
