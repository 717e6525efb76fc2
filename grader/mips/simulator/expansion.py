"""Makes plain WebAssembly text of core.wat and the table of instructions.

- `(macro (NAME PARAMETER...) BODY...)` defines a macro, or replaces it. A last parameter `...` takes all
  remaining arguments.
- `(set (TYPE.load PLACE) VALUE)` is a store to that place.
- `(dispatch OPERATION)` carries out that row of the table.
- A bare number, or a name from core_map.py, is an i32 constant.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from grader.mips.simulator import core_map
from grader.mips.simulator.table import REGISTERS, Row, rows_with, text_of

Form: TypeAlias = "str | list[Form]"
_Bindings = Mapping[str, str]

_WASM_PAGE_BYTES = 1 << 16
_TOKEN = re.compile(r"[()]|[^\s()]+")
_NUMBER = re.compile(r"-?(0x[\da-f]+|\d+)")
_LOAD = re.compile(r"\((\w+)\.load (.*)\)")


def core_text(has_delay_slots: bool, changes: Path | None = None) -> str:
    """No part of it comes from a student's program, which is only ever data to it."""
    forms = _parse(text_of("core.wat", changes))
    if has_delay_slots:
        forms += _parse(text_of("delayed.wat", None))
    macros = [form for form in forms if isinstance(form, list) and form[0] == "macro"]
    pages = -(-core_map.END // _WASM_PAGE_BYTES)
    return _Expander(macros, rows_with(changes), {"MEMORY_SIZE": f"{pages} {pages}"}).text(
        [form for form in forms if form[0] == "module"], {}
    )


def _parse(text: str) -> list[Form]:
    open_lists: list[list[Form]] = [[]]
    for token in _TOKEN.findall(re.sub(";;.*", "", text)):
        if token == "(":
            open_lists.append([])
        elif token == ")":
            finished = open_lists.pop()
            open_lists[-1].append(finished)
        else:
            open_lists[-1].append(token)
    return open_lists[0]


class _Expander:
    def __init__(self, macros: Sequence[list[Form]], rows: Mapping[str, Row], names: _Bindings) -> None:
        self._rows = rows
        self._macros = {str(head[0]): (list(map(str, head[1:])), body) for _, head, *body in macros}
        numbers = {name: value for name, value in vars(core_map).items() if isinstance(value, int)}
        numbers |= core_map.Reason.__members__
        self._names = {**{name: f"(i32.const {value:d})" for name, value in numbers.items()}, **names}

    def text(self, forms: Sequence[Form], bindings: _Bindings) -> str:
        return " ".join([self._expanded(form, bindings) for form in forms])

    def _expanded(self, form: Form, bindings: _Bindings) -> str:
        if isinstance(form, str):
            if form in bindings:
                return bindings[form]
            return self._names.get(form) or (f"(i32.const {form})" if _NUMBER.fullmatch(form) else form)
        head = str(form[0])
        if head.endswith(".const"):
            return f"({head} {form[1]})"
        arguments = [self._expanded(argument, bindings) for argument in form[1:]]
        if head in self._macros:
            parameters, body = self._macros[head]
            if parameters[-1:] == ["..."]:
                arguments[len(parameters) - 1 :] = [" ".join(arguments[len(parameters) - 1 :])]
            return self.text(body, dict(zip(parameters, arguments, strict=True)))
        if head == "set":
            load = _LOAD.fullmatch(arguments[0])
            assert load, f"{form[1]} cannot be set"
            return f"({load[1]}.store {load[2]} {arguments[1]})"
        if head == "dispatch":
            return self._dispatch(arguments[0])
        return f"({bindings.get(head, head)} {' '.join(arguments)})"

    def _dispatch(self, operation: str) -> str:
        """WebAssembly's switch: a block for each row, nested, whose end is where that row's code starts."""
        labels = [f"${name}" for name in self._rows]
        openings = " ".join(f"(block {label}" for label in reversed(labels))
        switch = f"(br_table $stopped {' '.join(labels)} $stopped {operation})"
        rows = (self.text(_parse(row.meaning), dict(self._operands(row))) for row in self._rows.values())
        return f"(block $done {openings} {switch} {' '.join(f') {row} (br $done)' for row in rows)})"

    def _operands(self, row: Row) -> Iterator[tuple[str, str]]:
        offset = core_map.FIRST_OPERAND
        for kind in row.operands:
            if register := REGISTERS.get(kind):
                yield kind, self._expanded([f"{register.type}.load", ["operand", str(offset)]], {})
                offset += 2
            else:
                yield kind, self._expanded(["number"], {})
