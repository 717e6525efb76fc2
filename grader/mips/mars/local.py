"""The `mars` engine: the runner on this machine's Java."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.mips.engines.worker import MipsEngine
from grader.mips.mars.jar import Jar, runner_sources
from grader.mips.mars.worker import JVM_OPTIONS, MarsWorker
from grader.sandbox.channel import LocalRunner
from grader.sandbox.engine import EngineInfo
from grader.support.errors import EngineError
from grader.support.files import cache_folder

_OLDEST_JAVA = 11
_INSTALL = f"Install a JDK, version {_OLDEST_JAVA} or later"


def find_jdk() -> Path:
    """The folder that holds both `java` and `javac`. One JDK must both compile and run the runner."""
    home = os.environ.get("JAVA_HOME")
    javac = (home and shutil.which("javac", path=Path(home) / "bin")) or shutil.which("javac")
    if not javac:
        raise EngineError(
            f"no Java development kit was found (`javac` is not on the PATH or in JAVA_HOME). {_INSTALL}."
        )
    jdk = Path(javac).resolve().parent
    _require_recent(jdk)
    return jdk


def _require_recent(jdk: Path) -> None:
    """Java 8 compiles the runner, and only then refuses the options that start it."""
    try:
        said = subprocess.run([jdk / "java", "-version"], capture_output=True, check=False).stderr
    except OSError as error:
        raise EngineError(f"cannot run {jdk / 'java'}: {error.strerror}. {_INSTALL}.") from None
    version = re.search(rb'version "(?:1\.)?(\d+)', said)  # up to 8, it is written as 1.8
    if version and int(version[1]) < _OLDEST_JAVA:
        raise EngineError(
            f"the JDK in {jdk} is version {int(version[1])}, which is too old. "
            f"{_INSTALL}, and set JAVA_HOME to its folder. Or use `--engine builtin`, which needs no Java."
        )


@dataclass(frozen=True)
class LocalEngine(MipsEngine):
    """Each worker has a JVM of its own. `classes` is the folder of the compiled runner."""

    jar: Jar
    jdk: Path
    classes: Path

    @classmethod
    def prepare(cls, jar: Jar) -> "LocalEngine":
        """Compile the runner, unless the cache has it for this jar and this JDK."""
        jdk = find_jdk()
        classes = cache_folder() / "runner" / jar.build_key(os.fsencode(jdk))
        if not classes.is_dir():
            _compile_runner(jar, jdk, classes)
        return cls(jar, jdk, classes)

    @property
    def info(self) -> EngineInfo:
        """It names the jar by its digest."""
        return EngineInfo("mars", self.jar.sha256)

    def start(self) -> MarsWorker:
        """The JVM starts only when the worker first needs it."""
        return MarsWorker(self.launch)

    def launch(self) -> LocalRunner:
        """Start a JVM with the runner in it. A worker does so again if that one dies."""
        return LocalRunner(
            [
                str(self.jdk / "java"),
                *JVM_OPTIONS,
                f"-Djava.util.prefs.userRoot={self.classes}",
                *("-classpath", f"{self.classes}{os.pathsep}{self.jar.path}", "Runner"),
            ]
        )


def _compile_runner(jar: Jar, jdk: Path, classes: Path) -> None:
    classes.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=classes.parent) as folder:
        draft = Path(folder) / "classes"
        (draft / ".java" / ".userPrefs").mkdir(parents=True)  # or Java logs that it made one
        # An empty source path keeps javac from compiling the .java files that the jar carries.
        options = ["-nowarn", "-encoding", "UTF-8", "-sourcepath", folder, "-classpath", str(jar.path)]
        compiler = subprocess.run(
            [jdk / "javac", *options, "-d", draft, *runner_sources()], capture_output=True, check=False
        )
        if compiler.returncode:
            detail = compiler.stderr.decode(errors="replace").strip().partition("\n")[0]
            if jar.is_official:
                raise EngineError(f"{jdk / 'javac'} failed: {detail}. {_INSTALL}.")
            raise jar.refusal(f"its classes differ from MARS 4.5's ({detail})")
        with suppress(OSError):  # another grader has just compiled the same thing
            draft.rename(classes)
