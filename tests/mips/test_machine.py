"""The simulator's record, snapshots and patches, and that it keeps within its bounds."""

import gc
import shutil
import signal
import subprocess
import sys
from random import Random

import pytest

from grader.mips.assembler.assemble import assemble
from grader.mips.assembler.forms import FORMS, Basic
from grader.mips.diagnosis.effects import Roles
from grader.mips.diagnosis.tracer import Tracer
from grader.mips.job import Cause, Ending, Limits
from grader.mips.machine import PAGE_BYTES
from grader.mips.memory_map import DEFAULT
from grader.mips.simulator.core_map import MOST_FRAMES
from grader.mips.simulator.machine import Machine
from grader.mips.simulator.table import ROWS
from tests.helpers import ROOT, SAMPLES, command, job, program, register, write
from tests.mips.differential.trials import trial

SUM = """f: li $v0, 0 ; again: beqz $a0, done ; addu $v0, $v0, $a0 ; sw $v0, 0($gp) ; addiu $a0, $a0, -1
    j again ; done: jr $ra"""
GLOBAL_POINTER, HEAP_START = DEFAULT.global_pointer, DEFAULT.heap_start
TEXT_START, TEXT_END = DEFAULT.text.start, DEFAULT.text.stop
ADDITION = TEXT_START + 8


def machine_for(text, **options):
    assembly, code = assemble(program(text))
    assert not assembly.errors
    machine = Machine(code)
    machine.begin(job(**options))
    return machine


def finished(machine):
    machine.advance(10**9)
    return machine.dump()


def test_a_record_has_each_step_with_its_value_its_address_and_who_stored_there():
    machine = machine_for(
        """f: move $s0, $ra ; li $t0, -2 ; sw $t0, 8($gp) ; jal g ; jr $s0
        g: lb $t1, 9($gp) ; li $a0, 4 ; li $v0, 9 ; syscall ; syscall ; jr $ra"""
    )
    (record,) = machine.record(8)
    steps = [(at - TEXT_START, *rest) for at, *rest in record]
    assert [step[0] for step in steps] == [0, 4, 8, 12, 20, 24, 28, 32]
    assert steps[1][1] == 0xFFFFFFFE
    assert steps[2][1:3] == (0xFFFFFFFE, GLOBAL_POINTER + 8)
    assert steps[4][1:] == (0xFFFFFFFF, GLOBAL_POINTER + 9, TEXT_START + 8)
    assert steps[7][1:3] == (HEAP_START, 9)
    assert record.successors[-1] == TEXT_START + 36


def test_a_long_record_comes_in_stretches_that_join():
    machine = machine_for(SUM, registers={"$a0": 40_000})
    records = list(machine.record(10**9))
    assert len(records) > 2
    assert sum(map(len, records)) == machine.executed == 200_003
    assert [one.following for one in records[:-1]] == [one.addresses[0] for one in records[1:]]


def test_a_forced_branch_goes_the_other_way_once():
    machine = machine_for(SUM, registers={"$a0": 3})
    machine.advance(6)
    before = machine.snapshot()
    machine.force_branch(is_taken=True)
    assert register(finished(machine), "$v0") == 3
    machine.restore(before)
    assert register(finished(machine), "$v0") == 6


def test_a_patch_holds_until_it_is_taken_back():
    machine = machine_for(SUM, registers={"$a0": 3})
    start = machine.snapshot()
    machine.patch(ADDITION, Basic("subu", 2, 2, 4))
    assert register(finished(machine), "$v0") == -6
    machine.patch(ADDITION, machine.code.instructions[ADDITION])
    machine.restore(start)
    assert register(finished(machine), "$v0") == 6
    with pytest.raises(ValueError, match="no instruction"):
        machine.patch(TEXT_START - 4, Basic("nop"))


@pytest.mark.parametrize("first", range(2000, 2200, 50))
def test_pausing_recording_and_going_back_change_no_run(first):
    compared = 0
    for number in range(first, first + 50):
        source, jobs = trial(number)
        assembly, code = assemble(source)
        machine, random = Machine(code), Random(number)
        for one in jobs:
            if assembly.errors or one.entry not in (None, *assembly.functions):
                continue
            whole = machine.run(one)
            machine.begin(one)
            machine.advance(random.randrange(max(whole.instructions, 1)))
            middle, before = machine.snapshot(), machine.executed
            recorded = sum(map(len, machine.record(10**9)))
            assert (machine.dump(), before + recorded) == (whole, whole.instructions), number
            machine.run(jobs[0] if jobs[0].entry == one.entry else one)
            machine.restore(middle)
            assert (machine.dump() if middle.stop else finished(machine)) == whole, number
            compared += 1
    assert compared > 25


def test_a_snapshot_has_the_place_in_a_file_and_the_heap():
    machine = machine_for(
        """.data ; name: .asciiz "in" ; .text ; f: la $a0, name ; li $a1, 0 ; li $v0, 13 ; syscall
        move $s0, $v0 ; again: li $a0, 4 ; li $v0, 9 ; syscall ; move $a1, $v0 ; move $a0, $s0 ; li $a2, 1
        li $v0, 14 ; syscall ; bgtz $v0, again ; jr $ra""",
        files={"in": bytes(range(1, 251)) * 10},
    )
    machine.advance(5000)
    middle, whole = machine.snapshot(), finished(machine)
    assert [store.word for store in whole.stores.values()] == [*range(1, 251)] * 10
    machine.restore(middle)
    assert finished(machine) == whole


