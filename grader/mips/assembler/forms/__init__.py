"""Which operands each mnemonic takes, and the basic instructions that it becomes.

A form is a function of the operands' values. The lengths of the expansions, and what they leave in $at,
are those of MARS, so that addresses, instruction counts and registers all agree with it.
"""

from grader.mips.assembler.forms import addresses, registers  # noqa: F401 (they fill the table)
from grader.mips.assembler.forms.table import (
    COMPACT_FORMS,
    FORMS,
    NO_LABEL,
    SKIP_ONE,
    Basic,
    Form,
    OutOfRangeError,
)

__all__ = ["COMPACT_FORMS", "FORMS", "NO_LABEL", "SKIP_ONE", "Basic", "Form", "OutOfRangeError"]
