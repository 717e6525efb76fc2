"""Decides which of a student's files is the MIPS program, or that a person must decide."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from grader.intake.choice import folder_entries, lookup_among, nothing_to_grade, original_name, own_files
from grader.intake.entries import Entry, NotGradableError, disk_file, listing, needs_review
from grader.intake.submission import Lookup, Sources, read_source, require_modest
from grader.intake.wanted import Wanted
from grader.mips.linking import exports_of
from grader.mips.names import defined_labels, names_in
from grader.mips.sources import SUFFIXES, Provided, lookup_under, read_into, read_own_file, read_sources
from grader.mips.tokens import tokenize
from grader.support.filenames import is_source, suffix_of
from grader.support.text import decode_text

_MUCH_LONGER = 2
_IF_SECTION = "If these are different students, grade their folder by itself"

_Code = tuple[str, ...]
"""A file's lines of code, without comments. It is empty for a file that is no attempt."""


@dataclass(frozen=True)
class WantedFile(Wanted):
    """One file of assembly, with whatever it includes or is linked with."""

    labels: Collection[str] = ()
    """A file that defines one of these is an attempt at the assignment. Without any, every program is."""
    provided: Provided = field(default_factory=dict)
    drivers: Collection[str] = ()
    """A student's copy of one of these, or of a provided file, is passed over."""

    takes_all: bool = False
    """Every source in its folder is a part of it."""

    suffixes = SUFFIXES

    def is_attempt(self, file: Entry) -> bool:
        """Whether it defines one of the assignment's labels."""
        return bool(self._code(self._likely_text(file)))

    def read_own(self, path: Path) -> Sources:
        """A file that is named by itself may include anything in or under its folder."""
        if path.is_dir():
            return self.choose(own_files(folder_entries(path)))
        sources = read_own_file(path, path.parent, self.provided)
        self.read_libraries(sources, self.without_copies(files_beside(path)), lookup_under(path.parent))
        return sources

    def repair(self, file: Path, name: str, others: Sequence[Entry]) -> Sources:
        """It stands where the student's own file stood, so it can include the student's others."""
        main = replace(disk_file(file, *name.split("/")), origin="")
        return self._read(main, self.without_copies(other for other in others if other.parts != main.parts))

    def without_copies(self, files: Iterable[Entry]) -> list[Entry]:
        """Those that are no copy of one of staff's files, by their names."""
        staffs = {PurePosixPath(name).name.lower() for name in (*self.provided, *self.drivers)}
        return [
            file
            for file in files
            if staffs.isdisjoint((file.parts[-1].lower(), original_name(file.parts[-1])))
        ]

    def read_libraries(self, sources: Sources, files: Sequence[Entry], lookup: Lookup) -> None:
        """Add each of the `files` that exports a label which those already read are lacking."""
        spare = [file for file in files if self.is_assembly(file) and str(file.path) not in sources.originals]
        if self.takes_all:
            for file in spare:
                if file.path.parent == PurePosixPath(sources.name).parent:
                    read_into(sources, file, lookup, self.provided)
            return
        while spare and (lacking := self._lacking(sources)):
            offers = [file for file in spare if lacking & exports_of(text_if_readable(file))]
            if not offers:
                return
            library = min(offers, key=lambda file: (len(file.parts), len(file.parts[-1])))
            read_into(sources, library, lookup, self.provided)
            sources.notes.append(f"linked {library.path}, for its global labels")
            spare = [file for file in spare if str(file.path) not in sources.originals]

    def _lacking(self, sources: Sources) -> set[str]:
        lines = (line for name in sources.originals for line in (sources.text(name) or "").split("\n"))
        from_staff = names_in(line for text in self.provided.values() for line in text.split("\n")).defined
        return names_in(lines).needed - from_staff

    def _read(self, main: Entry, files: Sequence[Entry]) -> Sources:
        sources = read_sources(main, lookup_among(files), provided=self.provided)
        self.read_libraries(sources, files, lookup_among(files))
        return sources

    def _choose(self, files: Sequence[Entry], is_loose: bool) -> Sources:
        files = self.without_copies(files) or files
        named = [file for file in files if file.is_file and self.is_named(file.path)]
        if len(files) == 1 and (named or (is_loose and self.is_assembly(files[0]))):
            return self._read(files[0], files)

        code = self._code_of_each(files)
        exact = [file for file in named if file.parts[-1] == self.name]
        candidates = exact or named or [file for file in files if code[file]]
        if not candidates:
            raise self._nothing_to_grade(files)
        main = min(candidates, key=lambda file: (len(file.parts), len(file.parts[-1])))
        sources = self._read(main, files)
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
            is_much_longer = len(code[rival]) > _MUCH_LONGER * length
            return has_equal_claim or is_elsewhere or (is_much_longer and main.parts[-1] != self.name)

        if doubts := list(filter(could_be_meant, rivals)):
            advice = _IF_SECTION if copies else f"Keep one, named {self.name}"
            raise needs_review(f"cannot tell which file is meant: {listing([main, *doubts])}. {advice}")
        if copies:
            sources.notes.append(f"graded {sources.name}, which has copies: {listing(copies)}. {_IF_SECTION}")
        if rivals:
            sources.notes.append(f"graded {sources.name}, and passed over {listing(rivals)}")

    def is_assembly(self, file: Entry) -> bool:
        """By its name."""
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
        if self.is_assembly(file) or (file.is_file and file.path.suffix.lower() == ".txt"):
            with suppress(NotGradableError):
                text = decode_text(read_source(file))
                if any(label in text for label in self.labels or ["syscall"]):
                    return text
        return ""

    def _code(self, text: str) -> _Code:
        lines = text.split("\n")
        if not text or (self.labels and defined_labels(lines).isdisjoint(self.labels)):
            return ()
        return code_of(text)

    def _nothing_to_grade(self, files: Sequence[Entry]) -> NotGradableError:
        for file in filter(self.is_assembly, files):
            read_source(file)  # a file that cannot be read is the likelier reason
        if self.labels:
            return nothing_to_grade(files, self.name, "none of the assignment's labels")
        return nothing_to_grade(files, self.name)


def code_of(text: str) -> _Code:
    """It is the same for two files that differ only in comments and spacing."""
    return tuple(" ".join(tokens) for tokens in map(tokenize, text.split("\n")) if tokens)


def files_beside(path: Path) -> list[Entry]:
    """The other sources in a file's own folder."""
    with suppress(OSError):
        others = (other for other in sorted(path.parent.iterdir()) if other != path and is_source(other))
        return [disk_file(other, other.name) for other in others if other.is_file()]
    return []


def text_if_readable(file: Entry) -> str:
    """Otherwise it is empty."""
    with suppress(NotGradableError):
        return decode_text(read_source(file))
    return ""


def _in_other_folders(files: Sequence[Entry], main: Entry) -> list[Entry]:
    """If the main file lies in a folder, those outside it. Each folder may be a student of a section."""
    if len(main.parts) == 1:
        return []
    return [file for file in files if file.parts[0] != main.parts[0]]
