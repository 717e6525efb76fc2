"""Everything that a run found out. This is results.json, and the only thing that reports read."""

from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import takewhile
from typing import Literal

from grader.results.by_hand import Criterion, LineComment, Mark
from grader.results.drawing import Drawing
from grader.results.provenance import (
    ROSTER_ONLY,
    EarlierAttempt,
    HandIn,
    InputFile,
    Listing,
    Receipt,
    Replacement,
)
from grader.results.recording import Recording
from grader.results.trace import Trace

_CENT = 0.01


class _Word(str, Enum):
    """It is shown as its text, in every version of Python."""

    def __str__(self) -> str:
        return str(self.value)


class Kind(_Word):
    """What a finding is about, or what a deduction is for."""

    RETURN_VALUE = "return-value"
    MEMORY = "memory"
    WRONG_OUTPUT = "wrong-output"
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
    BUILD = "build"
    WRONG = "wrong"
    INVALID_ACCESS = "invalid-access"
    LEAK = "leak"
    FOR_MARKER = "for-marker"
    # These are kinds of deduction only.
    LEVEL = "level"
    CRASH_CAP = "crash-cap"
    UNBUILT_CAP = "unbuilt-cap"
    LATE = "late"
    REPLACEMENT = "replacement"
    OVERRIDE = "override"
    RELEASED = "released"
    COMMENT = "comment"


CONVENTIONS = (Kind.STRAY_WRITE, Kind.PRESERVED_REGISTER, Kind.REQUIRED_CALL, Kind.OUTPUT)
"""These cost a share of their part, and leave the case passed."""
UNBUILT = {Kind.ASSEMBLY: "does not assemble", Kind.BUILD: "does not compile"}
NOT_RUN = (*UNBUILT, Kind.MISSING_FUNCTION)


class Status(_Word):
    """Whether a submission has a final score. Only `graded` does."""

    GRADED = "graded"
    MISSING = "missing"
    NEEDS_REVIEW = "needs-review"
    ERROR = "error"
    PENDING = "pending"


@dataclass(frozen=True, slots=True)
class Note:
    """A further fact about a finding, such as where a value came from, or who called."""

    message: str
    file: str | None = None
    line: int | None = None
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that the grader saw, at the student's own line if it has one."""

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
    """A change to the score that the cases earned, and its reason."""

    kind: Kind
    reason: str
    points: float
    """Negative where staff give points."""
    rule: str | None = None


@dataclass(frozen=True, slots=True)
class ReplayStep:
    """What the values must be after one step."""

    title: str
    expected: dict[str, Drawing]


@dataclass(frozen=True, slots=True)
class Replay:
    """A long call, such as a game, followed step by step to where it first goes wrong."""

    summary: str
    steps: tuple[ReplayStep, ...] = ()
    """From the start up to the first that goes wrong."""
    actual: dict[str, Drawing] = field(default_factory=dict)
    """The values that differ after the last of them."""
    finding: Finding | None = None
    """The first wrong word then, and the line that stored it."""


@dataclass(frozen=True, slots=True)
class CaseResult:
    """How one submission did on one case. It may pass and still break a convention."""

    id: str
    passed: bool
    instructions: int = 0
    """How many ran, in a language that counts them."""
    findings: tuple[Finding, ...] = ()
    actual: dict[str, Drawing] = field(default_factory=dict)
    """The values that differ from the expected ones."""
    calls: tuple[str, ...] = ()
    """The assignment's functions that it reached, its own included."""
    is_traced: bool = False
    """Its findings say all that its language can find out. In MIPS, that takes a second, traced run."""
    replay: Replay | None = None
    used_model_helpers: bool = False
    """It did better with the model solution's versions of the other functions, and this is that run."""
    weight: int = 1
    recording: Recording | None = None
    """Of a game's first failure in a part, and of a case that is evidence for the rubric."""

    @property
    def was_run(self) -> bool:
        """False if the code did not build, or lacks the function."""
        return not any(finding.kind in NOT_RUN for finding in self.findings)

    @property
    def doubt(self) -> Finding | None:
        """Why no script could decide it."""
        for found in self.findings:
            if found.kind is Kind.FOR_MARKER:
                return found
        return None

    @property
    def is_blank(self) -> bool:
        """It failed because the function returned at once."""
        return self.instructions == 1 and not self.passed and self.findings[0].kind is not Kind.CRASH

    @property
    def has_details(self) -> bool:
        """It ran, and is not hidden from whoever sees this."""
        return bool(self.instructions) or self.is_traced


