"""Measures each speed target beside its baseline, and prints a table. Needs the jar, a JDK and Docker."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks import baseline, emulator, small_programs
from benchmarks.suspects import files_in, planted
from benchmarks.workloads import HOT_LOOPS, MODEL, ROOT, endless_source, write_class
from grader.app.assignments import load_assignment
from grader.app.grade.sharing import examine_all
from grader.app.options import EngineName
from grader.intake.folder import find_submissions
from grader.mips import machine
from grader.mips.engines.select import prepare_engine, require_jar
from grader.mips.files import WantedFile
from grader.mips.includes import expand_includes
from grader.mips.job import Job, Limits, Program
from grader.mips.memory_map import DEFAULT

CORES = 2
FIRST_RELEASE = "a21d1cc"
GRADER = [sys.executable, "-m", "grader"]
SPIDER = load_assignment(ROOT / "cases" / "spider")
CASES = sum(len(part.cases) for part in SPIDER.parts)

Rows = Iterator[tuple[str, str]]


def seconds(command: list[str | Path], folder: Path | None = None, status: int = 0) -> float:
    start = time.perf_counter()
    assert subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode == status
    return time.perf_counter() - start


def grade(folder: Path, engine: str, assignment: str = "spider", *others: str) -> tuple[float, int]:
    options = [
        "--assignment",
        assignment,
        "--engine",
        engine,
        "--jobs",
        str(CORES),
        "--out",
        tempfile.mkdtemp(dir=folder.parent),
        *others,
    ]
    return measured([*GRADER, "grade", folder, *options])


def measured(command: list[str | Path]) -> tuple[float, int]:
    """The seconds that it takes, and the most memory that its processes hold together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)])
                )
            time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def c_classes(scratch: Path) -> Rows:
    for name in ("concentration-1", "concentration", "wuzzle"):
        folder = shutil.copytree(ROOT / "submissions" / name, scratch / name)
        students, (taken, _) = len(list(folder.iterdir())), grade(folder, "docker", name)
        yield f"The {students} samples of `{name}`, `docker`", f"{taken:.1f} s"


def small_c(scratch: Path) -> Rows:
    small_programs.write_course(scratch)
    seconds([*GRADER, "init", scratch / "lab", "--model", scratch / "model", "--tests", scratch / "tests"])
    bare = small_programs.bare_seconds(scratch, CORES)
    taken, _ = grade(scratch / "class", "docker", str(scratch / "lab/cases/lab"))
    yield (
        f"{small_programs.STUDENTS} small programs in C, `docker`",
        f"{taken:.1f} s, {taken / bare:.2f} times a bare `docker run` for each ({bare:.1f} s)",
    )


def classes(scratch: Path) -> Rows:
    usual = baseline.cases_per_second(SPIDER, require_jar(print).path, scratch / "baseline", CORES)
    yield "One JVM for each case", f"{usual:.2f} cases/s"
    hundred = write_class(scratch / "hundred", 100)
    times = {engine: grade(hundred, engine, "spider", "--no-suspects")[0] for engine in ("docker", "builtin")}
    for engine, taken in times.items():
        rate = 100 * CASES / taken
        yield (
            f"100 submissions, `{engine}`",
            f"{taken:.1f} s, {rate:,.0f} cases/s, {rate / usual:.0f} times the baseline",
        )
    taken, peak = grade(write_class(scratch / "thousand", 1000), "builtin", "spider", "--no-suspects")
    yield (
        "1,000 submissions, `builtin`",
        f"{taken:.0f} s, {taken / times['builtin']:.1f} times 100, {peak / 1e6:.0f} MB",
    )


def check(scratch: Path) -> Rows:
    (bare := scratch / "exit.asm").write_text("li $v0, 10\nsyscall\n", encoding="utf-8")
    commands = [["java", "-jar", require_jar(print).path, "nc", bare], [*GRADER, "check", MODEL]]
    pairs = [[seconds(command) for command in commands] for _ in range(21)]
    mars, ours = map(statistics.median, zip(*pairs, strict=True))
    yield (
        "`grader check`, model solution",
        f"{ours:.2f} s, {ours / mars:.2f} bare MARS starts of {mars:.2f} s",
    )


