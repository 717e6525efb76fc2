"""A stuck or dead JVM is replaced, and costs no other job."""

import signal
import sys
from contextlib import closing

import pytest

from grader.intake.folder import own_submission
from grader.mips.job import Ending, Limits
from grader.mips.mars.worker import MarsWorker, Patience
from grader.results.model import Status
from grader.sandbox.engine import WorkerError
from tests.helpers import COURSE, grade_submission, job, program, register

ECHO = program("f: move $v0, $a0 ; jr $ra")
JOBS = [job(registers={"$a0": number}) for number in range(3)]


class Launcher:
    def __init__(self, engine, on_launch=lambda process: None):
        self.engine, self.on_launch, self.processes = engine, on_launch, []

    def __call__(self):
        jvm = self.engine.launch()
        self.processes.append(jvm.process)
        self.on_launch(jvm.process)
        return jvm


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@pytest.mark.parametrize("harm", ["SIGKILL", pytest.param("SIGSTOP", marks=pytest.mark.long)])
def test_a_dead_or_stuck_jvm_is_replaced(mars_engine, harm):
    launcher = Launcher(mars_engine)
    with closing(MarsWorker(launcher, Patience(wall_seconds=8))) as worker:
        worker.assemble(ECHO)
        launcher.processes[0].send_signal(getattr(signal, harm))
        assert [register(dump, "$v0") for dump in worker.run(JOBS)] == [0, 1, 2]
    assert len(launcher.processes) >= 2
    assert all(process.poll() is not None for process in launcher.processes)


def test_a_second_death_is_the_graders_error(mars_engine, tiny):
    launcher = Launcher(mars_engine, on_launch=lambda process: process.kill())
    with closing(MarsWorker(launcher)) as worker:
        with pytest.raises(WorkerError, match="stopped unexpectedly"):
            worker.assemble(ECHO)
        assert len(launcher.processes) == 2
        result = grade_submission(tiny, own_submission(COURSE / "tiny.asm"), worker)
    assert (result.status, result.score) == (Status.ERROR, None)


def test_assembly_has_a_limit(mars_engine):
    macros = " ; ".join(f".macro m{n + 1} ; m{n} ; m{n} ; .end_macro" for n in range(40))
    with closing(MarsWorker(mars_engine.launch, Patience(cpu_seconds=1))) as worker:
        (error,) = worker.assemble(program(f".macro m0 ; .end_macro ; {macros} ; m40")).errors
        assert "limit of 1 second" in error.message
        assert worker.assemble(ECHO).errors == ()


@pytest.mark.long
def test_a_job_that_burns_time_in_syscalls_costs_only_itself(mars_engine):
    text = "f: beqz $a0, end ; li $v0, 15 ; lui $a1, 0x1000 ; lui $a2, 0x30 ; syscall ; j f ; end: jr $ra"
    with closing(MarsWorker(mars_engine.launch, Patience(cpu_seconds=1))) as worker:
        worker.assemble(program(text))
        dumps = worker.run([job(), job(registers={"$a0": 99}, limits=Limits(syscall_bytes=2**60)), job()])
        assert [dump.ending for dump in dumps] == [Ending.RETURNED, Ending.TIME_LIMIT, Ending.RETURNED]