@dataclass(frozen=True, slots=True)
class Suspect:
    """A line that is likely to be why a part lost points."""

    file: str
    line: int
    why: str
    source: str = ""
    example: str | None = None
    """A public case that shows it."""
    cases: tuple[str, ...] = ()
    """The failing cases that a change here has been shown to mend."""
    helper: str | None = None
    """The other part whose function has the line, where mending that has been shown to mend those."""


@dataclass(frozen=True, slots=True)
class PartResult:
    """One part's score: the share of its cases that passed, less its deductions."""

    id: str
    score: float
    max_score: float
    findings: tuple[Finding, ...]
    deductions: tuple[Deduction, ...]
    cases: tuple[CaseResult, ...]
    set_aside: tuple[CaseResult, ...] = ()
    """The cases that are void, or credited to everyone."""
    suspects: tuple[Suspect, ...] = ()
    """Up to three, the likeliest first."""
    trace: Trace | None = None
    """Of one of its public failures."""

    @property
    def failures(self) -> list[CaseResult]:
        """The cases that count, and did not pass."""
        return [case for case in self.cases if not case.passed]

    @property
    def open_cases(self) -> list[CaseResult]:
        """Those that no script could decide. They count as passed until a marker scores the part.

        There are none if the part would be held to its level or its cap even if they all failed.
        """
        if self.capped_points and self._doubtful_points - self.capped_points < _CENT:
            return []
        return [case for case in self.cases if case.doubt]

    @property
    def capped_points(self) -> float:
        """What the scale and the cap on a crash took from the points of its cases."""
        unmarked = takewhile(lambda found: found.kind is not Kind.FOR_MARKER, self.deductions)
        return sum(found.points for found in unmarked if found.kind in (Kind.LEVEL, Kind.CRASH_CAP))

    @property
    def _doubtful_points(self) -> float:
        doubtful = sum(case.weight for case in self.cases if case.doubt)
        return doubtful and self.max_score * doubtful / sum(case.weight for case in self.cases)

    @property
    def is_undecided(self) -> bool:
        """Whether it has open cases that neither a marker nor an override has settled."""
        is_settled = any(found.kind in (Kind.FOR_MARKER, Kind.OVERRIDE) for found in self.deductions)
        return bool(self.open_cases) and not is_settled

    @property
    def open_points(self) -> float:
        """Those of its score that rest on cases which nobody has decided yet."""
        if not self.is_undecided:
            return 0
        return min(self.score, round(self._doubtful_points - self.capped_points, 2))

    @property
    def automatic_score(self) -> float:
        """Without the points that are left open, or that a person gave or took."""
        by_script = tuple(
            takewhile(lambda one: one.kind not in (Kind.FOR_MARKER, Kind.OVERRIDE), self.deductions)
        )
        by_people = sum(one.points for one in self.deductions[len(by_script) :])
        untouched = replace(self, score=self.score + by_people, deductions=by_script)
        return untouched.score - untouched.open_points

    @property
    def passes(self) -> int:
        """How many cases are known to pass."""
        return sum(case.passed and not case.doubt for case in self.cases)

    @property
    def is_blank(self) -> bool:
        """The function is still a starter's lone instruction."""
        shown = [case for case in self.cases if case.has_details]
        return bool(shown) and all(case.is_blank for case in shown)


