"""Decides which of a student's files make up a C program, or that a person must decide."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from grader.c.source import Source, is_readme
from grader.intake.choice import lookup_among, nothing_to_grade, original_name
from grader.intake.entries import Entry, listing, needs_review
from grader.intake.submission import Sources, read_source, require_modest
from grader.support.filenames import plain_name
from grader.support.text import decode_text

_README_BYTES = 100_000
_BUILD_FOLDER = re.compile(r"CMakeFiles|cmake-build-.*")


def choose_project(files: Sequence[Entry], wanted: str) -> Sources:
    """The file with main, the others in and under its folder, the headers, and any README."""
    data, size = {}, 0
    for file in files:
        is_generated = any(map(_BUILD_FOLDER.fullmatch, file.parts[:-1]))
        if file.is_file and not is_generated and plain_name(file.path).suffix.lower() in (".c", ".h"):
            data[file] = read_source(file)
            require_modest(size := size + len(data[file]))
    parsed = {file: Source({"file.c": decode_text(content)}) for file, content in data.items()}
    code = [file for file in data if _name(file).endswith(".c")]
    if not code:
        raise nothing_to_grade(files, wanted)
    mains = [file for file in code if any(function.name == "main" for function in parsed[file].functions)]
    main = _main(
        [file for file in code if wanted.lower() in (_name(file).lower(), original_name(_name(file)))]
        or mains
        or code,
        data,
        wanted,
    )

    root = main.path.parent
    # A folder with a main of its own is a copy, or another program.
    apart = {file.path.parent for file in mains if not root.is_relative_to(file.path.parent)}
    near = [file for file in data if not any(file.path.is_relative_to(folder) for folder in apart)]
    chosen: dict[str, Entry] = {_name(main): main}
    for file in sorted(near, key=lambda file: (not file.path.is_relative_to(root), len(file.parts))):
        if file not in code or (file not in mains and file.path.is_relative_to(root)):
            first = chosen.setdefault(_name(file), file)
            if len(first.parts) == len(file.parts) and data[first] != data[file] and first is not main:
                raise needs_review(f"cannot tell which file is meant: {listing([first, file])}")
    while needed := _needed(chosen, [file for file in near if file in code and file not in mains], parsed):
        if len({_name(file) for file in needed}) < len(needed):
            raise needs_review(f"cannot tell which file is meant: {listing(needed)}")
        chosen |= {_name(file): file for file in needed}
    included = {posixpath.basename(one.name) for file in chosen.values() for one in parsed[file].includes}
    for file in files:  # such as table.inc
        if file.is_file and file not in data and file.parts[-1] in included.difference(chosen):
            chosen[file.parts[-1]], data[file], parsed[file] = file, read_source(file), Source({})
            require_modest(size := size + len(data[file]))
    _refuse_rivals([file for file in chosen.values() if file in code], parsed)
    readmes = [file for file in files if file.is_file and is_readme(file.parts[-1])]
    for readme in sorted(readmes, key=lambda file: len(file.parts))[:1]:
        chosen[readme.parts[-1]], data[readme] = readme, readme.read(_README_BYTES)

    top = PurePosixPath(
        posixpath.commonpath([str(file.path.parent) for file in chosen.values() if file in parsed])
    )
    sources = Sources(_place(main, top), Path(main.origin), origins={file.origin for file in chosen.values()})
    sources.originals = {_place(file, top): data[file] for file in chosen.values()}
    _add_as_included(sources, [file for file in chosen.values() if file in parsed], top, parsed, data)
    if others := [file for file in code if file not in chosen.values()]:
        sources.notes.append(f"built around {sources.name}, and passed over {listing(others)}")
    if unread := [file for file in files if "readme" in file.parts[-1].lower() and file not in readmes]:
        sources.notes.append(f"has a README that is not plain text: {listing(unread)}")
    return sources


def _name(file: Entry) -> str:
    name = plain_name(file.path)
    return name.stem + name.suffix.lower() if name.suffix.lower() in (".c", ".h") else name.name


def _place(file: Entry, top: PurePosixPath) -> str:
    folder = file.path.parent.relative_to(top) if file.path.is_relative_to(top) else PurePosixPath()
    return str(folder / _name(file))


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


def _needed(chosen: dict[str, Entry], others: Sequence[Entry], parsed: dict[Entry, Source]) -> list[Entry]:
    """The files, from outside main's folder, that define what the chosen ones lack."""
    functions = [function for file in chosen.values() for function in parsed[file].functions]
    lacking = {name for function in functions for name in function.uses} - {one.name for one in functions}
    unused = (file for file in others if _name(file) not in chosen)
    return [file for file in unused if any(one.name in lacking for one in parsed[file].definitions)]


def _refuse_rivals(code: Sequence[Entry], parsed: dict[Entry, Source]) -> None:
    """An old copy of a file would keep a right program from linking."""
    included = {posixpath.basename(one.name) for source in parsed.values() for one in source.includes}
    homes: dict[str, Entry] = {}
    for file in code:
        for function in () if _name(file) in included else parsed[file].functions:
            if not function.is_static and (home := homes.setdefault(function.name, file)) is not file:
                raise needs_review(
                    f"both {home.path} and {file.path} define {function.name}. Keep the one that is meant"
                )


def _add_as_included(
    sources: Sources,
    files: Sequence[Entry],
    top: PurePosixPath,
    parsed: dict[Entry, Source],
    data: dict[Entry, bytes],
) -> None:
    """A header gets the name by which it is included, if its letter case or an LMS's number differs."""
    lookup = lookup_among([file.at(_name(file)) for file in files])
    by_origin = {file.origin: file for file in files}
    for wanted in sorted({posixpath.basename(one.name) for file in files for one in parsed[file].includes}):
        if (found := lookup(wanted)) and found.parts[0] != wanted and wanted.endswith(".h"):
            file = by_origin[found.origin]
            sources.originals[posixpath.join(posixpath.dirname(_place(file, top)), wanted)] = data[file]
