"""The seam between the grader and a language.

A language subclasses `Language`, with its own kinds of assignment and worker. What only some languages can do
is a capability: a method that returns None unless the language has it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from grader.assignment.model import Assignment, Bundle, Case
from grader.assignment.version import Fingerprint
from grader.intake.submission import Sources
from grader.intake.wanted import Wanted
from grader.results.audit import Coverage, Kills, Search
from grader.results.findings import Findings
from grader.results.model import CaseResult
from grader.sandbox.engine import Engine, EngineRequest, Worker
from grader.similarity.steps import Step
from grader.support.document import Document
from grader.support.errors import AssignmentError
from grader.support.progress import Progress, Say
from grader.support.schema import Section

OwnAssignment = TypeVar("OwnAssignment", bound=Assignment)
OwnWorker = TypeVar("OwnWorker", bound=Worker)

CaseListener = Callable[[Case, CaseResult], None]
"""Is told of each case as soon as it is judged."""


class HealthCheck(NamedTuple):
    """One line of `grader doctor`."""

    subject: str
    examine: Callable[[], str]
    """Says what it found, or raises GraderError with what is missing."""


class Exporter(ABC, Generic[OwnAssignment]):
    """What a language puts in a student's bundle and in an autograder."""

    packages = ""
    """What an autograder must install from Debian."""
    needs = ""
    """What a student must have besides Python, for the bundle's README."""

    @abstractmethod
    def public(self, assignment: OwnAssignment, with_reference: bool, say: Say) -> OwnAssignment:
        """With only the parts and cases that a bundle can hold. It says what it leaves out."""

    @abstractmethod
    def case_files(
        self, public: OwnAssignment, data: dict[str, Any], bundle: Bundle, with_reference: bool
    ) -> tuple[dict[str, Any], dict[str, bytes]]:
        """From the assignment file's `data`, that of a student's bundle, and the files beside it."""

    def for_autograder(
        self, assignment: OwnAssignment, data: dict[str, Any], revision: str
    ) -> tuple[dict[str, Any], dict[str, bytes]] | None:
        """As `case_files`, with the hidden cases too. None if the assignment's folder will do as it is."""
        return None

    @abstractmethod
    def sheet(self, public: OwnAssignment, bundle: Bundle) -> bytes:
        """The cases in Markdown, for a person to read."""


class Exploration(NamedTuple):
    """How the search for a failing input went in one part."""

    part: str
    can_run: bool = True
    """False if the code does not build, or lacks the function."""
    inputs: int = 0
    """The most that were tried. It is 0 if the reference cannot make any."""
    failure: str | None = None
    """The smallest failing input, as the text of a file for --cases."""


class Practice(ABC, Generic[OwnAssignment, OwnWorker]):
    """The capability behind `check --cases`, `--explore` and `--export`."""

    exported_names: Sequence[str] = ()
    """The sources that an export writes, which are no edit of the student's."""

    @abstractmethod
    def with_own_cases(self, assignment: OwnAssignment, document: Document) -> OwnAssignment:
        """The assignment with these cases in place of its own, each worth its weight in points."""

    @abstractmethod
    def explore(
        self, assignment: OwnAssignment, sources: Sources, worker: OwnWorker
    ) -> Iterator[Exploration]:
        """Search each part in turn, for as long as the caller asks for more."""

    @abstractmethod
    def require_exportable(self, assignment: OwnAssignment) -> None:
        """Raise UsageError if its first case cannot be exported."""

    @abstractmethod
    def export(self, assignment: OwnAssignment, sources: Sources, outcome: CaseResult, folder: Path) -> str:
        """Write its first case as a program to step through, and say how to open that."""


class Auditing(ABC, Generic[OwnAssignment]):
    """The capability behind `grader audit`."""

    @abstractmethod
    def missing_outcomes(self, assignment: OwnAssignment) -> list[str]:
        """A sentence for each outcome that the reference declares, and no case has."""

    @abstractmethod
    def try_suite(
        self, assignment: OwnAssignment, model: Sources, inputs: int, seed: str, jobs: int, progress: Progress
    ) -> Generator[Coverage | Kills | Search, None, None]:
        """Each of the three in that order, as soon as it is known. The model has full marks."""


class Variants(ABC, Generic[OwnAssignment]):
    """The capability behind `grader init --from` with fresh cases."""

    @abstractmethod
    def can_vary(self, original: OwnAssignment) -> bool:
        """False for an assignment that can only be copied."""

    @abstractmethod
    def fill(
        self, draft: Path, original: OwnAssignment, settings: Sequence[str], seed: str, say: Say
    ) -> None:
        """Write the variant into a new course folder. Each setting is `KEY=N`."""


