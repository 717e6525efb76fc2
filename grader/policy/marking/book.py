"""How the marking stands, worked out from the journal's actions in whatever order they come."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timezone
from typing import NamedTuple, TypeVar

from grader.results.journal import Action, Change, Journal, Slot, Topic, Value
from grader.support.errors import UsageError

Held = TypeVar("Held")


class Edit(NamedTuple):
    """What someone wants a slot to hold."""

    slot: Slot
    value: Value
    work: str = ""


def new_id(letter: str) -> str:
    """The letter keeps a spreadsheet from reading it as a number."""
    return letter + secrets.token_hex(4)


class MarkBook:
    """A slot's heads are its changes that no other replaces. It has several after work done side by side."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.actions: dict[str, Action] = {}
        self.touched: set[str] = set()
        """The owners whose slots have changed, until a reader empties it."""
        self.conflicts: dict[Slot, None] = {}
        """Those whose heads disagree. Remarks never do, since all of them are shown."""
        self._history: dict[Slot, dict[str, tuple[Change, Action]]] = defaultdict(dict)
        self._heads: dict[str, dict[Slot, list[Change]]] = defaultdict(dict)
        self._unsaved: list[Action] = []
        self.refresh()

    def refresh(self) -> None:
        """Take in what other processes have saved."""
        for action in self.journal.read_new():
            self._add(action)

    def _add(self, action: Action) -> None:
        if self.actions.setdefault(action.id, action) is not action:
            return
        for change in action.changes:
            slot = change.slot
            history = self._history[slot]
            history.setdefault(change.id, (change, action))
            replaced = {id_ for other, _ in history.values() for id_ in other.replaces}
            heads = [other for other, _ in history.values() if other.id not in replaced]
            self._heads[slot.owner][slot] = sorted(
                heads, key=lambda head: (self.action_of(head).when, head.id)
            )
            self.touched.add(slot.owner)
            self.conflicts.pop(slot, None)
            if slot.topic is not Topic.REMARK and len({head.value for head in heads}) > 1:
                self.conflicts[slot] = None

    def heads(self, slot: Slot) -> list[Change]:
        """The oldest first."""
        return self.heads_of(slot.owner).get(slot, [])

    def heads_of(self, owner: str) -> dict[Slot, list[Change]]:
        """For each slot of one piece of work that has ever been filled."""
        return self._heads.get(owner, {})

    def values(self, slot: Slot, kind: type[Held]) -> list[Held]:
        """What its heads hold, each once."""
        return list(dict.fromkeys(head.value for head in self.heads(slot) if isinstance(head.value, kind)))

    def value(self, slot: Slot, kind: type[Held]) -> Held | None:
        """None if it is empty, or in conflict."""
        heads = self.heads(slot)
        value = heads[0].value if heads and slot not in self.conflicts else None
        return value if isinstance(value, kind) else None

    def slots(self, topic: Topic, owner: str | None = None) -> Iterator[Slot]:
        """Of one owner, or of all."""
        groups = self._heads.values() if owner is None else [self.heads_of(owner)]
        return (slot for heads in groups for slot in heads if slot.topic is topic)

    def among(self, slot: Slot, ids: Collection[str]) -> list[Change]:
        """Those of the slot's changes, past or present, that have these ids."""
        found = [pair for id_, pair in self._history.get(slot, {}).items() if id_ in ids]
        return [change for change, _ in sorted(found, key=lambda pair: (pair[1].when, pair[0].id))]

    def action_of(self, change: Change) -> Action:
        """It says who made it, and when."""
        return self._history[change.slot][change.id][1]

    def is_for_other_work(self, slot: Slot, work: str) -> bool:
        """Whether what it holds was said only of files that have since changed."""
        tags = {head.work for head in self.heads(slot) if head.value is not None}
        return bool(tags) and work not in tags

    def record(self, who: str, edits: Iterable[Edit], seen: Collection[str]) -> Action:
        """It replaces only the changes whose ids have been `seen`. It is on the disk when this returns."""
        changes = [_change(edit, self.among(edit.slot, seen)) for edit in edits]
        return self._saved(self._action(who, changes))

    def undo(self, who: str, action: Action, spared: Collection[Slot] = ()) -> Action:
        """Put back what it replaced. Raises UsageError if any of its slots has changed again since."""
        changes: list[Change] = []
        for slot in dict.fromkeys(change.slot for change in action.changes if change.slot not in spared):
            own = [change for change in action.changes if change.slot == slot]
            heads, values = self.heads(slot), {change.value for change in own}
            others = [head for head in heads if head.value not in values]
            if others == heads:
                later = self.action_of(heads[-1]).who
                raise UsageError(
                    f"{later} has changed that again since. The history can undo an earlier action"
                )
            earlier = others or self.among(slot, own[0].replaces)
            edits = [Edit(slot, change.value, change.work) for change in earlier] or [Edit(slot, None)]
            changes += (_change(edit, heads) for edit in dict.fromkeys(edits))
        return self._saved(self._action(who, changes, undoes=action.id))

    def last_to_undo(self, who: str) -> Action | None:
        """That marker's latest action that still stands, and is no undoing itself."""
        undone = set()
        for action in reversed(self.actions.values()):
            if action.id in undone:
                continue
            if action.undoes:
                undone.add(action.undoes)
            elif action.who == who:
                return action
        return None

    def stage(self, who: str, changes: Sequence[Change]) -> None:
        """They count at once, but only `save` writes them."""
        if changes:
            self.stage_actions([self._action(who, changes)])

    def stage_actions(self, actions: Iterable[Action]) -> int:
        """As `stage`, for another folder's. Returns how many are new."""
        new = [action for action in actions if action.id not in self.actions]
        for action in new:
            self._add(action)
        self._unsaved += new
        return len(new)

    def save(self) -> None:
        """Write what has been staged."""
        if self._unsaved:
            self.journal.append(self._unsaved)
            self._unsaved = []

    def _action(self, who: str, changes: Sequence[Change], undoes: str | None = None) -> Action:
        return Action(
            format=1,
            assignment=self.journal.assignment,
            id=secrets.token_hex(8),
            who=who,
            when=datetime.now(timezone.utc),
            changes=tuple(changes),
            undoes=undoes,
        )

    def _saved(self, action: Action) -> Action:
        self.save()
        self.journal.append([action])
        self._add(action)
        return action


def _change(edit: Edit, replaced: Iterable[Change]) -> Change:
    return Change(new_id("c"), edit.slot, edit.value, edit.work, tuple(change.id for change in replaced))
