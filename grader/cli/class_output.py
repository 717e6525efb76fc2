"""What `grade` and `report` say when they are done."""

import shlex
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from grader.app.grade.class_run import Preview, require_agreement
from grader.app.grade.inputs import GRADEBOOK_FILE
from grader.app.grade.publication import Publication
from grader.app.options import USUAL_OUT
from grader.cli.output import make_console, tell
from grader.report.hand_back import ZIP_FILE, hand_back
from grader.report.terminal import print_class
from grader.results.findings import CrossCheck
from grader.results.ledger import MARKS_FILE, Standing, standings
from grader.results.model import Status, SubmissionResult
from grader.support.errors import GraderError
from grader.support.files import write_file
from grader.support.text import count, one_line, points

_CHANGES_FILE = "since-last-run.txt"
_CHANGES_LISTED = 10


def print_publication(publication: Publication) -> None:
    """How the class stands, what has changed, and where the files are."""
    out, console = publication.out, make_console()
    console.print()
    print_class(console, publication.results)
    (out / _CHANGES_FILE).unlink(missing_ok=True)
    if publication.before:
        _print_changes(publication.before, standings(publication.results), out / _CHANGES_FILE)
    tell(f"\nReports: {one_line(str(out / 'index.html'))}")
    is_pending = any(result.status is Status.PENDING for result in publication.results.submissions)
    if publication.has_marks and is_pending:
        folder = "" if out == USUAL_OUT else f" {shlex.quote(one_line(str(out)))}"
        tell(f"Marks: fill in {one_line(str(out / MARKS_FILE))}, then run `grader report{folder}`")
        tell(f"Or mark in a browser: `grader mark{folder}`")
    if publication.gradebook:
        tell(f"Gradebook: {one_line(str(out / GRADEBOOK_FILE))}, {publication.gradebook}")
    tell(f"Feedback: {one_line(str(out / ZIP_FILE))}, {hand_back(publication.results.submissions).summary}")


def _print_changes(before: Mapping[str, Standing], after: Mapping[str, Standing], overflow: Path) -> None:
    """A long list goes to a file, since no report has it. Only scores that were final are then shown."""
    shown = {id_: (_shown(before.get(id_)), _shown(after.get(id_))) for id_ in {**after, **before}}
    lines = {id_: f"{id_}: {old} -> {new}" for id_, (old, new) in shown.items() if old != new}
    heading = f"\nSince the last run, {count(len(lines), 'score')} changed"
    listed = list(lines.values())
    if len(lines) <= _CHANGES_LISTED:
        tell(f"{heading}{':' if lines else '.'}")
    else:
        write_file(overflow, "".join(f"{line}\n" for line in listed).encode())
        listed = [
            line for id_, line in lines.items() if id_ in before and before[id_].status == Status.GRADED
        ]
        tell(f"{heading}. All are in {one_line(str(overflow))}")
        tell(f"{len(listed):,} of them had been final:" if listed else "None of them had been final.")
    for line in listed[:_CHANGES_LISTED]:
        tell(f"  {line}")
    if len(listed) > _CHANGES_LISTED:
        tell(f"  and {len(listed) - _CHANGES_LISTED:,} more")


def _shown(standing: Standing | None) -> str:
    if standing is None:
        return "absent"
    if standing.score is None:
        return standing.status
    score = f"{points(standing.score)}/{points(standing.max_score)}"
    return score if standing.status == Status.GRADED else f"{score} {standing.status}"


def finish_grading(publication: Publication, was_cross_checked: bool) -> None:
    """Raise GraderError if the grader failed on anyone, or if its engines disagree."""
    submissions = publication.results.submissions
    if failed := sum(result.status is Status.ERROR for result in submissions):
        raise GraderError(
            f"the grader failed on {count(failed, 'submission')}. See the reasons above, then run it again."
        )
    require_agreement(publication)
    if was_cross_checked:
        checked = len(publication.ids_with(CrossCheck.NO_DIFFERENCE))
        tell(f"Cross-check: no disagreement on {checked} of {len(submissions)} submissions.")


def print_preview(preview: Preview) -> None:
    """Each student with what is known of them, then the files that are nobody's."""
    files: dict[str | None, list[str]] = defaultdict(list)
    for file in preview.results.files:
        files[file.submission].append(f"{file.use}: {file.path}")
    for submission in preview.results.submissions:
        tell(f"\n{submission.id}: {', '.join(_facts(submission))}")
        if submission.reason:
            tell(f"  {(submission.run_status or submission.status).value}: {submission.reason}")
        named = [
            f"in the policy's {one_line(entry)}" for entry in preview.named_in_policy.get(submission.id, ())
        ]
        for line in (*submission.notes, *named, *files[submission.work_id]):
            tell(f"  {line}")
    tell("")
    for line in (*files[None], *preview.results.notices):
        tell(line)
    tell("This was a dry run. Nothing was graded or written.")


def _facts(submission: SubmissionResult) -> list[str]:
    facts, receipt = [submission.student], submission.receipt
    if submission.group:
        facts.append(f"in {submission.group}")
    if submission.listing:
        facts.append(f"on the roster as {submission.listing.name}")
        facts += [f"extension until {extension}" for extension in submission.listing.extensions]
    if receipt and receipt.submitted:
        facts.append(f"submitted {receipt.submitted}")
    if receipt and receipt.is_marked_late:
        facts.append("marked LATE")
    if submission.replacement and submission.replacement.repair:
        facts.append("to be graded on a repaired file")
    return facts
