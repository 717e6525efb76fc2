"""Runs a program on the real spim and on the builtin engine, and says how the two differ."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.mips.engines.builtin import BuiltinWorker
from grader.mips.includes import without_includes
from grader.mips.job import Ending, Limits, Program
from grader.mips.settings import DialectName, Settings
from grader.mips.startup import starting_job

SPIM = Settings(DialectName.SPIM)
LIMITS = Limits(instructions=300_000, output_bytes=50_000)

_BANNER = re.compile(rb"\A.*?Loaded: [^\n]*\n(The following symbols are undefined:\n.*?\n\n)?", re.DOTALL)
_REFUSAL = re.compile(r"\(parser\) (?!immediate value|Shift distance)|Evaluated undefined|Target of jump")
_FAULT = re.compile(
    r"Exception occurred|references undefined symbol|Unknown system call|Can't expand|out of bounds|Odd FP"
)
_OWN_WORDS = re.compile(rb"(  Exception \d+ |\[0x[\da-f]{8}\]\t0x).*", re.DOTALL)
"""From the default handler's report on, or the listing of an instruction whose label is not defined."""


class Outcome(NamedTuple):
    """What can be seen of a run from outside. A run that faults is compared only up to that."""

    ending: str
    stdout: bytes = b""
    exit_code: int = 0
    files: dict | None = None


def on_spim(text, stdin=b"", files=None, arguments=()):
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "run").mkdir()
        (folder / "run/main.s").write_bytes(text.encode())
        for file, data in (files or {}).items():
            (folder / "run" / file).write_bytes(data)
        (folder / "stdin").write_bytes(stdin)
        script = (
            'ulimit -c 0; ulimit -f 400; ulimit -t 2; exec spim -file main.s "$@" <../stdin >../out 2>../err'
        )
        code = subprocess.run(
            ["sh", "-c", script, "sh", *arguments], cwd=folder / "run", check=False
        ).returncode
        stdout = _BANNER.sub(b"", (folder / "out").read_bytes())
        stderr = (folder / "err").read_text(encoding="latin-1")
        left = {file.name: file.read_bytes() for file in (folder / "run").iterdir() if file.name != "main.s"}
    if _REFUSAL.search(stderr):
        return Outcome("refused")
    if _FAULT.search(stderr) and "0x80000180" not in text:
        return Outcome("fault", _OWN_WORDS.sub(b"", stdout))
    if code < 0:
        return Outcome("endless", stdout)
    return Outcome("ended", stdout, code, left)


def run(*texts, stdin=b"", files=None, arguments=(), settings=SPIM, limits=LIMITS):
    """On the builtin engine: the assembly, and a dump if there is no error."""
    worker = BuiltinWorker()
    units = tuple(without_includes(f"{index}.s", text) for index, text in enumerate(texts))
    assembly = worker.assemble(Program(units, (), settings))
    if assembly.errors:
        return assembly, None
    job = replace(starting_job(settings, arguments=arguments), stdin=stdin, files=files or {}, limits=limits)
    return assembly, next(worker.run([job]))


def on_builtin(text, stdin=b"", files=None, arguments=()):
    _, dump = run(text, stdin=stdin, files=files, arguments=arguments)
    if dump is None:
        return Outcome("refused")
    if dump.ending is Ending.FAULT:
        return Outcome("fault", dump.stdout)
    if dump.ending in (Ending.EXITED, Ending.RAN_OFF_END):
        return Outcome("ended", dump.stdout, dump.exit_code % 256, {**(files or {}), **dump.files})
    return Outcome("endless", dump.stdout)


def agree(real, ours):
    """Two endless runs are cut off at different places."""
    if real.ending == ours.ending == "endless":
        return real.stdout.startswith(ours.stdout) or ours.stdout.startswith(real.stdout)
    return real == ours
