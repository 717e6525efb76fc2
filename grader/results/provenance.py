"""Where a piece of work came from: what the download and the roster say of it."""

from dataclasses import dataclass

CLUTTER = "clutter"
ROSTER_ONLY = "roster"
"""The `system` in the receipt of a student who handed in nothing."""


@dataclass(frozen=True, slots=True)
class Receipt:
    """What the download says about a submission."""

    system: str
    lms_id: str | None = None
    """It means something only within that system."""
    logins: tuple[str, ...] = ()
    """Usernames, student numbers and addresses."""
    email: str | None = None
    submitted: str | None = None
    """As the LMS wrote it."""
    is_marked_late: bool | None = None
    attempt: int = 1
    attempts: int = 1
    page_name: str | None = None
    """What the LMS's bulk upload needs the student's page to be called."""
    digest: str = ""
    """Changes when the work does."""
    group: str | None = None
    """Where the download itself lists a group's members."""


@dataclass(frozen=True, slots=True)
class HandIn:
    """Work as the download has it, before it is credited to the students whose it is."""

    id: str
    student: str
    receipt: Receipt | None


@dataclass(frozen=True, slots=True)
class Replacement:
    """Something else was graded in place of the latest attempt."""

    attempt: int | None
    """Null for a file that staff repaired."""
    repair: str | None
    """That file's SHA-256."""
    replaced: str
    """The digest of the latest attempt."""
    difference: tuple[str, ...] = ()
    """A unified diff from that to what was graded."""


@dataclass(frozen=True, slots=True)
class EarlierAttempt:
    """One that was handed in before the one that was graded."""

    number: int
    difference: tuple[str, ...]
    """A unified diff from it to what was graded."""


@dataclass(frozen=True, slots=True)
class Listing:
    """The student's row in the roster."""

    row: int
    name: str
    email: str | None = None
    logins: tuple[str, ...] = ()
    submitted: str | None = None
    is_matched_by_name: bool = False
    section: str | None = None
    extensions: tuple[str, ...] = ()
    """Deadlines of the student's own, as the LMS wrote them."""
    other_dates: tuple[str, ...] = ()
    """Dates of the student's own that may or may not be deadlines."""


@dataclass(frozen=True, slots=True)
class InputFile:
    """One file of a download: whose it is, and what became of it."""

    path: str
    submission: str | None
    use: str

    @property
    def is_clutter(self) -> bool:
        """Whether a tool left it there, as with .git."""
        return self.use == CLUTTER
