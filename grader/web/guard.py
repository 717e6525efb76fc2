"""Lets in only the browser that was given the address."""

import hmac
from collections.abc import Callable, Iterable
from typing import Any

from werkzeug.wrappers import Request, Response

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
]


class Guard:
    """The secret is the start of every path. A cookie would go to every other server on this machine too."""

    def __init__(self, application: Application, secret: str) -> None:
        self._application, self._secret = application, secret

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        """As WSGI asks."""

        def start_strictly(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            own = {name for name, _ in headers}
            return start_response(status, [*headers, *(one for one in _HEADERS if one[0] not in own)], *rest)

        first, slash, rest = environ["PATH_INFO"][1:].partition("/")
        if not _is_from_here(Request(environ)) or not hmac.compare_digest(
            first.encode(), self._secret.encode()
        ):
            refusal = Response("Open the address that `grader mark` printed. It is new each time.", 403)
            return refusal(environ, start_strictly)
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = f"/{first}", slash + rest
        return self._application(environ, start_strictly)


def _is_from_here(request: Request) -> bool:
    """Another site can point a name of its own at this machine, or send a form from its own page."""
    port, host = request.environ["SERVER_PORT"], request.headers.get("Host", "")
    is_own_host = host in (f"127.0.0.1:{port}", f"localhost:{port}")
    is_own_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    is_another_sites = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return is_own_host and is_own_origin and not (is_another_sites and request.method != "GET")
