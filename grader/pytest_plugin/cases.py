"""Collects an assignment's cases as tests: `pytest cases/NAME --submission FILE`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.app.assignments import load_assignment
from grader.app.check import Checker
from grader.app.events import Caution, Event
from grader.app.options import CheckOptions, EngineName
from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.model import Assignment, Part
from grader.report.junit import failure_text
from grader.report.student_view import hidden_aliases
from grader.results.model import CaseInfo, Finding, Results, SubmissionResult
from grader.support.errors import GraderError


class Session:
    """Checks a part when its first test runs, so the verdicts are exactly those of `grader check`."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._path = config.invocation_params.dir / config.getoption("submission")
        self._checkers: dict[Path, Checker] = {}
        self._results: dict[tuple[Path, str], Results] = {}

    def assignment(self, folder: Path) -> Assignment:
        """It is loaded once, and its engine started."""
        if folder not in self._checkers:
            engine = EngineName(self._config.getoption("grader_engine"))
            self._checkers[folder] = Checker(self._path, load_assignment(folder), engine, _print_caution)
            self._config.add_cleanup(self._checkers[folder].close)
        return self._checkers[folder].assignment

    def result(self, assignment: Assignment, part: Part) -> tuple[SubmissionResult, dict[str, CaseInfo]]:
        """The submission on that part alone, and its cases. The test fails if there is nothing to grade."""
        key = assignment.folder, part.id
        if key not in self._results:
            self._results[key] = (
                self._checkers[assignment.folder]
                .check(CheckOptions(part_ids=[part.id], no_suspects=True))
                .results
            )
        (result,) = self._results[key].submissions
        if result.reason:
            pytest.fail(result.reason, pytrace=False)
        return result, self._results[key].cases


def _print_caution(event: Event) -> None:
    if isinstance(event, Caution):
        print(event.text)


_SESSION = pytest.StashKey[Session]()


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add --submission and --grader-engine."""
    parser.addoption("--submission", help="the source file to test, or the folder that holds it")
    parser.addoption("--grader-engine", default="auto", choices=[name.value for name in EngineName])


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Claim each YAML file in an assignment's folder."""
    if file_path.suffix not in (".yaml", ".yml") or not file_path.with_name(ASSIGNMENT_FILE).is_file():
        return None
    stash = parent.config.stash
    try:
        if _SESSION not in stash:
            stash[_SESSION] = Session(parent.config)
        assignment = stash[_SESSION].assignment(file_path.parent)
    except GraderError as error:
        pytest.exit(str(error), returncode=pytest.ExitCode.USAGE_ERROR)
    return CaseFile.from_parent(parent, path=file_path, assignment=assignment)


class CaseFile(pytest.File):
    """A part's file of cases, or assignment.yaml, which has the test of the source rules."""

    def __init__(self, *, assignment: Assignment, **options: Any) -> None:
        super().__init__(**options)
        self.assignment = assignment

    def collect(self) -> Iterator[pytest.Item]:
        """A hidden case goes by its alias."""
        parts = self.assignment.parts
        if self.path.name == ASSIGNMENT_FILE:
            yield Check.from_parent(self, name="source-rules", part=parts[0], index=None)
        for part in parts:
            if self.path.samefile(part.file):
                aliases = hidden_aliases(part.id, [case.id for case in part.cases if case.hidden])
                for index, case in enumerate(part.cases):
                    yield Check.from_parent(self, name=aliases.get(case.id, case.id), part=part, index=index)
                yield Check.from_parent(self, name=f"{part.id}-conventions", part=part, index=None)


class Check(pytest.Item):
    """One case, a part's conventions, or the source rules."""

    def __init__(self, *, part: Part, index: int | None, **options: Any) -> None:
        super().__init__(**options)
        self._part, self._index = part, index
        self.extra_keyword_matches.add(part.id)

    def runtest(self) -> None:
        """Fail with whatever costs points here."""
        assert isinstance(self.parent, CaseFile)
        result, cases = self.config.stash[_SESSION].result(self.parent.assignment, self._part)
        findings: list[Finding]
        heading = ""
        if self._index is not None:
            case = result.parts[0].cases[self._index]
            heading, findings = cases[case.id].call, [] if case.passed else list(case.findings)
        elif self.path.name == ASSIGNMENT_FILE:
            costs = self.parent.assignment.costs.by_rule
            findings = [finding for finding in result.findings if costs.get(finding.rule or "")]
        else:
            charged = {deduction.kind for deduction in result.parts[0].deductions}
            findings = [finding for finding in result.parts[0].findings if finding.kind in charged]
        if findings:
            pytest.fail(failure_text(heading, findings), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        """What pytest shows as its place."""
        return self.path, 0, self.name
