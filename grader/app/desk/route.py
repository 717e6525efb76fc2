"""The order in which a marker goes through the class."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from grader.app.desk.classroom import Work
from grader.app.desk.desk import Desk
from grader.results.journal import Slot, Topic

Item = TypeVar("Item")


class View(NamedTuple):
    """A marker's own choices."""

    who: str
    by_student: bool = False
    section: str = ""
    share: str = ""
    """Only the work that was shared out to this marker."""
    hides_names: bool = False


class Stop(NamedTuple):
    """One screen."""

    work: Work
    criterion: str


class Route:
    """By criterion, it takes everyone through the first before the second. By student, it is the reverse."""

    def __init__(self, desk: Desk, view: View) -> None:
        self._desk, self._view = desk, view
        works = desk.classroom.works
        if view.section:
            works = [work for work in works if view.section in work.sections]
        if view.share:
            works = [
                work for work in works if view.share in desk.book.values(Slot(Topic.SHARE, work.id), str)
            ]
        # The alphabet would give hidden names away.
        self.works = sorted(works, key=lambda work: work.key) if view.hides_names else works

    def _onward(self, start: Stop) -> Iterator[Stop]:
        """Every stop that lacks its mark, from just after `start`, and round to it."""
        criteria, unmarked = list(self._desk.classroom.criteria), self._desk.unmarked
        works = [work for work in _rotated(self.works, start.work) if unmarked(work)]
        if self._view.by_student:
            later = criteria[criteria.index(start.criterion) + 1 :]
            yield from (Stop(start.work, id_) for id_ in later if id_ in unmarked(start.work))
            yield from (Stop(work, id_) for work in works for id_ in unmarked(work))
            return
        yield from (Stop(work, start.criterion) for work in works if start.criterion in unmarked(work))
        for id_ in _rotated(criteria, start.criterion):
            yield from (Stop(work, id_) for work in self.works if id_ in unmarked(work))

    def next_unmarked(self, start: Stop) -> Stop | None:
        """None if there is no other."""
        return next((stop for stop in self._onward(start) if stop != start), None)

    def first_unmarked(self, criterion: str | None = None) -> Stop | None:
        """Of that criterion, or of any."""
        unmarked = self._desk.unmarked
        if self._view.by_student and not criterion:
            return next((Stop(work, id_) for work in self.works for id_ in unmarked(work)), None)
        criteria = [criterion] if criterion else self._desk.classroom.to_mark
        return next(
            (Stop(work, id_) for id_ in criteria for work in self.works if id_ in unmarked(work)), None
        )

    def other_student(self, start: Stop, step: int) -> Stop:
        """The next or the one before, marked or not."""
        return Stop(_beside(self.works, start.work, step), start.criterion)

    def other_criterion(self, start: Stop, step: int) -> Stop:
        """The same, among criteria and parts."""
        return Stop(start.work, _beside(list(self._desk.classroom.criteria), start.criterion, step))


def _rotated(items: Sequence[Item], last: Item) -> list[Item]:
    cut = items.index(last) + 1 if last in items else 0
    return [*items[cut:], *items[:cut]]


def _beside(items: Sequence[Item], item: Item, step: int) -> Item:
    if item not in items:
        return items[0] if items else item
    return items[(items.index(item) + step) % len(items)]
