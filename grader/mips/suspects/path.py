"""The steps that one failing run took, and where its values came from."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.mips.assembler.lexer import INTEGER, REGISTER
from grader.mips.diagnosis.effects import Action, Roles
from grader.mips.machine import REGISTER_NAMES
from grader.mips.simulator.record import Step
from grader.mips.suspects.bench import Bench, Probe
from grader.mips.suspects.lines import Line
from grader.support.location import Location
from grader.support.words import WORD_MASK, signed

_MOST_STEPS, _STEPS_IN_A_UNIT = 20_000, 8
_STEPS_BACK = 2000
_SMALL = 1 << 16
_SETTING = (Action.COMPUTE, Action.COPY, Action.LOAD)


class Operand(NamedTuple):
    """One that a branch compared."""

    words: str
    is_address: bool = False
    is_small: bool = True
    origin: Location | None = None
    """The line that loaded or worked it out."""
    history: str = ""


def compared(operands: Sequence[Operand]) -> str:
    """Such as `compared 0x103e0588, the address of board[2], with 1`."""
    left, right = operands
    return f"compared {left.words} with {right.words.rstrip(',')}"


def histories(operands: Sequence[Operand]) -> list[str]:
    """A sentence for each that has one."""
    return [operand.history for operand in operands if operand.history]


class Path:
    """Only the start of a long run."""

    def __init__(self, bench: Bench, probe: Probe) -> None:
        self._bench, self._probe = bench, probe
        machine = bench.restart(probe)
        self._steps: list[Step] = []
        self.addresses: list[int] = []
        for record in machine.record(min(_MOST_STEPS, probe.most_steps)):
            self._steps += record
            self.addresses += record.addresses
        self.addresses.append(machine.address)
        bench.count_run()
        bench.work += len(self._steps) // _STEPS_IN_A_UNIT
        numbered = list(enumerate(self.addresses[:-1]))
        self._last = {address: index for index, address in numbered}
        self._first = {address: index for index, address in reversed(numbered)}
        self._roles = Roles(machine.code.instructions)

    def visits(self, address: int) -> list[int]:
        """How many steps come before its last visit there, and before its first."""
        return list(dict.fromkeys(seen[address] for seen in (self._last, self._first) if address in seen))

    def operands(self, test: Line, step: int) -> list[Operand]:
        """What the branch that is that step compared. For a flag, it is what set the flag."""
        start = step - len(test.basics) + 1
        machine = self._bench.restart(self._probe)
        machine.advance(start)
        operands = []
        for token in test.statement.operands:
            if token.kind == REGISTER and token.value:
                operands.append(self.operand(token.value, machine.registers[token.value] & WORD_MASK, start))
            elif token.kind in (REGISTER, INTEGER):
                operands.append(Operand(token.text if token.kind == INTEGER else "0"))
        return operands if len(operands) != 1 else [*operands, Operand("0")]

    def operand(self, register: int, word: int, step: int) -> Operand:
        """The `word` that a register holds before that step."""
        name = self._probe.call.image.name_of(word)
        is_small = abs(signed(word)) < _SMALL
        words = str(signed(word)) if is_small else f"0x{word:08x}"
        operand = Operand(f"{words}, the address of {name}," if name else words, bool(name), is_small)
        return self._with_history(operand, register, step)

    def _with_history(self, operand: Operand, register: int, step: int) -> Operand:
        """Copies are seen through."""
        name, image = REGISTER_NAMES[register], self._probe.call.image
        for at, _, address, _ in reversed(self._steps[max(0, step - _STEPS_BACK) : step]):
            role = self._roles[at]
            if role.action not in _SETTING or role.register != register:
                continue
            if role.action is Action.COPY:
                register = role.source
                continue
            origin = self._bench.machine.code.locations[at]
            place = image.name_of(address) if role.action is Action.LOAD else None
            how = f"was loaded from {place}" if place else "was set"
            return operand._replace(origin=origin, history=f"{name} {how} on line {origin.line}")
        homes = self._probe.call.case.signature.homes.registers
        argument = next((argument for argument, home in homes.items() if home == register), None)
        is_argument = argument and step <= _STEPS_BACK
        return operand._replace(history=f"{name} is the argument {argument}") if is_argument else operand
