"""C's statements as steps. Every kind of loop comes to the same tests and jumps."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from tree_sitter import Node

from grader.c.lowering.expressions import Expressions, inner
from grader.c.lowering.macros import Macros
from grader.c.syntax import parse, text_of, walk
from grader.similarity import steps
from grader.similarity.steps import JUMP, LABEL, Step

_BUILT_IN_TYPES = ("primitive_type", "sized_type_specifier")
_WITHOUT_STEPS = (
    "preproc_def",
    "preproc_function_def",
    "preproc_include",
    "type_definition",
    "struct_specifier",
)


def steps_of(sources: Mapping[str, str]) -> list[Step]:
    """What is nested too deeply to follow is cut short."""
    macros = Macros(sources.values())
    roots = {file: parse(macros.written_out(text), {}) for file, text in sources.items()}
    nodes = (node for root in roots.values() for node in walk(root, stop_at=["function_definition"]))
    own_functions = {_declared(node) for node in nodes if node.type == "function_definition"}
    found = []
    for file, root in roots.items():
        statements = _Statements(file, own_functions)
        for node in inner(root):
            with suppress(RecursionError):
                statements.add(node)
        found += statements.steps
    return found


def _declared(node: Node) -> str:
    while deeper := node.child_by_field_name("declarator"):
        node = deeper
    return text_of(node).strip("(*) ")


def _type_of(declaration: Node, declarator: Node) -> str:
    """A type that has a name is just some type, since the student may have chosen that name."""
    base = declaration.child_by_field_name("type")
    words = text_of(base).split() if base and base.type in _BUILT_IN_TYPES else ["named"]
    inside: Node | None = declarator
    while inside:
        if inside.type in ("pointer_declarator", "array_declarator"):
            words.append(inside.type)
        inside = inside.child_by_field_name("declarator")
    return " ".join(words)


class _Statements(Expressions):
    def __init__(self, file: str, own_functions: Collection[str]) -> None:
        super().__init__(file, own_functions)
        self._break = self._continue = self._function = ""
        self._kinds: dict[str, Callable[[Node], None]] = {
            "function_definition": self._definition,
            "declaration": self._declaration,
            "if_statement": self._if,
            "switch_statement": self._switch,
            **dict.fromkeys(("while_statement", "for_statement", "do_statement"), self._loop),
            **dict.fromkeys(("break_statement", "continue_statement", "goto_statement"), self._jump),
            "return_statement": self._return,
            "statement_identifier": self._label,
        }

    def add(self, node: Node | None) -> None:
        if node is None or node.type in _WITHOUT_STEPS:
            return
        if kind := self._kinds.get(node.type):
            kind(node)
        elif node.type.endswith("_expression"):
            self.value(node)
        else:
            for child in inner(node):
                self.add(child)

    def _definition(self, node: Node) -> None:
        self.step(steps.ENTRY, node)
        self.locals, self._function = {}, self.fresh()
        for parameter in walk(node.child_by_field_name("declarator") or node):
            if parameter.type == "parameter_declaration":
                name = _declared(parameter)
                self.locals[name] = _type_of(parameter, parameter)
                self.step(steps.INPUT, parameter, into=name)
        self.add(node.child_by_field_name("body"))
        self.step(steps.RETURN, node)

    def _declaration(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            name = _declared(declarator)
            self.locals[name] = _type_of(node, declarator)
            if value := declarator.child_by_field_name("value"):
                self.step(steps.COPY, declarator, self.value(value), into=name)

    def _if(self, node: Node) -> None:
        end, sides = self.fresh(), {"consequence": self.fresh(), "alternative": self.fresh()}
        self.test(node.child_by_field_name("condition") or node.children[0], *sides.values())
        for side, label in sides.items():
            self.step(LABEL, node, detail=label)
            self.add(node.child_by_field_name(side))
            self.step(JUMP, node, detail=end)
        self.step(LABEL, node, detail=end)

    def _loop(self, node: Node) -> None:
        outer, test, body = (self._break, self._continue), self.fresh(), self.fresh()
        self._break, self._continue = self.fresh(), self.fresh()
        self.add(node.child_by_field_name("initializer"))
        self.step(JUMP, node, detail=body if node.type == "do_statement" else test)
        self.step(LABEL, node, detail=test)
        if condition := node.child_by_field_name("condition"):
            self.test(condition, body, self._break)
        self.step(LABEL, node, detail=body)
        self.add(node.child_by_field_name("body"))
        self.step(LABEL, node, detail=self._continue)
        self.add(node.child_by_field_name("update"))
        self.step(JUMP, node, detail=test)
        self.step(LABEL, node, detail=self._break)
        self._break, self._continue = outer

    def _switch(self, node: Node) -> None:
        outer, self._break = self._break, self.fresh()
        value, otherwise = self.value(node.child_by_field_name("condition")), self._break
        cases = [(case, self.fresh()) for case in inner(node.child_by_field_name("body") or node)]
        for case, label in cases:
            if wanted := case.child_by_field_name("value"):
                is_it = self.step(steps.EQUAL, case, value, self.value(wanted))
                self.step(steps.BRANCH, case, is_it, detail=label)
            else:
                otherwise = label
        self.step(JUMP, node, detail=otherwise)
        for case, label in cases:
            self.step(LABEL, case, detail=label)
            self.add(case)
        self.step(LABEL, node, detail=self._break)
        self._break = outer

    def _jump(self, node: Node) -> None:
        labels = {"break_statement": self._break, "continue_statement": self._continue}
        named = f"{self._function} {text_of(node.child_by_field_name('label'))}"
        self.step(JUMP, node, detail=labels.get(node.type, named))

    def _label(self, node: Node) -> None:
        self.step(LABEL, node, detail=f"{self._function} {text_of(node)}")

    def _return(self, node: Node) -> None:
        self.step(steps.RETURN, node, *map(self.value, inner(node)))
