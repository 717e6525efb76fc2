"""Tells what each of an instructor's C files is: the model solution's, a driver's, or for everyone."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from grader.assignment.samples import is_secret
from grader.c.building.units import units_of, with_needed
from grader.c.outline import without_prose
from grader.c.source import Source
from grader.support.errors import UsageError
from grader.support.text import decode_text

_READERS = ("scanf", "getchar", "gets", "stdin", "fopen", "open", "read")


class Sorted:
    """Paths start in the model's folder for `model` and `programs`, and otherwise in that of the tests."""

    def __init__(self, model: Mapping[str, bytes], tests: Mapping[str, bytes]) -> None:
        self._tests = Source(_texts(tests))
        self._test_units = units_of(self._tests)
        self.left_out: dict[str, str] = {}
        """Why, by path."""
        self._split_model(_texts(model))
        self._model_units = units_of(self.model)
        self.programs = [path for path, unit in self._model_units.items() if unit.has_main]
        self._offered = {function.name for function in self.model.functions} - {"main"}
        self._helpers = self._find_helpers()
        self._idle: list[str] = []
        self.drivers: dict[str, list[str]] = {}
        """By the file with its main, all the units of each."""
        for path, unit in self._test_units.items():
            if unit.has_main and path not in self.left_out:
                self._weigh_program(path)
        self._adopt_strays()
        self.kept = [path for path in self._tests.code if path not in self.left_out]
        self.provided = self._find_provided()

    def _split_model(self, model: dict[str, str]) -> None:
        """A header in both folders is staff's. So is a source, unless it is what the drivers test."""
        same_name = {_base(path): path for path in self._tests.code}
        called = {word for unit in self._test_units.values() if unit.has_main for word in unit.uses}
        units = units_of(Source(model))
        shared = [path for path in model if _base(path) in same_name]
        unshared = [unit for path, unit in units.items() if path not in shared]
        is_any_other_tested = any(unit.offers & called for unit in unshared)
        for path in shared:
            copy = same_name[_base(path)]
            is_same = model[path].split() == self._tests.code[copy].split()
            is_tested = path in units and not units[path].has_main and units[path].offers & called
            is_staffs = is_same and unshared and (is_any_other_tested or not is_tested)
            if path.endswith(".h") or is_staffs:
                del model[path]
            else:
                advice = "" if is_same else ". If it is staff's, make the model solution's copy the same"
                self.left_out[copy] = f"students hand in {_base(path)}{advice}"
        self.model = Source(model)
        if not any(path.endswith(".c") for path in model):
            raise UsageError("the model solution has no .c file of its own. Give --model the solution")

    def _find_helpers(self) -> list[str]:
        """The sources without a main, apart from other solutions."""
        exported = {name for unit in self._model_units.values() for name in unit.offers}
        helpers = []
        for path, unit in self._test_units.items():
            if unit.has_main or path in self.left_out:
                continue
            if both := unit.offers & exported:
                self.left_out[path] = f"it defines {min(both)}, which students are to write"
            else:
                helpers.append(path)
        return helpers

    def _weigh_program(self, path: str) -> None:
        units = with_needed([path], {name: self._test_units[name] for name in (path, *self._helpers)})
        testing = [name for name in units if self._tests_the_model(name)]
        defined = {function.name for function in self._tests.functions if function.at.file == path}
        if testing:
            self.drivers[path] = list(dict.fromkeys([path, *testing]))
        elif defined & self._offered:
            self.left_out[path] = f"it defines {min(defined & self._offered)}, which students are to write"
        else:
            self.left_out[path] = "it calls none of the model solution's functions"
            self._idle.append(path)

    def _adopt_strays(self) -> None:
        """Tests that register themselves, or that a macro names, go to the one main that has no others."""
        needed = self._used_by((*self.drivers, *self._needed_by_model()))
        strays = [path for path in self._helpers if path not in needed and not _is_framework(path)]
        idle = self._idle
        if len(idle) == 1 and any(map(self._tests_the_model, strays)):
            del self.left_out[idle[0]]
            self.drivers[idle[0]] = [*idle, *strays]

    def _needed_by_model(self) -> list[str]:
        words = set(re.findall(r"\w+", without_prose(" ".join(self.model.code.values()))))
        sources = [name for name in self._helpers if self._test_units[name].offers & words]
        return [*sources, *self._included_by(self.model, self.model.code)]

    def _tests_the_model(self, path: str) -> bool:
        """A helper that the model solution needs in turn is for everyone."""
        unit = self._test_units[path]
        if not unit.has_main and any(unit.offers & own.uses for own in self._model_units.values()):
            return False
        sources = {_base(name) for name in self._model_units}
        return bool(unit.uses & self._offered or unit.includes & sources)

    def _find_provided(self) -> list[str]:
        """A file that only hidden drivers use stays with them. Their own sources are added to them."""
        owned = {name for units in self.drivers.values() for name in units}
        public_units = [name for path, units in self.drivers.items() if not is_secret(path) for name in units]
        public = self._used_by((*public_units, *self._needed_by_model()))
        private = {path for path in self.kept if is_secret(path)} - public
        for driver in filter(is_secret, self.drivers):
            own = {path for path in self._used_by(self.drivers[driver]) - public if not _is_framework(path)}
            private |= own
            self.drivers[driver] += (
                path for path in self._helpers if path in own - owned and not self._is_included(path)
            )
        return [
            path for path in self.kept if path not in owned and (path not in private or _is_framework(path))
        ]

    def _is_included(self, path: str) -> bool:
        return _base(path) in {_base(include.name) for include in self._tests.includes}

    def _included_by(self, source: Source, paths: Iterable[str]) -> list[str]:
        files = set(paths)
        names = {_base(include.name) for include in source.includes if include.at.file in files}
        return [path for path in self._tests.code if _base(path) in names]

    def _used_by(self, paths: Iterable[str]) -> set[str]:
        found = set(paths)
        start = [path for path in found if path in self._test_units]
        found |= set(with_needed(start, {name: self._test_units[name] for name in (*start, *self._helpers)}))
        while more := set(self._included_by(self._tests, found)) - found:
            found |= more
        return found

    def tested_by(self, driver: str) -> list[str]:
        """The model solution's sources that it calls or includes."""
        units = [self._test_units[name] for name in self.drivers[driver]]
        words = {word for unit in units for word in (*unit.uses, *unit.includes)}
        homes = {
            function.at.file for function in self.model.functions if function.name in words & self._offered
        }
        return [path for path in self._model_units if path in homes or _base(path) in words]

    def code_run_by(self, subject: str) -> str:
        """The model solution's, and a driver's own."""
        own = (self._tests.code[name] for name in self.drivers.get(subject, ()))
        return "\n".join((*self.model.code.values(), *own))

    def reads_input(self, subject: str) -> bool:
        """For a driver, or one of the model's programs."""
        own = {f"tests/{name}": self._tests.code[name] for name in self.drivers.get(subject, ())}
        source, home = Source({**self.model.code, **own}), f"tests/{subject}" if own else subject
        uses = [name for main in source.named("main") if main.at.file == home for name in main.uses]
        return not source.reach(uses).isdisjoint(_READERS)

    def reads_arguments(self, subject: str) -> bool:
        """For a driver, or one of the model's programs."""
        source = self._tests if subject in self.drivers else self.model
        return any(main.has_parameters for main in source.named("main") if main.at.file == subject)


def _is_framework(path: str) -> bool:
    """Its text is public anyway."""
    return bool(re.fullmatch(r"(unity\w*|tap)\.[ch]", _base(path)))


def _texts(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: decode_text(data) for path, data in files.items() if path.endswith((".c", ".h"))}


def _base(path: str) -> str:
    return posixpath.basename(path)
