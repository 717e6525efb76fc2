"""Reads what gcc and the linker say."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from grader.c.memory.problems import Locate
from grader.c.runner.worker import Outcome
from grader.support.location import Location

_MESSAGE = re.compile(
    r"^(?P<file>[^:\n]+):(?P<line>\d+):(?P<column>\d+): (?P<level>(?:fatal )?error|warning): (?P<text>.*)",
    re.MULTILINE,
)
# Another system's headers may include one that Linux's do not.
_FORGOTTEN = re.compile(r": note: (?P<name>'\w+') is defined in header '(?P<header><[^>\n]+>)'")
_LINK_ERROR = re.compile(
    r"^(?:.*ld: )?(?:(?P<file>[^:\n]+):(?P<line>\d+)|.*?):.*?"
    r"(?P<text>(?:undefined reference to|multiple definition of) `[^']*')",
    re.MULTILINE,
)
_MATHS = (
    "a?(?:sin|cos|tan)h?|atan2|sqrt|cbrt|pow|hypot|exp2?|log(?:2|10|1p)?|floor|ceil|l{0,2}round|trunc|rint|fmod"
    "|fabs|fmax|fmin"
)
_ADVICE = {
    r"No such file": (
        "Hand it in if it is yours. If it comes with Windows, macOS or an editor, do without it"
    ),
    r"variably modified '\w+' at file scope": (
        "For gcc, a const variable cannot be the size of a global array. Use #define or an enum"
    ),
    r"\[-Werror[=\]]": "It is a warning, which -Werror makes an error",
    r"undefined reference to `\w+_s'": "Only Visual Studio has it. Use the function without _s",
    rf"undefined reference to `(?:{_MATHS})[fl]?'": (
        "It is in the maths library, and this assignment is built without -lm. Do without it, or ask staff"
    ),
    r"multiple definition": "Define it in one .c file. A header only declares it, a variable with extern",
}


class Message(NamedTuple):
    """An error or a warning from gcc or the linker. `at` is None unless the line is the student's."""

    text: str
    at: Location | None = None
    column: int | None = None
    file: str = ""
    """As gcc names it."""


def compiler_messages(outcome: Outcome, locate: Locate, are_errors: bool) -> list[Message]:
    """Either its errors or its warnings, each once."""
    said = _said(outcome)
    headers = dict(_FORGOTTEN.findall(said))
    found = (
        Message(
            _advised(match["text"]) + _lacking_include(match["text"], headers),
            locate(match["file"], int(match["line"])),
            int(match["column"]),
            match["file"],
        )
        for match in _MESSAGE.finditer(said)
        if (match["level"] != "warning") == are_errors
    )
    return list(dict.fromkeys(found))


def build_errors(outcome: Outcome, locate: Locate) -> list[Message]:
    """There is always at least one."""
    linking = (
        Message(_advised(match["text"]), locate(match["file"] or "", int(match["line"] or 0)))
        for match in _LINK_ERROR.finditer(_said(outcome))
    )
    lines = _said(outcome).strip().split("\n") if outcome.ending == "exited" else [""]
    first = next((line for line in lines if "***" in line), lines[0])  # make marks its own errors so
    fallback = Message(first or "gcc went past a limit of time, memory or size")
    return compiler_messages(outcome, locate, are_errors=True) or list(dict.fromkeys(linking)) or [fallback]


def _advised(message: str) -> str:
    for sign, advice in _ADVICE.items():
        if re.search(sign, message):
            return f"{message}. {advice}"
    return message


def _lacking_include(message: str, headers: Mapping[str, str]) -> str:
    """Gcc names the header only once, and not always at the first error."""
    header = next((header for name, header in headers.items() if name in message), None)
    return f". Add #include {header}" if header else ""


def _said(outcome: Outcome) -> str:
    """Without the long lines, which only quote the source."""
    lines = outcome.stderr.decode(errors="replace").splitlines()
    return "\n".join(line[:500] for line in lines if not line.startswith(" "))
