"""C's expressions as steps."""

from collections.abc import Callable, Collection
from itertools import count

from tree_sitter import Node

from grader.c.syntax import text_of
from grader.similarity import steps
from grader.similarity.steps import COPY, EQUAL, LESS, Operand, Step
from grader.support.location import Location

_OPERATORS = {
    **{"+": steps.ADD, "-": steps.SUBTRACT, "*": steps.MULTIPLY, "/": steps.DIVIDE, "%": steps.REMAINDER},
    **{"<<": steps.SHIFT, ">>": steps.SHIFT_RIGHT, "&": steps.AND, "|": steps.OR, "^": steps.XOR},
    **{"==": EQUAL, "!=": EQUAL, "<": LESS, ">=": LESS, ">": LESS, "<=": LESS},
}
_CONSTANTS = {"true": 1, "false": 0, "null": 0}
_PLACES = ("subscript_expression", "field_expression", "pointer_expression")
_ESCAPES = {"\\0": 0, "\\n": 10, "\\t": 9, "\\r": 13}


def inner(node: Node) -> list[Node]:
    """Its named children, but for comments."""
    return [child for child in node.named_children if child.type != "comment"]


def _operator(node: Node) -> str:
    return text_of(node.child_by_field_name("operator"))


class Expressions:
    """Only the library's functions keep their names, since a student can change any other."""

    def __init__(self, file: str, own_functions: Collection[str]) -> None:
        self.steps: list[Step] = []
        self.locals: dict[str, str] = {}
        """With their types."""
        self._file, self._own_functions, self._numbers = file, own_functions, count()
        self._handlers: dict[str, Callable[[Node], Operand]] = {
            "identifier": self._name,
            "number_literal": self._number,
            "char_literal": self._character,
            "binary_expression": self._binary,
            "unary_expression": self._unary,
            "assignment_expression": self._assignment,
            "update_expression": self._update,
            "call_expression": self._call,
            "conditional_expression": self._choice,
            **dict.fromkeys(_PLACES, self._load),
            **dict.fromkeys(("string_literal", "concatenated_string", "sizeof_expression"), self._opaque),
        }

    def fresh(self) -> str:
        """A name for a temporary or a label."""
        return f"{self._file} {next(self._numbers)}"

    def step(self, operation: str, node: Node, *operands: Operand, detail: str = "", into: str = "") -> str:
        """Adds one, and returns the variable that has its result."""
        result = into or self.fresh()
        at = Location(self._file, node.start_point[0] + 1)
        spelling, kept_in = node.type + _operator(node), self.locals.get(into, "")
        self.steps.append(Step(operation, at, result, operands, detail, spelling, kept_in))
        return result

    def value(self, node: Node | None) -> Operand:
        """Brackets, casts and commas come to their last operand."""
        if node is None or node.type in _CONSTANTS:
            return _CONSTANTS[node.type] if node else 0
        if handler := self._handlers.get(node.type):
            return handler(node)
        return [0, *map(self.value, inner(node))][-1]

    def test(self, node: Node, if_true: str, if_false: str) -> None:
        """Goes to one of two labels."""
        parts, sign = inner(node), _operator(node)
        if node.type == "parenthesized_expression" and parts:
            self.test(parts[-1], if_true, if_false)
        elif sign == "!" and parts:
            self.test(parts[0], if_false, if_true)
        elif sign in ("&&", "||") and len(parts) == 2:
            second = self.fresh()
            self.test(parts[0], *((second, if_false) if sign == "&&" else (if_true, second)))
            self.step(steps.LABEL, node, detail=second)
            self.test(parts[1], if_true, if_false)
        elif isinstance(value := self.value(node), int):
            self.step(steps.JUMP, node, detail=if_true if value else if_false)
        else:
            self.step(steps.BRANCH, node, value, detail=if_true)
            self.step(steps.JUMP, node, detail=if_false)

    def _name(self, node: Node) -> Operand:
        return text_of(node) if text_of(node) in self.locals else self.step("global", node)

    def _opaque(self, node: Node) -> Operand:
        return self.step("size" if node.type == "sizeof_expression" else "text", node)

    def _number(self, node: Node) -> Operand:
        try:
            return int(text_of(node).rstrip("uUlL")[:24], 0)
        except ValueError:
            return self.step("real", node, detail=text_of(node).rstrip("0fF"))

    def _character(self, node: Node) -> Operand:
        written = text_of(node)[1:-1]
        return _ESCAPES.get(written, ord(written[-1:] or "\0"))

    def _binary(self, node: Node) -> Operand:
        sign = _operator(node)
        if sign in ("&&", "||") and len(inner(node)) == 2:
            return self._truth(node)
        left, right = (self.value(node.child_by_field_name(side)) for side in ("left", "right"))
        operands = (right, left) if sign in (">", "<=") else (left, right)
        return self.step(_OPERATORS.get(sign, sign), node, *operands)

    def _truth(self, node: Node) -> Operand:
        """The same tests as in an `if`."""
        end = self.fresh()
        self.test(node, end, end)
        self.step(steps.LABEL, node, detail=end)
        return self.step(steps.TRUTH, node)

    def _unary(self, node: Node) -> Operand:
        sign, value = _operator(node), self.value(node.child_by_field_name("argument"))
        if sign in ("!", "+"):
            return value
        return self.step(steps.MULTIPLY if sign == "-" else steps.XOR, node, value, -1)

    def _address(self, node: Node) -> Operand:
        """`a[i]` is `*(a + i)`, and `p->x` is `(*p).x`."""
        while node.type == "parenthesized_expression" and inner(node):
            node = inner(node)[-1]
        argument = node.child_by_field_name("argument")
        if node.type not in _PLACES or not argument:
            return self.value(node)
        if node.type == "subscript_expression":
            return self.step(
                steps.ADD, node, self.value(argument), self.value(node.child_by_field_name("index"))
            )
        if node.type == "field_expression":
            return self.step(
                "member", node, (self._address if _operator(node) == "." else self.value)(argument)
            )
        return self.value(argument)

    def _load(self, node: Node) -> Operand:
        if _operator(node) == "&" and (argument := node.child_by_field_name("argument")):
            return self._address(argument)
        return self.step(steps.LOAD, node, self._address(node))

    def _assign(self, place: Node | None, value: Operand, node: Node) -> Operand:
        if place and (name := text_of(place).strip("() ")) in self.locals:
            return self.step(COPY, node, value, into=name)
        self.step(steps.STORE, node, self._address(place) if place else 0, value)
        return value

    def _assignment(self, node: Node) -> Operand:
        place, value = node.child_by_field_name("left"), self.value(node.child_by_field_name("right"))
        if operation := _OPERATORS.get(_operator(node)[:-1]):
            value = self.step(operation, node, self.value(place), value)
        return self._assign(place, value, node)

    def _update(self, node: Node) -> Operand:
        place = node.child_by_field_name("argument")
        value = self.step(steps.ADD, node, self.value(place), 1 if _operator(node) == "++" else -1)
        return self._assign(place, value, node)

    def _call(self, node: Node) -> Operand:
        name, arguments = text_of(node.child_by_field_name("function")), node.child_by_field_name("arguments")
        given = inner(arguments) if arguments else []
        if name == "fprintf" and given and text_of(given[0]) == "stdout":
            name, given = "printf", given[1:]
        elif name == "puts":
            name = "printf"
        values = list(map(self.value, given))
        is_the_librarys = name.isidentifier() and name not in self._own_functions
        return self.step(steps.CALL, node, *values, detail=name if is_the_librarys else "")

    def _choice(self, node: Node) -> Operand:
        result, end, sides = (
            self.fresh(),
            self.fresh(),
            {"consequence": self.fresh(), "alternative": self.fresh()},
        )
        self.test(node.child_by_field_name("condition") or node.children[0], *sides.values())
        for side, label in sides.items():
            self.step(steps.LABEL, node, detail=label)
            self.step(COPY, node, self.value(node.child_by_field_name(side)), into=result)
            self.step(steps.JUMP, node, detail=end)
        self.step(steps.LABEL, node, detail=end)
        return result
