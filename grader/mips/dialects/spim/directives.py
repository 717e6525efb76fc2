"""One file's labels and segments under SPIM, and the directives that work on them."""

import re
import struct
from collections.abc import Sequence

from grader.mips.assembler.data import SIZES, integer_bytes
from grader.mips.assembler.directives import Directives
from grader.mips.assembler.forms.table import AT
from grader.mips.assembler.lexer import INTEGER, NAME, REAL, REGISTER, STRING, SourceError, Token
from grader.mips.assembler.state import LaterLabel, Message, ProgramState
from grader.mips.assembler.statement import Statement
from grader.mips.dialects.spim.advice import lost_character
from grader.mips.dialects.spim.forms import EXPECTED_RANGES, FORMS
from grader.mips.dialects.spim.lexer import CONSTANT, ESCAPED
from grader.mips.dialects.spim.lines import SYNONYMS
from grader.mips.dialects.spim.numbers import as_single, leading_real
from grader.mips.machine import GP
from grader.support.words import WORD_MASK, signed

_STARTUP_LABELS = ("__start", "__eoth")
_LARGEST_SMALL_VARIABLE = 8
_ESCAPE = re.compile(rb'\\(?:[nt"]|[0-3X].{0,2})', re.DOTALL)
_SIMPLE_ESCAPES = {b"\\n": b"\n", b"\\t": b"\t", b'\\"': b'"'}
_FROM_GP = (Token("(", "("), Token(REGISTER, "$gp", GP), Token(")", ")"))
_JUMPS = ("j", "jr", "jal", "jalr")


