"""Decides which of a student's files make up a C program, or that a person must decide."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from grader.c.source import Source, is_readme
from grader.intake.choice import lookup_among, nothing_to_grade, original_name
from grader.intake.entries import Entry, listing, needs_review
from grader.intake.submission import Sources, read_source, read_start, require_modest
from grader.support.filenames import plain_name, suffix_of
from grader.support.text import decode_text

README_BYTES = 100_000
_BUILD_FOLDER = re.compile(r"CMakeFiles|cmake-build-.*")
_FOR_EXTRA_CREDIT = re.compile(r"bonus|extra.?credit", re.IGNORECASE)


def choose_project(files: Sequence[Entry], wanted: str) -> Sources:
    """The file with main, the others in and under its folder, the headers, and any README.

    Raises NotGradableError if there is no .c file, or if a person must choose between two.
    """
    project = _Project(files)
    if not project.code:
        raise nothing_to_grade(files, wanted)
    main = project.choose_main(wanted)
    near = project.outside_other_programs(main)
    project.add_neighbours(main, near)
    project.set_aside_other_version(main)
    project.add_needed(near)
    project.add_other_included()
    project.refuse_rivals()
    project.add_readme()
    return project.sources(main)


class _Project:
    """One student's files, and those of them that are chosen so far."""

    def __init__(self, files: Sequence[Entry]) -> None:
        self._files = files
        self._size = 0
        self._data: dict[Entry, bytes] = {}
        for file in filter(is_written_c, files):
            self._read(file)
        self._parsed = {file: Source({"file.c": decode_text(data)}) for file, data in self._data.items()}
        self.code = [file for file in self._data if name_of(file).endswith(".c")]
        self._mains = [file for file in self.code if self._defines_main(file)]
        self._readmes = [file for file in files if file.is_file and is_readme(file.parts[-1])]
        self._chosen: dict[str, Entry] = {}
        """By name, without its folder, so no two chosen files share one."""

    def choose_main(self, wanted: str) -> Entry:
        """The file with the wanted name, or else the one that defines main, or else the only .c file."""
        named = [file for file in self.code if is_named(file, wanted)]
        main = _main(named or self._mains or self.code, self._data, wanted)
        self._chosen[name_of(main)] = main
        return main

    def outside_other_programs(self, main: Entry) -> list[Entry]:
        """A folder with a main of its own is a copy, or another program, unless it is above `main`."""
        root = main.path.parent
        apart = {file.path.parent for file in self._mains if not root.is_relative_to(file.path.parent)}
        return [file for file in self._data if not any(map(file.path.is_relative_to, apart))]

    def add_neighbours(self, main: Entry, near: Sequence[Entry]) -> None:
        """Every header, and the .c files in and under main's folder. The nearest of each name wins."""
        root = main.path.parent
        for file in sorted(near, key=lambda file: (not file.path.is_relative_to(root), len(file.parts))):
            if file in self._mains or (file in self.code and not file.path.is_relative_to(root)):
                continue
            first = self._chosen.setdefault(name_of(file), file)
            is_as_deep = len(first.parts) == len(file.parts)
            if first is not main and is_as_deep and self._data[first] != self._data[file]:
                raise needs_review(f"cannot tell which file is meant: {listing([first, file])}")

    def set_aside_other_version(self, main: Entry) -> None:
        """Hand-outs ask for list_bonus.c beside list.c, with the same functions. The two are built apart."""
        code = [file for file in self._chosen.values() if file in self.code]
        others = [file for file in code if _is_for_extra_credit(file) != _is_for_extra_credit(main)]
        offered = {name for file in code if file not in others for name in self._offers(file)}
        if rivals := [file for file in others if self._offers(file) & offered]:
            # A program gets back those that it needs. What a library's tests will need is not known.
            for file in others if main in self._mains else rivals:
                del self._chosen[name_of(file)]

    def add_needed(self, near: Sequence[Entry]) -> None:
        """The .c files from elsewhere that define what the chosen ones lack, and what those lack in turn."""
        others = [file for file in near if file in self.code and file not in self._mains]
        while needed := self._needed(others):
            if len({name_of(file) for file in needed}) < len(needed):
                raise needs_review(f"cannot tell which file is meant: {listing(needed)}")
            self._chosen |= {name_of(file): file for file in needed}

    def add_other_included(self) -> None:
        """Those that are neither .c nor .h, such as table.inc."""
        included = self._included_by(self._chosen.values())
        for file in self._files:
            if not file.is_file or file in self._data:
                continue
            name = file.parts[-1]
            if name in included and name not in self._chosen:
                self._read(file)
                self._parsed[file] = Source({})
                self._chosen[name] = file

    def refuse_rivals(self) -> None:
        """An old copy of a file would keep a right program from linking."""
        included = self._included_by(self._parsed)
        homes: dict[str, Entry] = {}
        for file in self._chosen.values():
            if file not in self.code or name_of(file) in included:
                continue
            for name in sorted(self._offers(file)):
                if (home := homes.setdefault(name, file)) is not file:
                    raise needs_review(
                        f"both {home.path} and {file.path} define {name}. Keep the one that is meant"
                    )

    def add_readme(self) -> None:
        """The start of the one nearest the top."""
        if self._readmes:
            readme = min(self._readmes, key=lambda file: len(file.parts))
            self._data[readme] = read_start(readme, README_BYTES)
            self._chosen[readme.parts[-1]] = readme

    def sources(self, main: Entry) -> Sources:
        """The chosen files, with paths that start at the deepest folder that holds all of the program."""
        chosen = list(self._chosen.values())
        program = [file for file in chosen if file in self._parsed]
        top = PurePosixPath(posixpath.commonpath([str(file.path.parent) for file in program]))
        sources = Sources(_place(main, top), Path(main.origin), origins={file.origin for file in chosen})
        sources.originals = {_place(file, top): self._data[file] for file in chosen}
        sources.originals |= self._headers_as_included(program, top)
        if others := [file for file in self.code if file not in chosen]:
            sources.notes.append(f"built around {sources.name}, and passed over {listing(others)}")
        if unread := self._unread_readmes():
            sources.notes.append(f"has a README that is not plain text: {listing(unread)}")
        return sources

    def _read(self, file: Entry) -> None:
        self._data[file] = read_source(file)
        self._size += len(self._data[file])
        require_modest(self._size)

    def _defines_main(self, file: Entry) -> bool:
        return any(function.name == "main" for function in self._parsed[file].functions)

    def _offers(self, file: Entry) -> set[str]:
        return {function.name for function in self._parsed[file].functions if not function.is_static}

    def _included_by(self, files: Iterable[Entry]) -> set[str]:
        return {posixpath.basename(one.name) for file in files for one in self._parsed[file].includes}

    def _needed(self, others: Sequence[Entry]) -> list[Entry]:
        functions = [function for file in self._chosen.values() for function in self._parsed[file].functions]
        used = {name for function in functions for name in function.uses}
        lacking = used - {function.name for function in functions}
        unused = (file for file in others if name_of(file) not in self._chosen)
        return [file for file in unused if any(one.name in lacking for one in self._parsed[file].definitions)]

    def _headers_as_included(self, program: Sequence[Entry], top: PurePosixPath) -> dict[str, bytes]:
        """A header gets the name by which it is included, if its letter case or an LMS's number differs."""
        lookup = lookup_among([file.at(name_of(file)) for file in program])
        by_origin = {file.origin: file for file in program}
        copies = {}
        for wanted in sorted(self._included_by(program)):
            if (found := lookup(wanted)) and found.parts[0] != wanted and wanted.endswith(".h"):
                file = by_origin[found.origin]
                copies[posixpath.join(posixpath.dirname(_place(file, top)), wanted)] = self._data[file]
        return copies

    def _unread_readmes(self) -> list[Entry]:
        return [
            file for file in self._files if "readme" in file.parts[-1].lower() and file not in self._readmes
        ]


