"""`grader setup`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli import common
from grader.cli.output import tell
from grader.cli.printer import Printer


def setup(
    mars_jar: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use this jar, and download nothing.")
    ] = None,
    base_image: Annotated[
        str | None, typer.Option(metavar="NAME", help="Build on this Debian or JDK image, now and later.")
    ] = None,
    for_c: Annotated[bool, typer.Option("--c", help="Build the image for C assignments instead.")] = False,
    verbose: common.VerboseOption = False,
) -> None:
    """Get MARS into the user's cache, and build its Docker image."""
    from grader.app.setup import set_up_c, set_up_mars

    image = set_up_c(base_image, Printer()) if for_c else set_up_mars(mars_jar, base_image, Printer())
    if image:
        tell(f"Docker image: {image}")
