"""The desk's pages. None changes anything."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from flask import Blueprint, Response, abort, redirect
from werkzeug.wrappers import Response as AnyResponse

from grader.app.desk.marker import MOST_CHARACTERS, bank_of
from grader.app.desk.progress import averages, progress_of, shares
from grader.app.desk.route import Stop
from grader.policy.marking.outcome import for_other_work, placed_on
from grader.report.hand_back import hand_back
from grader.report.html import TEMPLATES, digest_of, script_named, templates
from grader.report.pair_page import PAIR_SCRIPT
from grader.results.journal import Slot, Topic
from grader.results.similarity import PAIRS_FOLDER, SIMILARITY_PAGE
from grader.web import wording
from grader.web.actions import TOTAL
from grader.web.screen import Screen
from grader.web.visit import Visit, current_visit

pages = Blueprint("pages", __name__)

_OWN_TEMPLATES = Path(__file__).parent / "templates"
_ASSETS = {
    "desk.css": ("text/css", [TEMPLATES / "style.css", _OWN_TEMPLATES / "desk.css"]),
    "desk.js": (
        "text/javascript",
        [TEMPLATES / "unpack.js", TEMPLATES / "player.js", *sorted(_OWN_TEMPLATES.glob("*.js"))],
    ),
}
_ACTIONS_ON_A_PAGE, _GROUP_ON_A_PAGE, _SMALL_CLASS = 200, 40, 25


@cache
def _templates() -> jinja2.Environment:
    return templates().overlay(loader=jinja2.FileSystemLoader([_OWN_TEMPLATES, TEMPLATES]))


def _render(template: str, visit: Visit, **values: Any) -> str:
    book = visit.desk.book

    def seen(slots: Iterable[Slot]) -> str:
        return " ".join(head.id for slot in slots for head in book.heads(slot))

    return (
        _templates()
        .get_template(template)
        .render(
            visit=visit,
            desk=visit.desk,
            book=book,
            results=visit.desk.classroom.results,
            did=book.actions.get(visit.query.get("did", "")),
            wording=wording,
            seen=seen,
            TOTAL=TOTAL,
            Stop=Stop,
            Slot=Slot,
            Topic=Topic,
            MOST_CHARACTERS=MOST_CHARACTERS,
            **values,
        )
    )


@pages.get("/<any('desk.css', 'desk.js'):name>")
def asset(name: str) -> Response:
    """Each is several of the package's files in one."""
    kind, paths = _ASSETS[name]
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return Response(text, mimetype=kind, headers={"Cache-Control": "private, max-age=86400"})


@pages.get(f"/{SIMILARITY_PAGE}")
@pages.get(f"/{PAIRS_FOLDER}/pair-<int:number>.html")
def similarity(number: int | None = None) -> Response:
    """What `grader similar` wrote. Its styles are in the page, and it may run only its own script."""
    out = current_visit().desk.out.resolve()
    path = out / (SIMILARITY_PAGE if number is None else f"{PAIRS_FOLDER}/pair-{number}.html")
    if not path.is_file() or not path.resolve().is_relative_to(out):
        abort(404)
    policy = (
        "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'; "
        f"script-src 'sha256-{digest_of(script_named(PAIR_SCRIPT))}'"
    )
    return Response(path.read_bytes(), mimetype="text/html", headers={"Content-Security-Policy": policy})


@pages.get("/")
def overview() -> str:
    """Progress, the exceptions and the team."""
    visit = current_visit()
    desk, works = visit.desk, visit.route.works
    shown = {member.id: work for work in works for member in work.members}
    given = averages(desk, works)
    criteria = [
        id_
        for id_ in desk.classroom.criteria
        if id_ in desk.classroom.to_mark or any(id_ in own for own in given.values())
    ]
    exceptions = [
        (trouble, shown[id_], note)
        for trouble, notes in desk.classroom.overview.exceptions.items()
        for note, ids in notes.items()
        for id_ in ids
        if id_ in shown
    ]
    finished = desk.finished if "finished" in visit.query else None
    return _render(
        "overview.html",
        visit,
        works=works,
        total=progress_of(desk, works),
        progress={id_: progress_of(desk, works, id_) for id_ in criteria},
        averages=given,
        shares=shares(desk),
        exceptions=list(dict.fromkeys(exceptions)),
        changed=[work for work in works if for_other_work(desk.book, work.id, work.tag)],
        has_similarity=(desk.out / SIMILARITY_PAGE).exists(),
        finished=finished,
        hand_back=finished and hand_back(finished.results.submissions),
    )


@pages.get("/next")
def next_unmarked() -> AnyResponse:
    """Where to go on, for one criterion or for any."""
    visit = current_visit()
    route, criterion = visit.route, visit.query.get("criterion")
    stop = route.first_unmarked(criterion)
    if not stop and route.works:
        stop = Stop(route.works[0], criterion or next(iter(visit.desk.classroom.criteria)))
    return redirect(visit.screen(stop))


@pages.get("/mark")
def mark() -> str:
    """One student and one criterion."""
    visit = current_visit()
    stop, desk, route = visit.stop or abort(404), visit.desk, visit.route
    if len(desk.classroom.works) <= _SMALL_CLASS:
        _read_everyone(visit, stop)
    return _render(
        "mark.html",
        visit,
        screen=Screen(visit, stop),
        stop=stop,
        following=route.next_unmarked(stop),
        progress=progress_of(desk, route.works, stop.criterion),
        alike=desk.likeness.alike(*stop, route.works),
    )


@pages.get("/warm")
def warm() -> tuple[str, int]:
    """Highlights the next screen's file while the marker reads this one."""
    visit = current_visit()
    _ = Screen(visit, visit.stop or abort(404)).lines
    return "", 204


def _read_everyone(visit: Visit, stop: Stop) -> None:
    while visit.desk.likeness.read_another(stop.criterion):
        pass


@pages.get("/group")
def group() -> str:
    """Those who are like one student, the unmarked first."""
    visit = current_visit()
    stop, desk = visit.stop or abort(404), visit.desk
    _read_everyone(visit, stop)
    alike = desk.likeness.alike(*stop, visit.route.works)
    others = [*alike.same_code, *alike.same_failures]
    others.sort(key=lambda work: desk.score(work, stop.criterion) is not None)
    return _render(
        "group.html",
        visit,
        screen=Screen(visit, stop),
        stop=stop,
        alike=alike,
        others=others[:_GROUP_ON_A_PAGE],
        left_out=len(others[_GROUP_ON_A_PAGE:]),
    )


@pages.get("/bank")
def bank() -> str:
    """Every comment, to edit."""
    visit = current_visit()
    book, works = visit.desk.book, visit.desk.classroom.works
    uses = Counter(
        id_ for work in works for id_ in {one.placement.comment for one in placed_on(book, work.id)}
    )
    return _render("bank.html", visit, bank=bank_of(visit.desk), uses=uses)


@pages.get("/history")
def history() -> str:
    """Who did what and when, the latest first. With a student in the address, only what concerns them."""
    visit = current_visit()
    actions = sorted(visit.desk.book.actions.values(), key=lambda action: action.when, reverse=True)
    if stop := visit.stop:
        actions = [one for one in actions if any(change.slot.owner == stop.work.id for change in one.changes)]
    return _render("history.html", visit, actions=actions[:_ACTIONS_ON_A_PAGE], total=len(actions))
