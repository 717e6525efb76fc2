"""One instruction as the student wrote it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from grader.mips.assembler.advice import wrong_operands
from grader.mips.assembler.forms import COMPACT_FORMS, Basic, Form, OutOfRangeError
from grader.mips.assembler.lexer import FLOAT_REGISTER, MNEMONIC, NAME, SourceError, Token
from grader.mips.assembler.state import ProgramState
from grader.mips.dialects.dialect import Dialect


class _Parsed(NamedTuple):
    form: Form
    operands: list[Token]
    draft: list[Basic]
    is_final: bool


@lru_cache(maxsize=1 << 13)  # a class, or a model's mutants, have the same instructions again and again
def _parse(dialect: Dialect, is_compact: bool, has_delay_slots: bool, *tokens: Token) -> _Parsed:
    mnemonic = tokens[0]
    forms = dialect.forms[mnemonic.text.lower()]
    shape = "".join([token.kind for token in tokens[1:]]).replace(MNEMONIC, NAME)  # a label may be `add`
    if shape not in forms:
        raise wrong_operands(list(tokens), shape, forms)
    operands = [token for token in tokens[1:] if token.kind not in "()+"]
    form = forms[shape]
    if is_compact:
        form = COMPACT_FORMS.get((mnemonic.text.lower(), shape), form)
    if has_delay_slots:
        form = partial(_with_delay_slots, form)
    try:
        draft = form(*[token.value for token in operands])
    except OutOfRangeError as error:
        raise SourceError(f"{mnemonic.text} needs {error}", mnemonic) from None
    skips = any(basic.skips for basic in draft)
    return _Parsed(form, operands, draft, not skips and NAME not in shape and FLOAT_REGISTER not in shape)


def _with_delay_slots(form: Form, *values: int) -> list[Basic]:
    """A branch inside an expansion gets a `nop` after it, and so has two instructions to skip."""
    expansion = []
    for basic in form(*values):
        expansion.append(basic)
        if basic.skips:
            expansion.append(Basic("nop"))
    return expansion


@dataclass(slots=True)
class Statement:
    """A mnemonic and its operands. It takes four bytes for each basic instruction that it becomes.

    Statements that are written alike share their lists, so nothing may change those.
    """

    mnemonic: Token
    address: int
    line: int
    """Counted through the whole program. In a macro, the line of the outermost call."""
    written_line: int
    """In a macro, the line of its body."""
    form: Form
    operands: list[Token]
    draft: list[Basic]
    """The expansion with every label at address 0, which is enough to know its length."""
    is_final: bool
    """Whether linking has nothing to fill in or to check."""

    @classmethod
    def parse(
        cls, tokens: list[Token], address: int, line: int, written_line: int, program: ProgramState
    ) -> "Statement":
        """Chooses the form by the operands' shape. Raises SourceError if none takes these operands."""
        settings = program.settings
        parsed = _parse(program.dialect, settings.memory_map.is_compact, settings.delayed_branching, *tokens)
        return cls(tokens[0], address, line, written_line, *parsed)

    @property
    def name(self) -> str:
        """The mnemonic in lower case, since MARS accepts any case."""
        return self.mnemonic.text.lower()

    @property
    def is_pseudo(self) -> bool:
        """Whether it becomes anything but itself. That can depend on the operands, as for `addi`."""
        return len(self.draft) > 1 or self.draft[0].name != self.name

    def link(self, address_of: Callable[[Token], int]) -> list[Basic]:
        """The expansion with its real addresses, which is as long as the draft."""
        if self.is_final:
            return self.draft
        values = []
        has_label = False
        for token in self.operands:
            if token.kind == FLOAT_REGISTER and token.value < 0:
                raise SourceError(f"there is no register {token.text}", token)
            is_label = token.kind in (NAME, MNEMONIC)
            values.append(address_of(token) if is_label else token.value)
            has_label |= is_label
        if not has_label:
            return self._with_skips_resolved(self.draft)
        name, first = self.name, self.operands[0]
        if name in ("j", "jal") and (values[0] ^ self.address) >> 28:
            raise SourceError(f"{first.text} is too far to jump to. Is it in .data?", first)
        if name == "b" and first.kind == MNEMONIC:
            values = [self.address + 4]  # MARS assembles `b add`, but it goes nowhere
        expansion = self.form(*values)
        return self._with_skips_resolved(expansion) if len(expansion) > 2 else expansion

    def _with_skips_resolved(self, draft: list[Basic]) -> list[Basic]:
        expansion = draft.copy()
        for index, basic in enumerate(expansion):
            if basic.skips:
                landing = index + 1
                for _ in range(basic.skips):
                    landing += 2 if expansion[landing].name == "nop" else 1
                expansion[index] = Basic(basic.name, *basic.operands[:-1], self.address + 4 * landing)
        return expansion
