"""Everything that a run found out. This is results.json, and the only thing that reports read."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from grader.layout.drawing import Drawing


class Kind(str, Enum):
    RETURN_VALUE = "return-value"
    MEMORY = "memory"
    CRASH = "crash"
    LIMIT = "limit"
    NO_RETURN = "no-return"
    ASSEMBLY = "assembly"
    MISSING_FUNCTION = "missing-function"
    STRAY_WRITE = "stray-write"
    PRESERVED_REGISTER = "preserved-register"
    REQUIRED_CALL = "required-call"
    OUTPUT = "output"
    RULE = "rule"
    HINT = "hint"


CONVENTIONS = (Kind.STRAY_WRITE, Kind.PRESERVED_REGISTER, Kind.REQUIRED_CALL, Kind.OUTPUT)
"""These cost a share of their part, and leave the case passed."""
NOT_RUN = (Kind.ASSEMBLY, Kind.MISSING_FUNCTION)


class Status(str, Enum):
    GRADED = "graded"
    MISSING = "missing"
    NEEDS_REVIEW = "needs-review"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Note:
    """A further fact about a finding, such as where a value came from, or who called."""

    message: str
    file: str | None = None
    line: int | None = None
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    source: str | None = None
    """The text of that line."""
    case: str | None = None
    """In a part's or a submission's findings, the case that showed it."""
    rule: str | None = None
    register: str | None = None
    address: int | None = None
    """Of the word at fault."""
    function: str | None = None
    """The one that the line is in, where a traced run has shown it."""
    span: tuple[int, int] | None = None
    """The first and last line of a loop."""
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True, slots=True)
class Deduction:
    kind: Kind
    reason: str
    points: float
    rule: str | None = None


@dataclass(frozen=True, slots=True)
class ReplayStep:
    title: str
    expected: dict[str, Drawing]


@dataclass(frozen=True, slots=True)
class Replay:
    summary: str
    steps: tuple[ReplayStep, ...] = ()
    """From the start up to the first that goes wrong."""
    actual: dict[str, Drawing] = field(default_factory=dict)
    """The values that differ after the last of them."""
    finding: Finding | None = None
    """The first wrong word then, and the line that stored it."""


@dataclass(frozen=True, slots=True)
class CaseResult:
    id: str
    passed: bool
    instructions: int = 0
    findings: tuple[Finding, ...] = ()
    actual: dict[str, Drawing] = field(default_factory=dict)
    """The values that differ from the expected ones."""
    calls: tuple[str, ...] = ()
    """The assignment's functions that it reached, its own included."""
    is_traced: bool = False
    replay: Replay | None = None

    @property
    def was_run(self) -> bool:
        return not any(finding.kind in NOT_RUN for finding in self.findings)


@dataclass(frozen=True, slots=True)
class PartResult:
    id: str
    score: float
    max_score: float
    findings: tuple[Finding, ...]
    deductions: tuple[Deduction, ...]
    cases: tuple[CaseResult, ...]

    @property
    def failures(self) -> list[CaseResult]:
        return [case for case in self.cases if not case.passed]

    @property
    def is_blank(self) -> bool:
        """The function is still a starter's lone instruction."""
        return all(case.instructions == 1 and not case.passed for case in self.cases)


@dataclass(frozen=True, slots=True)
class SubmissionResult:
    id: str
    student: str
    status: Status
    score: float | None
    """Null unless the status is `graded`."""
    max_score: float
    reason: str | None = None
    """Why it is not graded."""
    file: str | None = None
    sha256: str | None = None
    notes: tuple[str, ...] = ()
    """For the instructor, about which file was taken and how it ran."""
    findings: tuple[Finding, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    parts: tuple[PartResult, ...] = ()
    sources: dict[str, str] = field(default_factory=dict)
    """The text that was graded, by file."""


@dataclass(frozen=True, slots=True)
class CaseInfo:
    """What is the same for every student, and so is stored once."""

    part: str
    hidden: bool
    about: str = ""
    call: str = ""
    given: dict[str, Drawing] = field(default_factory=dict)
    expected: dict[str, Drawing] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Results:
    format: Literal[1]
    grader_version: str
    assignment: str
    title: str
    engine: str
    jar_sha256: str | None
    parts: dict[str, float]
    """Each part's points."""
    submissions: tuple[SubmissionResult, ...]
    ignored: tuple[str, ...] = ()
    """Files in the graded folder that are nobody's submission."""
    cases: dict[str, CaseInfo]
