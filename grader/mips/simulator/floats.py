"""Coprocessor 1. Its registers are one buffer, seen as words, floats or doubles."""

import math
import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from grader.mips.job import Cause
from grader.mips.simulator.memory import Memory
from grader.mips.simulator.stops import ADDRESS_LOAD, ADDRESS_STORE, Trap
from grader.support.words import WORD_MASK

FLAGS = 8
_SMALLEST_WORD, _LARGEST_WORD = -(2**31), 2**31 - 1


class FloatUnit:
    """The float registers and condition flags. `doubles[n]` is the pair that starts at register 2n."""

    def __init__(self, memory: Memory) -> None:
        self._buffer = memoryview(bytearray(4 * 32))
        self._words = self._buffer.cast("i")
        self.singles, self.doubles = self._buffer.cast("f"), self._buffer.cast("d")
        self._flags = [False] * FLAGS
        self._memory = memory

    @property
    def result(self) -> tuple[int, ...]:
        """The bits of $f0 and $f1, unsigned, where a function returns a float or a double."""
        return struct.unpack_from("2I", self._buffer)

    def reset(self, words: Sequence[int]) -> None:
        """Takes all 32 registers' bits, or none for zeros, and clears the flags."""
        self._buffer[:] = struct.pack("32I", *words) if words else bytes(len(self._buffer))
        self._flags[:] = [False] * FLAGS

    def namespace(self) -> dict[str, Any]:
        """What translated code can name."""
        return {
            "F": self._words,
            "Fs": self.singles,
            "Fd": self.doubles,
            "flags": self._flags,
            "NaN": math.nan,
            "load_double": self._load_double,
            "store_double": self._store_double,
            "odd_register": _odd_register,
            "divide_by_zero": lambda value, zero: value * math.copysign(math.inf, zero),
            "square_root": lambda value: math.sqrt(value) if value >= 0 else math.nan,
            "cvt_to_word": _cast_to_word,
            **{
                f"{way.__name__}_to_word": partial(_round_to_word, way)
                for way in (math.ceil, math.floor, math.trunc, round)
            },
        }

    def _load_double(self, number: int, address: int) -> None:
        _check_double_access(number, address, Cause.UNALIGNED_LOAD, ADDRESS_LOAD)
        self._words[number] = self._memory.load_word(address)
        self._words[number + 1] = self._memory.load_word(address + 4)

    def _store_double(self, number: int, address: int, instruction: int) -> None:
        _check_double_access(number, address, Cause.UNALIGNED_STORE, ADDRESS_STORE)
        self._memory.store_word(address, self._words[number], instruction)
        self._memory.store_word(address + 4, self._words[number + 1], instruction)


def _odd_register() -> NoReturn:
    raise Trap(Cause.ODD_FLOAT_REGISTER)


def _check_double_access(number: int, address: int, cause: Cause, code: int) -> None:
    if number % 2:
        _odd_register()
    if address % 8:
        raise Trap(cause, address & WORD_MASK, code)


def _cast_to_word(value: float) -> int:
    return 0 if math.isnan(value) else int(max(_SMALLEST_WORD, min(_LARGEST_WORD, value)))


def _round_to_word(way: Callable[[float], Any], value: float) -> int:
    return int(way(value)) if _SMALLEST_WORD <= value <= _LARGEST_WORD else _LARGEST_WORD
