"""Gives an assignment's parameters to a model solution or a starter, as the values of its constants."""

import ast
import operator
import re
from collections.abc import Callable, Mapping

from grader.support.errors import AssignmentError

_CONSTANT = re.compile(
    r"(?P<lead>\s*\.eqv[ \t]+(?P<name>\w+)[ \t,]+)(?P<value>[-\w]+)"
    r"(?P<rest>\s*(?:#(?: *=(?P<formula>.*)|.*))?)"
)
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Mod: operator.mod,
}


def with_constants(text: str, values: Mapping[str, int], file: str) -> str:
    """An .eqv takes the parameter of its own name, or the value of a formula after `# =`."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        match = _CONSTANT.fullmatch(line)
        if not match or not (formula := _formula_of(match, values)):
            continue
        try:
            value = _evaluate(ast.parse(formula.strip(), mode="eval").body, values)
        except (SyntaxError, ValueError, ZeroDivisionError):
            message = f"'{formula.strip()}' is not a formula of {', '.join(values)} and whole numbers"
            raise AssignmentError(f"{file}:{index + 1}: {message}") from None
        lines[index] = match["lead"] + _written_like(match["value"], value) + match["rest"]
    return "\n".join(lines)


def _formula_of(constant: re.Match[str], values: Mapping[str, int]) -> str | None:
    """None for a constant that does not depend on the parameters."""
    if constant["formula"]:
        return constant["formula"]
    name = constant["name"].lower()
    return name if name in values else None


def _written_like(old: str, value: int) -> str:
    """Hexadecimal stays so, with at least as many digits."""
    if old.startswith("0x") and value >= 0:
        return f"0x{value:0{len(old) - 2}x}"
    return str(value)


def _evaluate(node: ast.expr, values: Mapping[str, int]) -> int:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name) if name in values:
            return values[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand, values)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluate(left, values), _evaluate(right, values))
    raise ValueError
