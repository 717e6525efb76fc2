"""The desk's forms. Each answers, once its action is on the disk, with the address to go to."""

from flask import Blueprint, abort, request

from grader.app.desk.classroom import Work
from grader.app.desk.marker import Marker, written_comment
from grader.app.desk.route import Stop
from grader.results.journal import Action, Comment, Slot, Topic
from grader.support.errors import UsageError
from grader.web.visit import Visit, current_visit

actions = Blueprint("actions", __name__, url_prefix="/do")
Answer = dict[str, str]
TOTAL = "*"
"""What a form calls it. No part can have that name."""


def _marker(visit: Visit) -> Marker:
    return Marker(visit.desk, visit.view.who, set(" ".join(request.form.getlist("seen")).split()))


def _works(visit: Visit) -> list[Work]:
    """A form names the files that were on the screen, so that no mark lands on others."""
    works = []
    for written in request.form.getlist("work"):
        key, _, tag = written.partition(" ")
        works.append(visit.desk.classroom.work(key))
        if works[-1].tag != tag:
            raise UsageError("the work has been graded again since this page was made. Load the page again")
    return works


def _stop(visit: Visit) -> Stop:
    stop = visit.stop
    return stop if stop and _works(visit) == [stop.work] else abort(400)


def _field(name: str) -> str:
    return request.form.get(name, "")


def _stay(visit: Visit, action: Action) -> Answer:
    return {
        "next": visit.screen(visit.stop, file=visit.query.get("file"), line=_field("last"), did=action.id)
    }


@actions.post("/mark")
def mark() -> Answer:
    """One student or a group. It moves on, unless someone else has marked any of them otherwise meanwhile."""
    visit = current_visit()
    stop, works = visit.stop or abort(400), _works(visit)
    action = _marker(visit).mark(works, stop.criterion, _field("mark"))
    disputed = [
        work for work in works if Slot(Topic.MARK, work.id, stop.criterion) in visit.desk.book.conflicts
    ]
    if disputed or not _field("mark").strip():
        return {"next": visit.screen(Stop([*disputed, stop.work][0], stop.criterion), did=action.id)}
    following = visit.route.next_unmarked(stop)
    if not following and not stop.work.needs:  # with nothing that must be marked, simply go on
        following = visit.route.other_student(stop, 1)
    return {"next": visit.screen(following, did=action.id)}


@actions.post("/remark")
def remark() -> Answer:
    """On the criterion."""
    visit = current_visit()
    return _stay(visit, _marker(visit).remark(*_stop(visit), _field("text")))


@actions.post("/override")
def override() -> Answer:
    """Of a part, or of the total."""
    visit = current_visit()
    typed = _field("part").removeprefix(TOTAL), _field("score"), _field("reason")
    return _stay(visit, _marker(visit).override(_stop(visit).work, *typed))


@actions.post("/comment")
def comment() -> Answer:
    """A new one, or one from the bank."""
    visit = current_visit()
    work, criterion = _stop(visit)
    first, last, number = (request.form.get(name, 0, type=int) for name in ("first", "last", "file"))
    file = dict(enumerate(work.result.sources, start=1)).get(number, "")
    chosen = _field("comment") or written_comment(visit.desk, _field("text"), _field("points"), criterion)
    return _stay(visit, _marker(visit).comment(work, file, range(first, last + 1), chosen))


@actions.post("/remove-comment")
def remove_comment() -> Answer:
    """From one student."""
    visit = current_visit()
    return _stay(visit, _marker(visit).remove_comment(_stop(visit).work, _field("placement")))


@actions.post("/edit-comment")
def edit_comment() -> Answer:
    """For everyone."""
    visit = current_visit()
    edited: Comment | None = None
    if not _field("delete"):
        edited = written_comment(visit.desk, _field("text"), _field("points"), _field("criterion"))
    action = _marker(visit).edit_comment(_field("comment"), edited)
    return (
        _stay(visit, action)
        if "file" in visit.query
        else {"next": visit.url("bank", visit.stop, did=action.id)}
    )


@actions.post("/confirm")
def confirm() -> Answer:
    """The marks hold for the new files."""
    visit = current_visit()
    return _stay(visit, _marker(visit).confirm(_stop(visit).work))


@actions.post("/keep")
def keep() -> Answer:
    """One side of a conflict."""
    visit = current_visit()
    action_id, _, change_id = _field("change").partition(" ")
    action = visit.desk.book.actions.get(action_id) or abort(400)
    change = next((change for change in action.changes if change.id == change_id), None) or abort(400)
    return _stay(visit, _marker(visit).keep(change))


@actions.post("/share")
def share() -> Answer:
    """The students in this view."""
    visit = current_visit()
    works = [work for work in visit.route.works if work.result.parts]
    return _stay(visit, _marker(visit).share_out(works, _field("markers")))


@actions.post("/undo")
def undo() -> Answer:
    """It goes to what was undone."""
    visit = current_visit()
    action, classroom = _marker(visit).undo(_field("action")), visit.desk.classroom
    stop, slot = visit.stop, action.changes[-1].slot if action.changes else None
    if len(action.changes) > 1 and action.changes[0].slot.topic is Topic.MARK:  # a group's first
        slot = action.changes[0].slot
    if slot and slot.topic is not Topic.SHARE and slot.owner in classroom.by_id:
        criteria = [slot.name, stop and stop.criterion, *classroom.criteria]
        stop = Stop(
            classroom.by_id[slot.owner], next(id_ for id_ in criteria if id_ and id_ in classroom.criteria)
        )
    return {"next": visit.screen(stop, did=action.id)}


@actions.post("/finish")
def finish() -> Answer:
    """Make the reports."""
    visit = current_visit()
    visit.desk.finish()
    return {"next": visit.url("", finished=1)}