def is_written_c(file: Entry) -> bool:
    """A .c or .h file, but not one that CMake made."""
    is_generated = any(map(_BUILD_FOLDER.fullmatch, file.parts[:-1]))
    return file.is_file and not is_generated and suffix_of(file.path) in (".c", ".h")


def is_named(file: Entry, wanted: str) -> bool:
    """But for letter case and a copy's number."""
    return wanted.lower() in (name_of(file).lower(), original_name(name_of(file)))


def name_of(file: Entry) -> str:
    """Without its folder, and with the suffix that gcc needs."""
    name = plain_name(file.path)
    return name.stem + name.suffix.lower() if name.suffix.lower() in (".c", ".h") else name.name


def _is_for_extra_credit(file: Entry) -> bool:
    return bool(_FOR_EXTRA_CREDIT.search(name_of(file)))


def _place(file: Entry, top: PurePosixPath) -> str:
    folder = file.path.parent.relative_to(top) if file.path.is_relative_to(top) else PurePosixPath()
    return str(folder / name_of(file))


def _main(candidates: Sequence[Entry], data: dict[Entry, bytes], wanted: str) -> Entry:
    main = min(candidates, key=lambda file: (len(file.parts), len(file.parts[-1])))
    if rivals := [file for file in candidates if decode_text(data[file]) != decode_text(data[main])]:
        raise needs_review(
            f"cannot tell which file is meant: {listing([main, *rivals])}. Keep one, named {wanted}"
        )
    # The same main in two folders may stand beside different versions of the rest.
    folders = {file.path.parent for file in candidates}
    if len({frozenset(data[file] for file in data if file.path.parent == folder) for folder in folders}) > 1:
        raise needs_review(f"cannot tell which folder is meant: {listing(candidates)}. Keep one")
    return main
