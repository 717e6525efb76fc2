"""SPIM's system services. None fails on bad input, or at the end of it."""

from grader.mips.dialects.spim.numbers import as_single, leading_integer, leading_real, printed
from grader.mips.job import Read
from grader.mips.machine import A0, V0
from grader.mips.simulator import syscalls
from grader.mips.simulator.syscalls import Service, Syscalls

_A1, _A2 = A0 + 1, A0 + 2
_LONGEST_NUMBER = 255


def _typed(run: Syscalls, most: int) -> bytes:
    """To the end of the line, with its LF. What is left of a longer line stays for the next read."""
    data = bytearray()
    while len(data) < most and not data.endswith(b"\n") and (byte := run.files.read(0, 1)):
        data += byte
    if data:
        run.reads.append(Read(len(run.files.stdout), len(data)))
    return bytes(data)


def _typed_number(run: Syscalls) -> str:
    return _typed(run, _LONGEST_NUMBER).decode("latin-1")


def _print_string(run: Syscalls, address: int) -> None:
    run.files.write(1, run.string_at(address).encode("latin-1"))


def _print_character(run: Syscalls, value: int) -> None:
    run.files.write(1, bytes([value & 0xFF]))


def _read_integer(run: Syscalls, _: int) -> None:
    run.registers[V0] = leading_integer(_typed_number(run))


def _read_single(run: Syscalls, _: int) -> None:
    run.core.singles[0] = as_single(leading_real(_typed_number(run)))


def _read_double(run: Syscalls, _: int) -> None:
    run.core.doubles[0] = leading_real(_typed_number(run))


def _read_string(run: Syscalls, address: int) -> None:
    if (room := run.registers[_A1]) > 0:
        run.store(address, _typed(run, room - 1) + b"\0")


def _read_character(run: Syscalls, _: int) -> None:
    key = run.scripted_key()
    if key is None:
        key = int.from_bytes(_typed(run, 1), "little", signed=True) or ord("\n")
    run.registers[V0] = key


def _open(run: Syscalls, name: int) -> None:
    path = run.string_at(name).encode("latin-1").decode(errors="replace")
    run.registers[V0] = run.files.open(path, run.registers[_A1])


def _read(run: Syscalls, descriptor: int) -> None:
    size = run.registers[_A2]
    data = run.files.read(descriptor, min(size, syscalls.LARGEST_READ_BYTES)) if size >= 0 else None
    run.store(run.registers[_A1], data or b"")
    run.registers[V0] = -1 if data is None else len(data)
    if descriptor == 0 and data:
        run.reads.append(Read(len(run.files.stdout), len(data)))


def _write(run: Syscalls, descriptor: int) -> None:
    address, size = run.registers[_A1], run.registers[_A2]
    data = bytes(run.load(address + offset) for offset in range(size))
    run.registers[V0] = size if size >= 0 and run.files.write(descriptor, data) else -1


def _close(run: Syscalls, descriptor: int) -> None:
    run.registers[V0] = 0 if run.files.is_open(descriptor) else -1
    run.files.close(descriptor)


SERVICES: dict[int, Service] = {
    # print_int, sbrk and the two exits are as in MARS.
    **{number: syscalls.SERVICES[number] for number in (1, 9, 10, 17)},
    2: lambda run, _: run.print(printed(run.core.singles[12], ".8f")),
    3: lambda run, _: run.print(printed(run.core.doubles[12 // 2], ".18g")),
    4: _print_string,
    5: _read_integer,
    6: _read_single,
    7: _read_double,
    8: _read_string,
    11: _print_character,
    12: _read_character,
    13: _open,
    14: _read,
    15: _write,
    16: _close,
}
