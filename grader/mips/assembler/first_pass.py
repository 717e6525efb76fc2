"""Reads one file: gives labels their addresses, expands macros, and lays down data."""

from grader.mips.assembler.advice import unknown_instruction
from grader.mips.assembler.effort import TooLargeError
from grader.mips.assembler.lexer import (
    DIRECTIVE,
    INTEGER,
    MNEMONIC,
    NAME,
    REAL,
    STRING,
    SourceError,
    Token,
    is_label,
)
from grader.mips.assembler.macros import Macro, call_arguments
from grader.mips.assembler.state import Message, ProgramState
from grader.mips.assembler.statement import Statement
from grader.support.text import shorten

_MAX_MACRO_DEPTH = 200
_MAX_ERRORS = 200
_STARTS_VALUES = (INTEGER, REAL, STRING, NAME, "+", "-")


class FirstPass:
    """Splits its lines into tokens when it is made. Mistakes go to the program's errors, not raised."""

    def __init__(self, program: ProgramState, lines: tuple[str, ...], first_line: int) -> None:
        self.directives = program.dialect.directives(program)
        self.statements: list[Statement] = []
        self._program = program
        self._lexer = program.dialect.lexer(program.effort)
        self._macros: dict[tuple[str, int], Macro] = {}
        self._open_macro: Macro | None = None
        self._calls: list[int] = []
        self._expansions = 0
        self._lines: list[tuple[int, str, list[Token]]] = []
        for number, line in enumerate(lines, start=first_line):
            try:
                self._lines.append((number, line, self._lexer.read(line)))
            except SourceError as error:
                self._report(number, error)
            except TooLargeError as error:
                self._report(number, SourceError(str(error)))
                return

    def run(self) -> None:
        """Fills `statements`. It goes on after a faulty line, up to a limit of errors."""
        for number, text, tokens in self._lines:
            if len(self._program.errors) >= _MAX_ERRORS:
                return
            try:
                self._read_line(number, number, text, tokens)
            except SourceError as error:
                self._report(number, error)
            except TooLargeError as error:
                self._report(number, SourceError(str(error)))
                return
        if self._open_macro:
            self._report(self._open_macro.line, SourceError("this .macro has no .end_macro"))
        self.directives.finish()

    def _report(self, line: int, error: SourceError) -> None:
        self._program.errors.append(Message(line, str(error), error.token))

    def _read_line(self, line: int, written_line: int, text: str, tokens: list[Token]) -> None:
        has_label = len(tokens) > 1 and is_label(tokens[0], tokens[1])
        if macro := self._open_macro:
            if not tokens or tokens[0].text.lower() not in (".macro", ".end_macro"):
                macro.body.append((written_line, text, tokens))
                if has_label:
                    macro.labels.add(tokens[0].text)
                return
        elif has_label:
            self.directives.define_label(tokens[0])
            tokens = tokens[2:]
        if tokens:
            self._read_statement(line, written_line, tokens)

    def _read_statement(self, line: int, written_line: int, tokens: list[Token]) -> None:
        first = tokens[0]
        if first.kind == MNEMONIC:
            if statement := self.directives.place_instruction(tokens, line, written_line):
                self.statements.append(statement)
        elif first.kind == DIRECTIVE:
            self._read_directive(line, tokens)
        else:
            arguments = call_arguments(tokens[1:])
            if macro := self._macros.get((first.text, len(arguments))):
                self._expand(macro, arguments, line, written_line)
            else:
                self._read_other(line, tokens)

    def _read_directive(self, line: int, tokens: list[Token]) -> None:
        name = tokens[0].text.lower()
        if name == ".macro":
            self._begin_macro(line, tokens[1:])
        elif name == ".end_macro":
            self._end_macro(tokens[1:])
        else:
            self.directives.apply(tokens, line)

    def _read_other(self, line: int, tokens: list[Token]) -> None:
        """A line that is no instruction, known directive or macro call: more data, or else a mistake."""
        first = tokens[0]
        if first.kind == NAME and first.text[0] == ".":
            warning = Message(line, f"MARS ignores the unknown directive {first.text}", first)
            self._program.warnings.append(warning)
        elif self.directives.is_in_data:
            if first.kind in _STARTS_VALUES:
                self.directives.continue_values(tokens, line)
        elif any(name == first.text for name, _ in self._macros):
            raise SourceError(
                f"the macro {first.text} takes another number of arguments, each one token", first
            )
        else:
            raise unknown_instruction(tokens)

    def _begin_macro(self, line: int, operands: list[Token]) -> None:
        if not operands or operands[0].kind != NAME:
            raise SourceError(".macro needs a name that is not an instruction's or a register's")
        if self._open_macro:
            raise SourceError("a macro cannot be defined inside another. Is an .end_macro missing?")
        self._open_macro = Macro(operands[0].text, line)
        self._open_macro.add_parameters(operands[1:])

    def _end_macro(self, operands: list[Token]) -> None:
        if operands:
            raise SourceError("nothing may follow .end_macro", operands[0])
        if not (macro := self._open_macro):
            raise SourceError("this .end_macro has no .macro")
        self._macros[macro.name, len(macro.parameters)] = macro
        self._open_macro = None

    def _expand(self, macro: Macro, arguments: list[Token], line: int, written_line: int) -> None:
        serial = self._expansions
        self._expansions += 1
        if written_line in self._calls or len(self._calls) > _MAX_MACRO_DEPTH:
            raise SourceError(f"the macro {macro.name} calls itself")
        self._calls.append(written_line)
        try:
            for body_line, text, tokens in macro.body:
                self._program.effort.copy(len(text) * len(tokens))
                text = macro.substitute(text, tokens, arguments, serial)
                self._read_line(line, body_line, text, self._lexer.read(text))
        except SourceError as error:
            if len(self._calls) > 1:
                raise
            raise SourceError(
                f"in the macro {macro.name}, at `{shorten(text.strip(), 80)}`: {error}"
            ) from None
        finally:
            self._calls.pop()
