"""What is typed at a terminal, and what the program must have printed before each key."""

from dataclasses import dataclass
from typing import Any

from grader.c.run import CTRL_C, CTRL_D, Run
from grader.c.verdicts import Wrong
from grader.layout.base import NotationError
from grader.results.model import Kind
from grader.support.errors import suggest
from grader.support.text import shorten

_PRESSED = {"enter": "\n", "ctrl-d": CTRL_D, "ctrl-c": CTRL_C}
_STEPS = ("wait", "type", "press")
_CHARACTERS_SHOWN = 80


@dataclass(frozen=True)
class Conversation:
    """`waits` has the texts that come before each of the `keys`, and then those after the last."""

    keys: tuple[str, ...]
    waits: tuple[tuple[str, ...], ...]

    @classmethod
    def parse(cls, written: Any) -> "Conversation":
        """Raises NotationError."""
        if not isinstance(written, list) or not written:
            raise NotationError("expected a list of steps, such as `- wait: Name?` and `- type: Ada`")
        keys: list[str] = []
        waits: list[list[str]] = [[]]
        for index, step in enumerate(written):
            if not isinstance(step, dict) or not step:
                raise NotationError(f"a step is one of {', '.join(_STEPS)}, as in `- type: Ada`", index)
            for kind, text in step.items():
                if kind not in _STEPS:
                    raise NotationError(f"unknown step '{kind}'. {suggest(kind, _STEPS)}", index, kind)
                if not isinstance(text, str) or (kind == "wait" and not text.strip()):
                    raise NotationError(f"{kind} needs some text. Put it in quotes", index, kind)
                if kind == "wait":
                    waits[-1].append(text)
                    continue
                typed = _typed(kind, text, index)
                keys += typed
                waits += [[] for _ in typed]
        return cls(tuple(keys), tuple(map(tuple, waits)))

    @property
    def has_waits(self) -> bool:
        """Whether it expects any output."""
        return any(self.waits)

    def judge(self, run: Run, ignores_case: bool, must_end: bool) -> None:
        """Raises Wrong. Spacing never counts, since a terminal hides it."""
        starts, ends = (0, *run.pauses), (*run.pauses, len(run.stdout))
        for number, (start, end) in enumerate(zip(starts, ends, strict=True)):
            after = f"after {spelled(self.keys[number - 1])}" if number else "at the start"
            _require_all(self.waits[number], run.stdout[start:end], after, ignores_case)
        if len(run.typed) < len(self.keys):
            unread = spelled(self.keys[len(run.typed)])
            raise Wrong(f"the program ended before it read {unread}", kind=Kind.WRONG_OUTPUT)
        if run.is_waiting and (must_end or not self.waits[-1]):
            after = f" after {spelled(self.keys[-1])}" if self.keys else ""
            raise Wrong(f"expected the program to end{after}, but it waits for more input")


def spelled(key: str) -> str:
    """As a message has it."""
    names = {pressed: name.title() for name, pressed in _PRESSED.items()}
    return names.get(key) or _quoted(key.removesuffix("\n"))


def _typed(kind: str, text: str, index: int) -> list[str]:
    if kind == "type":
        return [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
    if text.lower() not in _PRESSED:
        raise NotationError(f"there is no key '{text}'. {suggest(text.lower(), _PRESSED)}", index, kind)
    return [_PRESSED[text.lower()]]


def _require_all(waits: tuple[str, ...], printed: str, after: str, ignores_case: bool) -> None:
    def plain(text: str) -> str:
        return " ".join((text.lower() if ignores_case else text).split())

    rest = plain(printed)
    for wait in waits:
        _, found, rest = rest.partition(plain(wait))
        if not found:
            instead = _quoted(printed.strip()) if printed.strip() else "nothing"
            raise Wrong(f"expected {_quoted(wait)} {after}, but it printed {instead}", kind=Kind.WRONG_OUTPUT)


def _quoted(text: str) -> str:
    return ascii(shorten(text, _CHARACTERS_SHOWN))
