"""The usual practice: a main file and a fresh `java -jar` for every case."""

import shutil
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.workloads import MODEL
from grader.assignment.model import Assignment
from grader.mips.machine import A0
from grader.mips.suite.call import Call, prepare_call


def cases_per_second(assignment: Assignment, jar: Path, scratch: Path, cores: int, every: int = 5) -> float:
    """Times only MARS, on every fifth case. Writing the files and comparing the dumps come free."""
    cases = [case for part in assignment.parts for case in part.cases][::every]
    folders = [_write_case(prepare_call(case, assignment.conditions), scratch / case.id) for case in cases]

    def run(folder: Path) -> None:
        command = ["java", "-jar", jar, "nc", "ae1", "se1", "1000000", "v0", "v1", "main.asm"]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)

    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as threads:
        list(threads.map(run, folders))
    return len(cases) / (time.perf_counter() - start)


def _write_case(call: Call, folder: Path) -> Path:
    folder.mkdir(parents=True)
    shutil.copy(MODEL, folder)
    lines = []
    for address, data in call.job.memory.items():
        lines += [
            f".data {address}",
            ".word " + " ".join(str(word) for (word,) in struct.iter_unpack("<i", data)),
        ]
    lines += [".text", *(f"li ${number}, {call.job.registers[number]}" for number in range(A0, A0 + 4))]
    lines += [f"jal {call.job.entry}", "li $v0, 10", "syscall", '.include "hwk5.asm"']
    (folder / "main.asm").write_text("\n".join(lines), encoding="utf-8")
    for name, data in call.job.files.items():
        (folder / name).write_bytes(data)
    return folder
