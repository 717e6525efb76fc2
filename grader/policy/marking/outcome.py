"""What the book says of one piece of work, in the terms of its result."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.policy.decisions import Decisions
from grader.policy.marking.book import MarkBook
from grader.policy.marks import Entry
from grader.policy.schema import OverrideSection
from grader.results.by_hand import LineComment
from grader.results.journal import Comment, Override, Placement, Slot, Topic
from grader.support.text import one_line, points, printable

_AT_THE_DESK = "with `grader mark`"


class Placed(NamedTuple):
    """A comment that a piece of work has."""

    slot: Slot
    placement: Placement
    comment: Comment


def placed_on(book: MarkBook, owner: str) -> list[Placed]:
    """In the order of their lines. One that is in conflict, or has left the bank, is not among them."""
    found = []
    for slot in book.slots(Topic.PLACEMENT, owner):
        placement = book.value(slot, Placement)
        comment = placement and book.value(Slot(Topic.COMMENT, "", placement.comment), Comment)
        if placement and comment:
            found.append(Placed(slot, placement, comment))
    return sorted(found, key=lambda one: (one.placement.file, one.placement.first))


def conflicts_of(book: MarkBook, owner: str) -> list[Slot]:
    """Those that its score depends on."""
    placements = (one for slot in book.slots(Topic.PLACEMENT, owner) for one in book.values(slot, Placement))
    comments = dict.fromkeys(Slot(Topic.COMMENT, "", placement.comment) for placement in placements)
    slots = (*book.heads_of(owner), *comments)
    return [slot for slot in slots if slot in book.conflicts and slot.topic is not Topic.SHARE]


def for_other_work(book: MarkBook, owner: str, work: str) -> list[Slot]:
    """The marks, overrides and comments that were given before the files changed."""
    slots = [
        *book.slots(Topic.MARK, owner),
        *book.slots(Topic.OVERRIDE, owner),
        *(placed.slot for placed in placed_on(book, owner)),
    ]
    return [slot for slot in slots if book.is_for_other_work(slot, work)]


class Outcome:
    """`work` is the tag of the files as they now are."""

    def __init__(self, book: MarkBook, owner: str, work: str) -> None:
        self._book, self._owner, self._work = book, owner, work

    def entry(self, criterion: str) -> Entry:
        """A mark that is in conflict is no mark."""
        mark = self._book.value(Slot(Topic.MARK, self._owner, criterion), str)
        return Entry(
            [mark] if mark else [], self._book.values(Slot(Topic.REMARK, self._owner, criterion), str)
        )

    @property
    def comments(self) -> list[LineComment]:
        """Only those on these very files, since other files have other lines."""
        return [
            LineComment(place.file, place.first, place.last, printable(comment.text), comment.points)
            for slot, place, comment in placed_on(self._book, self._owner)
            if not self._book.is_for_other_work(slot, self._work)
        ]

    def doubts(self) -> Iterator[str]:
        """What a person must settle before there is a score."""
        conflicts = conflicts_of(self._book, self._owner)
        if subjects := dict.fromkeys(map(_subject, conflicts)):
            yield f"markers disagree on {', '.join(subjects)}. Settle that {_AT_THE_DESK}"
        if for_other_work(self._book, self._owner, self._work):
            yield f"the work changed after it was marked. Check the marks {_AT_THE_DESK}"

    def add_overrides(self, decisions: Decisions, parts: Collection[str]) -> Iterator[str]:
        """Yields a doubt for each that the policy contradicts."""
        for slot in self._book.slots(Topic.OVERRIDE, self._owner):
            if not (override := self._book.value(slot, Override)):
                continue
            if slot.name and slot.name not in parts:
                yield one_line(f"its override is for {slot.name}, which is no part. Remove it {_AT_THE_DESK}")
                continue
            own = OverrideSection.model_construct(
                student=self._owner, part=slot.name or None, score=override.score, comment=override.reason
            )
            standing = decisions.overrides.setdefault(own.part, own)
            if standing.score != own.score:
                yield (
                    f"the policy sets {slot.name or 'the total'} to {points(standing.score)}, "
                    f"and a marker set it to {points(own.score)}. Remove one of them"
                )


def _subject(slot: Slot) -> str:
    if slot.topic is Topic.MARK:
        return one_line(slot.name)
    return "an override" if slot.topic is Topic.OVERRIDE else "a comment"
