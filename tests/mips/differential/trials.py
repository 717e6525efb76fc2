"""Trial number N is always the same program and jobs."""

from dataclasses import replace
from functools import cache
from random import Random

from grader.app.assignments import load_assignment
from grader.layout.image import Garbage
from grader.mips.engines.cross_check import assembly_difference, dump_difference
from grader.mips.includes import expand_includes
from grader.mips.job import Limits, Program
from grader.mips.suite.call import prepare_call
from tests.helpers import ROOT, SAMPLES, job
from tests.mips.differential import instructions, sources


@cache
def _spider():
    files = [SAMPLES / "model-solution/hwk5.asm", SAMPLES / "dev-placeholder/hwk5.asm"]
    files += [SAMPLES / "eli-fictional/hwk5.asm", ROOT / "tests/data/copying_solution.asm"]
    return load_assignment(ROOT / "cases/spider"), [file.read_text(encoding="utf-8") for file in files]


def as_program(texts, functions=("f",)):
    files = {f"{index}.asm": text.replace(" ; ", "\n") for index, text in enumerate(texts)}
    return Program(tuple(expand_includes(name, files.get) for name in files), functions)


def trial(number):
    random = Random(number)
    kind = number % 20
    if kind == 19:
        assignment, samples = _spider()
        calls = [prepare_call(random.choice(part.cases), assignment.conditions) for part in assignment.parts]
        jobs = [replace(call.job, limits=Limits(20_000), scratch=range(0)) for call in calls]
        return as_program([sources.mutate(random, random.choice(samples))], assignment.functions), jobs
    if kind < 9:
        featured = instructions.FORMS[(number // 20 * 9 + kind) % len(instructions.FORMS)]
        texts = [instructions.program(random, featured)]
    elif kind == 9:
        texts = sources.several_files(random)
    else:
        makers = [sources.syscall_program, sources.data_program, sources.macro_program]
        texts = [sources.misfit(random) if kind == 10 else makers[kind % 3](random)]
    if kind >= 9 and random.random() < 0.35:
        texts[0] = sources.mutate(random, texts[0])
    jobs = [
        job(
            registers=instructions.registers(random),
            stack_page=Garbage.USUAL.data(str(number), 4096),
            stdin=sources.standard_input(random),
            files={"in": b"one\r\ntwo\xff"},
            limits=Limits(
                random.choice([2000] * 5 + [random.randint(1, 200)]),
                random.choice([1000] * 5 + [9]),
                random.choice([1000] * 3 + [12]),
            ),
        )
        for _ in range(3)
    ]
    return as_program(texts), jobs


def outcome(worker, program, jobs):
    """The assembly, and a dump for each job."""
    assembly, dumps = worker.assemble(program), []
    for one in jobs:
        if not assembly.errors and one.entry in (None, *assembly.functions):
            dumps += worker.run([one])
    return assembly, dumps


def difference(mars, builtin):
    if found := assembly_difference(mars[0], builtin[0]):
        return f"{found}: {mars[0]} but {builtin[0]}"
    if mars[0].errors and mars[0].errors[0].location not in (
        None,
        *(error.location for error in builtin[0].errors),
    ):
        return f"the first error: {mars[0].errors[0]} but {builtin[0].errors[0]}"
    for index, (expected, found) in enumerate(zip(mars[1], builtin[1], strict=True)):
        if names := dump_difference(expected, found):
            return f"job {index}, {names}"
    return None


def edge_trials():
    """Corners of the syntax, one program a line. The code that follows each one shows its data."""
    for line in (ROOT / "tests/data/edge_programs.txt").read_text(encoding="utf-8").splitlines():
        program = as_program([f"{line} ; .text 0x500000 ; f: {sources.show_data([])} ; jr $ra"])
        registers = {"$s6": 0x10020100, "$t0": 0x10010008, "$t1": 0x10010004}
        yield line, program, [job(entry, registers, limits=Limits(300)) for entry in (None, "f")]
