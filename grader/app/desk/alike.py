"""Finds the students who can be marked together."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.app.desk.classroom import Classroom, Work
from grader.app.desk.code import Span, names_for, spans_for
from grader.app.languages import reading_for
from grader.support.differences import difference
from grader.support.digests import digest


class _Signs(NamedTuple):
    """Equal for work that is alike. Each is None where there is nothing to go by."""

    code: str | None
    failures: str | None


class Alike(NamedTuple):
    """The others who are like one student, for one criterion."""

    same_code: list[Work]
    same_failures: list[Work]


class Likeness:
    """Reading a large class takes a while, so that is done a student at a time, between other things."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._wanted = frozenset(name for one in classroom.criteria.values() for name in names_for(one))
        self._signs: dict[str, dict[Work, _Signs]] = defaultdict(dict)
        self._whole: dict[Work, str] = {}

    def spans(self, work: Work, criterion: str) -> list[Span]:
        """The code that the criterion is about. Empty if none stands out."""
        return spans_for(self._classroom.criteria[criterion], work.result, self._wanted)

    def _compared(self, work: Work, criterion: str) -> list[Span]:
        return self.spans(work, criterion) or list(map(Span, sorted(work.result.sources)))

    def read_another(self, criterion: str) -> bool:
        """False once all have been read for that criterion."""
        known, works = self._signs[criterion], self._classroom.works
        if len(known) == len(works):
            return False
        work = works[len(known)]
        known[work] = self._signs_of(work, criterion)
        return True

    def _signs_of(self, work: Work, criterion: str) -> _Signs:
        parts = [part for part in work.result.parts if part.id == criterion] or work.result.parts
        cases = (case for part in parts for case in part.cases if not case.passed or case.doubt)
        failures = [(case.id, case.findings[0].kind.value) for case in cases]
        if not work.result.parts:
            return _Signs(None, None)
        if spans := self.spans(work, criterion):
            code = _skeleton(work, spans)
        else:
            if work not in self._whole:
                self._whole[work] = _skeleton(work, self._compared(work, criterion))
            code = self._whole[work]
        return _Signs(code, digest(failures) if failures else None)

    def alike(self, work: Work, criterion: str, among: Sequence[Work]) -> Alike:
        """Of those that have been read so far."""
        known, found = self._signs[criterion], Alike([], [])
        if own := known.get(work):
            for other in among:
                if other is work or not (signs := known.get(other)):
                    continue
                if own.code and signs.code == own.code:
                    found.same_code.append(other)
                elif own.failures and signs.failures == own.failures:
                    found.same_failures.append(other)
        return found

    def is_interchangeable(self, work: Work, other: Work, criterion: str) -> bool:
        """Only then is a mark for one safe for the other unseen. A criterion may well be about layout."""
        known = self._signs[criterion]
        builds_alike = bool(work.result.build_errors) == bool(other.result.build_errors)
        is_same = known[work] == known[other] and self._shown(work, criterion) == self._shown(
            other, criterion
        )
        return builds_alike and is_same

    def differences(self, work: Work, other: Work, criterion: str) -> list[str]:
        """In the criterion's code and then in its evidence, without the diff's heading."""
        return difference(self._shown(work, criterion), self._shown(other, criterion), "", "")[2:]

    def _shown(self, work: Work, criterion: str) -> str:
        code = (span.text_in(work.result.sources) for span in self._compared(work, criterion))
        evidence = (f"Evidence: {fact}" for fact in work.result.evidence.get(criterion, ()))
        return "\n".join((*code, *evidence))


def _skeleton(work: Work, spans: Sequence[Span]) -> str:
    """Files in one language are read as one text, so that a name is the same in them all."""
    texts = defaultdict(list)
    for span in spans:
        texts[reading_for(span.file)].append(span.text_in(work.result.sources))
    joined = ((reading, "\n".join(own)) for reading, own in texts.items())
    return digest([reading.skeleton(text) if reading else text.split() for reading, text in joined])