class SpimDirectives(Directives):
    """The lexer has seen to it that each directive has operands of the right kinds."""

    def __init__(self, program: ProgramState) -> None:
        super().__init__(program)
        self._constants: dict[str, int] = {}
        self._waiting: list[str] = []
        """The labels since the last statement. Only these move when the next one is aligned."""
        self._has_moved_data = False
        """Whether a variable in .text has begun since the last instruction."""
        self._may_use_at = False
        self._has_warned_of_size = False

    def find(self, label: str) -> int | None:
        """An address may have a constant in it that only a later line defines."""
        return self._constants.get(label, super().find(label))

    def find_in(self, later_files: Sequence[Directives], label: str) -> int | None:
        """A use waits for the next file to define the label, whether or not that makes it global."""
        return next((file.labels[label] for file in later_files if label in file.labels), None)

    def define_label(self, token: Token) -> None:
        """One that `.extern` has given room to stays there."""
        if token.text in _STARTUP_LABELS:
            raise SourceError(f"SPIM's own start-up code has {token.text}. Start the program at main", token)
        if not self._is_small(self.program.global_labels.get(token.text)):
            super().define_label(token)
            self._waiting.append(token.text)

    def _is_small(self, address: int | None) -> bool:
        """Whether `.extern` or `.lcomm` has put a variable there, within reach of $gp."""
        first, end = self.program.settings.memory_map.extern_start, self.program.next_address[".extern"]
        return address is not None and first <= address < end

    def place_instruction(self, tokens: list[Token], line: int, written_line: int) -> Statement | None:
        """One in .data takes room there, but cannot be run."""
        self._waiting.clear()
        self._has_moved_data = False
        self._check_operands(tokens, line)
        tokens = self._with_known_labels(tokens)
        statement = Statement.parse(tokens, self.address, line, written_line, self.program)
        self.address += 4 * len(statement.draft)
        if not self.is_in_data:
            return statement
        self._warn(line, "this instruction is in .data, where it cannot run. Put .text before it", tokens[0])
        return None

    def _check_operands(self, tokens: list[Token], line: int) -> None:
        name, last = tokens[0].text, tokens[-1]
        is_coprocessors = name.startswith(("mfc", "mtc"))
        for token in tokens[1:2] if is_coprocessors else tokens[1:]:
            if token.kind == REGISTER and token.value == AT and not self._may_use_at:
                raise SourceError(f"SPIM keeps {token.text} for itself. Use another, or `.set noat`", token)
        expected = EXPECTED_RANGES.get(name)
        if expected and last.kind == INTEGER and last.value not in expected:
            self._warn(line, f"SPIM warns that {name} takes {expected[0]} to {expected[-1]}", last)

    def _with_known_labels(self, tokens: list[Token]) -> list[Token]:
        """A label that is already defined counts as a number, and so may get a shorter expansion."""
        name = tokens[0].text
        is_branch = name[0] == "b" or name in _JUMPS
        for index, token in enumerate(tokens[:-1] if is_branch else tokens):
            if token.kind == NAME and (address := self.find(token.text)) is not None:
                rest = tokens[index + 1 :]
                is_small = self._is_small(address)
                if rest and rest[0].kind == "+":
                    address, rest = address + rest[1].value, rest[2:]
                if is_small and not rest and tokens[1].kind + "(r)" in FORMS[name]:
                    address, rest = address - self.program.settings.memory_map.global_pointer, [*_FROM_GP]
                return [*tokens[:index], Token(INTEGER, token.text, signed(address)), *rest]
        return tokens

    def apply(self, tokens: list[Token], line: int) -> None:
        """Those that only compilers write do nothing."""
        name, operands = SYNONYMS.get(tokens[0].text, tokens[0].text), tokens[1:]
        if tokens[0] == CONSTANT:
            self._define_constant(*operands)
        elif name in (".text", ".ktext", ".data", ".kdata"):
            self._switch_segment(name, operands)
            self._aligns_values = True
        elif name in (".word", ".space") and not self.is_in_data and (self._waiting or self._has_moved_data):
            self._move_to_data(tokens, line)
        elif name in (*SIZES, ".ascii", ".asciiz"):
            self._store_all(name, operands, line)
        elif name in (".align", ".space"):
            self._leave_room(name, operands)
        elif name in (".extern", ".comm", ".lcomm"):
            self._declare(name, operands[0], operands[1].value, line)
        elif name == ".globl":
            self._exports.append((line, operands[0]))
        elif name == ".lab":
            self.define_label(operands[0])
        elif name == ".set" and operands[0].text in ("at", "noat"):
            self._may_use_at = operands[0].text == "noat"
        self._waiting.clear()
        self._check_size(line)

    def finish(self) -> None:
        """`.globl` may name a label twice, or one that is another file's."""
        exports = {token.text: (line, token) for line, token in self._exports if token.text in self.labels}
        self._exports = list(exports.values())
        super().finish()

    def _move_to_data(self, tokens: list[Token], line: int) -> None:
        """SPIM lets a variable lie among the instructions. The simulator cannot read it there."""
        if self._waiting:
            self._warn(line, "this variable lies among the instructions. Put .data before it", tokens[0])
        del self._waiting[:-1]
        self.is_in_data = True
        try:
            self._align(4)
            self.apply(tokens, line)
        finally:
            self.is_in_data, self._has_moved_data = False, True

    def _warn(self, line: int, text: str, token: Token | None = None) -> None:
        self.program.warnings.append(Message(line, text, token))

    def _check_size(self, line: int) -> None:
        memory = self.program.settings.memory_map
        if self.address in memory.data and self.address > memory.heap_start and not self._has_warned_of_size:
            self._has_warned_of_size = True
            self._warn(line, "SPIM has room for only 64 KB of .data, unless it is started with -sdata")

    def _define_constant(self, name: Token, value: Token) -> None:
        if name.text in self.labels:
            raise SourceError(f"{name.text} is already a label", name)
        self._constants[name.text] = value.value

    def _declare(self, directive: str, name: Token, size: int, line: int) -> None:
        next_address, is_small = self.program.next_address, 0 < size <= _LARGEST_SMALL_VARIABLE
        if directive == ".extern":
            self._exports.append((line, name))
            if is_small and self.find(name.text) is None:
                self._declare_extern([name, Token(INTEGER, str(size), size)])
            return
        segment = ".extern" if directive == ".lcomm" and is_small else self.program.data_segment
        if directive == ".comm":
            self._align(4)
        elif name.text in self.labels:
            raise SourceError(f"the label {name.text} is already defined", name)
        self.labels.setdefault(name.text, next_address[segment])
        next_address[segment] = next_address[segment] + max(size, 0) & WORD_MASK

    def _leave_room(self, name: str, operands: list[Token]) -> None:
        amount = operands[0].value
        if amount < 0 or (name == ".align" and amount > 30):
            raise SourceError(f"{name} cannot take {amount}", operands[0])
        super()._leave_room(name, operands)

    def _align(self, boundary: int) -> None:
        """It is always the data that SPIM aligns, and a label before `.align` in .text goes there too."""
        next_address, segment = self.program.next_address, self.program.data_segment
        next_address[segment] = next_address[segment] + boundary - 1 & -boundary & WORD_MASK
        self.labels |= dict.fromkeys(self._waiting, next_address[segment])
        self._waiting.clear()

    def _store_all(self, directive: str, operands: list[Token], line: int) -> None:
        if not self.is_in_data:
            raise SourceError(f"{directive} belongs in .data, not in .text")
        if self._aligns_values and SIZES.get(directive, 1) > 1:
            self._align(SIZES[directive])
        index = 0
        while index < len(operands):
            token, repeat = operands[index], 1
            index += 1
            if index < len(operands) and operands[index].kind == ":":
                repeat = max(operands[index + 1].value, 0)
                index += 2
            data = self._bytes_of(directive, token, line)
            self.program.data.write(self.address, data, repeat)
            self.program.effort.copy(len(data) * repeat)
            self.address += len(data) * repeat

    def _bytes_of(self, directive: str, token: Token, line: int) -> bytes:
        if token.kind == ESCAPED:
            self._warn(line, lost_character(token), token)
            return b""
        if token.kind == STRING:
            return _string_bytes(token) + (b"\0" if directive == ".asciiz" else b"")
        if token.kind == REAL:
            value = leading_real(token.text)
            return struct.pack("<f", as_single(value)) if directive == ".float" else struct.pack("<d", value)
        number = token.value if token.kind == INTEGER else self.find(token.text)
        if number is None:
            self._later_labels.append(LaterLabel(token, line, self.address, SIZES[directive]))
        return integer_bytes(number or 0, SIZES[directive])


def _string_bytes(token: Token) -> bytes:
    """The backslash of an unknown escape stays, and a zero ends the string."""

    def replaced(match: re.Match[bytes]) -> bytes:
        escape = match[0]
        if escape in _SIMPLE_ESCAPES:
            return _SIMPLE_ESCAPES[escape]
        if re.fullmatch(rb"\\X[0-9A-F]{2}", escape):
            return bytes([int(escape[2:], 16)])
        if re.fullmatch(rb"\\[0-3][0-7]{2}", escape):
            return bytes([int(escape[2:], 8)])  # SPIM 8.0 loses the first digit
        if escape[1:2] == b"X":
            raise SourceError("SPIM needs two digits or capitals after \\X, as in \\X1B", token)
        advice = "To end a string with a zero, use .asciiz"
        raise SourceError(f"SPIM needs three octal digits after a backslash, as in \\033. {advice}", token)

    # After a last backslash, the closing quote is read as a part of the string too.
    text = token.text[1:] if token.text.endswith('\\"') else token.text[1:-1]
    return _ESCAPE.sub(replaced, text.encode(errors="replace")).partition(b"\0")[0]
