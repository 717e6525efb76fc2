"""Writes the driver of a declared function. It includes the student's file, so their own types are used."""

from functools import cache
from pathlib import Path

from grader.c.building.builder import Driver
from grader.c.declared.signature import RESULT, Signature, Slot
from grader.c.declared.statements import Sizes, Statements
from grader.c.declared.tokens import Fate, guarded_arguments, in_order
from grader.c.declared.types import declaration_of
from grader.layout.containers import Array
from grader.layout.numbers import Word
from grader.layout.pointers import Pointer, Within


def driver_for(signature: Signature, home: str, own_name: str, declared: tuple[str, ...]) -> Driver:
    """`home` is the file that defines the function as `own_name`. `declared` names every function."""
    text = f"""#include "{home}"
#include "grader-call.h"
static void grader_call(void) {{
{_Writer(signature).body(own_name)}
}}
int main(void) {{ grader_begin(); grader_call(); grader_mark("end"); return 0; }}
"""
    units = {"grader-driver.c": text, "grader-call.c": _own_file("call.c")}
    return Driver(units, {"grader-call.h": _own_file("call.h")}, declared)


@cache
def _own_file(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class _Writer:
    """Each declaration opens a block, as C89 needs, and they all close at the end."""

    def __init__(self, signature: Signature) -> None:
        self._signature, self._statements = signature, Statements()
        self._places = {name: name for name in signature.variables}
        self._places |= {name: f"grader_argument_{name}" for name in signature.arguments}
        self._sizes: Sizes = {}
        self._lines: list[str] = []
        self._open_blocks = 0

    def body(self, own_name: str) -> str:
        signature, inputs = self._signature, in_order(self._signature)
        for name, slot in inputs.items():
            self._make(name, slot)
        self._lines += [self._put(name, slot) for name, slot in inputs.items()]
        self._lines.append('grader_mark("calling");')

        arguments = ", ".join(self._places[name] for name in signature.arguments)
        if signature.result:
            self._places[RESULT] = "grader_result"
            self._declare(RESULT, signature.result, f" = {own_name}({arguments})")
            self._note_size(RESULT, signature.result)
        else:
            self._lines.append(f"{own_name}({arguments});")
        self._lines.append("grader_returned();")

        for name in guarded_arguments(signature):
            place = self._places[name]
            is_overrun = (
                f"grader_fate_{name} != {Fate.DROPPED} && grader_is_overrun({place}, sizeof *{place})"
            )
            self._lines.append(f"grader_put_count({is_overrun});")
        for name, slot in inputs.items():
            self._lines.append(f"if (grader_fate_{name} == {Fate.READ}) {{ {self._put(name, slot)} }}")
            self._lines.append(f"if (grader_fate_{name} != {Fate.DROPPED}) {self._keep(name)}")
        if signature.result:
            self._put_result(signature.result)
        return "\n".join([*self._lines, "}" * self._open_blocks])

    def _declare(self, name: str, slot: Slot, start: str = "") -> None:
        self._open(f"{declaration_of(slot.kind, self._places[name], self._sizes)}{start};")

    def _open(self, declaration: str) -> None:
        self._lines.append(f"{{ {declaration}")
        self._open_blocks += 1

    def _make(self, name: str, slot: Slot) -> None:
        place = self._places[name]
        making = self._statements.make(slot.layout, place)
        self._open(f"int grader_fate_{name} = grader_integer();")
        if name in self._signature.arguments:
            self._declare(name, slot)
            self._lines.append(making)
        else:
            self._lines.append(f"if (grader_integer()) {{ {making} }}")
        self._note_size(name, slot)

    def _note_size(self, name: str, slot: Slot) -> None:
        layout, place = slot.layout, self._places[name]
        if isinstance(layout, Word):
            self._sizes[name] = place
        elif (
            isinstance(layout, Pointer)
            and isinstance(layout.target, Array)
            and isinstance(layout.target.item, Word)
        ):
            self._sizes[name] = f"({place} ? *{place} : 0)"

    def _put(self, name: str, slot: Slot) -> str:
        is_argument = name in self._signature.arguments
        return self._statements.put(slot.layout, self._places[name], self._sizes, is_argument)

    def _keep(self, name: str) -> str:
        return f"grader_keep(&{self._places[name]}, sizeof {self._places[name]});"

    def _put_result(self, slot: Slot) -> None:
        self._lines.append("grader_shared();")
        if isinstance(slot.layout, Within):
            self._lines.append("grader_put_count(grader_result != 0);")
            for name in guarded_arguments(self._signature):
                place = self._places[name]
                self._lines.append(f"grader_put_index(grader_result, {place}, sizeof *{place});")
        else:
            self._lines.append(self._put(RESULT, slot))
        self._lines += ["grader_put_count(grader_shared());", self._keep(RESULT)]
