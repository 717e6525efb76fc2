"""Macro definitions, and the text that a call stands for."""

from dataclasses import dataclass, field

from grader.mips.assembler.lexer import NAME, PARAMETER, SourceError, Token


def _is_parameter(token: Token) -> bool:
    return token.kind == PARAMETER or (token.kind == NAME and token.text[0] == "$")


@dataclass
class Macro:
    """A definition. Its `labels` are renamed in each expansion, so that it can be used twice."""

    name: str
    line: int
    parameters: list[str] = field(default_factory=list)
    body: list[tuple[int, str, list[Token]]] = field(default_factory=list)
    """The number, text and tokens of each line."""
    labels: set[str] = field(default_factory=set)

    def add_parameters(self, tokens: list[Token]) -> None:
        """From what follows the name on the .macro line. Brackets are skipped."""
        for token in tokens:
            if _is_parameter(token):
                self.parameters.append(token.text)
            elif token.kind not in "()":
                raise SourceError(f"{token.text} cannot be a parameter. Start its name with %", token)

    def substitute(self, text: str, tokens: list[Token], arguments: list[Token], serial: int) -> str:
        """As in MARS, each token, last first, replaces the first match of its text, even in a word."""
        for token in reversed(tokens):
            if _is_parameter(token):
                if token.text not in self.parameters:
                    raise SourceError(f"{token.text} is not a parameter of the macro {self.name}", token)
                text = text.replace(token.text, arguments[self.parameters.index(token.text)].text, 1)
            elif token.text in self.labels:
                text = text.replace(token.text, f"{token.text}_M{serial}", 1)
        return text


def call_arguments(operands: list[Token]) -> list[Token]:
    """Without the brackets that may surround them. Each token is one argument."""
    is_bracketed = len(operands) > 1 and operands[0].kind == "(" and operands[-1].kind == ")"
    return operands[1:-1] if is_bracketed else operands
