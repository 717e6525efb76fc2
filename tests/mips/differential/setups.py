"""Trials under MARS's settings, and programs that use the keyboard, the display and the clock."""

import re
from dataclasses import replace
from random import Random

from grader.mips.job import Limits, Unit
from grader.mips.machine import RA
from grader.mips.memory_map import DEFAULT
from grader.mips.script import Key, Moment, Script
from grader.mips.settings import MemoryLayout, ReadChar, Settings
from grader.mips.startup import starting_job
from tests.mips.differential.trials import as_program, trial


def any_settings(random):
    return Settings(
        start_at_main=random.random() < 0.5,
        delayed_branching=random.random() < 0.5,
        memory=random.choice(list(MemoryLayout)),
        read_char=random.choice(list(ReadChar)),
    )


def _moved(address, memory):
    """To the same place in another memory map, so that a program's addresses are still worth trying."""
    starts = {
        DEFAULT.text.start: memory.text.start,
        DEFAULT.static_start: memory.static_start,
        DEFAULT.static_start + 0x10000: memory.static_start + 0x400,
        DEFAULT.global_pointer: memory.global_pointer,
        DEFAULT.data.stop: memory.stack.stop,
        DEFAULT.stack.stop - 0x1000: memory.stack.stop - 0x100,
        DEFAULT.kernel_text.start: memory.kernel_text.start,
        DEFAULT.kernel_data.start: memory.kernel_data.start,
        1 << 32: memory.devices.stop + 1,
    }
    near = [start for start in starts if -8 <= address - start < 0x400] if memory.is_compact else []
    return (starts[near[0]] + address - near[0]) % 2**32 if near else address


def trial_with_settings(number):
    random = Random(number)
    program, jobs = trial(number)
    settings = any_settings(random)
    memory = settings.memory_map

    def moved_line(line):
        line = re.sub(r"\b0x[\da-fA-F]{6,8}\b", lambda word: hex(_moved(int(word[0], 16), memory)), line)
        return line.replace("f:", ".globl main ; main: nop ; f:") if line == "f:" else line

    units = tuple(
        Unit.of((piece, origin) for line, origin in unit for piece in moved_line(line).split(" ; "))
        for unit in program.units
    )
    moved_jobs = []
    for one in jobs:
        registers = [word if at == RA else _moved(word, memory) for at, word in enumerate(one.registers)]
        given = {} if memory.is_compact else one.memory
        entry = random.choice([one.entry, None])
        moved_jobs.append(
            replace(one, entry=entry, registers=tuple(registers), memory=given, heap_end=memory.data.stop)
        )
    return replace(program, units=units, settings=settings), moved_jobs


def _actions(random, number):
    """$s7 has the devices' address. A `nop` follows each branch, for delay slots."""
    load, store = random.choice(["lw", "lw", "lb", "lhu"]), random.choice(["sw", "sw", "sb"])
    again, take = f"again{number}", f"{load} $s1, 4($s7) ; sw $s1, 0($gp) ; addu $s2, $s2, $s1"
    ready = "andi $t0, $t0, 1"
    return [
        f"{load} $t0, 0($s7) ; {ready} ; beqz $t0, {again} ; nop ; {take} ; {again}:",
        f"{again}: lw $t0, 0($s7) ; {ready} ; beqz $t0, {again} ; nop ; {take}",
        f"{again}: lw $t0, 8($s7) ; {ready} ; beqz $t0, {again} ; nop ; {store} $s1, 12($s7)",
        f"li $t1, 65 ; {store} $t1, 12($s7)" + " ; nop" * random.randrange(7),
        take,
        f"li $t0, {random.choice([0, 2, 2, 3])} ; sw $t0, {random.choice([0, 0, 8])}($s7)",
        f"li $t0, {random.choice([0, 1, 0xFF11, 3])} ; mtc0 $t0, $12",
        f"li $a0, {random.choice([0, 10, 40, 700])} ; li $v0, {random.choice([32, 32, 33])} ; syscall",
        "li $v0, 30 ; syscall ; addu $s2, $s2, $a0",
        f"li $t2, {random.choice([5, 7000, 30000])} ; {again}: addi $t2, $t2, -1 ; bgtz $t2, {again} ; nop",
        "li $v0, 12 ; syscall ; addu $s2, $s2, $v0",
        f"sw $s2, {random.choice([16, 20, 200])}($s7) ; lwl $t3, {random.choice([3, 7, 17])}($s7)",
        f"bne $s1, 'q', {again} ; nop ; li $v0, 10 ; syscall ; {again}:",
    ]


def game(number):
    random = Random(number)
    settings = any_settings(random) if random.random() < 0.3 else Settings()
    memory = settings.memory_map
    lines = [f"li $s7, {memory.devices.start}"]
    if random.random() < 0.4:
        lines.append("li $t0, 2 ; sw $t0, 0($s7)")
    lines += ["top:", *(random.choice(_actions(random, step)) for step in range(random.randint(0, 6)))]
    lines += ["j top", "nop"]
    if random.random() < 0.85:
        lines += [f".ktext {memory.exception_handler}", "mfc0 $k0, $13 ; addu $s3, $s3, $k0"]
        lines += ["mfc0 $k0, $14 ; addu $s4, $s4, $k0"]
        lines += random.sample(["lw $s1, 4($s7)", "sw $s1, 12($s7)", "mtc0 $0, $13", "lw $k1, 0($s7)"], 2)
        lines.append("eret")

    def moment():
        return random.choice([Moment(), Moment(frame=random.randrange(12)), Moment(0, random.randrange(400))])

    def any_job():
        keys = tuple(Key(ord(random.choice("wasdq")), moment()) for _ in range(random.randrange(6)))
        script = Script(random.choice([keys] * 5 + [None]), random.choice([None, moment(), Moment(frame=15)]))
        limits = Limits(random.choice([3000, 3000, 50_000, 200_000, 1_200_000]), random.choice([40, 9999]))
        stdin = random.choice([b"", b"", "a\r\né😀\n".encode()])
        return replace(starting_job(settings), script=script, limits=limits, stdin=stdin)

    return replace(as_program([" ; ".join(lines)], ()), settings=settings), [any_job(), any_job()]
