"""This machine's own gcc and valgrind."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.c.runner.worker import Command, NativeWorker
from grader.sandbox.channel import LocalRunner
from grader.sandbox.engine import Engine, EngineInfo
from grader.support.errors import EngineError

SUPERVISOR = Path(__file__).with_name("supervisor.py")
_SECONDS_TO_TIDY = 5


@dataclass(frozen=True)
class LocalNativeEngine(Engine[NativeWorker]):
    changes_user: bool
    tools: str

    @classmethod
    def prepare(cls) -> "LocalNativeEngine":
        if sys.platform == "win32":
            raise EngineError("C cannot run on Windows itself. Use WSL, or --engine docker")
        if not shutil.which("gcc"):
            raise EngineError("there is no gcc on the PATH. Install it, or use --engine docker")
        versions = (
            subprocess.run([tool, "--version"], capture_output=True, text=True, check=False).stdout.partition(
                "\n"
            )[0]
            for tool in ("gcc", "valgrind")
            if shutil.which(tool)
        )
        return cls(os.geteuid() == 0, "; ".join(versions))

    @property
    def info(self) -> EngineInfo:
        return EngineInfo("local", tools=self.tools)

    def start(self) -> NativeWorker:
        command = [
            sys.executable,
            "-I",
            "-S",
            str(SUPERVISOR),
            "other-user" if self.changes_user else "same-user",
        ]
        return NativeWorker(lambda: LocalRunner(command, _SECONDS_TO_TIDY))

    def warn_of_reach(self, private: Sequence[Path], say: Callable[[str], None]) -> None:
        if not self.changes_user:
            say("Warning: students' programs run as you, and can read and change all of your files.")
            return
        with closing(self.start()) as worker:
            for path in private:
                test = ["sh", "-c", 'test -r "$0" || test -x "$0" || test -w "$0"', str(path.resolve())]
                if worker.run(Command(test)).has_succeeded:
                    say(f"Warning: students' programs can reach {path}. Close it with `chmod go-rwx`.")
