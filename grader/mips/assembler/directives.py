"""One file's labels and segments, and the directives that work on them."""

from collections.abc import Sequence

from grader.mips.assembler.data import SIZES, integer_bytes, real_bytes, string_bytes
from grader.mips.assembler.lexer import DIRECTIVE, INTEGER, NAME, REAL, SourceError, Token
from grader.mips.assembler.state import LaterLabel, Message, ProgramState
from grader.mips.assembler.statement import Statement
from grader.support.words import WORD_MASK, signed

_STRINGS = (".ascii", ".asciiz")
_REALS = (".float", ".double")


class Directives:
    """Knows where one file's next instruction or value goes, and what its labels stand for."""

    def __init__(self, program: ProgramState) -> None:
        self.program = program
        self.labels: dict[str, int] = {}
        self.is_in_data = False
        self._aligns_values = True
        self._value_directive = ".word"
        self._exports: list[tuple[int, Token]] = []
        self._later_labels: list[LaterLabel] = []
        self._labels_at: dict[int, list[str]] = {}

    @property
    def address(self) -> int:
        """The next free address in the current segment. It wraps at 32 bits."""
        return self.program.next_address[self._segment]

    @address.setter
    def address(self, value: int) -> None:
        self.program.next_address[self._segment] = value & WORD_MASK

    @property
    def _segment(self) -> str:
        return self.program.data_segment if self.is_in_data else self.program.text_segment

    def find(self, label: str) -> int | None:
        """This file's own label hides a global one. None if neither is defined so far."""
        return self.labels.get(label, self.program.global_labels.get(label))

    def find_in(self, later_files: Sequence["Directives"], label: str) -> int | None:
        """Once every file has been read. In MARS, the later ones offer nothing but their global labels."""
        return self.find(label)

    def place_instruction(self, tokens: list[Token], line: int, written_line: int) -> Statement | None:
        """Gives it the next free address. MARS drops an instruction in .data without a word."""
        if self.is_in_data:
            return None
        statement = Statement.parse(tokens, self.address, line, written_line, self.program)
        self.address += 4 * len(statement.draft)
        return statement

    def define_label(self, token: Token) -> None:
        """Gives it the next free address. It moves along if the value after it has to be aligned."""
        if token.text in self.labels:
            raise SourceError(f"the label {token.text} is already defined", token)
        self.labels[token.text] = self.address
        self._labels_at.setdefault(self.address, []).append(token.text)

    def apply(self, tokens: list[Token], line: int) -> None:
        """Carries out a line that starts with any directive but .macro and .end_macro."""
        name, operands = tokens[0].text.lower(), tokens[1:]
        if name in (".text", ".ktext", ".data", ".kdata"):
            self._switch_segment(name, operands)
        elif name == ".globl":
            if not operands or any(token.kind != NAME for token in operands):
                raise SourceError(".globl needs labels, and none that is named like an instruction")
            self._exports += [(line, token) for token in operands]
        elif name == ".extern":
            self._declare_extern(operands)
        elif name == ".set":
            self.program.warnings.append(Message(line, "MARS ignores .set"))
        elif name == ".include":
            raise SourceError(".include needs a file name in double quotes")
        elif name != ".eqv":  # the lexer has dealt with that
            self._lay_out(name, operands, line)

    def continue_values(self, tokens: list[Token], line: int) -> None:
        """A line of bare values belongs to the last directive that took values."""
        if tokens[0].kind == NAME and tokens[1:] and tokens[1].kind == DIRECTIVE:
            raise SourceError(f"the label {tokens[0].text} needs a colon", tokens[0])
        for token in tokens:
            self._store(token, line)

    def finish(self) -> None:
        """Resolves what waited for the end of the file."""
        for line, token in self._exports:
            if token.text not in self.labels:
                self.program.errors.append(
                    Message(line, f".globl names {token.text}, which is not defined", token)
                )
            elif token.text in self.program.global_labels:
                self.program.errors.append(
                    Message(line, f"{token.text} is already global in another file", token)
                )
            else:
                self.program.global_labels[token.text] = self.labels.pop(token.text)
        for later in self._later_labels:
            if (address := self.find(later.token.text)) is None:
                self.program.later_labels.append(later)
            else:
                self.program.data.write(later.address, integer_bytes(address, later.size))

    def _switch_segment(self, name: str, operands: list[Token]) -> None:
        self.is_in_data = name.endswith("data")
        if self.is_in_data:
            self.program.data_segment = name
            self._aligns_values = True
        else:
            self.program.text_segment = name
        if operands and operands[0].kind == INTEGER:
            self.program.data_edges |= {self.address, operands[0].value & WORD_MASK}
            self.address = operands[0].value

    def _declare_extern(self, operands: list[Token]) -> None:
        if len(operands) != 2 or operands[1].kind != INTEGER or operands[1].value < 0:
            raise SourceError(".extern needs a label and a size")
        if operands[0].text not in self.program.global_labels:
            address = self.program.global_labels[operands[0].text] = self.program.next_address[".extern"]
            self.program.next_address[".extern"] = address + operands[1].value & WORD_MASK

    def _lay_out(self, name: str, operands: list[Token], line: int) -> None:
        takes_values = name not in (".align", ".space")
        if takes_values:
            self._value_directive = name
        if not self.is_in_data:
            raise SourceError(f"{name} belongs in .data, not in .text")
        if not takes_values:
            self._leave_room(name, operands)
        elif name in SIZES and len(operands) == 3 and operands[1].kind == ":":
            self._store_repeated(name, operands[0], operands[2], line)
        elif operands:
            self.continue_values(operands, line)

    def _leave_room(self, name: str, operands: list[Token]) -> None:
        if len(operands) != 1 or operands[0].kind != INTEGER or operands[0].value < 0:
            raise SourceError(f"{name} needs one number that is not negative")
        amount = operands[0].value
        if name == ".space":
            self.address += amount
        elif amount:
            self._align(2**amount if amount < 31 else 2**31 - 1)
        else:
            self._aligns_values = False

    def _store_repeated(self, name: str, value: Token, count: Token, line: int) -> None:
        value_kinds = (INTEGER, REAL) if name in _REALS else (INTEGER,)
        if value.kind not in value_kinds or count.kind != INTEGER:
            raise SourceError(f"a repeated value is written {name} NUMBER:COUNT", value)
        if count.value <= 0:
            raise SourceError("a repeat count must be above 0", count)
        self._store(value, line, count.value)

    def _store(self, token: Token, line: int, repeat: int = 1) -> None:
        directive = self._value_directive
        is_later = False
        if directive in _STRINGS:
            data = string_bytes(token, directive)
        elif directive in _REALS:
            data = real_bytes(token, directive)
        elif token.kind == INTEGER:
            data = integer_bytes(token.value, SIZES[directive])
            if int.from_bytes(data, "little", signed=True) != token.value:
                self.program.warnings.append(
                    Message(line, f"{token.text} is cut to fit a signed {directive}", token)
                )
        elif token.kind == NAME:
            address = self.find(token.text)  # as in MARS, before the alignment below can move the label
            data = integer_bytes(address or 0, SIZES[directive])
            is_later = address is None
        else:
            raise SourceError(f"{directive} needs a whole number or a label, not {token.text}", token)
        if self._aligns_values and directive in SIZES:
            self._align(len(data))
        self.program.data.write(self.address, data, repeat)
        self.program.effort.copy(len(data) * repeat)
        if is_later:
            self._later_labels.append(LaterLabel(token, line, self.address, len(data)))
        self.address += len(data) * repeat

    def _align(self, boundary: int) -> None:
        """Labels that wait at the old address move along."""
        old = self.address
        if remainder := abs(signed(old)) % boundary:
            self.address += boundary - (remainder if signed(old) > 0 else -remainder)
            moved = self._labels_at.pop(old, [])
            self.labels |= dict.fromkeys(moved, self.address)
            self._labels_at.setdefault(self.address, []).extend(moved)
