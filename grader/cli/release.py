from grader.cli import common
from grader.support.text import count


def release(folder: common.ReportsArgument = None, out: common.ReportsOption = None) -> None:
    """Record the present scores as seen by students, for a policy that never lowers them."""
    from grader.app.grade.lock import locked
    from grader.results.ledger import read_ledger, write_ledger

    out = common.reports_folder(folder, out)
    with locked(out, common.say):
        ledger = read_ledger(out)
        final = {id_: standing for id_, standing in ledger.latest.items() if standing.status == "graded"}
        ledger.released |= final
        write_ledger(ledger, out)
    common.tell(f"Recorded {count(len(final), 'final score')} of {len(ledger.latest)} as released.")