def suspects(scratch: Path) -> Rows:
    hundred = write_class(scratch / "suspected", 100)
    without, taken = (grade(hundred, "builtin", "spider", *flag)[0] for flag in (["--no-suspects"], []))
    yield "100 submissions with suspects, `builtin`", f"{taken:.1f} s, {taken / without:.2f} times as long"
    (bare := scratch / "exit.asm").write_text("li $v0, 10\nsyscall\n", encoding="utf-8")
    mars, ours = [], []
    for number, (solution, bugs) in enumerate(files_in("seen", is_alone=False)):
        (folder := scratch / f"faulty{number}").mkdir()
        (folder / "hwk5.asm").write_text(planted(solution, bugs)[0], encoding="utf-8")
        for _ in range(3):
            mars.append(seconds(["java", "-jar", require_jar(print).path, "nc", bare]))
            ours.append(seconds([*GRADER, "check", folder / "hwk5.asm"], status=1))
    start, usual = statistics.median(mars), statistics.median(ours)
    yield (
        "`grader check`, a file with three or four bugs",
        f"{usual:.2f} s, {usual / start:.2f} bare MARS starts of {start:.2f} s; at worst {max(ours):.2f} s",
    )


def hot_loops(_: Path) -> Rows:
    registers = [0] * machine.REGISTER_COUNT
    registers[machine.GP], registers[machine.SP] = DEFAULT.global_pointer, DEFAULT.stack_pointer
    job = Job(None, tuple(registers), limits=Limits(instructions=10_000_000))
    for name, source in HOT_LOOPS.items():
        rates = {}
        for engine in (EngineName.BUILTIN, EngineName.MARS):
            with closing(prepare_engine(engine, print).start()) as worker:
                worker.assemble(Program((expand_includes("loop", {"loop": source}.get),)))
                times = []
                for _round in range(10):
                    start = time.perf_counter()
                    (dump,) = worker.run([job])
                    times.append(time.perf_counter() - start)
                rates[engine.value] = dump.instructions / statistics.median(times[1:]) / 1e6
        yield (
            f"Hot loop: {name}",
            f"{rates['builtin']:.0f} million instructions/s, {rates['builtin'] / rates['mars']:.1f} times "
            f"warm MARS's {rates['mars']:.1f}",
        )
    rate = emulator.instructions_per_second(HOT_LOOPS["memory and calls"], job)
    yield "Hot loop: memory and calls, on Unicorn", f"{rate / 1e6:.0f} million instructions/s"


def audit(scratch: Path) -> Rows:
    first_release = scratch / "first"
    subprocess.run(
        ["git", "archive", "--output", f"{first_release}.tar", FIRST_RELEASE], cwd=ROOT, check=True
    )
    shutil.unpack_archive(f"{first_release}.tar", first_release)
    command = [*GRADER, "audit", "--assignment", "spider", "--jobs", str(CORES)]
    before, taken = (seconds(command, folder) for folder in (first_release, ROOT))
    yield "A Spider audit", f"{taken:.1f} s, {taken / before:.2f} of the first release's {before:.1f} s"


def endless(scratch: Path) -> Rows:
    folder = write_class(scratch / "endless", 33)
    for looping in folder.glob("student*9.asm"):
        looping.unlink()
    (looper := scratch / "a-looper.asm").write_text(endless_source(SPIDER.functions), encoding="utf-8")
    others = find_submissions(folder, WantedFile(SPIDER.submission, SPIDER.functions), scratch).submissions
    first = find_submissions(looper, WantedFile(SPIDER.submission, SPIDER.functions), scratch).submissions
    for name in (EngineName.BUILTIN, EngineName.DOCKER):
        engine, finishes = prepare_engine(name, print), []
        for submissions in (others, first + others):
            start = time.perf_counter()
            finishes.append(
                {
                    result.record.id: time.perf_counter() - start
                    for result in examine_all(SPIDER, submissions, engine, CORES)
                }
            )
        last = finishes[1].pop(first[0].id)
        alone, beside = (max(times.values()) for times in finishes)
        yield (
            f"30 beside an endless one, `{name.value}`",
            f"{beside:.1f} s, against {alone:.1f} s alone; it ends at {last:.0f} s",
        )

    start = time.perf_counter()
    with subprocess.Popen([*GRADER, "check", looper], stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout or () if line.startswith("FAILED"))
        yield "`grader check`, endless: first failure", f"{time.perf_counter() - start:.2f} s"
        process.kill()


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    print("| Measure | Result |\n|---|---|")
    for measure in (classes, check, suspects, hot_loops, audit, endless, c_classes, small_c):
        if measure.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as scratch:
                for name, result in measure(Path(scratch)):
                    print(f"| {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
