"""Finds the dialect that some settings name."""

from grader.mips.dialects.dialect import Dialect
from grader.mips.dialects.mars import MARS
from grader.mips.settings import DialectName, Settings


def dialect_of(settings: Settings) -> Dialect:
    """SPIM's tables are built only for those who use them."""
    if settings.dialect is DialectName.MARS:
        return MARS
    from grader.mips.dialects.spim.dialect import SPIM

    return SPIM
