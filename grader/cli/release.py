"""`grader release`."""

from grader.cli import common
from grader.cli.output import tell
from grader.cli.printer import Printer
from grader.support.text import count


def release(
    folder: common.ReportsArgument = None,
    out: common.ReportsOption = None,
    verbose: common.VerboseOption = False,
) -> None:
    """Record the present scores as seen by students, for a policy that never lowers them."""
    from grader.app.grade.stored import release_scores

    final, total = release_scores(common.reports_folder(folder, out), Printer())
    tell(f"Recorded {count(final, 'final score')} of {total} as released.")
