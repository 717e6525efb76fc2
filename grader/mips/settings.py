"""How a course has set up its simulator. One value, from the assignment or from the options of `run`."""

from dataclasses import dataclass
from enum import Enum

from grader.mips import memory_map
from grader.mips.memory_map import MemoryMap


class DialectName(str, Enum):
    """Whose assembly language it is."""

    MARS = "mars"
    SPIM = "spim"


class MemoryLayout(str, Enum):
    """MARS's memory configurations."""

    DEFAULT = "default"
    DATA_AT_ZERO = "compact-data-at-zero"
    TEXT_AT_ZERO = "compact-text-at-zero"


class ReadChar(str, Enum):
    """What syscall 12 takes from the input: a line on MARS's command line, and a key in its window."""

    LINE = "line"
    KEY = "key"


_MEMORY_MAPS = {
    MemoryLayout.DEFAULT: memory_map.DEFAULT,
    MemoryLayout.DATA_AT_ZERO: memory_map.DATA_AT_ZERO,
    MemoryLayout.TEXT_AT_ZERO: memory_map.TEXT_AT_ZERO,
}


@dataclass(frozen=True)
class Settings:
    """The defaults are those of MARS's command line."""

    dialect: DialectName = DialectName.MARS
    start_at_main: bool = False
    """As in MARS, only if `main` is global."""
    main_may_return: bool = False
    assemble_all: bool = False
    """Every source in the program's folder is a part of it."""
    delayed_branching: bool = False
    memory: MemoryLayout = MemoryLayout.DEFAULT
    read_char: ReadChar = ReadChar.LINE

    @property
    def memory_map(self) -> MemoryMap:
        """That of its dialect and layout."""
        if self.dialect is DialectName.SPIM:
            return memory_map.SPIM
        return _MEMORY_MAPS[self.memory]

    @property
    def conflict(self) -> str | None:
        """Why these cannot go together, if they cannot."""
        if self.dialect is DialectName.SPIM and self.memory is not MemoryLayout.DEFAULT:
            return "SPIM has no compact memory. Remove that setting"
        return None

    @property
    def changed(self) -> dict[str, object]:
        """By name, those that differ from the defaults, as they are written."""
        values = {name: value for name, value in vars(self).items() if value != getattr(Settings, name)}
        return {name: value.value if isinstance(value, Enum) else value for name, value in values.items()}


USUAL = Settings()
