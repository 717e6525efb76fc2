"""An output folder, open for marking. Other desks, a spreadsheet and `grade` may use it meanwhile."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from grader.app.desk.alike import Likeness
from grader.app.desk.classroom import Classroom, Work
from grader.app.grade.lock import BusyError, locked
from grader.app.grade.publication import Publication
from grader.app.grade.stored import report_again, require_results
from grader.app.options import CourseOptions
from grader.policy.marking.book import MarkBook
from grader.policy.marking.exchange import Exchange
from grader.policy.marks import MarkSheet, reading
from grader.results.journal import Journal, Override, Slot, Topic
from grader.results.json_file import RESULTS_FILE, read_json
from grader.results.ledger import MARKS_FILE, read_ledger
from grader.support.errors import GraderError


class Desk:
    """It is for one thread at a time."""

    def __init__(self, out: Path) -> None:
        require_results(out)
        self.out = out
        self._read_results()
        self.book = MarkBook(Journal(out, self.classroom.results.assignment))
        self.sheet_problems: list[str] = []
        """Why marks.csv is not in step with the book."""
        self.finished: Publication | None = None
        self._behind: set[str] = set()
        """The owners whose rows are out of date."""
        self.refresh()

    def _results_version(self) -> tuple[int, int]:
        status = (self.out / RESULTS_FILE).stat()
        return status.st_ino, status.st_mtime_ns

    def _read_results(self) -> None:
        version = self._results_version()
        self.classroom = Classroom(read_json(self.out / RESULTS_FILE))
        self.likeness = Likeness(self.classroom)
        self._version, self._unmarked = version, dict[str, tuple[str, ...]]()
        self._exchange: Exchange | None = None

    def refresh(self) -> None:
        """Take in whatever has changed on the disk."""
        if self._results_version() != self._version:
            self._read_results()
        self.book.refresh()
        if not self._exchange or self._exchange.sheet.has_changed:
            self._read_sheet()
        self._note_changes()

    def _read_sheet(self) -> None:
        """A sheet that cannot be read is left alone, and marking goes on."""
        self._exchange, self.sheet_problems = None, []
        try:
            exchange = self.exchange_with(self.out, self.sheet_problems)
            exchange.take_edits()
            self.book.save()
        except GraderError as error:
            self.sheet_problems = [f"{error}. Until then, {MARKS_FILE} is neither read nor written"]
            return
        self._exchange, self._behind = exchange, set(self.classroom.by_id)

    def exchange_with(self, folder: Path, notices: list[str]) -> Exchange:
        """With the sheet in that output folder."""
        classroom = self.classroom
        sheet = MarkSheet(
            folder / MARKS_FILE,
            classroom.results.rubric,
            classroom.parts,
            {work.id: set(work.needs) - work.overridden for work in classroom.works},
            read_ledger(folder).inputs.get("encoding"),
            {slot.name for slot in self.book.slots(Topic.MARK)},
        )
        return Exchange(sheet, self.book, [work.record for work in classroom.works], notices)

    def _note_changes(self) -> None:
        for owner in self.book.touched:
            self._unmarked.pop(owner, None)
        self._behind |= self.book.touched
        self.book.touched.clear()

    def write_sheet(self) -> None:
        """Bring marks.csv up to date. The marks are safe without it, so a failure is only shown."""
        self._note_changes()
        if self._exchange and not self._marked(self._behind) <= self._exchange.sheet.columns.keys():
            self._read_sheet()
        if not self._exchange or not self._behind or not self._exchange.sheet.criteria:
            return
        exchange = self._exchange
        if not self.book.actions:  # the sheet is then as `grade` left it
            return
        try:
            with suppress(BusyError), locked(self.out, say=None):
                exchange.show(self._behind)
                exchange.sheet.save()
                self._behind = set()
                self.sheet_problems = [*exchange.notices, *exchange.sheet.why_not_saved()]
        except (GraderError, OSError) as error:
            self.sheet_problems = [f"{MARKS_FILE} is out of date, but no mark is lost: {error}"]

    def _marked(self, owners: Collection[str]) -> set[str]:
        slots = (slot for owner in owners for slot in self.book.slots(Topic.MARK, owner))
        return {slot.name for slot in slots} & self.classroom.criteria.keys()

    def score(self, work: Work, criterion: str) -> float | None:
        """None unless there is one valid mark, and it is for these files."""
        slot = Slot(Topic.MARK, work.id, criterion)
        mark = self.book.value(slot, str)
        if not mark or self.book.is_for_other_work(slot, work.tag):
            return None
        return reading(self.classroom.criteria[criterion], mark)[1]

    def overridden(self, work: Work) -> set[str]:
        """By the policy or here. The last report's may be one that has since been removed here."""
        own = {
            slot.name: self.book.value(slot, Override) for slot in self.book.slots(Topic.OVERRIDE, work.id)
        }
        return (work.overridden - own.keys()) | {name for name, override in own.items() if override}

    def unmarked(self, work: Work) -> tuple[str, ...]:
        """What it needs, and neither a mark nor an override has settled."""
        if self.book.touched:
            self._note_changes()
        if work.id not in self._unmarked:
            overridden = self.overridden(work)
            needs = () if "" in overridden else work.needs
            self._unmarked[work.id] = tuple(
                id_ for id_ in needs if id_ not in overridden and self.score(work, id_) is None
            )
        return self._unmarked[work.id]

    def finish(self) -> None:
        """Do what `grader report` does."""
        self.finished = report_again(self.out, None, CourseOptions(), lambda event: None, may_wait=False)
        self.refresh()