def test_the_table_has_every_instruction_that_the_assembler_makes():
    made = set()
    for forms in FORMS.values():
        for shape, form in forms.items():
            operands = [2] * sum(kind not in "()+" for kind in shape)
            made |= {basic.name for basic in form(*operands)}
    assert made == ROWS.keys() - {"odd_pair"}


def test_no_address_reaches_the_cores_own_memory():
    random = Random(0)
    edges = [page << 22 for page in range(1024)]
    machine = machine_for("f: lw $v0, 0($a0) ; sw $a1, 0($a0) ; jr $ra")
    allowed = 0
    for address in [
        *edges,
        *(edge - 4 & 0xFFFFFFFF for edge in edges),
        *random.sample(range(0, 1 << 26, 4), 500),
    ]:
        dump = machine.run(job(registers={"$a0": address, "$a1": 7}))
        if not dump.fault:
            assert (register(dump, "$v0"), list(dump.stores)) == (0, [address])
            allowed += 1
    assert 0 < allowed < 10


def test_the_last_word_of_user_text_does_not_run_on_into_the_kernels():
    machine = machine_for(f".text {TEXT_END - 8} ; f: nop ; .ktext 0x80000000 ; li $v0, 1")
    machine.code.instructions[TEXT_END - 4] = Basic("nop")
    machine = Machine(machine.code)
    dump = machine.run(job())
    assert (dump.instructions, dump.fault.cause, register(dump, "$v0")) == (2, Cause.BAD_JUMP, 0)


def test_the_step_limit_is_exact_beyond_one_stretch_of_the_core():
    dump = finished(machine_for("f: addiu $v0, $v0, 1 ; j f", limits=Limits(instructions=25_000_001)))
    assert (dump.ending, dump.instructions, register(dump, "$v0")) == (
        Ending.STEP_LIMIT,
        25_000_001,
        12_500_001,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_ends_an_endless_run(tmp_path):
    path = write(tmp_path / "spin.asm", "li $a0, 10\nli $v0, 11\nsyscall\nspin: j spin\n")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command("run", path), **pipes) as process:
        try:
            assert process.stdout.readline() == b"\n"
            process.send_signal(signal.SIGINT)
            _, complaint = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, b"Traceback" in complaint) == (130, False)


@pytest.mark.parametrize("name", ["core.wat", "instructions.txt"])
def test_the_cache_notices_a_changed_core(tmp_path, name):
    shutil.copytree(ROOT / "grader" / "support", tmp_path / "grader" / "support")
    shutil.copy(ROOT / "grader" / "__init__.py", tmp_path / "grader")
    core = shutil.copytree(ROOT / "grader/mips/simulator", tmp_path / "grader/mips/simulator")
    ask = [sys.executable, "-c", "from grader.support.digests import own_code_digest as d; print(d())"]
    before = subprocess.check_output(ask, cwd=tmp_path)
    write(core / name, (core / name).read_text(encoding="ascii").replace("i32.add", "i32.sub", 1))
    assert subprocess.check_output(ask, cwd=tmp_path) != before


def test_there_is_room_for_every_page_at_once():
    pages = [address for address in range(0, 1 << 32, PAGE_BYTES) if DEFAULT.is_data_address(address + 16)]
    stores = " ; ".join(f"li $t0, {page + 16} ; sw $t0, 0($t0)" for page in pages)
    dump = finished(machine_for(f"f: {stores} ; jr $ra"))
    assert {address: store.word for address, store in dump.stores.items()} == {
        at + 16: at + 16 for at in pages
    }
    assert 3000 < len(pages) <= MOST_FRAMES


def test_a_run_that_has_ended_stays_so_and_only_a_branch_can_be_forced():
    machine = machine_for("f: li $v0, 10 ; syscall")
    with pytest.raises(ValueError, match="no branch"):
        machine.force_branch(is_taken=True)
    assert finished(machine) == finished(machine)


def test_a_counters_history_stays_short(spider):
    machine = machine_for("f: addiu $t0, $t0, 1 ; sw $t0, 0($gp) ; j f")
    tracer = Tracer(machine, Roles(machine.code.instructions), job(), spider.cases[0].signature, ())
    tracer.run(3000)
    origin, length = tracer.stores[GLOBAL_POINTER].value, 0
    while origin := origin.source:
        length += 1
    assert 0 < length <= 50


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v")
def test_it_runs_where_addresses_are_rationed():
    limited = [
        "/bin/sh",
        "-c",
        'ulimit -v 2000000 && exec "$@"',
        "sh",
        *command("check", SAMPLES / "model-solution", "--part", "init_list"),
    ]
    assert subprocess.run(limited, capture_output=True, check=False).returncode == 0


def test_a_graded_submissions_machines_go_without_a_sweep(spider, grade):
    def machines():
        return sum(isinstance(one, Machine) for one in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = machines()
        for _ in range(3):
            grade(spider, "init_list: nop\nlw $t0, 0($zero)", "init_list", suspects=True)
        assert machines() <= before + 1  # the worker's own
    finally:
        gc.enable()
