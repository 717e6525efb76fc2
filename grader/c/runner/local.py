"""This machine's own gcc and valgrind."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.c.runner.worker import Command, NativeWorker, supervisor_command
from grader.sandbox.channel import LocalRunner
from grader.sandbox.engine import Engine, EngineInfo
from grader.support.errors import EngineError

_SECONDS_TO_TIDY = 5


def _version_of(tool: str) -> str:
    done = subprocess.run([tool, "--version"], capture_output=True, text=True, check=False)
    return done.stdout.partition("\n")[0]


@dataclass(frozen=True)
class LocalNativeEngine(Engine[NativeWorker]):
    """There is no container. Under root it `changes_user`, so that programs run as a user of their own."""

    changes_user: bool
    tools: str

    @classmethod
    def prepare(cls) -> "LocalNativeEngine":
        """Raises EngineError on Windows, or without gcc. It can do without valgrind."""
        if sys.platform == "win32":
            raise EngineError("C cannot run on Windows itself. Use WSL, or --engine docker")
        if not shutil.which("gcc"):
            raise EngineError("there is no gcc on the PATH. Install it, or use --engine docker")
        versions = [_version_of(tool) for tool in ("gcc", "valgrind") if shutil.which(tool)]
        return cls(os.geteuid() == 0, "; ".join(versions))

    @property
    def info(self) -> EngineInfo:
        """It names the versions of gcc and valgrind, since a verdict may depend on them."""
        return EngineInfo("local", tools=self.tools, compiler=self.tools.partition(";")[0])

    def start(self) -> NativeWorker:
        """Its supervisor starts only with its first command."""
        mode = "other-user" if self.changes_user else "same-user"
        command = supervisor_command(sys.executable, str(Path(__file__).parent), mode)
        return NativeWorker(lambda: LocalRunner(command, _SECONDS_TO_TIDY))

    def warn_of_reach(self, private: Sequence[Path], say: Callable[[str], None]) -> None:
        """Say which of the `private` paths a student's program could read, enter or change."""
        if not self.changes_user:
            say("Warning: students' programs run as you, and can read and change all of your files.")
            return
        with closing(self.start()) as worker:
            for path in private:
                test = ["sh", "-c", 'test -r "$0" || test -x "$0" || test -w "$0"', str(path.resolve())]
                if worker.run(Command(test)).has_succeeded:
                    say(f"Warning: students' programs can reach {path}. Close it with `chmod go-rwx`.")
