"""ledger.json: what cannot be worked out again from the inputs."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from grader.results.journal import MARKING_FOLDER
from grader.results.json_file import RESULTS_FILE, read_json
from grader.results.model import Results
from grader.support.errors import UsageError
from grader.support.files import write_file

LEDGER_FILE = "ledger.json"
MARKS_FILE = "marks.csv"
"""The markers' sheet. Like the ledger, it cannot be made again."""


@dataclass(frozen=True)
class Standing:
    """One student's score at some time, and the digest of the work that earned it."""

    status: str
    score: float | None
    """Provisional, if the status is `pending`."""
    max_score: float
    digest: str


@dataclass
class Ledger:
    """What an output folder remembers from one run to the next."""

    format: Literal[1] = 1
    assignment: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    """The options that a later run repeats. Paths start at the output folder."""
    latest: dict[str, Standing] = field(default_factory=dict)
    released: dict[str, Standing] = field(default_factory=dict)
    decisions: dict[str, str] = field(default_factory=dict)
    """For each override, replacement or time, the digest of the work that it first met."""
    ids: dict[str, str] = field(default_factory=dict)
    """So that a new name, or a namesake's arrival, changes nobody's id."""
    has_gradebook: bool = False


_ADAPTER = TypeAdapter(Ledger)


def standings(results: Results) -> dict[str, Standing]:
    """How everyone stands in these results, by id."""
    return {
        result.id: Standing(result.status.value, result.score_so_far, result.max_score, result.digest)
        for result in results.submissions
    }


def read_ledger(out: Path, assignment: str | None = None) -> Ledger:
    """Of that assignment, if one is named. The folder may have held another's reports."""
    ledger = _stored(out)
    if assignment in (None, ledger.assignment):
        return ledger
    has_marks = (out / MARKS_FILE).exists() or (out / MARKING_FOLDER).exists()
    is_in_use = ledger.released or ledger.inputs.keys() - {"assignment"} or has_marks
    if ledger.assignment and is_in_use:
        raise UsageError(
            f"{out} holds the policy, roster or marks of {ledger.assignment}, not of {assignment}. "
            "Give its --assignment, or another --out"
        )
    return Ledger(assignment=assignment or "")


def _stored(out: Path) -> Ledger:
    path = out / LEDGER_FILE
    if not path.exists():
        try:
            results = read_json(out / RESULTS_FILE)
        except UsageError:
            return Ledger()
        return Ledger(assignment=results.assignment, latest=standings(results))
    try:
        return _ADAPTER.validate_json(path.read_bytes())
    except ValidationError as error:
        raise UsageError(
            f"{path} is damaged, or from a newer grader ({error.errors()[0]['msg']}). "
            "Restore it, or upgrade. Deleting it forgets released scores, and what each override was for"
        ) from None


def write_ledger(ledger: Ledger, out: Path) -> None:
    """The file survives a power cut, since nothing can make it again."""
    write_file(out / LEDGER_FILE, _ADAPTER.dump_json(ledger, indent=1) + b"\n", is_precious=True)
