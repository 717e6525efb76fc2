"""Finds the files of an assignment that asks for several."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath

from grader.intake.choice import folder_entries, lookup_among, nothing_to_grade, own_files
from grader.intake.entries import Entry, disk_file, listing, needs_review
from grader.intake.submission import Lookup, Sources, read_source
from grader.intake.wanted import Wanted
from grader.mips.files import WantedFile, code_of, files_beside
from grader.mips.linking import Build
from grader.mips.sources import lookup_under, read_into
from grader.mips.suite.model import Setting
from grader.support.errors import UsageError
from grader.support.text import decode_text

_ALIKE = 0.7


@dataclass(frozen=True)
class WantedFiles(Wanted):
    """A file that is missing leaves the others to be graded."""

    each: Sequence[WantedFile] = ()

    def is_named(self, file: PurePosixPath) -> bool:
        """Whether it has any of the wanted names."""
        return any(wanted.is_named(file) for wanted in self.each)

    def is_attempt(self, file: Entry) -> bool:
        """Whether it could stand for any of them."""
        return any(wanted.is_attempt(file) for wanted in self.each)

    def read_own(self, path: Path) -> Sources:
        """A file that is named by itself brings the other wanted ones from beside it."""
        if path.is_dir():
            return self.choose(own_files(folder_entries(path)))
        file, others = disk_file(path, path.name), self.each[0].without_copies(files_beside(path))
        if not (name := next(iter(self._match([file])), None)):
            names = ", ".join(wanted.name for wanted in self.each)
            raise needs_review(f"cannot tell which of {names} it is. Give it that name")
        chosen = {name: file} | self._by_name([other for other in others if not self._is_for(name, other)])
        return self._read(chosen, others, lookup_under(path.parent))

    def repair(self, file: Path, name: str, others: Sequence[Entry]) -> Sources:
        """It replaces the student's file of its own name."""
        if not (wanted := next(iter(self._by_name([disk_file(file, file.name)])), None)):
            names = ", ".join(wanted.name for wanted in self.each)
            raise UsageError(f"name the repaired file {file} as the one that it replaces: {names}")
        files = self.each[0].without_copies(other for other in others if not self._is_for(wanted, other))
        repaired = replace(disk_file(file, wanted), origin="")
        return self._read(self._match([*files, repaired]), files, lookup_among(files))

    def _choose(self, files: Sequence[Entry], is_loose: bool) -> Sources:
        own = self.each[0].without_copies(files)
        if not (chosen := self._match(own)):
            raise nothing_to_grade(files, " or ".join(wanted.name for wanted in self.each))
        sources = self._read(chosen, own, lookup_among(own))
        if unused := [file for file in own if self.is_attempt(file) and file.origin not in sources.origins]:
            sources.notes.append(f"passed over {listing(unused)}")
        return sources

    def _is_for(self, name: str, file: Entry) -> bool:
        return any(wanted.name == name and wanted.is_named(file.path) for wanted in self.each)

    def _by_name(self, files: Sequence[Entry]) -> dict[str, Entry]:
        chosen = {}
        for wanted in self.each:
            named = [file for file in files if file.is_file and self._is_called(wanted, file)]
            if len(named) > 1 and len({code_of(decode_text(read_source(file))) for file in named}) > 1:
                raise needs_review(f"cannot tell which file is meant: {listing(named)}. Keep one")
            if named:
                chosen[wanted.name] = min(named, key=lambda file: len(file.parts))
        return chosen

    def _is_called(self, wanted: WantedFile, file: Entry) -> bool:
        """`lab-2.asm` is no second copy of `lab.asm` where both are asked for."""
        others = [other.name for other in self.each if other is not wanted]
        return wanted.is_named(file.path) and file.parts[-1] not in others

    def _match(self, files: Sequence[Entry]) -> dict[str, Entry]:
        """By name, and then by what is in them, where that leaves no doubt."""
        chosen = self._by_name(files)
        missing = [wanted for wanted in self.each if wanted.name not in chosen]
        spare = [file for file in files if not self.is_named(file.path)]
        attempts = {wanted.name: _likeliest(wanted, spare) for wanted in missing}
        for name, candidates in attempts.items():
            rivals = [other for other in attempts if other != name and attempts[other] == candidates]
            if len(candidates) == 1 and not rivals and candidates[0] not in chosen.values():
                chosen[name] = candidates[0]
        return {wanted.name: chosen[wanted.name] for wanted in self.each if wanted.name in chosen}

    def _read(self, chosen: Mapping[str, Entry], files: Sequence[Entry], lookup: Lookup) -> Sources:
        first, any_wanted = next(iter(chosen.values())), self.each[0]
        names = {name: str(file.path) for name, file in chosen.items()}
        sources = Sources(str(first.path), Path(first.origin), chosen=names)
        by_path = {str(file.path): file for file in chosen.values()}
        for name, file in chosen.items():
            read_into(sources, file, lambda path: by_path.get(path) or lookup(path), any_wanted.provided)
            if not self._is_for(name, file):
                sources.notes.append(f"took {file.path} for {name}")
        any_wanted.read_libraries(sources, files, lookup)
        return sources


def _likeliest(wanted: WantedFile, files: Sequence[Entry]) -> list[Entry]:
    """The attempts at it. If some of those have a name like its own, only they."""
    attempts = [file for file in files if wanted.is_attempt(file)]
    stem = PurePosixPath(wanted.name).stem.lower()

    def is_alike(file: Entry) -> bool:
        own = file.path.stem.lower()
        return stem in own or own in stem or SequenceMatcher(None, stem, own).ratio() >= _ALIKE

    return list(filter(is_alike, attempts)) or attempts


def wanted_files(names: Sequence[str], builds: Mapping[Build, Sequence[str]], setting: Setting) -> Wanted:
    """`builds` gives the labels by which an attempt at each file is known."""
    drivers = [name for build in builds if build.driver for name in build.driver.texts]
    each = [
        WantedFile(
            name,
            tuple(dict.fromkeys(label for build in builds if name in build.files for label in builds[build])),
            setting.provided_sources,
            drivers,
            setting.conditions.settings.assemble_all,
        )
        for name in names
    ]
    return each[0] if len(each) == 1 else WantedFiles(names[0], each)
