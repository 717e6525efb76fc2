"""The policy, roster and groups that `grade` and `report` share, and an output folder remembers."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from grader.app.events import InputTaken, Notify
from grader.app.options import CourseOptions
from grader.policy.course import Course
from grader.policy.file import CoursePolicy
from grader.policy.gradebook.reading import read_roster
from grader.policy.gradebook.roster import ColumnChoice, Roster
from grader.policy.groups.membership import read_groups
from grader.policy.late.slip_days import SLIP_DAYS_FILE
from grader.report.folder import REPORT_FILES
from grader.results.ledger import MARKS_FILE, Ledger
from grader.support.errors import UsageError
from grader.support.text import require_encoding

GRADEBOOK_FILE = "gradebook.csv"
Outcome = TypeVar("Outcome")


class Inputs:
    """Leaving out --policy on a second run would silently drop every penalty, so it is taken as before."""

    def __init__(
        self, out: Path, ledger: Ledger, options: CourseOptions, names: tuple[str, ...], notify: Notify
    ) -> None:
        self.out, self.ledger, self._notify = out, ledger, notify
        if options.forget:
            ledger.inputs = {key: value for key, value in ledger.inputs.items() if key == "assignment"}
        if options.encoding is not None:
            require_encoding(options.encoding)
            ledger.inputs["encoding"] = options.encoding
        self.encoding = ledger.inputs.get("encoding")
        self.policy = CoursePolicy(self._path("policy", options.policy))
        self.roster = self._roster(options, names)
        notices = list(self.roster.table.notices) if self.roster else []
        groups = []
        if path := self._path("groups", options.groups):
            groups = read_groups(path, self.encoding, notices)
        self.course = Course(self.policy, self.roster, groups, self.encoding, notices)
        if late := self.policy.says.late:
            balances = late.slip_days.balances if late.slip_days else None
            for table in filter(None, (late.times, balances)):
                self._require_spared(self.policy.path_of(table))

    def _roster(self, options: CourseOptions, names: tuple[str, ...]) -> Roster | None:
        path, remembered = self._path("roster", options.roster), self.ledger.inputs
        if not path:
            if options.column:
                raise UsageError("--column names a column of the roster. Give --roster too")
            return None
        if options.column:
            remembered["column"] = options.column
        roster = read_roster(path, ColumnChoice(remembered.get("column"), names), self.encoding)
        if roster.system != "moodle":  # a later export may have grades in it, or more assignments
            remembered["column"] = roster.table.header[roster.grade_column]
        return roster

    def use_model(self, use: Callable[[Path], Outcome]) -> Outcome:
        """Hand the policy's `model_helpers` to `use`. A fault in that file is shown at the policy's line."""
        path = self.policy.file(["model_helpers"], self.policy.says.model_helpers or "")
        try:
            return use(path)
        except UsageError as error:
            raise self.policy.error(["model_helpers"], str(error)) from None

    def _path(self, key: str, given: Path | None) -> Path | None:
        path = given or recall(self.ledger, key, self.out)
        if path is None:
            return None
        if not given and not path.is_file():
            raise UsageError(f"the {key} of the last run, {path}, is gone. Give --{key} again, or --forget")
        self._require_spared(path)
        remember(self.ledger, key, path, self.out)
        self._notify(InputTaken(key, path, is_remembered=not given))
        return path

    def _require_spared(self, path: Path) -> None:
        for name in (GRADEBOOK_FILE, SLIP_DAYS_FILE, MARKS_FILE, *REPORT_FILES):
            with suppress(OSError):
                if path.samefile(self.out / name):
                    raise UsageError(f"{path} would be replaced by a report. Move it out of {self.out}")


def stored_form(path: Path, out: Path) -> str:
    """From the output folder, so that a course's folder can move."""
    try:
        stored = Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()
    except ValueError:  # on another drive
        stored = str(path.resolve())
    return stored.encode(errors="backslashreplace").decode()  # JSON cannot hold a name that is not UTF-8


def path_from(stored: str, out: Path) -> Path:
    """The path that has this `stored_form`, from the current folder if it lies under that."""
    path = (out.resolve() / stored).resolve()
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def remember(ledger: Ledger, key: str, path: Path, out: Path) -> None:
    """For the next run on this output folder."""
    ledger.inputs[key] = stored_form(path, out)


def recall(ledger: Ledger, key: str, out: Path) -> Path | None:
    """The path that `remember` stored."""
    return path_from(ledger.inputs[key], out) if key in ledger.inputs else None
