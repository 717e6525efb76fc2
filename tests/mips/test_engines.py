"""What every engine must do."""

import pytest

from grader.mips.job import Cause, Ending, Fault, Limits, Program, Unit
from grader.support.location import Location
from tests.helpers import job, program, register, write

OPEN = "la $a0, name ; li $v0, 13 ; syscall ; move $s0, $v0 ; move $a0, $v0"


def run(worker, text, *jobs, **files):
    assert worker.assemble(program(text, **files)).errors == ()
    dumps = list(worker.run(jobs or [job()]))
    return dumps if len(jobs) > 1 else dumps[0]


def test_a_dump_has_registers_stores_and_lines(worker):
    text = "f: lw $t0, 0($a0) ; sb $t0, 5($a0) ; sw $t0, -4($sp) ; li $v0, 0x12345678 ; jr $ra"
    memory = {0x10300000: bytes([7, 0, 0, 0, 1, 2, 3, 4])}
    dump = run(
        worker, text, job(registers={"$a0": 0x10300000}, memory=memory, scratch=range(0x7FC00000, 0x7FFFEFFC))
    )
    assert (dump.ending, dump.location.line, dump.instructions) == (Ending.RETURNED, 5, 6)
    assert register(dump, "$v0") == 0x12345678
    assert dump.stores == {0x10300004: (0x04030701, Location("main.asm", 2))}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("lw $t0, 4($zero)", Fault(Cause.BAD_LOAD, 4)),
        ("sb $t0, 1($zero)", Fault(Cause.BAD_STORE, 1)),
        ("lw $t0, f", Fault(Cause.BAD_LOAD, 0x00400000)),
        ("lw $t0, 2($sp)", Fault(Cause.UNALIGNED_LOAD, 0x7FFFEFFE)),
        ("sh $t0, 1($sp)", Fault(Cause.UNALIGNED_STORE, 0x7FFFEFFD)),
        ("jr $sp", Fault(Cause.BAD_JUMP, 0x7FFFEFFC)),
        ("add $t0, $sp, $sp", Fault(Cause.OVERFLOW)),
        ("div $t0, $sp, $zero", Fault(Cause.BREAK)),
        ("teq $t0, $t0", Fault(Cause.TRAP)),
        ("add.d $f1, $f2, $f4", Fault(Cause.ODD_FLOAT_REGISTER)),
        ("li $v0, 99 ; syscall", Fault(Cause.UNKNOWN_SYSCALL, 99)),
        ("li $v0, 4 ; syscall", Fault(Cause.BAD_LOAD, 0)),
        ("li $v0, 5 ; syscall", Fault(Cause.FAILED_SYSCALL, 5)),
        ("li $v0, 9 ; li $a0, -1 ; syscall", Fault(Cause.FAILED_SYSCALL, 9)),
        ("li $v0, 9 ; li $a0, 0x400000 ; syscall", Fault(Cause.FAILED_SYSCALL, 9)),
        ("li $v0, 14 ; li $a2, 0x7fffffff ; syscall", Fault(Cause.FAILED_SYSCALL, 14)),
    ],
)
def test_a_fault_has_its_cause_and_line(worker, text, fault):
    dump = run(worker, f"f: nop ; {text} ; jr $ra")
    assert (dump.ending, dump.fault, dump.location.line) == (Ending.FAULT, fault, 2 + text.count(";"))


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("f: li $v0, 10 ; syscall", Ending.EXITED),
        ("f: nop", Ending.RAN_OFF_END),
        ("f: j f", Ending.STEP_LIMIT),
        ("f: li $v0, 1 ; syscall ; j f", Ending.OUTPUT_LIMIT),
        ("f: li $v0, 15 ; li $a0, -1 ; move $a1, $gp ; li $a2, 1024 ; syscall ; j f", Ending.SYSCALL_LIMIT),
        ("f: li $a0, 100000000 ; li $v0, 32 ; syscall ; jr $ra", Ending.RETURNED),
    ],
)
def test_endings(worker, text, ending):
    assert run(worker, text).ending is ending


def test_the_step_limit_is_exact(worker):
    enough, short = (job(limits=Limits(instructions=count)) for count in (3, 2))
    dumps = run(worker, "f: nop ; nop ; jr $ra", enough, short)
    assert [(dump.ending, dump.instructions) for dump in dumps] == [
        (Ending.RETURNED, 3),
        (Ending.STEP_LIMIT, 2),
    ]


