"""One request's desk and view, and the addresses that carry that view along."""

from collections.abc import Mapping
from functools import cached_property
from typing import cast
from urllib.parse import urlencode

from flask import g

from grader.app.desk.classroom import Work
from grader.app.desk.desk import Desk
from grader.app.desk.marker import markers_name
from grader.app.desk.route import Route, Stop, View
from grader.report.masking import Mask, mask_for
from grader.support.errors import UsageError


class Visit:
    """The view is in the address, so each tab has its own."""

    def __init__(self, desk: Desk, query: Mapping[str, str], marker: str) -> None:
        self.desk, self.query = desk, query
        self.view = View(
            who=markers_name(query.get("who", "").strip() or marker),
            by_student=query.get("order") == "student",
            section=query.get("section", ""),
            share=query.get("share", ""),
            hides_names=bool(query.get("hide")),
        )
        self._settings = {name: query.get(name) for name in ("who", "order", "section", "share", "hide")}

    @cached_property
    def route(self) -> Route:
        """Through the students in this view."""
        return Route(self.desk, self.view)

    @property
    def stop(self) -> Stop | None:
        """The one that the address names, if any."""
        if "student" not in self.query:
            return None
        classroom = self.desk.classroom
        criterion = self.query.get("criterion") or next(iter(classroom.criteria))
        if criterion not in classroom.criteria:
            raise UsageError(f"there is no criterion '{criterion}' now. Go back to the overview")
        return Stop(classroom.work(self.query["student"]), criterion)

    def url(self, page: str, stop: Stop | None = None, **more: object) -> str:
        """All pages are in one folder, so it need not have the secret."""
        place = {"student": stop.work.key, "criterion": stop.criterion} if stop else {}
        values = {name: value for name, value in (self._settings | place | more).items() if value}
        return f"./{page}?{urlencode(values)}"

    def screen(self, stop: Stop | None, **more: object) -> str:
        """That stop's address, or else the overview's."""
        return self.url("mark" if stop else "", stop, **more)

    def name_of(self, work: Work) -> str:
        """Or what stands for it."""
        return f"Student {work.key}" if self.view.hides_names else work.name

    def mask(self, *works: Work) -> Mask:
        """For any text that comes from their files."""
        members = (member for work in works for member in work.members if self.view.hides_names)
        return mask_for([name for member in members for name in member.known_as])


def current_visit() -> Visit:
    """That of the request which is being served."""
    return cast(Visit, g.visit)
