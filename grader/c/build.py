"""Compiles and links a student's program, and drivers with it. All of that happens in the sandbox."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.c.model import Settings
from grader.c.runner.worker import Command, NativeWorker, Outcome
from grader.c.source import Source
from grader.support.errors import EngineError
from grader.support.location import Location

PROGRAM = "program"
_STEADY = "grader-steady.c"
_DRIVER = "grader-driver.c"
_SECONDS, _MEMORY, _OUTPUT = 20, 512 << 20, 4 << 20
_MESSAGE = re.compile(
    r"^(?P<file>[^:\n]+):(?P<line>\d+):(?P<column>\d+): (?P<level>(?:fatal )?error|warning): (?P<text>.*)",
    re.MULTILINE,
)
_LINK_ERROR = re.compile(
    r"^(?:.*ld: )?(?:(?P<file>[^:\n]+):(?P<line>\d+)|.*?):.*?"
    r"(?P<text>(?:undefined reference to|multiple definition of) `[^']*')",
    re.MULTILINE,
)
_ADVICE = {
    r"No such file": "Hand it in if it is yours. If it comes with Windows or an editor, do without it",
    r"undefined reference to `\w+_s'": "Only Visual Studio has it. Use the function without _s",
    r"multiple definition": "Define it in one .c file. A header only declares it, a variable with extern",
}
# A driver that disagrees with the student's declarations must not run, or its crash would be blamed on them.
_STRICT = [
    f"-Werror={name}"
    for name in ("implicit-function-declaration", "incompatible-pointer-types", "int-conversion")
]


class Message(NamedTuple):
    """An error or a warning from gcc or the linker. `at` is None unless the line is the student's."""

    text: str
    at: Location | None = None
    column: int | None = None


class Built(NamedTuple):
    """An executable, or None and the errors that stood in its way."""

    program: bytes | None
    errors: list[Message]