def test_no_job_leaves_anything_for_the_next(worker):
    text = f""".data ; name: .asciiz "in" ; cell: .word 5 ; .text
        f: {OPEN} ; lw $s1, cell ; sw $sp, cell ; lw $s2, -8($sp) ; sw $sp, -8($sp)
        mfc1 $s3, $f2 ; mtc1 $sp, $f2 ; mfhi $s4 ; mthi $sp ; li $a0, 4 ; li $v0, 9 ; syscall
        move $s5, $v0 ; li $v0, 41 ; syscall ; move $s6, $a0 ; li $v0, 5 ; syscall ; move $a0, $v0
        li $v0, 1 ; syscall ; li $v0, 30 ; syscall ; move $s7, $a0
        beqz $t9, back ; li $v0, 17 ; syscall ; back: jr $ra"""
    plain = job(files={"in": b"x"}, stdin=b"12\n34\n")
    first, exited, third = run(worker, text, plain, job(registers={"$t9": 1}, stdin=b"7\n8\n"), plain)
    assert (first.ending, first.stdout, register(first, "$s0"), register(first, "$s1")) == (
        Ending.RETURNED,
        b"12",
        3,
        5,
    )
    assert exited.exit_code
    assert third == first


def test_the_whole_stack_starts_as_the_jobs_page(worker):
    text = "f: sb $zero, -4095($sp) ; lw $s0, -4096($sp) ; lw $s1, -8192($sp) ; lw $s2, 0x7fc00004 ; jr $ra"
    dump = run(worker, text, job(stack_page=bytes(range(128)) * 32))
    assert [register(dump, name) for name in ("$s0", "$s1", "$s2")] == [0x7F7E007C, 0x7F7E7D7C, 0x07060504]


def test_calls_are_recorded_however_they_are_reached(worker):
    text = "f: move $s0, $ra ; jal g ; move $ra, $s0 ; j h ; unused: nop ; g: jr $ra ; h: jr $ra"
    text += " ; .data ; d: .word 0"
    assembly = worker.assemble(program(text, ("f", "g", "h", "unused", "d", "absent")))
    assert assembly.functions == {"f", "g", "h", "unused"}
    assert assembly.static_data == (range(0x10010000, 0x10010004),)
    assert [dump.calls for dump in worker.run([job("f"), job("g")])] == [{"f", "g", "h"}, {"g"}]


def test_a_program_reads_only_its_cases_files(worker, tmp_path):
    on_disk = write(tmp_path / "secret.txt", "secret").as_posix()
    text = f'.data ; name: .asciiz "{on_disk}" ; .text ; f: {OPEN} ; jr $ra'
    assert register(run(worker, text), "$s0") == -1
    text = f'.data ; name: .asciiz "in" ; .text ; f: {OPEN}'
    text += " ; move $a1, $gp ; li $a2, 99999999 ; li $v0, 14 ; syscall"
    dump = run(worker, text, job(files={"in": b"abcd"}))
    assert (register(dump, "$v0"), dump.stores[0x10008000].word) == (4, 0x64636261)


def test_a_program_writes_only_to_memory(worker, tmp_path):
    text = f'.data ; name: .asciiz "NAME" ; .text ; f: li $a1, 1 ; {OPEN}'
    text += " ; la $a1, name ; li $a2, 2 ; li $v0, 15 ; syscall"
    assert run(worker, text.replace("NAME", "out")).files == {"out": b"ou"}
    assert register(run(worker, text.replace("NAME", (tmp_path / "out").as_posix())), "$s0") == -1
    assert not list(tmp_path.iterdir())


def test_an_include_that_reaches_the_engine_reads_no_disk(worker, tmp_path):
    line = f'.include "{write(tmp_path / "other.asm", "f: jr $ra").as_posix()}"'
    assembly = worker.assemble(Program((Unit((line,), (Location("main.asm", 1),)),), ("f",)))
    assert [error.location for error in assembly.errors] == [("main.asm", 1)]


def test_lines_lead_back_through_includes_and_macros(worker):
    macros = ".macro crash\nlw $t0, 0($zero)\n.end_macro\ng: nop\ncrash\n"
    assert run(worker, 'f: j g ; .include "lib"', lib=macros).location == ("lib", 5)
    assert run(worker, '.include "lib" ; f: crash', lib=macros).location == ("main.asm", 2)
    assembly = worker.assemble(program('.include "lib" ; nop ; li $t10, 1', lib="nop\nbad $t0\n"))
    assert [error.location for error in assembly.errors] == [("lib", 2), ("main.asm", 3)]


@pytest.mark.parametrize(
    "text", ["f: j nowhere", "f: nop ; f: nop", "f: li $t0, “1”", ".eqv a b ; .eqv c d ; f: a"]
)
def test_a_refused_program_does_not_spoil_the_next(worker, text):
    assert worker.assemble(program(text)).errors
    assert run(worker, "f: jr $ra").ending is Ending.RETURNED


def test_an_exception_handler_takes_faults(worker):
    assert run(worker, "f: break ; .ktext 0x80000180 ; jr $ra").ending is Ending.RETURNED


def test_a_run_that_is_abandoned_does_not_answer_for_the_next(worker):
    worker.assemble(program("f: move $v0, $a0 ; jr $ra"))
    dumps = worker.run([job(registers={"$a0": number}) for number in range(3)])
    next(dumps)
    dumps.close()
    assert [register(dump, "$v0") for dump in worker.run([job(registers={"$a0": 9})])] == [9]
