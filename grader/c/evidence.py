"""Facts about style that any assignment's marker can use."""

from collections.abc import Iterator

from grader.c.program import Program
from grader.text import count

_NAMES_LISTED = 30


def comments(program: Program) -> Iterator[str]:
    source = program.source
    for name, text in source.texts.items():
        if name.endswith((".c", ".h")):
            number = sum(comment.at.file == name for comment in source.comments)
            yield f"{name} has {count(number, 'comment')} in {count(len(text.splitlines()), 'line')}"


def names(program: Program) -> Iterator[str]:
    source = program.source
    for title, found in (("functions", source.functions), ("variables", source.variables)):
        distinct = sorted({one.name for one in found}, key=lambda name: (len(name), name))
        yield f"The shortest names of {title}: {', '.join(distinct[:_NAMES_LISTED]) or 'none'}"


def functions(program: Program) -> Iterator[str]:
    found = sorted(program.source.functions, key=lambda function: -function.lines)
    longest = ", ".join(f"{function.name} ({count(function.lines, 'line')})" for function in found[:3])
    yield f"{count(len(found), 'function')}. The longest: {longest or 'none'}"


def global_variables(program: Program) -> Iterator[str]:
    yield f"Global variables: {', '.join(name for name, _ in program.source.globals) or 'none'}"


EVIDENCE = [comments, names, functions, global_variables]
