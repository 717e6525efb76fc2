"""What intake asks of a language, in order to tell a student's work from the other files."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import ClassVar

from grader.intake.choice import original_name
from grader.intake.entries import Entry, NotGradableError
from grader.intake.submission import Sources
from grader.results.model import Status
from grader.support.filenames import plain_name, suffix_of


@dataclass(frozen=True)
class Wanted(ABC):
    """The work that an assignment asks for. Where there is none to read, methods raise NotGradableError."""

    name: str
    """The file that students hand in, or the main one."""

    suffixes: ClassVar[tuple[str, ...]] = ()
    """Any of these will do in place of that name's own."""

    def is_named(self, file: PurePosixPath) -> bool:
        """Whether it has the wanted name, but for letter case and a copy's number."""
        asked, stem = PurePosixPath(self.name.lower()), plain_name(file).stem.lower()
        if suffix_of(file) not in (asked.suffix, *self.suffixes) or not stem.startswith(asked.stem):
            return False
        return not original_name(stem.removeprefix(asked.stem))

    def choose(self, files: Sequence[Entry], is_loose: bool = False) -> Sources:
        """The work among one student's files.

        `is_loose` says that the one file stands for the student, so that its name does not matter.
        """
        if not files:
            raise NotGradableError(Status.MISSING, f"the folder is empty. It should hold {self.name}")
        return self._choose(files, is_loose)

    @abstractmethod
    def _choose(self, files: Sequence[Entry], is_loose: bool) -> Sources:
        """As `choose`, among at least one file."""

    @abstractmethod
    def is_attempt(self, file: Entry) -> bool:
        """Whether a file that is named like staff's, such as notes.txt, is somebody's work all the same."""

    @abstractmethod
    def read_own(self, path: Path) -> Sources:
        """The work in a person's own file or folder."""

    @abstractmethod
    def repair(self, file: Path, name: str, others: Sequence[Entry]) -> Sources:
        """The work with staff's repaired `file` in it. The student's main file is `name`, among `others`."""
