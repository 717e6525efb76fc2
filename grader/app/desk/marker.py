"""All that a marker can do. Each method checks what was typed, and returns once its action is on the disk."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from grader.app.desk.classroom import Work
from grader.app.desk.desk import Desk
from grader.policy.marking.book import Edit, new_id
from grader.policy.marking.outcome import for_other_work
from grader.policy.marks import reading, spelling
from grader.results.by_hand import Criterion
from grader.results.journal import Action, Change, Comment, Override, Placement, Slot, Topic
from grader.results.ledger import MARKS_FILE
from grader.support.errors import UsageError
from grader.support.spreadsheet import parse_number
from grader.support.text import one_line, points, printable

MOST_CHARACTERS, _LONGEST_NAME = 5_000, 60


def markers_name(typed: str) -> str:
    """Raises UsageError for one that could not tell markers apart."""
    name = one_line(" ".join(typed.split()))
    if not name or len(name) > _LONGEST_NAME or name == MARKS_FILE or "," in name:
        raise UsageError(f"give the marker a name of up to {_LONGEST_NAME} characters, without a comma")
    return name


class Marker:
    """`seen` has the ids of the changes that were on their screen. They replace no others."""

    def __init__(self, desk: Desk, name: str, seen: Collection[str]) -> None:
        self._desk, self._book, self._name, self._seen = desk, desk.book, markers_name(name), seen

    def _record(self, edits: Iterable[Edit]) -> Action:
        return self._book.record(self._name, edits, self._seen)

    def _criterion(self, id_: str) -> Criterion:
        if id_ not in self._desk.classroom.criteria:
            raise UsageError(f"there is no criterion '{id_}' now. Go back to the overview")
        return self._desk.classroom.criteria[id_]

    def mark(self, works: Sequence[Work], criterion_id: str, typed: str) -> Action:
        """With a level or a number. Nothing clears the mark."""
        criterion, typed = self._criterion(criterion_id), typed.strip()
        if not works:
            raise UsageError("nobody is ticked")
        if typed and reading(criterion, typed)[1] is None:
            raise UsageError(
                f"'{typed}' is no mark. Give a level, or 0 to {points(criterion.max_score)} points"
            )
        if not all(work.result.parts for work in works):
            raise UsageError("this work was not run, so a mark would not count. Override its total")
        if typed and any({"", criterion.id} & self._desk.overridden(work) for work in works):
            raise UsageError("an override has set this score, so a mark would not count. Remove that first")
        mark = spelling(criterion, typed) if typed else None
        return self._record(Edit(Slot(Topic.MARK, work.id, criterion.id), mark, work.tag) for work in works)

    def remark(self, work: Work, criterion_id: str, typed: str) -> Action:
        """The student sees it beside the mark."""
        slot = Slot(Topic.REMARK, work.id, self._criterion(criterion_id).id)
        return self._record([Edit(slot, _prose(typed) or None, work.tag)])

    def override(self, work: Work, part: str, typed: str, reason: str) -> Action:
        """Of a part, or of the total if `part` is empty. No score removes it."""
        results, slot = self._desk.classroom.results, Slot(Topic.OVERRIDE, work.id, part)
        if not typed.strip():
            if not self._book.values(slot, Override):
                raise UsageError("give the score")
            return self._record([Edit(slot, None, work.tag)])
        if part and (part not in results.parts or not work.result.parts):
            raise UsageError(f"this work has no part '{part}'. Override its total")
        score, maximum = parse_number(typed), results.parts.get(part, results.max_score)
        if score is None or score > maximum:
            raise UsageError(f"give a score from 0 to {points(maximum)}")
        if not reason.strip():
            raise UsageError("give a reason. The student sees it")
        override = Override(round(score, 2), " ".join(_prose(reason).split()))
        return self._record([Edit(slot, override, work.tag)])

    def comment(self, work: Work, file: str, lines: range, comment: str | Comment) -> Action:
        """Put a new comment on those lines, or the bank's that has this id."""
        source = work.result.sources.get(file, "").split("\n")
        if file not in work.result.sources or not lines or lines.start < 1 or lines[-1] > len(source):
            raise UsageError(f"choose lines from 1 to {len(source)} of one of the student's files")
        bank, edits = bank_of(self._desk), []
        if isinstance(comment, Comment):
            same = (id_ for id_, one in bank.items() if replace(one, criterion=comment.criterion) == comment)
            id_ = next(same, None) or new_id("b")
            if id_ not in bank:
                edits.append(Edit(Slot(Topic.COMMENT, "", id_), comment))
        elif (id_ := comment) not in bank:
            raise UsageError("that comment has left the bank. Load the page again")
        placement = Placement(
            id_, file, lines.start, lines[-1], "\n".join(source[lines.start - 1 : lines[-1]])
        )
        return self._record([*edits, Edit(Slot(Topic.PLACEMENT, work.id, new_id("p")), placement, work.tag)])

    def remove_comment(self, work: Work, placement: str) -> Action:
        """From this work. It stays in the bank."""
        slot = Slot(Topic.PLACEMENT, work.id, placement)
        if not self._book.heads(slot):
            raise UsageError("there is no such comment")
        return self._record([Edit(slot, None, work.tag)])

    def edit_comment(self, id_: str, comment: Comment | None) -> Action:
        """For everyone who has it. None takes it from them all."""
        if not self._book.heads(slot := Slot(Topic.COMMENT, "", id_)):
            raise UsageError("there is no such comment")
        return self._record([Edit(slot, comment)])

    def keep(self, change: Change) -> Action:
        """Settle a conflict in its favour."""
        return self._record([Edit(change.slot, change.value, change.work)])

    def confirm(self, work: Work) -> Action:
        """What was given for earlier files holds for these. A comment follows its lines."""
        edits = []
        for slot in for_other_work(self._book, work.id, work.tag):
            value = self._book.heads(slot)[-1].value
            if isinstance(value, Placement):
                value = _moved(value, work.result.sources.get(value.file, ""))
            if value is not None and slot not in self._book.conflicts:
                edits.append(Edit(slot, value, work.tag))
        if not edits:
            raise UsageError("nothing is left that could be kept as it is. Remove it, or mark it again")
        return self._record(edits)

    def share_out(self, works: Sequence[Work], typed: str) -> Action:
        """Evenly, among names with commas between. What one of them has begun stays theirs."""
        names = list(dict.fromkeys(markers_name(name) for name in typed.split(",") if name.strip()))
        if not names or not works:
            raise UsageError("name the markers, with commas between, and choose a list that has students")
        load, free = Counter(dict.fromkeys(names, 0)), []
        for work in sorted(works, key=lambda work: work.key):
            marker = self._book.value(Slot(Topic.SHARE, work.id), str)
            if marker and marker in load and self._desk.unmarked(work) != work.needs:
                load[marker] += 1
            else:
                free.append(Slot(Topic.SHARE, work.id))
        edits = []
        for slot in free:
            name = min(names, key=load.__getitem__)
            load[name] += 1
            edits.append(Edit(slot, name))
        return self._book.record(
            self._name, edits, {head.id for slot in free for head in self._book.heads(slot)}
        )

    def undo(self, action_id: str = "") -> Action:
        """That action, or else their own latest."""
        action = self._book.actions.get(action_id) if action_id else self._book.last_to_undo(self._name)
        if not action:
            raise UsageError("there is nothing of yours to undo")
        return self._book.undo(self._name, action, spared=self._comments_in_use(action))

    def _comments_in_use(self, action: Action) -> set[Slot]:
        """One that the action both wrote and placed stays in the bank, if it has been placed again."""
        own = {change.slot for change in action.changes if change.slot.topic is Topic.PLACEMENT}
        others = (slot for slot in self._book.slots(Topic.PLACEMENT) if own and slot not in own)
        placements = (one for slot in others for one in self._book.values(slot, Placement))
        return {Slot(Topic.COMMENT, "", placement.comment) for placement in placements}


