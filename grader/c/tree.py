"""Takes all of a student's C files, for a hand-in of several programs or one with a Makefile."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from grader.c.project import README_BYTES, is_named, is_written_c, name_of
from grader.c.source import is_makefile, is_readme
from grader.intake.choice import nothing_to_grade, original_name
from grader.intake.entries import Entry, listing, needs_review
from grader.intake.submission import MAX_SOURCE_BYTES, Sources, read_source, read_start, require_modest
from grader.support.text import decode_text

_INCLUDED = re.compile(r'#\s*include\s*"(?:[^"\n]*/)?([^"\n/]+)"')
_MOST_BYTES_FOR_MAKE = 100_000


def choose_tree(files: Sequence[Entry], wanted: Sequence[str]) -> Sources:
    """Raises NotGradableError if there is no C, or if a person must choose between two files of one name."""
    data: dict[Entry, bytes] = {}
    _read_into(data, [file for file in files if is_written_c(file)])
    if not data:
        raise nothing_to_grade(files, wanted[0])
    included = _included_by(map(decode_text, data.values()))
    others = [file for file in files if file.is_file and file not in data]
    _read_into(
        data,
        [file for file in others if name_of(file) in included or is_makefile(original_name(name_of(file)))],
    )
    data |= _named_by_makefiles(data, [file for file in others if file not in data])
    top = PurePosixPath(posixpath.commonpath([str(file.path.parent) for file in data]))
    if readmes := [file for file in others if is_readme(file.parts[-1])]:
        readme = min(readmes, key=lambda file: len(file.parts))
        data[readme] = read_start(readme, README_BYTES)

    places = _places(list(data), top, [*wanted, *sorted(included), "Makefile"])
    chosen = {name: file for name in wanted if (file := _file_named(name, data))}
    main = next(iter((*chosen.values(), *data)))
    sources = Sources(places[main], Path(main.origin), origins={file.origin for file in data})
    sources.originals = {places[file]: content for file, content in data.items()}
    sources.chosen = {name: places[file] for name, file in chosen.items()}
    for name, file in chosen.items():
        if rivals := [other for other in data if is_named(other, name) and data[other] != data[file]]:
            sources.notes.append(f"took {file.path}, and passed over {listing(rivals)}")
    return sources


def only_for_make(texts: Mapping[str, str]) -> set[str]:
    """Those of a tree's files that were taken because a Makefile names them. They are not C."""
    included = _included_by(text for name, text in texts.items() if name.endswith((".c", ".h")))
    return {
        name
        for name in texts
        if not (name.endswith((".c", ".h")) or is_makefile(name) or is_readme(name))
        and posixpath.basename(name) not in included
    }


def _included_by(texts: Iterable[str]) -> set[str]:
    return {name for text in texts for name in _INCLUDED.findall(text)}


def words_of(makefiles: Iterable[bytes]) -> set[str]:
    """Any of them may be a file's name."""
    return {word for content in makefiles for word in re.findall(r"[\w.+-]+", decode_text(content))}


def is_named_by_make(name: str, content: bytes, words: Collection[str]) -> bool:
    """Such as a list of sources, or a script. What was built from the sources is never plain text."""
    return name in words and len(content) <= _MOST_BYTES_FOR_MAKE and b"\0" not in content


def _named_by_makefiles(data: Mapping[Entry, bytes], others: Sequence[Entry]) -> dict[Entry, bytes]:
    words = words_of(content for file, content in data.items() if is_makefile(original_name(name_of(file))))
    found: dict[Entry, bytes] = {}
    room = MAX_SOURCE_BYTES - sum(map(len, data.values()))
    for file in others:
        if (name := file.parts[-1]) in words and not is_readme(name):
            content = read_start(file, _MOST_BYTES_FOR_MAKE + 1)
            if is_named_by_make(name, content, words) and len(content) <= room:
                found[file] = content
                room -= len(content)
    return found


def _read_into(data: dict[Entry, bytes], files: Sequence[Entry]) -> None:
    size = sum(map(len, data.values()))
    for file in files:
        data[file] = read_source(file)
        size += len(data[file])
        require_modest(size)


def _file_named(name: str, data: Mapping[Entry, bytes]) -> Entry | None:
    """Of those nearest the top. Between `a.c` and `a (1).c`, either may be the later."""
    named = [file for file in data if is_named(file, name)]
    depth = min((len(file.parts) for file in named), default=0)
    nearest = [file for file in named if len(file.parts) == depth]
    if len({decode_text(data[file]) for file in nearest}) > 1:
        raise needs_review(f"cannot tell which file is meant: {listing(nearest)}. Keep one, named {name}")
    return min(nearest, key=lambda file: (name_of(file) != name, len(name_of(file))), default=None)


def _places(files: Sequence[Entry], top: PurePosixPath, names: Sequence[str]) -> dict[Entry, str]:
    """A file that an LMS has numbered gets its name back, and so does a header in another letter case."""
    spellings = {name.lower(): name for name in reversed(names)}
    places = {}
    for file in files:
        folder = file.path.parent.relative_to(top) if file.path.is_relative_to(top) else PurePosixPath()
        places[file] = str(folder / name_of(file))
    for file, place in places.items():
        name, plain = name_of(file), original_name(name_of(file))
        if plain != name.lower() or (name.endswith(".h") and name not in names):
            restored = posixpath.join(posixpath.dirname(place), spellings.get(plain, plain))
            if restored not in places.values() and (plain in spellings or plain != name.lower()):
                places[file] = restored
    return places
