"""The types that need no declaration, with their sizes on a 32-bit machine."""

from typing import Any

from grader.declaration.model import CType, PointerTo
from grader.layout.base import Written
from grader.layout.numbers import Byte, Char, Double, Float, Half, Word


class Truth(Byte):
    """A `bool`, which a case may also write as `true` or `false`."""

    def __init__(self) -> None:
        super().__init__(signed=False)

    def read(self, written: Written) -> Any:
        """One or zero."""
        return {"true": 1, "false": 0}[written] if written in ("true", "false") else super().read(written)


_SIZED = {8: Byte, 16: Half, 32: Word}

PRIMITIVES: dict[str, CType] = {
    "void": None,
    "char": Char(),
    "float": Float(),
    "double": Double(),
    **dict.fromkeys(("int", "long", "signed", "word", "ssize_t", "intptr_t"), Word()),
    **dict.fromkeys(("unsigned", "unsigned long", "size_t", "uintptr_t"), Word(signed=False)),
    **dict.fromkeys(("short", "half"), Half()),
    "unsigned short": Half(signed=False),
    "signed char": Byte(),
    **dict.fromkeys(("unsigned char", "byte"), Byte(signed=False)),
    **dict.fromkeys(("bool", "_Bool", "boolean"), Truth()),
    **dict.fromkeys(("string", "String"), PointerTo(Char())),
    **{f"int{bits}_t": kind() for bits, kind in _SIZED.items()},
    **{f"uint{bits}_t": kind(signed=False) for bits, kind in _SIZED.items()},
}


def plain_spelling(written: str) -> str:
    """Such as `unsigned short` for `short unsigned int`."""
    words = written.split()
    for optional in ("int", "signed"):
        if optional in words and len(words) > 1 and "char" not in words:
            words.remove(optional)
    return " ".join(sorted(words, key=lambda word: not word.endswith("signed")))
