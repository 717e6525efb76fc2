"""How far the marking has come, and whether the markers mark alike."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from grader.app.desk.classroom import Work
from grader.app.desk.desk import Desk
from grader.results.journal import Slot, Topic


class Progress(NamedTuple):
    """Of one criterion, or of one marker's share."""

    done: int
    total: int


class Average(NamedTuple):
    """Of so many marks."""

    points: float
    marks: int


def progress_of(desk: Desk, works: Sequence[Work], criterion: str | None = None) -> Progress:
    """In marks, for one criterion or for all."""
    if criterion is None:
        total = sum(len(work.needs) for work in works)
        left = sum(len(desk.unmarked(work)) for work in works)
    else:
        total = sum(criterion in work.needs for work in works)
        left = sum(criterion in desk.unmarked(work) for work in works)
    return Progress(total - left, total)


def shares(desk: Desk) -> dict[str, Progress]:
    """By marker. The empty name has what nobody was given."""
    works = defaultdict(list)
    for work in desk.classroom.works:
        if work.needs:
            works[desk.book.value(Slot(Topic.SHARE, work.id), str) or ""].append(work)
    return {name: progress_of(desk, works[name]) for name in sorted(works)} if any(works) else {}


def averages(desk: Desk, works: Sequence[Work]) -> dict[str, dict[str, Average]]:
    """By marker and criterion. A mark that was put back by an undo counts for whoever did that."""
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for work in works:
        for slot in desk.book.slots(Topic.MARK, work.id):
            if slot.name in desk.classroom.criteria and (score := desk.score(work, slot.name)) is not None:
                scores[desk.book.action_of(desk.book.heads(slot)[-1]).who][slot.name].append(score)
    return {
        marker: {criterion: Average(fmean(given), len(given)) for criterion, given in own.items()}
        for marker, own in sorted(scores.items())
    }
