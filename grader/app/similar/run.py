"""Compares a download, and writes the report. It changes no score, and no student's page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader import __version__
from grader.app.events import Caution, DownloadRead, Notify, Remark, cautions, stage
from grader.app.grade.inputs import Inputs
from grader.app.grade.lock import locked
from grader.app.languages import language_of
from grader.app.similar.gathering import AnySource, Work, texts_at, works_among
from grader.app.similar.graded import assignment_for, require_same_class, results_in, wrong_answers_of
from grader.app.similar.options import SimilarOptions, as_in_the_report, basis_of, require_usable
from grader.app.similar.study import Study
from grader.assignment.model import Assignment
from grader.intake.folder import find_submissions
from grader.intake.submission import Submission
from grader.policy.people import listed
from grader.policy.roll import Roll
from grader.report.html import write_class_page
from grader.report.pair_page import write_saved_pair
from grader.report.similarity import write_similarity
from grader.results.ledger import read_ledger
from grader.results.model import Status, SubmissionResult
from grader.results.similarity import Pair, Similarity
from grader.support.errors import UsageError
from grader.support.processes import default_jobs
from grader.support.text import count, one_line, shorten

_PAIR_PAGE = "similarity-pair.html"
_FEWEST_PAGES, _MOST_PAGES = 20, 200
_LONGEST_NOTICE = 500


class Compared(NamedTuple):
    """`pair_ids` and `pair_page` are those of the pair that was asked for."""

    similarity: Similarity
    pair_ids: Sequence[str]
    pair_page: Path | None


def compare_class(path: Path, options: SimilarOptions, notify: Notify) -> Compared:
    """It uses what the output folder knows of the class: ids, groups and wrong answers."""
    if options.pair:
        options = as_in_the_report(path, options, notify)
    require_usable(path, options)
    out, ledger = options.out, read_ledger(options.out)
    assignment = assignment_for(path, options, ledger, notify)
    ledger.inputs.pop("policy", None)  # it has no bearing on what was handed in
    inputs = Inputs(
        out, ledger, options.course, (assignment.name, assignment.title) if assignment else (), notify
    )
    graded = language_of(assignment).wanted(assignment) if assignment else None
    wanted = AnySource(graded.name if graded else "a source file", graded)

    results = results_in(out)
    intake = find_submissions(path, wanted, out, options.layout, None, ledger.ids, inputs.encoding)
    if results:
        require_same_class(results, intake.submissions, assignment, out)
    notify(DownloadRead(intake.layout.value, len(intake.submissions)))
    unread: dict[str, str] = {}
    roll = Roll(list(map(_record_of, intake.submissions)), inputs.roster, inputs.course.groups)
    works = _with_rosters_names(works_among(intake.submissions, unread), roll)
    archived = _archived(options.archives, wanted, out, unread)
    given = _given(assignment, options.starters, notify)
    if inputs.course.groups:
        _report_on_groups(roll, works, notify)

    with stage(notify, "Comparing", len(works) + len(archived)) as advance:
        study = Study(
            works,
            archived,
            given,
            _teams(intake.submissions, roll),
            wrong_answers_of(results, intake.submissions),
            options.jobs or default_jobs(),
            advance,
        )
    unread |= study.without_code
    compared = sum(work.id not in unread for work in works)
    if not compared:
        reason = next((f" {one.id}: {unread[one.id]}." for one in intake.submissions), "")
        raise UsageError(f"nothing in {path} can be compared.{reason} Check the path, and any --starter")
    asked = study.comparison(*options.pair) if options.pair else None
    similarity = Similarity(
        format=1,
        title=assignment.title if assignment else one_line(path.resolve().name),
        grader_version=__version__,
        made_on=datetime.now().astimezone().date(),
        basis=basis_of(path, options),
        starter_files=len(given),
        pairs=study.pairs,
        clusters=study.clusters,
        nothing_of_their_own=study.nothing_of_their_own,
        threshold=study.threshold,
        compared=compared,
        archived=sum(work.id not in unread for work in archived),
        not_compared=unread,
    )
    with locked(out, cautions(notify)):
        write_similarity(
            similarity, (study.comparison(pair.a, pair.b) for pair in _with_pages(similarity.pairs)), out
        )
        if asked:
            everyone = [name for work in (*works, *archived) for name in work.names]
            everyone += (student.name for student in (*roll.present, *roll.absent))
            write_saved_pair(similarity, asked, out / _PAIR_PAGE, everyone if options.hide_names else None)
        if results and (latest := results_in(out)):  # so that it has its link
            write_class_page(latest, out / "index.html")
    if asked:
        return Compared(similarity, [side.id for side in asked.sides], out / _PAIR_PAGE)
    return Compared(similarity, (), None)


def _with_pages(pairs: Sequence[Pair]) -> list[Pair]:
    """If there are too many, flags come first."""
    wanted = [
        pair
        for rank, pair in enumerate(pairs)
        if pair.flagged or pair.is_near_miss or (rank < _FEWEST_PAGES and pair.score)
    ]
    kept = set(sorted(wanted, key=lambda pair: not pair.flagged)[:_MOST_PAGES])
    return [pair for pair in wanted if pair in kept]


def _record_of(submission: Submission) -> SubmissionResult:
    return SubmissionResult(
        submission.id, submission.student, Status.PENDING, None, 0, receipt=submission.receipt
    )


def _with_rosters_names(works: Sequence[Work], roll: Roll) -> list[Work]:
    names: dict[str, list[str]] = defaultdict(list)
    for student in roll.present:
        names[student.work_id] += student.known_as
    return [replace(work, names=(*work.names, *names[work.id])) for work in works]


def _report_on_groups(roll: Roll, works: Iterable[Work], notify: Notify) -> None:
    """A member whose name is misspelt in the table may be flagged with a partner."""
    in_groups = {id_ for team in roll.teams for id_ in team}
    alone = [work.id for work in works if work.id not in in_groups]
    for notice in (*roll.notices, *listed({"In no group": alone})):
        notify(Caution(shorten(notice, _LONGEST_NOTICE)))


def _teams(submissions: Iterable[Submission], roll: Roll) -> list[list[str]]:
    by_group = defaultdict(list)
    for submission in submissions:
        if submission.receipt and submission.receipt.group:
            by_group[submission.receipt.group].append(submission.id)
    return [*roll.teams, *by_group.values()]


def _archived(paths: Sequence[Path], wanted: AnySource, out: Path, unread: dict[str, str]) -> list[Work]:
    works: list[Work] = []
    for number, path in enumerate(dict.fromkeys(paths), start=1):
        prefix = f"archive{number if len(paths) > 1 else ''}/"
        submissions = find_submissions(path, wanted, out).submissions
        if len(submissions) == 1 and path.is_dir():  # one person's repository, whose `src` names nobody
            submissions = [replace(submissions[0], id=one_line(path.resolve().name))]
        works += works_among(submissions, unread, prefix)
    return works


def _given(assignment: Assignment | None, starters: Sequence[Path], notify: Notify) -> dict[str, str]:
    """The provided files, and the starters."""
    given = dict(assignment.handed_out) if assignment else {}
    own = [assignment.starter] if assignment and assignment.starter and assignment.starter.exists() else []
    for path in starters:
        if not (files := len(texts_at(path))):
            raise UsageError(f"--starter {path} has no source file. Its name must end in .asm, .s, .c or .h")
        notify(Remark(f"Starter: {one_line(str(path))}, {count(files, 'file')}"))
    for number, path in enumerate([*own, *starters]):
        given |= {f"{number}/{name}": text for name, text in texts_at(path).items()}
    return given
