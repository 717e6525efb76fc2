"""A hot loop on Unicorn, which compiles MIPS to machine code as QEMU does."""

import statistics
import struct
import time

import unicorn
from unicorn import mips_const

from grader.mips import machine
from grader.mips.assembler.assemble import assemble
from grader.mips.assembler.forms import Basic
from grader.mips.includes import expand_includes
from grader.mips.job import Job, Program
from grader.mips.memory_map import DEFAULT

_OPCODES = {"j": 2, "jal": 3, "beq": 4, "addiu": 9, "andi": 12, "lw": 35, "sw": 43}
_FUNCTIONS = {"jr": 8, "addu": 33}
_JUMPS = ("j", "jal", "jr", "beq")
_ROOM_BYTES = 1 << 16


def instructions_per_second(source: str, job: Job) -> float:
    """With the job's step limit. The no-op in each delay slot counts too, in Unicorn's favour."""
    lines = []
    for line in source.splitlines():
        lines.append(line)
        if any(word in (*_JUMPS, "beqz") for word in line.split()):
            lines.append("nop")
    _, code = assemble(Program((expand_includes("loop", {"loop": "\n".join(lines)}.get),)))
    words = [_encoded(instruction, at) for at, instruction in sorted(code.instructions.items())]

    emulator = unicorn.Uc(unicorn.UC_ARCH_MIPS, unicorn.UC_MODE_MIPS32 | unicorn.UC_MODE_LITTLE_ENDIAN)
    for address in (DEFAULT.text.start, DEFAULT.global_pointer, DEFAULT.stack_pointer):
        emulator.mem_map(address - address % _ROOM_BYTES, _ROOM_BYTES)
    emulator.mem_write(DEFAULT.text.start, struct.pack(f"<{len(words)}I", *words))
    times = []
    for _ in range(4):
        emulator.reg_write(mips_const.UC_MIPS_REG_GP, job.registers[machine.GP])
        emulator.reg_write(mips_const.UC_MIPS_REG_SP, job.registers[machine.SP])
        start = time.perf_counter()
        emulator.emu_start(DEFAULT.text.start, 0, count=job.limits.instructions)
        times.append(time.perf_counter() - start)
    assert any(emulator.mem_read(DEFAULT.global_pointer, 256)), "the loop has not run"
    return job.limits.instructions / statistics.median(times[1:])


def _encoded(instruction: Basic, at: int) -> int:
    """Only what that loop has."""
    name, operands = instruction.name, instruction.operands
    if name == "nop":
        return 0
    if name == "jr":
        return operands[0] << 21 | _FUNCTIONS[name]
    if name == "addu":
        target, left, right = operands
        return left << 21 | right << 16 | target << 11 | _FUNCTIONS[name]
    if name in ("j", "jal"):
        return _OPCODES[name] << 26 | instruction.target >> 2
    if name == "beq":
        source, other, number = operands[0], operands[1], (instruction.target - at - 4) // 4
    elif name in ("lw", "sw"):
        other, number, source = operands
    else:
        other, source, number = operands
    return _OPCODES[name] << 26 | source << 21 | other << 16 | number & 0xFFFF
