"""What a run must print, write and end with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.c.building.compiler import PROGRAM
from grader.c.checks.base import Answer
from grader.c.launcher import Launch
from grader.c.run import Inputs
from grader.c.transcript import draw_start
from grader.c.verdicts import Wrong
from grader.layout.files import text_of_bytes
from grader.results.drawing import Drawing
from grader.results.model import Kind
from grader.support.output import Comparison, output_fault

Status = int | Literal["failure"] | None


@dataclass(frozen=True)
class Effects:
    """None accepts anything."""

    stdout: str | None = None
    stderr: str | None = None
    exit_code: Status = None
    files: Mapping[str, str] = field(default_factory=dict)
    compare: Comparison = "exact"
    pauses: Sequence[int] = ()
    """Where in `stdout` the model solution waited for input."""

    @property
    def is_empty(self) -> bool:
        """Whether any run that ends would pass."""
        return (self.stdout, self.stderr, self.exit_code) == (None, None, None) and not self.files

    def completed(self, answer: Answer) -> "Effects":
        """What is stated stands. A case that states its output gets nothing more from the model."""
        if self.stdout is not None:
            is_models = answer.get("stdout") == self.stdout
            return replace(self, pauses=answer.get("pauses", ()) if is_models else ())
        return replace(
            self,
            stdout=None if self.compare == "pattern" else answer.get("stdout"),
            exit_code=answer.get("exit_code") if self.exit_code is None else self.exit_code,
            files=self.files or answer.get("files", {}),
            pauses=answer.get("pauses", ()),
        )

    def judge(self, launch: Launch) -> None:
        """Raises Wrong for the first difference."""
        run = launch.run
        self._compare(self.stdout, run.stdout, "stdout", run.pauses)
        self._compare(self.stderr, run.stderr, "stderr")
        for name, text in self.files.items():
            if name not in launch.files:
                raise Wrong(f"the file {name} was not written", kind=Kind.WRONG_OUTPUT)
            self._compare(text, text_of_bytes(launch.files[name]), f"the file {name}")
        if self.exit_code == "failure":
            if run.exit_code == 0:
                raise Wrong("expected an exit status for failure, not 0", kind=Kind.RETURN_VALUE)
        elif self.exit_code not in (None, run.exit_code):
            message = f"expected the exit status {self.exit_code}, not {run.exit_code}"
            raise Wrong(message, kind=Kind.RETURN_VALUE)

    def _compare(self, expected: str | None, actual: str, name: str, pauses: Sequence[int] = ()) -> None:
        if expected is None:
            return
        expected_pauses = self.pauses if name == "stdout" else ()
        if fault := output_fault(self.compare, expected, actual, name, expected_pauses, pauses):
            raise Wrong(f"{fault} {expected}" if self.compare == "pattern" else fault, kind=Kind.WRONG_OUTPUT)

    def drawings(self) -> dict[str, Drawing]:
        """Differences are marked only where each one counts."""
        if not self.stdout or self.compare in ("pattern", "ignore"):
            return {}
        drawing = draw_start(self.stdout)
        return {"stdout": drawing if self.compare == "exact" else replace(drawing, shape="prose")}


def effects_of(launch: Launch, inputs: Inputs) -> Answer:
    """Those of the model solution's run, which has collected all of its files."""
    left = {name: text_of_bytes(data) for name, data in launch.files.items() if name != PROGRAM}
    written = {name: text for name, text in left.items() if text != inputs.files.get(name)}
    run = launch.run
    return {"stdout": run.stdout, "pauses": list(run.pauses), "exit_code": run.exit_code, "files": written}
