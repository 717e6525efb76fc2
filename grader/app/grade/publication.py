"""The last step of `grade` and `report`: apply the policy, and write everything."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.app.grade.inputs import GRADEBOOK_FILE, Inputs
from grader.policy.gradebook.filling import fill_roster
from grader.policy.late.slip_days import SLIP_DAYS_FILE
from grader.policy.settle import settle
from grader.report.folder import write_reports
from grader.results.findings import CrossCheck, Examined
from grader.results.ledger import Ledger, Standing, standings, write_ledger
from grader.results.model import Results
from grader.support.files import write_file


@dataclass(frozen=True)
class Publication:
    """What a run has left in its output folder."""

    results: Results
    out: Path
    before: Mapping[str, Standing]
    """By id, how everyone stood after the run before."""
    has_marks: bool
    """Whether there is a sheet for markers to fill in."""
    gradebook: str | None
    """A summary of it, if one was written."""
    cross_checks: Mapping[str, CrossCheck]
    """By id, for each submission that ran."""

    def ids_with(self, outcome: CrossCheck) -> list[str]:
        """Those on which two engines compared in that way."""
        return [id_ for id_, found in self.cross_checks.items() if found is outcome]


def publish(
    results: Results, examined: Sequence[Examined], inputs: Inputs, notices: Sequence[str] = ()
) -> Publication:
    """Score the submissions into `results`, and replace the folder's reports with them."""
    out, ledger = inputs.out, inputs.ledger
    settlement = settle(results, examined, inputs.course, ledger, out)
    results = settlement.results
    notices = [*notices, *_if_most_are_gone(ledger, results), *results.notices]
    gradebook = None
    if inputs.roster:
        gradebook = fill_roster(inputs.roster, results.submissions)
        notices += gradebook.notices
    results = replace(results, notices=tuple(notices))

    if ledger.has_gradebook:  # first, so that a run that stops half way leaves no old grades to import
        (out / GRADEBOOK_FILE).unlink(missing_ok=True)
    ledger.has_gradebook, ledger.decisions = bool(gradebook), settlement.first_met
    write_ledger(ledger, out)
    settlement.book.save()  # before the sheet, whose edits it has taken in
    if settlement.marks:
        settlement.marks.save()
    write_reports(results, out)
    if gradebook:
        write_file(out / GRADEBOOK_FILE, gradebook.data)
    if settlement.slip_days:
        write_file(out / SLIP_DAYS_FILE, settlement.slip_days)
    # Last, so that a run that stops half way lists its changes again.
    before, ledger.latest = ledger.latest, standings(results)
    write_ledger(ledger, out)

    return Publication(
        results,
        out,
        before,
        has_marks=settlement.marks is not None,
        gradebook=gradebook.summary if gradebook else None,
        cross_checks={one.record.id: one.cross_check for one in examined if one.parts},
    )


def _if_most_are_gone(ledger: Ledger, results: Results) -> Iterator[str]:
    gone = ledger.latest.keys() - {result.id for result in results.submissions}
    if 2 * len(gone) > len(ledger.latest):
        yield (
            f"{len(gone)} of the last run's {len(ledger.latest)} students are not in this download. "
            "A late arrival belongs with the whole class, whose results are stored"
        )
