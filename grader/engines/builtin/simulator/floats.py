"""Coprocessor 1. Its registers hold bits, as signed words."""

import math
import operator
import struct
from collections.abc import Callable

from grader.engines.builtin.simulator.memory import Memory
from grader.engines.builtin.simulator.stops import ADDRESS_LOAD, ADDRESS_STORE, Trap
from grader.engines.job import Cause
from grader.mips.machine import WORD_MASK, signed

_LARGEST_WORD = 2**31 - 1
_FLAGS = 8


def _divide(left: float, right: float) -> float:
    if right:
        return left / right
    return left * math.copysign(math.inf, right)  # which is NaN for zero and for NaN


_ARITHMETIC: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": _divide,
    "sqrt": lambda value: math.sqrt(value) if value >= 0 else math.nan,
}
_COMPARISONS = {"eq": operator.eq, "le": operator.le, "lt": operator.lt}
_ROUNDINGS: dict[str, Callable[[float], int]] = {
    "ceil": math.ceil,
    "floor": math.floor,
    "round": round,
    "trunc": math.trunc,
}


class FloatUnit:
    def __init__(self, memory: Memory, registers: list[int]) -> None:
        self.bits = [0] * 32
        self._flags = [False] * _FLAGS
        self._memory = memory
        self._registers = registers

    def reset(self) -> None:
        self.bits[:] = [0] * 32
        self._flags[:] = [False] * _FLAGS

    def flag(self, number: int) -> bool:
        return self._flags[number if number < _FLAGS else 0]

    def read(self, number: int, form: str) -> float:
        """`form` is a mnemonic's s, d or w."""
        if form == "w":
            return self.bits[number]
        if form == "s":
            return float(struct.unpack("<f", struct.pack("<i", self.bits[number]))[0])
        return float(struct.unpack("<d", struct.pack("<2i", *self.bits[number : number + 2]))[0])

    def write(self, number: int, form: str, value: float) -> None:
        if math.isnan(value):
            value = math.nan  # Java stores every NaN as the same bits
        if form == "d":
            self.bits[number : number + 2] = struct.unpack("<2i", struct.pack("<d", value))
            return
        try:
            data = struct.pack("<f", value)
        except OverflowError:
            data = struct.pack("<f", math.copysign(math.inf, value))
        (self.bits[number],) = struct.unpack("<i", data)

    def load_double(self, number: int, address: int) -> None:
        _check_double_access(number, address, Cause.UNALIGNED_LOAD, ADDRESS_LOAD)
        self.bits[number] = self._memory.load_word(address)
        self.bits[number + 1] = self._memory.load_word(address + 4)

    def store_double(self, number: int, address: int, instruction: int) -> None:
        _check_double_access(number, address, Cause.UNALIGNED_STORE, ADDRESS_STORE)
        self._memory.store_word(address, self.bits[number], instruction)
        self._memory.store_word(address + 4, self.bits[number + 1], instruction)

    def operation(self, mnemonic: str) -> Callable[..., None]:
        """The function for a dotted mnemonic such as `add.s` or `cvt.w.d`. It takes the operands' numbers."""
        stem, *middle, form = mnemonic.split(".")

        def compare(flag: int, left: int, right: int) -> None:
            _require_even(form, left, right)
            if flag < _FLAGS:
                self._flags[flag] = _COMPARISONS[middle[0]](self.read(left, form), self.read(right, form))

        def convert(target: int, source: int) -> None:
            _require_even(middle[0], target)
            _require_even(form, source)
            value = self.read(source, form)
            if middle[0] == "w":
                self.bits[target] = _to_word(stem, value)
            else:
                self.write(target, middle[0], value)

        def calculate(target: int, *sources: int) -> None:
            _require_even(form, target, *sources)
            self.write(target, form, _ARITHMETIC[stem](*[self.read(source, form) for source in sources]))

        def move(target: int, source: int, condition: int = 0) -> None:
            _require_even(form, target, source)
            if self._should_move(stem, condition):
                width = 2 if form == "d" else 1
                self.bits[target : target + width] = self.bits[source : source + width]
                top = target + width - 1
                if stem in ("abs", "neg"):
                    self.bits[top] = (
                        self.bits[top] & _LARGEST_WORD if stem == "abs" else signed(self.bits[top] ^ 2**31)
                    )

        if middle:
            return compare if stem == "c" else convert
        return calculate if stem in _ARITHMETIC else move

    def _should_move(self, stem: str, condition: int) -> bool:
        if stem in ("movf", "movt"):
            return self.flag(condition) == (stem == "movt")
        if stem in ("movn", "movz"):
            return bool(self._registers[condition]) == (stem == "movn")
        return True


def _require_even(form: str, *numbers: int) -> None:
    if form == "d" and any(number % 2 for number in numbers):
        raise Trap(Cause.ODD_FLOAT_REGISTER)


def _check_double_access(number: int, address: int, cause: Cause, code: int) -> None:
    _require_even("d", number)
    if address % 8:
        raise Trap(cause, address & WORD_MASK, code)


def _to_word(stem: str, value: float) -> int:
    if stem == "cvt":
        return 0 if math.isnan(value) else int(max(-(2**31), min(_LARGEST_WORD, value)))
    return _ROUNDINGS[stem](value) if -(2**31) <= value <= _LARGEST_WORD else _LARGEST_WORD
