"""What every build and run of an assignment's programs goes by."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    """`seconds` is processor time, for one run."""

    flags: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    seconds: int = 2
    output_bytes: int = 65_536
    provided: Mapping[str, str] = field(default_factory=dict)
    """The texts of staff's sources and headers, by their paths."""
    submission: tuple[str, ...] = ()
    make: str | None = None
    """What the student's Makefile must make. Empty if that is named as each program's file is."""

    @property
    def is_one_project(self) -> bool:
        """Whether a hand-in is one program or library, which the grader builds itself."""
        return self.make is None and len(self.submission) == 1 and not self.submission[0].endswith(".h")
