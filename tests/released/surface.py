"""Lists what programs may rely on, a fact a line. `python -m tests.released.surface` prints the list."""

import importlib
import inspect
from enum import Enum

import typer

from grader.c import Source
from grader.cli import app

MODULES = ("grader.layout", "grader.c")

# What the manual says that a reference may read, call or override.
MEMBERS = {
    "grader.layout": {
        "Word": "read to_word cell draw",
        "File": "compose draw",
        "Drawing": "shape groups row",
        "Cell": "text look face",
        "TextFile": "name text",
    },
    "grader.c": {
        "Program": "run call",
        "Run": "stdout stderr exit_code report fault input_read has_input_left",
        "Source": "texts code functions globals constants variables comments gotos "
        "named text_of calls_to reach reached_functions",
        "Function": "name spelling at lines returns has_parameters returns_a_value uses mentions fields "
        "loops holds",
        "Loop": "at uses breaks is_endless",
    },
}
MADE_BY_THE_GRADER = {"grader.c.Program", "grader.c.Run", "grader.c.Function", "grader.c.Loop"}


def parameters(name, function):
    """A parameter without a default is in the heading, so that a new one shows as a break."""
    found = list(inspect.signature(function).parameters.values())
    required = [one.name for one in found if one.default is one.empty]
    yield f"{name}({', '.join(required)})"
    for position, one in enumerate(found):
        if one.default is not one.empty:
            place = "by keyword" if one.kind is one.KEYWORD_ONLY else f"at {position}"
            yield f"{name} takes {one.name}={getattr(one.default, 'value', one.default)!r} {place}"


def members(name, kind, wanted):
    holder = Source({}) if kind is Source else kind
    for member in wanted.split():
        if callable(function := getattr(kind, member, None)):
            yield from parameters(f"{name}.{member}", function)
        elif hasattr(holder, member) or member in kind.__annotations__:
            yield f"{name}.{member}"


def python_names():
    for module in map(importlib.import_module, MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            is_plain_error = inspect.isclass(value) and not inspect.isfunction(value.__init__)
            if name in MADE_BY_THE_GRADER or not callable(value):
                yield name
            elif is_plain_error and issubclass(value, Exception):
                yield f"{name}, an exception"
            else:
                yield from parameters(name, value)
            yield from members(name, value, MEMBERS.get(module.__name__, {}).get(short, ""))


def options(name, command):
    required = [one.name for one in command.params if one.required]
    yield f"{name} needs {len(required)}"
    for one in command.params:
        is_option = one.param_type_name == "option"
        form = (
            "flag" if is_option and one.is_flag else "values" if one.multiple or one.nargs != 1 else "value"
        )
        default = getattr(one.default, "value", one.default)
        for spelling in one.opts if is_option else ["ARGUMENT"]:
            yield f"{name} {spelling}: {form}" + ("" if one.required else f", default {default}")
            if isinstance(one.default, Enum):
                yield from (f"{name} {spelling} {choice.value}" for choice in type(one.default))
    for word, inner in getattr(command, "commands", {}).items():
        yield from options(f"{name} {word}", inner)


def surface():
    return [*python_names(), *options("grader", typer.main.get_command(app))]


if __name__ == "__main__":
    print(*surface(), sep="\n")
