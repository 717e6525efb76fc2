"""Changes and actions in words."""

from grader.results.journal import Action, Change, Comment, Override, Placement, Slot, Topic
from grader.support.text import change as signed_points
from grader.support.text import count, points, shorten
from grader.web.visit import Visit

_WORDS_SHOWN = 200


def subject_of(visit: Visit, slot: Slot) -> str:
    """Such as `Ada Example, r2_init_game`."""
    if slot.topic is Topic.COMMENT:
        return "a comment in the bank"
    work = visit.desk.classroom.by_id.get(slot.owner)
    what = {
        Topic.MARK: slot.name,
        Topic.REMARK: f"remark on {slot.name}",
        Topic.OVERRIDE: f"override of {slot.name or 'the total'}",
        Topic.PLACEMENT: "comment",
        Topic.SHARE: "marker",
    }
    return f"{visit.name_of(work) if work else 'Someone who has left'}, {what[slot.topic]}"


def value_of(visit: Visit, change: Change) -> str:
    """What it put in its slot."""
    match change.value:
        case Comment(text, worth):
            return f"{signed_points(-worth)} {text}" if worth else text
        case Override(score, reason):
            return f"{points(score)}, because: {reason}"
        case Placement(comment, _, first):
            comments = visit.desk.book.values(Slot(Topic.COMMENT, "", comment), Comment)
            return f"line {first}, {comments[0].text if comments else 'since deleted'}"
        case str(text):
            return text
    return "nothing"


def account_of(visit: Visit, action: Action) -> str:
    """Its last change, and how many more it made."""
    if not action.changes:
        return "Nothing had to change"
    last, others = action.changes[-1], sum(one.slot.topic is not Topic.COMMENT for one in action.changes[:-1])
    account = f"{subject_of(visit, last.slot)}: {shorten(value_of(visit, last), _WORDS_SHOWN)}"
    more = f", and {count(others, 'more change')} like it" if others else ""
    return f"{'Undone. ' if action.undoes else ''}{account}{more}"
