"""Reads C's declarations: variables, prototypes, structs, enums, typedefs and constants."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from tree_sitter import Node

from grader.declaration.model import (
    OPERATORS,
    ArrayOf,
    Attributes,
    Count,
    CType,
    DeclarationError,
    Declarations,
    Member,
    Operation,
    PointerTo,
    Prototype,
    Record,
    value_of,
)
from grader.declaration.primitives import PRIMITIVES, plain_spelling
from grader.declaration.syntax import line_of, parse_tree, text_of
from grader.layout.numbers import Word
from grader.support.errors import offer, suggest
from grader.support.text import shorten

_ATTRIBUTES = [field.name for field in fields(Attributes) if field.name != "is_const"]
_WRAPPERS = ("parenthesized_declarator", "abstract_parenthesized_declarator", "attributed_declarator")


def parse_declarations(text: str, primitives: Mapping[str, CType] = PRIMITIVES) -> Declarations:
    """Raises DeclarationError with the line, the cause and the fix."""
    parser = _Parser(primitives)
    for node in parse_tree(text).named_children:
        parser.read(node)
    return parser.declarations


def _error(node: Node, message: str) -> DeclarationError:
    return DeclarationError(message, line_of(node))


class _Parser:
    def __init__(self, primitives: Mapping[str, CType]) -> None:
        self.declarations = Declarations({}, {})
        self._types = dict(primitives)
        self._records: dict[str, Record] = {}
        self._enums: dict[str, Word] = {}
        self._constants: dict[str, int] = {}

    def read(self, node: Node) -> None:
        if node.type == "preproc_def":
            self._define(node)
        elif node.type == "type_definition":
            for member in self._members(node):
                self._types[member.name] = member.type
                if isinstance(member.type, Record):
                    member.type.alias = member.type.alias or member.name
        elif node.type == "declaration":
            self._declare(node)
        elif node.type.endswith("_specifier"):
            self._base_type(node)
        elif node.type == "function_definition":
            raise _error(node, "only a function's first line goes here. Put `;` in place of its body")
        elif text_of(node) != ";":
            raise _error(node, f"`{shorten(text_of(node), 60)}` declares nothing. Is its type missing?")

    def _define(self, node: Node) -> None:
        name, value = (text_of(node.child_by_field_name(key)) for key in ("name", "value"))
        try:
            (declaration,) = parse_tree(f"int x[{value}];").named_children
            size = declaration.children_by_field_name("declarator")[0].children_by_field_name("size")[0]
            self._constants[name] = self._constant(size)
        except (ValueError, IndexError):
            raise _error(node, f"{name} must be a whole number, as in `#define {name} 10`") from None

    def _declare(self, node: Node) -> None:
        functions, variables = self.declarations
        base, attributes = self._base_type(node.children_by_field_name("type")[0]), self._attributes(node)
        for declarator in node.children_by_field_name("declarator"):
            name, kind, parameters = self._derive(base, declarator)
            if name in functions or name in variables:
                raise _error(declarator, f"'{name}' is declared twice. Remove one")
            member = Member(name, kind, attributes, line_of(declarator))
            if parameters:
                functions[name] = Prototype(member, self._parameters(parameters))
            else:
                variables[name] = member

    def _parameters(self, node: Node) -> list[Member]:
        if "".join(text_of(node).split()) == "(void)":
            return []
        parameters = []
        for child in node.named_children:
            if child.type != "parameter_declaration":
                raise _error(child, "give each argument a type and a name, as in `int count`")
            members = self._members(child)
            if not members or not members[0].name:
                raise _error(child, f"`{text_of(child)}` needs both a type and a name, as in `int count`")
            parameters += members
        return _distinct(parameters)

    def _members(self, node: Node) -> list[Member]:
        """Those of one line of a struct, of one argument, or of a typedef."""
        base, attributes = self._base_type(node.children_by_field_name("type")[0]), self._attributes(node)
        members = []
        for declarator in node.children_by_field_name("declarator"):
            name, kind, parameters = self._derive(base, declarator)
            if parameters:
                raise _error(declarator, "a case cannot pass a function. Test this with a `driver`")
            members.append(Member(name, kind, attributes, line_of(declarator)))
        return members

    def _derive(self, kind: CType, node: Node | None) -> tuple[str, CType, Node | None]:
        """The name, the type, and a function's parameters. C's declarators read from the outside in."""
        parameters = None
        while node and not node.type.endswith(("identifier", "primitive_type")):
            if node.type in _WRAPPERS:
                node = node.named_children[0]
                continue
            if parameters:
                raise _error(node, "a case cannot hold a pointer to a function. Test this with a `driver`")
            if node.type.endswith("pointer_declarator"):
                kind = PointerTo(kind)
            elif node.type.endswith("array_declarator"):
                size = node.child_by_field_name("size")
                kind = ArrayOf(kind, self._count(size) if size else None)
            elif node.type.endswith("function_declarator"):
                parameters = node.child_by_field_name("parameters")
            elif node.type == "init_declarator":
                raise _error(node, "cases give the values. Remove the `=`, and see `defaults` in a case file")
            node = node.child_by_field_name("declarator")
        return text_of(node), kind, parameters

    def _base_type(self, node: Node) -> CType:
        if node.type == "struct_specifier":
            return self._record(node)
        if node.type == "enum_specifier":
            return self._enum(node)
        if node.type == "union_specifier":
            raise _error(node, "a union cannot be compared. Declare the one member that is used")
        name = plain_spelling(text_of(node))
        if name in self._types:
            return self._types[name]
        if name in self._records:  # as in C++
            return self._records[name]
        if "long long" in name or "64" in name:
            raise _error(node, f"{name} does not fit in a register. Declare two ints")
        advice = offer(name, [*self._types, *self._records]) or " Declare it first, with struct or typedef."
        raise _error(node, f"there is no type '{name}'.{advice}")

    def _record(self, node: Node) -> Record:
        name, body = text_of(node.child_by_field_name("name")), node.child_by_field_name("body")
        record = self._records.setdefault(name, Record(name)) if name else Record("")
        if body and record.members:
            raise _error(node, f"struct {name} is declared twice. Remove one")
        members = []
        for line in body.named_children if body else ():
            if line.type != "field_declaration" or any(
                part.type == "bitfield_clause" for part in line.children
            ):
                raise _error(
                    line, "a field must be whole bytes. Declare bit-fields as the word that holds them"
                )
            members += self._members(line)
        record.members += _distinct(members)
        return record

    def _enum(self, node: Node) -> Word:
        name, body = text_of(node.child_by_field_name("name")), node.child_by_field_name("body")
        if not body:
            if name not in self._enums:
                raise _error(node, f"there is no enum {name}. Declare it first")
            return self._enums[name]
        meanings, number = {}, -1
        for entry in body.named_children:
            stated = entry.child_by_field_name("value")
            number = self._constant(stated) if stated else number + 1
            meanings[number] = text_of(entry.child_by_field_name("name"))
            self._constants[meanings[number]] = number
        self._enums[name] = Word(meanings)
        return self._enums[name]

    def _attributes(self, node: Node) -> Attributes:
        attributes = Attributes(is_const=any(text_of(child) == "const" for child in node.named_children))
        for brackets in node.named_children:
            for entry in brackets.named_children if brackets.type == "attribute_declaration" else ():
                name = text_of(entry.child_by_field_name("name"))
                if name not in _ATTRIBUTES:
                    raise _error(entry, f"there is no attribute '{name}'. {suggest(name, _ATTRIBUTES)}")
                attributes = replace(attributes, **{name: self._attribute_value(name, entry)})
        return attributes

    def _attribute_value(self, name: str, entry: Node) -> Any:
        if name not in ("at", "length", "tolerance"):
            return True
        last = entry.named_children[-1]
        if last.type != "argument_list" or len(last.named_children) != 1:
            raise _error(entry, f"{name} needs one value, as in [[{name}(...)]]")
        (value,) = last.named_children
        if name == "tolerance":
            if not re.fullmatch(r"[0-9]*\.?[0-9]+([eE]-[0-9]+)?", text_of(value)):
                raise _error(entry, "tolerance needs a number such as 0.001")
            return float(text_of(value))
        return self._constant(value) if name == "at" else self._count(value)

    def _constant(self, node: Node) -> int:
        number = value_of(self._count(node), {})
        if number is None:
            raise _error(node, f"`{text_of(node)}` must be a constant. Give it with #define")
        return number

    def _count(self, node: Node) -> Count:
        text, symbol = text_of(node), text_of(node.child_by_field_name("operator"))
        if node.type == "identifier":
            return self._constants.get(text, text)
        if node.type == "parenthesized_expression":
            return self._count(node.named_children[0])
        if node.type == "binary_expression" and symbol in OPERATORS:
            operation = Operation(symbol, *map(self._count, node.named_children))
            number = value_of(operation, {})
            return operation if number is None else number
        if match := re.fullmatch(r"(-?(?:0|[1-9][0-9]{0,9}|0[xX][0-9a-fA-F]{1,8}))[uUlL]*", text):
            return int(match[1], 0)
        raise _error(node, f"expected a whole number, a name, or arithmetic with + - * /, not `{text}`")


def _distinct(members: list[Member]) -> list[Member]:
    for index, member in enumerate(members):
        if member.name in (other.name for other in members[:index]):
            raise DeclarationError(f"'{member.name}' is declared twice. Rename one", member.line)
    return members
