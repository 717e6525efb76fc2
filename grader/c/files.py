"""Finds a C program among a student's files."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from grader.c.project import choose_project
from grader.c.settings import Settings
from grader.c.tree import choose_tree
from grader.intake.archives import is_archive, unpack_all
from grader.intake.choice import folder_entries, original_name, own_files
from grader.intake.entries import Entry, disk_file, needs_review
from grader.intake.submission import Sources
from grader.intake.wanted import Wanted
from grader.support.filenames import is_source, suffix_of


@dataclass(frozen=True)
class WantedProject(Wanted):
    """The file with main, and the others that make up its program."""

    tree: tuple[str, ...] = ()
    """If there are any of these names, every C file is taken, and each part picks its own."""

    def _choose(self, files: Sequence[Entry], is_loose: bool) -> Sources:
        if self.tree:
            return choose_tree(files, self.tree)
        return choose_project(files, self.name)

    def is_attempt(self, file: Entry) -> bool:
        """C is known by its name alone."""
        return False

    def read_own(self, path: Path) -> Sources:
        """A source that is named by itself is the main one among its neighbours."""
        if path.is_dir():
            return self._choose_unpacked(folder_entries(path))
        if not is_source(path):
            return self._choose_unpacked([disk_file(path, path.name)])
        neighbours = [disk_file(file, file.name) for file in sorted(path.parent.iterdir()) if file.is_file()]
        wanted = self if self.tree else WantedProject(path.name)
        return wanted.choose(own_files(neighbours))

    def repair(self, file: Path, name: str, others: Sequence[Entry]) -> Sources:
        """The file replaces the student's of that name, or the only such. An archive replaces them all."""
        repair = replace(disk_file(file, file.name), origin="")
        if is_archive(file.name) or not others:
            return self._choose_unpacked([repair])
        replaced = [entry for entry in others if suffix_of(entry.path) == file.suffix.lower()]
        if len(replaced) != 1:
            replaced = [entry for entry in others if original_name(entry.parts[-1]) == file.name.lower()]
        if not replaced:
            raise needs_review(f"the student has no {file.name}. Name it as theirs, or give a whole archive")
        return self.choose([repair.at(*entry.parts) if entry in replaced else entry for entry in others])

    def _choose_unpacked(self, entries: Sequence[Entry]) -> Sources:
        """Archives are opened only if there is no source beside them."""
        with ExitStack() as archives:
            if not any(is_source(entry.path) for entry in entries):
                entries = list(unpack_all(entries, archives))
            return self.choose(own_files(entries))


def wanted_under(settings: Settings) -> WantedProject:
    """How to find the work for an assignment with those."""
    return WantedProject(settings.submission[0], () if settings.is_one_project else settings.submission)
