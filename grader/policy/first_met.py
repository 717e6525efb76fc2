"""Ties what staff wrote about a student to the work that it first met."""

from grader.support.digests import literal_digest


def work_tag(work: str) -> str:
    """The letter keeps a spreadsheet from reading it as a number."""
    return f"w{work[:10]}"


class FirstMet(dict[str, str]):
    """By a statement's digest, the tag of the work that it was first seen with. The ledger keeps it."""

    def has_changed(self, work: str, *statement: str | float | None) -> bool:
        """A statement that is new here is recorded as being about this work."""
        return self.setdefault(_key(statement), work_tag(work)) != work_tag(work)

    def knows(self, *statement: str | float | None) -> bool:
        """Whether it has met any work yet."""
        return _key(statement) in self


def _key(statement: tuple[str | float | None, ...]) -> str:
    return literal_digest(*statement)[:20]
