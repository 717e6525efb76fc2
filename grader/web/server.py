"""Serves one desk on the loopback address, and does its chores between requests."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any

from flask import Flask, Response, g, request
from waitress.server import TcpWSGIServer, create_server
from werkzeug.exceptions import HTTPException

from grader.app.desk.desk import Desk
from grader.support.errors import UsageError, as_grader_error, log_failure
from grader.web.actions import actions
from grader.web.guard import Guard
from grader.web.pages import pages
from grader.web.visit import Visit

_MOST_REQUEST_BYTES = 1 << 20
_SECONDS_BETWEEN_CHORES, _SECONDS_BETWEEN_STUDENTS = 0.5, 0.002
_log = logging.getLogger(__name__)


class Server:
    """It listens from the moment that it is made."""

    def __init__(self, desk: Desk, marker: str, port: int) -> None:
        self._desk, self._marker = desk, marker
        self._lock = threading.Lock()
        self._criterion: str | None = None
        """The one that was last on a screen."""
        self._flask = self._application()
        secret = secrets.token_urlsafe(24)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            server = create_server(
                Guard(self._serve, secret),
                host="127.0.0.1",
                port=port,
                max_request_body_size=_MOST_REQUEST_BYTES,
            )
        except OSError as error:
            raise UsageError(f"cannot listen on port {port}: {error.strerror}. Leave out --port") from None
        assert isinstance(server, TcpWSGIServer)
        self._server = server
        self.address = f"http://127.0.0.1:{server.getsockname()[1]}/{secret}/"

    def _application(self) -> Flask:
        application = Flask(__name__, static_folder=None)
        application.register_blueprint(pages)
        application.register_blueprint(actions)
        application.before_request(self._begin)
        application.after_request(_uncached)
        application.register_error_handler(Exception, _in_words)
        return application

    def _serve(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        with self._lock:
            return self._flask(environ, start_response)

    def _begin(self) -> None:
        self._desk.refresh()
        g.visit = Visit(self._desk, request.args, self._marker)
        if request.args.get("criterion") in self._desk.classroom.criteria:
            self._criterion = request.args["criterion"]

    def when_running(self, task: Callable[[], object]) -> None:
        """In a thread of its own, since a browser's command may not return."""
        threading.Thread(target=task, daemon=True).start()

    def run(self) -> None:
        """Until Ctrl-C."""
        self.when_running(self._do_chores)
        try:
            self._server.run()
        finally:
            self._lock.acquire()  # for good, so that no thread is cut off while it writes
            self._desk.refresh()
            self._desk.write_sheet()

    def _do_chores(self) -> None:
        while True:
            try:
                self._chores()
            except Exception:  # the next request meets it too, and shows it
                log_failure(_log, "the desk could not be brought up to date")
                time.sleep(_SECONDS_BETWEEN_CHORES)

    def _chores(self) -> None:
        with self._lock:
            self._desk.refresh()
        until = time.monotonic() + _SECONDS_BETWEEN_CHORES
        while time.monotonic() < until:  # a spreadsheet that was caught saving has finished by then
            with self._lock:
                criterion = self._criterion if self._criterion in self._desk.classroom.criteria else None
                has_read = criterion and self._desk.likeness.read_another(criterion)
            time.sleep(_SECONDS_BETWEEN_STUDENTS if has_read else _SECONDS_BETWEEN_CHORES / 5)
        with self._lock:
            self._desk.write_sheet()


def _uncached(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _in_words(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return Response(error.description, error.code, mimetype="text/plain")
    log_failure(_log, "a request failed")
    failure = as_grader_error(error)
    return Response(str(failure), 400 if isinstance(failure, UsageError) else 500, mimetype="text/plain")