class Builder:
    """Builds one submission. `program` must come first, since each driver is linked with its objects."""

    def __init__(self, source: Source, settings: Settings, worker: NativeWorker) -> None:
        self._source, self._settings, self._worker = source, settings, worker
        self._files = {name: text.encode() for name, text in source.texts.items()}
        self._files[_STEADY] = Path(__file__).with_name("steady.c").read_bytes()
        included = {posixpath.basename(one.name) for one in source.includes}
        self._units = [
            name for name in source.texts if name.endswith(".c") and posixpath.basename(name) not in included
        ]
        self._headers = sorted(
            {f"-iquote./{posixpath.dirname(name)}" for name in source.texts if name.endswith(".h")}
        )
        self._objects: dict[str, bytes] = {}
        self._has_renamed_main = False
        self.warnings: list[Message] = []
        self.left_out: list[str] = []

    def locate(self, file: str, line: int) -> Location | None:
        """The student's own file of that name."""
        # The sandbox's own folder may stand before it, and no two chosen files share a name.
        names = {posixpath.basename(name): name for name in self._source.code}
        return Location(name, line) if (name := names.get(posixpath.basename(file))) else None

    def program(self) -> Built:
        """The student's own. If it builds only without some scratch files, `left_out` names them."""
        built = self._build(self._units)
        if unused := self._unused(built.errors):
            units = [unit for unit in self._units if unit not in unused]
            if (without := self._build(units)).program:
                self._units, self.left_out = units, unused
                return without
        return built

    def _build(self, units: Sequence[str]) -> Built:
        compiled = self._compile(units, ())
        if not compiled.has_succeeded:  # its warnings may only follow from its errors
            return Built(None, self._errors(compiled))
        self.warnings = self._messages(compiled, is_error=False)
        self._objects = dict(compiled.files)
        self._objects |= self._gcc(["-c", _STEADY, "-w"], self._files, [_object(_STEADY)]).files
        return self._link(self._objects)

    def _unused(self, errors: Sequence[Message]) -> list[str]:
        """Scratch files that do not compile. There are none unless a main is left without them."""
        at_fault = {error.at.file for error in errors if error.at}
        unused = [unit for unit in self._units if unit in at_fault and self._is_scratch(unit)]
        keeps_main = any(main.at.file not in unused for main in self._source.named("main"))
        return unused if keeps_main else []

    def _is_scratch(self, unit: str) -> bool:
        """It has no main and no header, and no other file names any function of its own."""
        others = {name: text for name, text in self._source.code.items() if name != unit}
        if any(_object(name[:-1] + "c") == _object(unit) for name in others):
            return False
        defined = {one.name for one in self._source.functions if one.at.file == unit}
        return defined.isdisjoint(("main", *re.findall(r"\w+", " ".join(others.values()))))

    def driver(self, text: str, names: Mapping[str, str]) -> Built:
        """`names` gives the student's own spelling of each function that it calls."""
        if not self._has_renamed_main:
            self._has_renamed_main = True
            mains = [
                function.at.file for function in self._source.named("main") if function.at.file in self._units
            ]
            if mains:
                self._objects |= self._compile(mains, ["-Dmain=grader_unused_main", "-w"]).files
        self._files[_DRIVER] = text.encode()
        renamed = [f"-D{ours}={theirs}" for ours, theirs in names.items() if ours != theirs]
        compiled = self._compile([_DRIVER], [*_STRICT, *renamed])
        if not compiled.has_succeeded:
            return Built(None, self._errors(compiled))
        return self._link({**self._objects, **compiled.files})

    def _compile(self, units: Sequence[str], options: Sequence[str]) -> Outcome:
        words = [
            *self._settings.flags,
            "-g",
            *self._headers,
            *options,
            "-c",
            *(f"./{name}" for name in units),
        ]
        return self._gcc(words, self._files, list(map(_object, units)))

    def _link(self, objects: Mapping[str, bytes]) -> Built:
        words = [
            *self._settings.flags,
            *(f"./{name}" for name in objects),
            *self._settings.libraries,
            "-o",
            PROGRAM,
        ]
        linked = self._gcc(words, objects, [PROGRAM])
        if not linked.has_succeeded:
            return Built(None, self._errors(linked))
        return Built(linked.files.get(PROGRAM), [])

    def _gcc(self, words: Sequence[str], files: Mapping[str, bytes], collect: Sequence[str]) -> Outcome:
        outcome = self._worker.run(Command(["gcc", *words], files, b"", _SECONDS, _MEMORY, _OUTPUT, collect))
        if outcome.ending == "absent":
            raise EngineError("gcc cannot be run by the user that builds the programs")
        if unknown := re.search(rb"gcc: error: (unrecognized .*)|(cannot find -l.*)", outcome.stderr):
            raise EngineError(
                f"the assignment's flags do not work here: {unknown[0].decode(errors='replace')}"
            )
        return outcome

    def _messages(self, outcome: Outcome, is_error: bool) -> list[Message]:
        found = (
            Message(
                _advised(match["text"]), self.locate(match["file"], int(match["line"])), int(match["column"])
            )
            for match in _MESSAGE.finditer(_said(outcome))
            if (match["level"] != "warning") == is_error
        )
        return list(dict.fromkeys(found))

    def _errors(self, outcome: Outcome) -> list[Message]:
        linking = (
            Message(_advised(match["text"]), self.locate(match["file"] or "", int(match["line"] or 0)))
            for match in _LINK_ERROR.finditer(_said(outcome))
        )
        first = "" if outcome.ending != "exited" else _said(outcome).strip().partition("\n")[0]
        fallback = Message(first or "gcc went past a limit of time, memory or size")
        return self._messages(outcome, is_error=True) or list(dict.fromkeys(linking)) or [fallback]


def _advised(message: str) -> str:
    for sign, advice in _ADVICE.items():
        if re.search(sign, message):
            return f"{message}. {advice}"
    return message


def _said(outcome: Outcome) -> str:
    """Without the long lines, which only quote the source."""
    lines = outcome.stderr.decode(errors="replace").splitlines()
    return "\n".join(line[:500] for line in lines if not line.startswith(" "))


def _object(unit: str) -> str:
    return posixpath.basename(unit).removesuffix(".c") + ".o"
