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

    def record(self, work: str, *statement: str | float | None) -> None:
        """It is about this work from now on."""
        self[_key(statement)] = work_tag(work)

    def tag_of(self, *statement: str | float | None) -> str | None:
        """None if it has met no work yet."""
        return self.get(_key(statement))


def _key(statement: tuple[str | float | None, ...]) -> str:
    return literal_digest(*statement)[:20]
