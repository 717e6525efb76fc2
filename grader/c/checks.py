"""The check that needs no reference."""

from typing import Literal

from grader.c.program import Program
from grader.c.verdicts import Wrong
from grader.judge.program import output_fault
from grader.layout.signature import Comparison
from grader.results import Kind


def runs(
    program: Program,
    stdin: str = "",
    arguments: list[str] | None = None,
    files: dict[str, str] | None = None,
    stdout: str | None = None,
    stderr: str | None = None,
    compare: Comparison = "exact",
    exit_code: int | Literal["failure"] | None = None,
    valgrind: bool = False,
) -> None:
    run = program.run(stdin, arguments or (), files, leaks=valgrind)
    for name, expected, actual in (("stdout", stdout, run.stdout), ("stderr", stderr, run.stderr)):
        if expected is not None and (fault := output_fault(compare, expected, actual, name)):
            raise Wrong(fault, kind=Kind.WRONG_OUTPUT)
    if exit_code is not None and (
        run.exit_code == 0 if exit_code == "failure" else run.exit_code != exit_code
    ):
        wanted = "an exit status for failure" if exit_code == "failure" else f"the exit status {exit_code}"
        raise Wrong(f"expected {wanted}, not {run.exit_code}", kind=Kind.RETURN_VALUE)
