"""`grader doctor`."""

from grader.cli import common
from grader.cli.output import tell
from grader.support.text import printable


def doctor(verbose: common.VerboseOption = False) -> None:
    """Say which engines work, and how to get what is missing."""
    from grader.app.setup import examine_machine

    for health in examine_machine():
        tell(f"{'ok' if health.is_ok else 'missing':<8}{health.subject}: {printable(health.detail)}")
