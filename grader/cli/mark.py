"""`grader mark`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.cli.output import say, tell
from grader.support.text import count, one_line


def mark(
    folder: common.ReportsArgument = None,
    out: common.ReportsOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="Default: a free one.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    marker: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who you are. Default: your login name.")
    ] = None,
    copies: Annotated[
        list[Path] | None,
        typer.Option(
            "--merge", metavar="DIR", help="Take in the marks from another marker's copy, and exit."
        ),
    ] = None,
    verbose: common.VerboseOption = False,
) -> None:
    """Mark a graded class in a browser."""
    import getpass
    import webbrowser

    from grader.app.desk.desk import Desk
    from grader.app.desk.marker import markers_name
    from grader.app.desk.merging import merge

    desk = Desk(common.reports_folder(folder, out))
    if copies:
        for copy in copies:
            merged = merge(desk, copy)
            for notice in (*merged.notices, *desk.sheet_problems):
                say(notice)
            taken = f"{count(merged.actions, 'new action')}, and {count(merged.cells, 'edited cell')}"
            tell(f"{one_line(str(copy))}: {taken}")
        conflicts = len(desk.book.conflicts)
        tell(f"{count(conflicts, 'conflict')} to settle at the desk." if conflicts else "No conflicts.")
        return

    from grader.web.server import Server

    server = Server(desk, markers_name(getpass.getuser() if marker is None else marker), port)
    tell(f"Open {server.address}")
    tell("Whoever has that address can mark. Each mark is saved at once, and Ctrl-C stops the desk.")
    if not no_browser:
        server.when_running(lambda: webbrowser.open(server.address))
    server.run()
