"""Decides which of one student's files each part is built from."""

import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from grader.c.building.builder import Builder
from grader.c.building.compiler import Compiler
from grader.c.building.library import LibraryBuilder
from grader.c.building.make import MakeBuilder
from grader.c.building.program import ProgramBuilder
from grader.c.building.units import Unit, units_of, with_needed
from grader.c.checks.base import Library
from grader.c.launcher import Launcher
from grader.c.outline import without_prose
from grader.c.runner.worker import NativeWorker
from grader.c.settings import Settings
from grader.c.source import Source
from grader.c.tree import only_for_make
from grader.c.verdicts import CannotTell, Wrong
from grader.intake.choice import original_name
from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources
from grader.results.model import Kind, Status
from grader.support.text import decode_text


class Work:
    """Making one raises NotGradableError if every file is blank. Parts with the same files share a build."""

    def __init__(self, settings: Settings, sources: Sources, worker: NativeWorker) -> None:
        self._sources = sources
        # Staff's header stands where the student's copy did, since their includes may lead there.
        provided, texts = dict(settings.provided), {}
        self.replaced: list[str] = []
        """The student's headers that differ from the provided ones which stand in for them."""
        by_name = {_base(name).lower(): name for name in provided}
        for name, data in sources.originals.items():
            if (staffs := by_name.get(original_name(_base(name)))) is None:
                texts[name] = decode_text(data)
            elif name.endswith(".h"):
                provided[name] = provided[staffs]
                if without_prose(decode_text(data)).split() != without_prose(provided[name]).split():
                    self.replaced.append(name)
        suffixes = (".c", ".h") if settings.submission[0].endswith(".h") else (".c",)
        if not any(text.strip() for name, text in texts.items() if name.endswith(suffixes)):
            raise NotGradableError(Status.MISSING, f"{sources.name} is empty")
        self._settings = replace(settings, provided=provided)
        self._compiler = Compiler(self._settings, worker)
        self._tree = texts
        not_c = set() if settings.is_one_project else only_for_make(texts)
        self.source = Source({name: texts[name] for name in texts if name not in not_c}, settings.flags)
        """All of the student's own files."""
        self._launchers: dict[object, Launcher] = {}
        self._asked: dict[object, Launcher] = {}

    @property
    def launchers(self) -> list[Launcher]:
        """Those that have been asked for."""
        return list(self._launchers.values())

    def launcher(self, file: str | None, library: Library | None) -> Launcher:
        """`file` is one of the submission's names. Raises a Verdict if the student has no such program."""
        if (file, library) not in self._asked:
            self._asked[file, library] = self._library(file, library) if library else self._program(file)
        return self._asked[file, library]

    def _program(self, file: str | None) -> Launcher:
        settings = self._settings
        if settings.is_one_project:
            return self._shared("program", ProgramBuilder(self.source, self._compiler))
        name = file or next(
            (one for one in settings.submission if one.endswith(".c")), settings.submission[0]
        )
        mains = self._main_files(name)
        others = [path for path, unit in self._units.items() if not unit.has_main]
        staffs_words = {word for unit in self._provided_units.values() if unit.has_main for word in unit.uses}
        source = self._source_of(mains, others, staffs_words)
        if settings.make is None:
            return self._shared("program", ProgramBuilder(source, self._compiler))
        product = settings.make or name.removesuffix(".c")
        return self._shared(f"make {product}", MakeBuilder(source, self._compiler, self._tree, product))

    def _main_files(self, name: str) -> list[str]:
        """There may be several only where a Makefile knows which is meant."""
        chosen = self._sources.chosen
        if chosen.get(name) in self._units:
            return [chosen[name]]
        spare = [path for path, unit in self._units.items() if unit.has_main and path not in chosen.values()]
        missing = [one for one in self._settings.submission if one.endswith(".c") and one not in chosen]
        if len(spare) == len(missing) == 1 or (spare and self._settings.make is not None):
            return sorted(spare, key=lambda path: path.count("/"))
        if spare:
            raise CannotTell(f"there is no {name}, but {' or '.join(spare[:3])} may be meant")
        raise Wrong(f"there is no {name}", kind=Kind.MISSING_FUNCTION)

    def _library(self, file: str | None, library: Library) -> Launcher:
        own_files = {name.lower() for name in library.own_files}
        candidates = [path for path in self._units if original_name(_base(path)) not in own_files]
        named = [path for path in self._named(file) if path in candidates]
        is_one = file or sum(name.endswith(".c") for name in self._settings.submission) == 1
        included = [path for path in candidates if _base(path) in library.names]
        start = list(dict.fromkeys([*(named if is_one else ()), *included]))
        source = self._source_of(start, candidates, library.names, own_files)
        if not any(path.endswith(".c") for path in source.code):
            # It may have a function after all, which an error hides from the parse.
            source = self._source_of(named or candidates[:1], candidates, (), own_files)
        return self._shared("library", LibraryBuilder(source, self._compiler))

    def _named(self, file: str | None) -> list[str]:
        sources, submission = self._sources, self._settings.submission
        if not self._settings.is_one_project:
            return [path for name, path in sources.chosen.items() if file in (None, name)]
        return [sources.name] if original_name(_base(sources.name)) == submission[0].lower() else []

    def _source_of(
        self,
        start: Sequence[str],
        others: Iterable[str],
        wanted: Collection[str],
        apart_from: Collection[str] = (),
    ) -> Source:
        """Those, the `others` that they need or that define what is `wanted`, and every header."""
        home = posixpath.dirname(start[0] if start else self._sources.name)
        offered = {name for unit in self._provided_units.values() for name in unit.offers}
        units = {
            path: self._units[path] for path in self._nearest_of_each_name([*start, *others], home, start)
        }
        for path, unit in units.items():
            units[path] = unit._replace(uses=unit.uses - offered)
        paths = with_needed([path for path in start if path in units], units, set(wanted) - offered)
        rest = (
            path
            for path in self.source.texts
            if not path.endswith(".c") and _base(path).lower() not in apart_from
        )
        paths += self._nearest_of_each_name(rest, home, ())
        return Source({path: self.source.texts[path] for path in paths}, self._settings.flags)

    def _nearest_of_each_name(self, paths: Iterable[str], home: str, first: Collection[str]) -> list[str]:
        """In the order in which they are preferred."""

        def distance(path: str) -> tuple[bool, bool, bool, int]:
            has_main = path in self._units and self._units[path].has_main
            steps = posixpath.relpath(f"/{path}", f"/{home}").count("/")
            return path not in first, path not in self._sources.chosen.values(), has_main, steps

        nearest: dict[str, str] = {}
        for path in sorted(paths, key=distance):
            nearest.setdefault(_base(path), path)
        return list(nearest.values())

    def _shared(self, purpose: str, builder: Builder) -> Launcher:
        key = (purpose, frozenset(builder.source.texts))
        return self._launchers.setdefault(key, Launcher(builder, self._compiler))

    @cached_property
    def _units(self) -> Mapping[str, Unit]:
        return units_of(self.source)

    @cached_property
    def _provided_units(self) -> Mapping[str, Unit]:
        return units_of(Source(self._settings.provided, self._settings.flags))


def _base(path: str) -> str:
    return posixpath.basename(path)
