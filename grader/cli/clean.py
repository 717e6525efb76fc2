"""`grader clean`."""

from typing import Annotated

import typer

from grader.cli import common
from grader.cli.output import tell
from grader.cli.printer import Printer
from grader.support.errors import UsageError
from grader.support.text import count, one_line


def clean(
    folder: common.ReportsArgument = None,
    out: common.ReportsOption = None,
    of_user: Annotated[
        bool, typer.Option("--user", help="Empty the user's cache instead, but for the MARS jar.")
    ] = False,
    verbose: common.VerboseOption = False,
) -> None:
    """Empty an output folder's cache. Reports, marks and the ledger stay."""
    from rich.filesize import decimal

    from grader.app.clean import clean_output_folder, clean_user_cache

    if of_user and (folder or out):
        raise UsageError("--user empties the user's cache, and takes no folder. Leave out one of them")
    if of_user:
        cleaned = clean_user_cache()
    else:
        cleaned = clean_output_folder(common.reports_folder(folder, out), Printer())
    where = one_line(str(cleaned.folder))
    tell(f"Removed {count(cleaned.files, 'file')} ({decimal(cleaned.size)}) from {where}")
