"""Decides which of a student's files is the MIPS program, or that a person must decide."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.intake.choice import folder_entries, lookup_among, nothing_to_grade, own_files
from grader.intake.entries import Entry, NotGradableError, disk_file, listing, needs_review
from grader.intake.submission import Sources, read_source, require_modest
from grader.intake.wanted import Wanted
from grader.mips.sources import read_own_file, read_sources
from grader.mips.tokens import defined_labels, tokenize
from grader.support.filenames import suffix_of
from grader.support.text import decode_text

_MUCH_LONGER = 2
_IF_SECTION = "If these are different students, grade their folder by itself"

_Code = tuple[str, ...]
"""A file's lines of code, without comments. It is empty for a file that is no attempt."""


@dataclass(frozen=True)
class WantedFile(Wanted):
    """One file of assembly, and whatever it includes."""

    labels: Collection[str] = ()
    """A file that defines one of these is an attempt at the assignment. Without any, every program is."""

    suffixes = (".asm", ".s")

    def is_attempt(self, file: Entry) -> bool:
        """Whether it defines one of the assignment's labels."""
        return bool(self._code(self._likely_text(file)))

    def read_own(self, path: Path) -> Sources:
        """A file that is named by itself may include anything in or under its folder."""
        if path.is_dir():
            return self.choose(own_files(folder_entries(path)))
        return read_own_file(path, path.parent)

    def repair(self, file: Path, name: str, others: Sequence[Entry]) -> Sources:
        """It stands where the student's own file stood, so it can include the student's others."""
        main = replace(disk_file(file, *name.split("/")), origin="")
        return read_sources(main, lookup_among(others))

    def _choose(self, files: Sequence[Entry], is_loose: bool) -> Sources:
        named = [file for file in files if file.is_file and self.is_named(file.path)]
        if len(files) == 1 and (named or (is_loose and self._is_assembly(files[0]))):
            return read_sources(files[0], lookup_among(files))

        code = self._code_of_each(files)
        candidates = named or [file for file in files if code[file]]
        if not candidates:
            raise self._nothing_to_grade(files)
        main = min(candidates, key=lambda file: (len(file.parts), len(file.parts[-1])))
        sources = read_sources(main, lookup_among(files))
        self._weigh_others(main, sources, named, code)
        return sources

    def _weigh_others(
        self, main: Entry, sources: Sources, named: Sequence[Entry], code: Mapping[Entry, _Code]
    ) -> None:
        """Note the other attempts, unless one of them could as well be the one that is meant."""
        included = {main} | {
            file for file in code if file.parts != main.parts and file.origin in sources.origins
        }
        rivals = [file for file in code if file not in included and code[file] not in ((), code[main])]
        copies = _in_other_folders(named, main)
        length = sum(len(code[file]) for file in included)

        def could_be_meant(rival: Entry) -> bool:
            has_equal_claim = not named or rival in named
            is_elsewhere = not rival.path.is_relative_to(main.path.parent)
            return has_equal_claim or is_elsewhere or len(code[rival]) > _MUCH_LONGER * length

        if doubts := list(filter(could_be_meant, rivals)):
            advice = _IF_SECTION if copies else f"Keep one, named {self.name}"
            raise needs_review(f"cannot tell which file is meant: {listing([main, *doubts])}. {advice}")
        if copies:
            sources.notes.append(f"graded {sources.name}, which has copies: {listing(copies)}. {_IF_SECTION}")
        if rivals:
            sources.notes.append(f"graded {sources.name}, and passed over {listing(rivals)}")

    def _is_assembly(self, file: Entry) -> bool:
        return file.is_file and suffix_of(file.path) in self.suffixes

    def _code_of_each(self, files: Sequence[Entry]) -> dict[Entry, _Code]:
        code, size = {}, 0
        for file in files:
            text = self._likely_text(file)
            size += len(text)
            require_modest(size)
            code[file] = self._code(text)
        return code

    def _likely_text(self, file: Entry) -> str:
        """The text of a file that may be an attempt. This is a quick test, which lets some others through."""
        if self._is_assembly(file) or (file.is_file and file.path.suffix.lower() == ".txt"):
            with suppress(NotGradableError):
                text = decode_text(read_source(file))
                if any(label in text for label in self.labels or ["syscall"]):
                    return text
        return ""

    def _code(self, text: str) -> _Code:
        lines = text.split("\n")
        if not text or (self.labels and defined_labels(lines).isdisjoint(self.labels)):
            return ()
        return tuple(" ".join(tokens) for tokens in map(tokenize, lines) if tokens)

    def _nothing_to_grade(self, files: Sequence[Entry]) -> NotGradableError:
        for file in filter(self._is_assembly, files):
            read_source(file)  # a file that cannot be read is the likelier reason
        if self.labels:
            return nothing_to_grade(files, self.name, "none of the assignment's labels")
        return nothing_to_grade(files, self.name)


def _in_other_folders(files: Sequence[Entry], main: Entry) -> list[Entry]:
    """If the main file lies in a folder, those outside it. Each folder may be a student of a section."""
    if len(main.parts) == 1:
        return []
    return [file for file in files if file.parts[0] != main.parts[0]]
