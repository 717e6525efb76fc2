"""What a stretch of a run did, instruction by instruction."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

_STEP = struct.Struct("<4I")

Step = tuple[int, int, int, int]
"""The instruction's address, and then:

- what its first register held afterwards, unsigned. That is the value that it wrote, or stored;
- for a load or a store the address that it used, and for a syscall the service;
- for a load, the last instruction to store to that word, or 0.
"""


@dataclass(frozen=True)
class Record:
    """A call shows as a step whose successor is not the next instruction."""

    data: bytes
    following: int
    """The address that the run had reached after the last step."""

    def __len__(self) -> int:
        return len(self.data) // _STEP.size

    def __iter__(self) -> Iterator[Step]:
        return _STEP.iter_unpack(self.data)

    @property
    def addresses(self) -> list[int]:
        """Each step's instruction."""
        return memoryview(self.data).cast("I")[::4].tolist()

    @property
    def successors(self) -> list[int]:
        """Where each step went."""
        return [*self.addresses[1:], self.following][: len(self)]
