"""The `grader` command. Each subcommand imports what is heavy only once it runs."""

import io
import logging
import signal
import sys
from typing import Annotated

import typer

from grader import __version__
from grader.cli.audit import audit
from grader.cli.check import check
from grader.cli.clean import clean
from grader.cli.common import VerboseOption
from grader.cli.doctor import doctor
from grader.cli.export import export
from grader.cli.grade import grade
from grader.cli.init import init
from grader.cli.mark import mark
from grader.cli.output import say, tell
from grader.cli.release import release
from grader.cli.report import report
from grader.cli.run import run
from grader.cli.setup import setup
from grader.cli.similar import similar
from grader.support.errors import as_grader_error, is_debugging, log_failure
from grader.support.tuning import collect_garbage_rarely

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
for command in (grade, mark, report, release, similar, check, run, init, audit, setup, doctor, clean):
    app.command()(command)
app.add_typer(export, name="export")


def _show_version(wanted: bool) -> None:
    if wanted:
        tell(f"mars-grader {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
    verbose: VerboseOption = False,
) -> None:
    """Grades MIPS and C submissions against a model solution or a Python reference."""


def main() -> None:
    """Run the command. A failure ends in a message and an exit code, never a traceback."""
    collect_garbage_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name must not crash a narrow console
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that containers are removed as on Ctrl-C
    try:
        app(prog_name="grader")
    except Exception as error:
        if is_debugging():
            raise
        log_failure(logging.getLogger(__name__), "the command failed")
        failure = as_grader_error(error)
        say(f"Error: {failure}")
        sys.exit(failure.exit_code)
