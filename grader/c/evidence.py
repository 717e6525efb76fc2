"""Facts about style that any assignment's marker can use."""

from collections.abc import Iterator

from grader.c.program import Program
from grader.support.text import count, one_line, shorten

_NAMES_LISTED = 30


def comments(program: Program) -> Iterator[str]:
    """For each file, how many it has, and the one that it opens with."""
    source = program.source
    for name, text in source.code.items():
        own = [comment for comment in source.comments if comment.at.file == name]
        opening = (
            f". It opens with {shorten(one_line(own[0].name), 100)}" if own and own[0].at.line < 3 else ""
        )
        yield f"{name} has {count(len(own), 'comment')} in {count(len(text.splitlines()), 'line')}{opening}"


def names(program: Program) -> Iterator[str]:
    """The shortest of functions and of variables, which are the likeliest to be unclear."""
    source = program.source
    for title, found in (("functions", source.functions), ("variables", source.variables)):
        distinct = sorted({one.name for one in found}, key=lambda name: (len(name), name))
        yield f"The shortest names of {title}: {', '.join(distinct[:_NAMES_LISTED]) or 'none'}"


def functions(program: Program) -> Iterator[str]:
    """How many there are, and the three longest."""
    found = sorted(program.source.functions, key=lambda function: -function.lines)
    longest = ", ".join(f"{function.name} ({count(function.lines, 'line')})" for function in found[:3])
    yield f"{count(len(found), 'function')}. The longest: {longest or 'none'}"


def global_variables(program: Program) -> Iterator[str]:
    """Those outside functions that are not `const`."""
    yield f"Global variables: {', '.join(name for name, _ in program.source.globals) or 'none'}"


def constants(program: Program) -> Iterator[str]:
    """The first few macros with a value, enumerators and `const` globals."""
    yield f"Constants: {', '.join(name for name, _ in program.source.constants[:_NAMES_LISTED]) or 'none'}"


EVIDENCE = [comments, names, functions, global_variables, constants]
