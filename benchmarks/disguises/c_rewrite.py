"""Rewrites of C functions that keep their behaviour. The source comes without comments."""

import random
import re

from tree_sitter import Node

from .c_source import declared, rebuild, spelling, walk
from .words import fresh

MIRROR = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!=", "*": "*", "+": "+"}
EFFECTS = {"call_expression", "assignment_expression", "update_expression"}
TIGHT = {
    "identifier",
    "number_literal",
    "parenthesized_expression",
    "field_expression",
    "subscript_expression",
    "call_expression",
    "null",
    "char_literal",
}


def pure(node: Node) -> bool:
    return not any(inner.type in EFFECTS for inner in walk(node))


def written(statement: Node) -> set[str]:
    """The variables or field that a simple statement sets; nothing if it may do more."""
    if statement.type == "declaration" and pure(statement):
        return declared(statement)
    if statement.type == "expression_statement" and statement.children[0].type == "assignment_expression":
        left, _, right = statement.children[0].children[:3]
        if left.type in ("identifier", "field_expression") and pure(left) and pure(right):
            return set(re.findall(r"\w+$", spelling(left)))
    return set()


def independent(first: Node, second: Node) -> bool:
    one, two = written(first), written(second)
    names = [set(re.findall(r"\w+", spelling(node))) for node in (first, second)]
    whole_struct = any(re.match(r"[^=]*\.\w+\s*=", spelling(node)) for node in (first, second)) and (
        "declaration" in (first.type, second.type)
    )
    return bool(one and two) and not whole_struct and not one & names[1] and not two & names[0]


class Rewriter:
    """A method that is named after a node type gives another spelling of it, or None."""

    def __init__(self, chance: random.Random, taken: set[str]) -> None:
        self.chance, self.taken = chance, taken
        self.defines: dict[str, str] = {}

    def render(self, node: Node | None) -> str:
        if node is None:
            return ""
        if node.type.startswith("preproc"):
            return spelling(node)
        rule = None if node.has_error else getattr(self, node.type, None)
        return (rule and self.chance.random() < 0.7 and rule(node)) or rebuild(node, self.render)

    def parts(self, node: Node, *names: str) -> list[str]:
        return [self.render(node.child_by_field_name(name)) for name in names]

    def operand(self, node: Node) -> str:
        return self.render(node) if node.type in TIGHT else f"({self.render(node)})"

    def number_literal(self, node: Node) -> str | None:
        value = spelling(node)
        if value in ("0", "1") or value.startswith("-"):
            return None
        if value not in self.defines:
            self.defines[value] = fresh(self.taken, self.chance).upper()
        return self.defines[value]

    def binary_expression(self, node: Node) -> str | None:
        left, sign, right = node.children
        literal = {left.type, right.type} & {"number_literal", "null"}
        if sign.type in MIRROR and (literal or pure(node)):
            return f"{self.operand(right)} {MIRROR[sign.type]} {self.operand(left)}"
        if sign.type in ("&&", "||") and self.chance.random() < 0.5:
            return f"!(!({self.render(left)}) {'||' if sign.type == '&&' else '&&'} !({self.render(right)}))"
        return None

    def update_expression(self, node: Node) -> str | None:
        argument = node.child_by_field_name("argument")
        if (
            argument
            and node.parent
            and node.parent.type in ("expression_statement", "for_statement")
            and node != node.parent.child_by_field_name("condition")
        ):
            return f"{self.render(argument)} {spelling(node.child_by_field_name('operator'))[0]}= 1"
        return None

    def assignment_expression(self, node: Node) -> str | None:
        left, sign, right = node.children
        if sign.type == "=" or not pure(left):
            return None
        return f"{self.render(left)} = {self.render(left)} {sign.type[:-1]} {self.operand(right)}"

    def field_expression(self, node: Node) -> str | None:
        owner, sign, name = node.children
        return f"(*{self.render(owner)}).{spelling(name)}" if sign.type == "->" else None

    def if_statement(self, node: Node) -> str:
        test, then = self.parts(node, "condition", "consequence")
        then = then if then.startswith("{") else f"{{ {then} }}"
        if other := node.child_by_field_name("alternative"):
            return f"if (!{test}) {{ {self.render(other.children[-1])} }} else {then}"
        if self.chance.random() < 0.5 or not node.parent or node.parent.type != "compound_statement":
            return f"if {test} {then}"
        flag = fresh(self.taken, self.chance)
        return f"int {flag} = !!{test}; if ({flag}) {then}"

    def for_statement(self, node: Node) -> str | None:
        if any(inner.type == "continue_statement" for inner in walk(node)):
            return None
        start, test, step, body = self.parts(node, "initializer", "condition", "update", "body")
        block = node.child_by_field_name("body")
        shadowed = block and any(declared(child) & set(re.findall(r"\w+", step)) for child in block.children)
        body = body[1:-1] if body.startswith("{") and not shadowed else body
        return f"{{ {start.rstrip(';')}; while ({test or 1}) {{ {body} {step}; }} }}"

    def while_statement(self, node: Node) -> str:
        test, body = self.parts(node, "condition", "body")
        return self.chance.choice((f"for (; {test};) {body}", f"for (;;) {{ if (!{test}) break; {body} }}"))

    def compound_statement(self, node: Node) -> str | None:
        statements = list(node.named_children)
        if any(child.type.startswith(("preproc", "case")) for child in statements):
            return None
        for at in range(len(statements) - 1):
            if self.chance.random() < 0.7 and independent(statements[at], statements[at + 1]):
                statements[at : at + 2] = statements[at + 1], statements[at]
        lines = []
        for statement in statements:
            if self.chance.random() < 0.12:
                name = fresh(self.taken, self.chance)
                use = self.chance.choice((f"(void) {name};", f"if ({name} < 0) {name} = 0;", f"{name}++;"))
                lines.append(f"int {name} = {self.chance.randrange(9)}; {use}")
            lines.append(self.render(statement))
        return "{\n" + "\n".join(lines) + "\n}"
