"""Numbers that are gathered into groups, one link at a time."""


class DisjointSets:
    """Of the numbers below `size`. At first each is a set by itself."""

    def __init__(self, size: int) -> None:
        self._leaders = list(range(size))

    def leader(self, member: int) -> int:
        """The one that stands for its whole set."""
        leaders = self._leaders
        while leaders[member] != member:
            leaders[member] = leaders[leaders[member]]
            member = leaders[member]
        return member

    def join(self, one: int, other: int) -> None:
        """Makes one set of theirs."""
        self._leaders[self.leader(one)] = self.leader(other)
