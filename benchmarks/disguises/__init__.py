"""Disguised copies of a solution, as a determined student would make them, to measure a detector on."""

import random

from . import c, mips

__all__ = ["KINDS", "disguise"]

KINDS = ("renamed", "rewritten", "partial", "partial-rewritten")


def disguise(text: str, suffix: str, kind: str, chance: random.Random, host: str) -> str:
    """A copy of `text` (".asm" or ".c"). The partial kinds hide it in `host`, another person's solution."""
    if kind not in KINDS or suffix not in (".asm", ".c"):
        raise ValueError(f"no disguise {kind!r} for {suffix!r} files")
    language = mips if suffix == ".asm" else c
    text, host = (source.replace("\r\n", "\n") for source in (text, host))
    deep = kind.endswith("rewritten")
    if kind.startswith("partial"):
        return language.partial(text, host, chance, deep)
    return language.whole(text, host, chance, deep)