@dataclass(frozen=True, slots=True)
class SubmissionResult:
    """One student's work: whose it is, what was found in it, and its score."""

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
    receipt: Receipt | None = None
    replacement: Replacement | None = None
    listing: Listing | None = None
    marks: tuple[Mark, ...] = ()
    remarks: tuple[str, ...] = ()
    """For the student, about what the policy did without costing anything."""
    holds: tuple[str, ...] = ()
    """For the instructor: what a pending score waits for."""
    provisional_score: float | None = None
    """Of a pending submission: what it has so far."""
    run_status: Status | None = None
    """The status before the policy changed it."""
    evidence: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By criterion, what the grader saw that may help its marker."""
    group: str | None = None
    """The name of the group whose work it is. Each member has a result of their own."""
    handed_in_as: HandIn | None = None
    """Null unless a roster or a table of groups said whose the work is."""
    comments: tuple[LineComment, ...] = ()
    earlier: tuple[EarlierAttempt, ...] = ()
    """The last few."""

    @property
    def work_id(self) -> str:
        """The id under which the download has this work. A group's members share it."""
        return self.handed_in_as.id if self.handed_in_as else self.id

    @property
    def is_absent(self) -> bool:
        """The student is on the roster, and has nothing in the download."""
        return self.receipt is not None and self.receipt.system == ROSTER_ONLY

    @property
    def build_errors(self) -> list[Finding]:
        """Why it could not be run. There are none if it builds."""
        return [finding for finding in self.findings if finding.kind in UNBUILT]

    @property
    def recordings(self) -> dict[str, Recording]:
        """By case, those that have one."""
        cases = (case for part in self.parts for case in (*part.cases, *part.set_aside))
        return {case.id: case.recording for case in cases if case.recording}

    @property
    def name(self) -> str:
        """As the roster has it, or else as the download does."""
        return self.listing.name if self.listing else self.student

    @property
    def known_as(self) -> list[str]:
        """Every name, number and address of the student's."""
        words = [self.id, self.work_id, self.student, self.name, self.group]
        if self.receipt:
            words += [self.receipt.lms_id, self.receipt.email, *self.receipt.logins]
        if self.listing:
            words += [self.listing.email, *self.listing.logins]
        return list(dict.fromkeys(filter(None, words)))

    @property
    def digest(self) -> str:
        """Of the work that was graded."""
        return self.receipt.digest if self.receipt else self.sha256 or ""

    @property
    def handed_in(self) -> str:
        """The digest of the latest attempt, whatever was graded."""
        return self.replacement.replaced if self.replacement else self.digest

    @property
    def score_so_far(self) -> float | None:
        """The final score, or else the provisional one."""
        return self.provisional_score if self.score is None else self.score

    @property
    def open_points(self) -> float:
        """Those of `score_so_far` that rest on cases which nobody has decided yet."""
        return min(self.score_so_far or 0, round(sum(part.open_points for part in self.parts), 2))

    @property
    def earned(self) -> float | None:
        """What a person is shown: `score_so_far`, without the `open_points`."""
        return None if self.score_so_far is None else round(self.score_so_far - self.open_points, 2)


@dataclass(frozen=True, slots=True)
class CaseInfo:
    """What is the same for every student, and so is stored once."""

    part: str
    hidden: bool
    about: str = ""
    call: str = ""
    given: dict[str, Drawing] = field(default_factory=dict)
    expected: dict[str, Drawing] = field(default_factory=dict)
    ruling: Literal["void", "credit"] | None = None
    ruling_reason: str = ""

    @staticmethod
    def is_returned(name: str) -> bool:
        """Whether a name under `expected` is that of a returned value. The format marks those with `$`."""
        return name.startswith("$")


@dataclass(frozen=True, slots=True)
class Scheme:
    """What the assignment says about scoring and showing, so that results can be scored again without it."""

    costs: dict[str, str]
    """By kind of finding, a fraction of the part."""
    rule_costs: dict[str, str]
    """By rule, a fraction of the whole."""
    hidden: tuple[str, ...]
    rubric: tuple[Criterion, ...] = ()
    shares: dict[str, str] = field(default_factory=dict)
    """Whichever of crash_cap, unbuilt_cap and late_per_day it has, and parts_on_scale as 1 if that is set."""
    scale: dict[str, str] = field(default_factory=dict)
    """By level, a fraction of a part that a marker scores."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Results:
    """All that one run found out, for one submission or a class."""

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
    suite: str | None = None
    """The version of the cases, limits and rules: a digest of their content."""
    model_helpers: str | None = None
    """The digest of the model solution, if its functions stood in for broken helpers."""
    scheme: Scheme | None = None
    layout: str = "plain"
    files: tuple[InputFile, ...] = ()
    """Every file in the download, and what became of it."""
    rubric: tuple[Criterion, ...] = ()
    notices: tuple[str, ...] = ()
    """For the instructor, about the class as a whole."""
    starter: dict[str, str] = field(default_factory=dict)
    """The text that students began with, by file."""

    @property
    def max_score(self) -> float:
        """The points of the parts and the rubric together."""
        return sum(self.parts.values()) + sum(criterion.max_score for criterion in self.rubric)
