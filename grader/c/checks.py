"""The check that needs no reference."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from grader.c.program import Program, require_fit
from grader.c.verdicts import Wrong
from grader.results.model import Kind
from grader.support.output import output_fault


def runs(
    program: Program,
    stdin: str = "",
    arguments: list[str] | None = None,
    files: dict[str, str] | None = None,
    stdout: str | None = None,
    stderr: str | None = None,
    compare: Literal["exact", "spacing", "pattern"] = "exact",
    exit_code: int | Literal["failure"] | None = None,
    valgrind: bool = False,
) -> None:
    """Run the program once, and compare whatever the case states. None accepts anything."""
    run = program.run(stdin, arguments or (), files, valgrind=valgrind, leaks=valgrind)
    for name, expected, actual in (("stdout", stdout, run.stdout), ("stderr", stderr, run.stderr)):
        if expected is not None and (fault := output_fault(compare, expected, actual, name)):
            if compare == "pattern":
                fault += f" {expected}"
            raise Wrong(fault, kind=Kind.WRONG_OUTPUT)
    if exit_code == "failure":
        if run.exit_code == 0:
            raise Wrong("expected an exit status for failure, not 0", kind=Kind.RETURN_VALUE)
    elif exit_code is not None and run.exit_code != exit_code:
        raise Wrong(f"expected the exit status {exit_code}, not {run.exit_code}", kind=Kind.RETURN_VALUE)


def require_sound(given: Mapping[str, Any]) -> None:
    """Raises ValueError if no program could pass `runs` with these."""
    require_fit(given.get("stdin", ""), given.get("files") or ())
    if given.get("exit_code") not in (None, "failure", *range(256)):
        raise ValueError("an exit_code is from 0 to 255, or `failure`")
    if given.get("compare") == "pattern":
        for name in ("stdout", "stderr"):
            try:
                re.compile(given.get(name) or "")
            except re.error as error:
                raise ValueError(f"{name}: {error}") from None
