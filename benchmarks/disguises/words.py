"""What both languages share: new names, new comments and the choice of what to steal."""

import random
import re
from collections.abc import Iterable

STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'"""
WORD = re.compile(rf"{STRING}|(?<![\w$.%])\$?\w+")
FIRST = ("cur", "my", "the", "next", "old", "tmp", "do", "new", "last", "top", "aux", "base", "work", "each")
SECOND = ("val", "item", "step", "part", "pos", "count", "slot", "task", "unit", "mark", "spot", "info")
REMARKS = ("set things up", "check this case", "update the value", "keep going", "needed later", "next step")


def words(text: str) -> set[str]:
    return {word for word in WORD.findall(text) if word[0] not in "\"'"}


def substitute(text: str, names: dict[str, str]) -> str:
    """Replace whole words, outside strings."""
    return WORD.sub(lambda found: names.get(found[0], found[0]), text)


def fresh(taken: set[str], chance: random.Random) -> str:
    """A name that is not in `taken`, which gains it."""
    name = f"{chance.choice(FIRST)}_{chance.choice(SECOND)}"
    while name in taken or name.upper() in taken:
        name += str(chance.randrange(10))
    taken.add(name)
    return name


def new_names(old: Iterable[str], taken: set[str], chance: random.Random) -> dict[str, str]:
    return {
        name: fresh(taken, chance).upper() if name.isupper() else fresh(taken, chance) for name in sorted(old)
    }


def longer(sizes: dict[str, int], chance: random.Random) -> list[str]:
    """Two or three of the four longest functions; `main` only when there are too few others."""
    ranked = sorted(sizes, key=lambda name: -sizes[name])
    others = [name for name in ranked if name != "main"]
    pool = (others if len(others) >= 2 else ranked)[:4]
    return chance.sample(pool, min(len(pool), chance.choice((2, 3))))
