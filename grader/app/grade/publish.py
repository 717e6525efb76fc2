"""The last step of `grade` and `report`: apply the policy, write everything, and say what came of it."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.app.grade.inputs import GRADEBOOK_FILE, Inputs
from grader.cli import common
from grader.policy.gradebook.filling import fill_roster
from grader.policy.marks import MARKS_FILE
from grader.policy.settle import settle
from grader.report.folder import write_reports
from grader.report.terminal import print_class
from grader.results.ledger import Standing, standings, write_ledger
from grader.results.model import Results
from grader.support.files import write_file
from grader.support.text import count, one_line, points


def publish(results: Results, inputs: Inputs, notices: Sequence[str] = ()) -> Results:
    out, ledger = inputs.out, inputs.ledger
    settlement = settle(results, inputs.policy, inputs.roster, ledger, out)
    gradebook = inputs.roster and fill_roster(inputs.roster, settlement.results.submissions)
    if 2 * len(gone := ledger.latest.keys() - {result.id for result in results.submissions}) > len(
        ledger.latest
    ):
        notices = [
            *notices,
            f"{len(gone)} of the last run's {len(ledger.latest)} students are not in this download. "
            "A late arrival belongs with the whole class, whose results are stored",
        ]
    results = replace(
        settlement.results,
        notices=(*notices, *settlement.results.notices, *(gradebook.notices if gradebook else ())),
    )
    if ledger.has_gradebook:  # first, so that a run that stops half way leaves no old grades to import
        (out / GRADEBOOK_FILE).unlink(missing_ok=True)
    ledger.has_gradebook, ledger.decisions = bool(gradebook), settlement.first_met
    write_ledger(ledger, out)
    if settlement.marks:
        settlement.marks.save()
    write_reports(results, out)
    if gradebook:
        write_file(out / GRADEBOOK_FILE, gradebook.data)
    # Last, so that a run that stops half way lists its changes again.
    before, ledger.latest = ledger.latest, standings(results)
    write_ledger(ledger, out)

    console = common.make_console()
    console.print()
    print_class(console, results)
    if before:
        _tell_changes(before, ledger.latest)
    common.tell(f"\nReports: {one_line(str(out / 'index.html'))}")
    if settlement.marks:
        again = (
            "grader report" if out == Path("reports") else f"grader report {shlex.quote(one_line(str(out)))}"
        )
        common.tell(f"Marks: fill in {one_line(str(out / MARKS_FILE))}, then run `{again}`")
    if gradebook:
        common.tell(f"Gradebook: {one_line(str(out / GRADEBOOK_FILE))}, {gradebook.summary}")
    return results


def _tell_changes(before: Mapping[str, Standing], after: Mapping[str, Standing]) -> None:
    shown = {id_: (_shown(before.get(id_)), _shown(after.get(id_))) for id_ in {**after, **before}}
    changed = {id_: pair for id_, pair in shown.items() if pair[0] != pair[1]}
    common.tell(f"\nSince the last run, {count(len(changed), 'score')} changed{':' if changed else '.'}")
    for id_, (old, new) in changed.items():
        common.tell(f"  {id_}: {old} -> {new}")


def _shown(standing: Standing | None) -> str:
    if standing is None or standing.score is None:
        return standing.status if standing else "absent"
    score = f"{points(standing.score)}/{points(standing.max_score)}"
    return score if standing.status == "graded" else f"{score} {standing.status}"
