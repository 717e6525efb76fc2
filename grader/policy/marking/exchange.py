"""Carries marks from marks.csv to the book, and back.

Each row's `history` cell names the changes that the row was written from. So a cell that a person has edited
can be told from one that is only out of date, however old the copy that their spreadsheet saved.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from grader.policy.marking.book import MarkBook
from grader.policy.marks import MarkSheet, marked_work, spelling
from grader.results.by_hand import Criterion
from grader.results.journal import Change, Slot, Topic
from grader.results.ledger import MARKS_FILE
from grader.results.model import SubmissionResult
from grader.support.digests import digest
from grader.support.errors import UsageError
from grader.support.spreadsheet import Row, inert

_HISTORY = "desk history"
_HINT = " (leave as it is)"


class Exchange:
    """For one reading of the sheet."""

    def __init__(
        self, sheet: MarkSheet, book: MarkBook, works: Sequence[SubmissionResult], notices: list[str]
    ) -> None:
        self.sheet, self._book, self.notices = sheet, book, notices
        self._rows = sheet.rows_for(works, notices)
        self._tags: Mapping[str, str] = {work.id: marked_work(work) for work in works}
        self._history = sheet.column(_HISTORY, _HINT)
        self.had_history = self._history < sheet.width
        """Without that column, an empty cell cannot be told from one that was never filled."""
        self._places = [
            (topic, criterion, column)
            for criterion in sheet.criteria
            for topic, column in zip((Topic.MARK, Topic.REMARK), sheet.columns[criterion.id], strict=True)
        ]

    def take_edits(self, is_a_copy: bool = False) -> int:
        """Stage in the book whatever people have changed in the sheet. Returns how many cells that is."""
        changes: dict[tuple[Slot, str], Change] = {}
        for owner, rows in self._rows.items():
            for row in rows:
                for change in self._edits(owner, row, is_only_row=len(rows) == 1 and not is_a_copy):
                    if not self._book.among(change.slot, [change.id]):
                        changes[change.slot, change.id] = change
        if self.sheet.may_be_garbled and not all(str(one.value).isascii() for one in changes.values()):
            raise UsageError(
                f"a comment in {MARKS_FILE} may be garbled. Save it as CSV UTF-8, "
                "or name its encoding with `grader report --encoding`"
            )
        self._book.stage(MARKS_FILE, list(changes.values()))
        return len(changes)

    def _edits(self, owner: str, row: Row, is_only_row: bool) -> Iterator[Change]:
        ids, written_work = set(row[self._history].split()), row[self.sheet.work_column].strip()
        work = written_work or self._tags[owner]
        for topic, criterion, column in self._places:
            text = _text_in(row[column], topic, criterion)
            if column >= self.sheet.width or not (text or ids):  # a column that was not there says nothing
                continue
            slot = Slot(topic, owner, criterion.id)
            base = self._book.among(slot, ids)
            replaces = tuple(change.id for change in base)
            is_edited = text != _text_in(inert(_cell_for(base, topic)), topic, criterion)
            is_confirmed = text and not written_work and all(change.work != work for change in base)
            if is_edited or is_confirmed or (text and is_only_row and self._was_edited(slot, replaces)):
                # The same edit has the same id, however often and wherever it is read.
                id_ = "s" + digest(list(slot), text, work, replaces)[:8]
                yield Change(id_, slot, text or None, work, replaces)

    def _was_edited(self, slot: Slot, base: tuple[str, ...]) -> bool:
        """Then a cell that is as it was at first has been changed back, or saved over."""
        return any(
            head.replaces == base and self._book.action_of(head).who == MARKS_FILE
            for head in self._book.heads(slot)
        )

    def show(self, owners: Iterable[str] | None = None) -> None:
        """Make those rows, or all, say what the book says. The edits must have been taken."""
        for owner in self._rows if owners is None else self._rows.keys() & owners:
            for row in self._rows[owner]:
                self._fill(owner, row)

    def _fill(self, owner: str, row: Row) -> None:
        ids: list[str] = []
        work = self._tags[owner]
        for topic, criterion, column in self._places:
            slot = Slot(topic, owner, criterion.id)
            heads = self._book.heads(slot)
            cell = inert(_cell_for(heads, topic))
            if _text_in(row[column], topic, criterion) != _text_in(cell, topic, criterion):
                row[column] = self.sheet.with_decimal_mark(cell) if topic is Topic.MARK else cell
            ids += (head.id for head in heads)
            if topic is Topic.MARK and self._book.is_for_other_work(slot, self._tags[owner]):
                work = heads[-1].work
        row[self.sheet.work_column], row[self._history] = work, " ".join(ids)


def _cell_for(changes: Sequence[Change], topic: Topic) -> str:
    """A conflict is spelled out, so that typing over it settles it."""
    texts = list(dict.fromkeys(str(change.value or "") for change in changes))
    if topic is Topic.REMARK or len(texts) < 2:
        return "\n".join(filter(None, texts))
    return " or ".join(text or "nothing" for text in texts)


def _text_in(cell: str, topic: Topic, criterion: Criterion) -> str:
    text = cell.strip()
    if text and inert(text[1:]) == text:
        text = text[1:]
    return spelling(criterion, text) if text and topic is Topic.MARK else text
