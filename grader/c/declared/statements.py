"""C's statements that make one value from a case's tokens, and that write it out as tokens."""

import itertools
from collections.abc import Mapping

from grader.c.declared.signature import as_arrays
from grader.c.declared.types import expression_of
from grader.declaration.counted import OnePointer, counts_of
from grader.layout.base import Type
from grader.layout.containers import Array, Struct
from grader.layout.linked_list import Chain, Last
from grader.layout.nodes import BACK
from grader.layout.numbers import Float, Number
from grader.layout.pointers import Pointer
from grader.layout.strings import FixedText, String
from grader.layout.tree import Tree

Sizes = dict[str, str]
"""C's expression for each name that a size may use."""

_UNKNOWN = "-1"


class Statements:
    """A `place` is any expression that can be assigned to. Its type is the student's own."""

    def __init__(self) -> None:
        self._numbers = itertools.count()

    def _name(self, noun: str) -> str:
        return f"grader_{noun}{next(self._numbers)}"

    def make(self, layout: Type, place: str) -> str:
        """Every block comes from malloc, so the function may free it."""
        if isinstance(layout, Number):
            return f"GRADER_SET({place}, grader_{'real' if isinstance(layout, Float) else 'integer'}());"
        if isinstance(layout, Struct):
            return (
                f"grader_clear((void *)&{place}, sizeof {place}); {self._make_fields(layout.fields, place)}"
            )
        if isinstance(layout, Chain | Tree):
            return self._make_nodes(layout, place)
        if not isinstance(layout, Pointer):
            return self._make_items(layout, place, f"GRADER_ITEMS({place})")
        block = f"GRADER_SET({place}, grader_block(grader_integer(), sizeof *{place}));"
        if isinstance(layout, OnePointer):
            return f"{block} if ({place} && grader_integer()) {{ {self.make(layout.target, f'(*{place})')} }}"
        return f"{block} if ({place}) {{ {self._make_items(layout.target, place, f'grader_room({place})')} }}"

    def _make_items(self, layout: Type, place: str, room: str) -> str:
        layout = as_arrays(layout)
        if not isinstance(layout, Array):
            return f"grader_bytes((void *){place}, {room});"
        index = self._name("index")
        return self._loop(index, f"grader_count({room})", self.make(layout.item, f"{place}[{index}]"))

    def _make_fields(self, fields: Mapping[str, Type], place: str) -> str:
        statements = []
        for name, field in fields.items():
            if isinstance(field, Last):
                statements.append(
                    self._with_last(fields, field, place, f"GRADER_SET({place}.{name}, grader_last);")
                )
            else:
                statements.append(self.make(field, f"{place}.{name}"))
        return "\n".join(statements)

    def _make_nodes(self, layout: Chain | Tree, place: str) -> str:
        link, parent = self._name("link"), self._name("parent")
        node = f"(**{link})"
        body = [
            f"grader_clear((void *)*{link}, sizeof {node});",
            self._make_fields(layout.shape.fields, node),
        ]
        body += [f"GRADER_SET({node}.{name}, {parent});" for name in backs_of(layout)]
        visit = f"GRADER_SET(*{link}, grader_block(grader_integer(), sizeof {node})); if (*{link})"
        return self._walk(layout, place, link, parent, visit, "\n".join(body))

    def put(self, layout: Type, place: str, sizes: Sizes, is_argument: bool = False) -> str:
        """An argument's own block is never larger than it was made."""
        if isinstance(layout, Number):
            kind = "real" if isinstance(layout, Float) else "integer"
            return f"grader_put_{kind}({place}, &{place}, sizeof {place});"
        if isinstance(layout, Struct):
            return self._put_fields(layout.fields, place, sizes)
        if isinstance(layout, Chain | Tree):
            return self._put_nodes(layout, place, sizes)
        if not isinstance(layout, Pointer):
            return self._put_items(layout, place, sizes, f"GRADER_ITEMS({place})")
        if isinstance(layout, OnePointer):
            target = self.put(layout.target, f"(*{place})", sizes)
        else:
            has_length = isinstance(layout.target, String) or _wanted(layout.target, sizes) != _UNKNOWN
            room = _UNKNOWN if has_length and not is_argument else f"grader_room({place})"
            target = self._put_items(layout.target, place, sizes, room)
        return f"if (grader_put_pointer({place})) {{ {target} }}"

    def _put_items(self, layout: Type, place: str, sizes: Sizes, room: str) -> str:
        layout = as_arrays(layout)
        length = f"grader_put_length({_wanted(layout, sizes)}, {room})"
        if isinstance(layout, FixedText):
            return f"grader_put_bytes({place}, {length});"
        if not isinstance(layout, Array):
            return f"grader_put_text({place}, {room});"
        index = self._name("index")
        return self._loop(index, length, self.put(layout.item, f"{place}[{index}]", sizes))

    def _put_fields(self, fields: Mapping[str, Type], place: str, sizes: Sizes) -> str:
        sizes = sizes | {
            name: f"{place}.{name}" for name, field in fields.items() if isinstance(field, Number)
        }
        statements = []
        for name, field in fields.items():
            if isinstance(field, Last):
                is_last = f"grader_put_count({place}.{name} == grader_last);"
                statements.append(self._with_last(fields, field, place, is_last))
            else:
                statements.append(self.put(field, f"{place}.{name}", sizes))
        return "\n".join(statements)

    def _put_nodes(self, layout: Chain | Tree, place: str, sizes: Sizes) -> str:
        link, parent = self._name("link"), self._name("parent")
        body = [self._put_fields(layout.shape.fields, f"(**{link})", sizes)]
        body += [f"grader_put_count((*{link})->{name} == {parent});" for name in backs_of(layout)]
        return self._walk(layout, place, link, parent, f"if (grader_put_pointer(*{link}))", "\n".join(body))

    def _loop(self, index: str, count: str, body: str) -> str:
        loop = f"for ({index} = 0; {index} < {index}_end; {index}++) {{ {body} }}"
        return f"{{ long {index}, {index}_end = {count};\n{loop} }}"

    def _walk(self, layout: Chain | Tree, place: str, link: str, parent: str, visit: str, body: str) -> str:
        """A node comes before its children. `visit` ends in the condition that there is a node."""
        pushes = " ".join(
            f"grader_push(&(*{link})->{name}, *{link});" for name in reversed(layout.shape.links)
        )
        return (
            f"{{ long {link}_floor = grader_walk(&{place}); void *{parent}; __typeof__(&{place}) {link};\n"
            f"while (({link} = grader_next({link}_floor, &{parent})))\n"
            f"{{ {visit} {{\n{body}\n{pushes} }} }} }}"
        )

    def _with_last(self, fields: Mapping[str, Type], last: Last, place: str, statement: str) -> str:
        chain = fields[last.of]
        assert isinstance(chain, Chain)
        (link,) = chain.shape.links
        return (
            f"{{ __typeof__({place}.{last.of}) grader_last = {place}.{last.of};\n"
            f"while (grader_leads_on(grader_last) && grader_last->{link})\n"
            f"grader_last = grader_last->{link};\n{statement} }}"
        )


def backs_of(layout: Chain | Tree) -> list[str]:
    """The name of its link back, if it has one."""
    return [name for name, role in layout.node.items() if role is BACK]


def _wanted(layout: Type, sizes: Sizes) -> str:
    """Before the call, a length that uses the result is not known."""
    counts = counts_of(layout)
    try:
        expression = expression_of(counts.judged or counts.length, sizes)
    except KeyError:
        return _UNKNOWN
    return f"({expression} < 0 ? 0 : {expression})" if expression else _UNKNOWN