def bank_of(desk: Desk) -> dict[str, Comment]:
    """By id, the oldest first."""
    comments = {slot.name: desk.book.value(slot, Comment) for slot in desk.book.slots(Topic.COMMENT, "")}
    return {id_: comment for id_, comment in comments.items() if comment}


def written_comment(desk: Desk, text: str, typed_points: str, criterion: str) -> Comment:
    """A number without a sign could be meant either way, so it is refused."""
    if not (text := _prose(text)):
        raise UsageError("write the comment")
    typed = typed_points.strip().replace("\u2212", "-") or "0"
    sign = {"-": -1, "+": 1}.get(typed[0])
    size, maximum = parse_number(typed[1:] if sign else typed), desk.classroom.results.max_score
    if size is None or (size and not sign):
        raise UsageError("write the points with a sign: -2 takes two off the total, and +2 gives two")
    if size > maximum:
        raise UsageError(f"the whole assignment is worth only {points(maximum)} points")
    return Comment(text, round(size, 2) and (sign or 1) * round(size, 2), criterion)


def _prose(typed: str) -> str:
    if len(typed) > MOST_CHARACTERS:
        raise UsageError(f"that is over the limit of {MOST_CHARACTERS:,} characters")
    return printable(typed.replace("\r\n", "\n")).strip()


def _moved(placement: Placement, source: str) -> Placement | None:
    """None unless its lines are there just once, or just where they were."""
    lines, quote = source.split("\n"), placement.quote.split("\n")
    starts = [start + 1 for start in range(len(lines)) if lines[start : start + len(quote)] == quote]
    if placement.first in starts:
        return placement
    return replace(placement, first=starts[0], last=starts[0] + len(quote) - 1) if len(starts) == 1 else None
