"""The policy and the roster, which `grade` and `report` share, and which an output folder remembers."""

import os
from contextlib import suppress
from pathlib import Path

from grader.cli import common
from grader.intake.entries import NotGradableError
from grader.intake.submission import read_own_file
from grader.mips.assembler.assemble import assemble
from grader.mips.includes import IncludeError
from grader.mips.job import Program, Unit
from grader.policy.file import CoursePolicy
from grader.policy.gradebook.roster import read_roster
from grader.policy.marks import MARKS_FILE
from grader.report.folder import REPORT_FILES
from grader.results.ledger import Ledger
from grader.support.errors import UsageError
from grader.support.text import one_line

GRADEBOOK_FILE = "gradebook.csv"


class Inputs:
    """Leaving out --policy on a second run would silently drop every penalty, so it is taken as before."""

    def __init__(
        self, out: Path, ledger: Ledger, options: common.CourseOptions, names: tuple[str, ...]
    ) -> None:
        self.out, self.ledger = out, ledger
        if options.forgets:
            ledger.inputs = {key: value for key, value in ledger.inputs.items() if key == "assignment"}
        self.policy = CoursePolicy(self._path("policy", options.policy))
        roster = self._path("roster", options.roster)
        if options.column:
            if not roster:
                raise UsageError("--column names a column of the roster. Give --roster too")
            ledger.inputs["column"] = options.column
        self.roster = read_roster(roster, ledger.inputs.get("column"), names) if roster else None
        if self.roster and self.roster.system == "canvas":
            ledger.inputs["column"] = self.roster.table.header[self.roster.grade_column]
        if (late := self.policy.says.late) and late.times:
            self._require_spared(self.policy.file(["late", "times"], late.times))

    def _path(self, key: str, given: Path | None) -> Path | None:
        path = given or recall(self.ledger, key, self.out)
        if path is None:
            return None
        if not given and not path.is_file():
            raise UsageError(f"the {key} of the last run, {path}, is gone. Give --{key} again, or --forget")
        self._require_spared(path)
        remember(self.ledger, key, path, self.out)
        common.tell(f"{key.title()}: {one_line(str(path))}{'' if given else ' (as in the last run)'}")
        return path

    def _require_spared(self, path: Path) -> None:
        for name in (GRADEBOOK_FILE, MARKS_FILE, *REPORT_FILES):
            with suppress(OSError):
                if path.samefile(self.out / name):
                    raise UsageError(f"{path} would be replaced by a report. Move it out of {self.out}")

    def model_helpers(self, functions: tuple[str, ...]) -> Unit | None:
        if not (written := self.policy.says.model_helpers):
            return None
        path = self.policy.file(["model_helpers"], written)
        try:
            unit = read_own_file(path, path.parent).unit()
        except (NotGradableError, IncludeError) as error:
            raise self.policy.error(["model_helpers"], str(error)) from None
        assembly, _ = assemble(Program((unit,), functions))
        if assembly.errors:
            raise self.policy.error(["model_helpers"], f"{path} does not assemble. Try `grader check` on it")
        if absent := [name for name in functions if name not in assembly.functions]:
            raise self.policy.error(["model_helpers"], f"{path} has no {absent[0]}. Give a whole solution")
        return unit


def remember(ledger: Ledger, key: str, path: Path, out: Path) -> None:
    """From the output folder, so that a course's folder can move."""
    try:
        ledger.inputs[key] = Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()
    except ValueError:  # on another drive
        ledger.inputs[key] = str(path.resolve())


def recall(ledger: Ledger, key: str, out: Path) -> Path | None:
    if key not in ledger.inputs:
        return None
    path = (out.resolve() / ledger.inputs[key]).resolve()
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
