"""Syscalls 50 to 59. A dialog's message is a line of output, and its answer a line of input."""

import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from grader.mips.java import format_real, parse_real, utf16_units
from grader.mips.machine import A0
from grader.mips.simulator.stops import Crash
from grader.support.words import signed

if TYPE_CHECKING:
    from grader.mips.simulator.syscalls import Syscalls

CANCEL = "[cancel]"
_BUTTONS = {"yes": 0, "y": 0, "no": 1, "n": 1, "cancel": 2, CANCEL: 2}
_STATUS, _A2 = A0 + 1, A0 + 2
_OK, _UNREADABLE, _CANCELLED, _EMPTY, _TOO_LONG = 0, -1, -2, -3, -4


def _show(calls: "Syscalls", *pieces: str) -> None:
    calls.print("".join(pieces) + "\n")


def _ask(calls: "Syscalls", message: int) -> str | None:
    """None if there is no text to read, and then the status says why."""
    _show(calls, calls.string_at(message))
    answer = calls.line()
    if answer in (CANCEL, ""):
        calls.registers[_STATUS] = _CANCELLED if answer else _EMPTY
        return None
    return answer


def _confirm(calls: "Syscalls", message: int) -> None:
    _show(calls, calls.string_at(message))
    if (button := _BUTTONS.get(calls.line().strip(" \t").lower())) is None:
        raise Crash
    calls.registers[A0] = button


def _ask_integer(calls: "Syscalls", message: int) -> None:
    answer = _ask(calls, message)
    calls.registers[A0] = 0
    if answer is None:
        return
    match = re.fullmatch(r"([+-]?)0*(\d{1,10})", answer)
    if match and (value := int(match[1] + match[2])) == signed(value):
        calls.registers[A0], calls.registers[_STATUS] = value, _OK
    else:
        calls.registers[_STATUS] = _UNREADABLE


def _ask_real(calls: "Syscalls", message: int, registers: "memoryview[float]") -> None:
    answer = _ask(calls, message)
    registers[0] = 0.0
    if answer is None:
        return
    if (value := parse_real(answer)) is None:
        calls.registers[_STATUS] = _UNREADABLE
    else:
        registers[0], calls.registers[_STATUS] = math.nan if math.isnan(value) else value, _OK


def _ask_string(calls: "Syscalls", message: int) -> None:
    buffer, room = calls.registers[_STATUS], signed(calls.registers[_A2] - 1)
    if (answer := _ask(calls, message)) is None:
        return
    units = utf16_units(answer)
    calls.store(buffer, [*units, ord("\n")][: max(room, 0)])
    calls.store(buffer + min(len(units) + 1, room), [0])
    calls.registers[_STATUS] = _TOO_LONG if len(units) > room else _OK


DIALOGS: dict[int, Callable[["Syscalls", int], None]] = {
    50: _confirm,
    51: _ask_integer,
    52: lambda calls, message: _ask_real(calls, message, calls.core.singles),
    53: lambda calls, message: _ask_real(calls, message, calls.core.doubles),
    54: _ask_string,
    55: lambda calls, message: _show(calls, calls.string_at(message)),
    56: lambda calls, message: _show(calls, calls.string_at(message), str(calls.registers[_STATUS])),
    57: lambda calls, message: _show(
        calls, calls.string_at(message), format_real(calls.core.singles[12], precision=24)
    ),
    58: lambda calls, message: _show(
        calls, calls.string_at(message), format_real(calls.core.doubles[12 // 2], precision=53)
    ),
    59: lambda calls, message: _show(
        calls, calls.string_at(message), calls.string_at(calls.registers[_STATUS])
    ),
}