class Adopted(NamedTuple):
    """A course's files by their paths, and in words what became of each of the instructor's that was used."""

    files: Mapping[str, bytes]
    model_uses: Mapping[str, str]
    test_uses: Mapping[str, str]


class Adoption(ABC):
    """The capability behind `grader init --model`."""

    @abstractmethod
    def adopt(self, name: str, model: Mapping[str, bytes], tests: Mapping[str, bytes]) -> Adopted:
        """Raises UsageError if nothing could be graded."""


class Substitution(ABC, Generic[OwnAssignment]):
    """The capability behind a policy's `model_helpers`. Both methods raise UsageError for a faulty model."""

    @abstractmethod
    def version_of(self, model: Path) -> str:
        """A digest of the model's source."""

    @abstractmethod
    def with_helpers(self, assignment: OwnAssignment, model: Path) -> OwnAssignment:
        """The assignment, with the model's functions ready to stand in for broken helpers."""


class Reading(ABC):
    """What can be told from a source's text alone, whether or not it builds."""

    suffixes: tuple[str, ...] = ()
    highlighter = ""
    """The name of Pygments' lexer."""

    @abstractmethod
    def functions(self, text: str, wanted: Collection[str]) -> dict[str, range]:
        """By name, the numbers of each one's lines. `wanted` has names that the assignment knows."""

    @abstractmethod
    def skeleton(self, text: str) -> list[str]:
        """Tokens that are equal for two texts which differ only in comments, layout and their own names."""

    @abstractmethod
    def steps(self, sources: Mapping[str, str]) -> list[Step]:
        """What one submission's files do, for comparing with others."""

    @abstractmethod
    def prose(self, text: str) -> list[str]:
        """Its comments and its strings."""


class Language(ABC, Generic[OwnAssignment, OwnWorker]):
    """All that the grader asks of a language. It is given only assignments and workers that it made."""

    @abstractmethod
    def load(self, document: Document) -> OwnAssignment:
        """Read assignment.yaml and all that it names. Raises AssignmentError with a file and a line."""

    @abstractmethod
    def schemas(self) -> dict[str, type[Section]]:
        """The shapes of its YAML files, by the names of their JSON Schemas."""

    @abstractmethod
    def fingerprint(self, assignment: OwnAssignment) -> Fingerprint:
        """What in its settings and cases decides a verdict, and what only words one."""

    def earlier_versions(self, assignment: OwnAssignment) -> list[str]:
        """What earlier releases called the version of this very suite."""
        return []

    @abstractmethod
    def wanted(self, assignment: OwnAssignment) -> Wanted:
        """How to find the work among a student's files."""

    @abstractmethod
    def engine(self, assignment: OwnAssignment, request: EngineRequest, say: Say) -> Engine[OwnWorker]:
        """Make the engine ready, or raise GraderError with what is missing."""

    @abstractmethod
    def health_checks(self) -> list[HealthCheck]:
        """One for each of its engines, and for whatever they need."""

    @abstractmethod
    def examine(
        self,
        assignment: OwnAssignment,
        sources: Sources,
        worker: OwnWorker,
        on_case: CaseListener,
        may_stop_early: bool,
    ) -> Findings:
        """Run the cases, and say what they showed. Raises NotGradableError where a verdict would be a guess.

        A failed case needs a finding, and `is_traced` unless more could be found out about it.
        If `may_stop_early`, a slow submission's last parts may be left out, for others to share.
        """

    @abstractmethod
    def exporter(self) -> Exporter[OwnAssignment]:
        """Its share of the two exports."""

    @abstractmethod
    def reading(self) -> Reading:
        """For the marking desk, and for finding copies."""

    def practice(self) -> Practice[OwnAssignment, OwnWorker] | None:
        """A student's own cases, the search for failures, and export to a debugger."""
        return None

    def auditing(self) -> Auditing[OwnAssignment] | None:
        """Coverage and mutants."""
        return None

    def variants(self) -> Variants[OwnAssignment] | None:
        """Copies with other parameters and fresh cases."""
        return None

    def adoption(self) -> Adoption | None:
        """An assignment from a model solution and a folder of tests."""
        return None

    def substitution(self) -> Substitution[OwnAssignment] | None:
        """A model's functions in place of a student's broken helpers."""
        return None


def failed_on_hidden_case(what: str) -> AssignmentError:
    """Raise this in place of the reference's own error, which may quote the case to a student."""
    return AssignmentError(
        f"{what} failed on a hidden case. Staff can see why with `grader check --show-hidden`"
    )
