"""Source rules, on the parsed program."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase

from grader.c.building.messages import Message
from grader.c.source import Source, spelling
from grader.c.suite.schema import RuleSection
from grader.intake.choice import original_name
from grader.support.location import Location

Breach = tuple[str, Location | None]
_TAB = 8


def breaches_of(
    rule: RuleSection, source: Source, warnings: Iterable[Message], originals: Mapping[str, bytes]
) -> Iterator[Breach]:
    """What breaks the rule, and where. `originals` has the files as handed in, with their own line ends."""
    if rule.no_warnings:
        yield from ((f"gcc warns: {warning.text}", warning.at) for warning in warnings)
    if rule.no_goto:
        yield from (("uses goto", at) for at in source.gotos)
    if rule.no_globals:
        yield from ((f"has the global variable {name}", at) for name, at in source.globals)
    for name, text in source.code.items():
        if rule.no_dos_line_ends and _has_dos_line_ends(originals[name]):
            yield f"{name} has DOS line ends", Location(name, 1)
        if rule.longest_line:
            yield from _long_lines(name, text, rule.longest_line)
    yield from ((f"calls {name}", at) for name, at in source.calls_to(rule.banned_calls))
    yield from _missing_files(source, rule.required_files)
    yield from _missing_functions(source, [*rule.required_functions, *rule.required_calls])
    yield from _wrong_calls(source, rule.required_calls, are_wanted=True)
    yield from _wrong_calls(source, rule.forbidden_calls, are_wanted=False)


def _has_dos_line_ends(data: bytes) -> bool:
    return b"\r\n" in data.replace(b"\0", b"")  # UTF-16 has a zero between the two


def _long_lines(name: str, text: str, longest: int) -> Iterator[Breach]:
    for number, line in enumerate(text.split("\n"), start=1):
        if (length := len(line.expandtabs(_TAB).rstrip())) > longest:
            yield f"has a line of {length} characters", Location(name, number)


def _missing_files(source: Source, patterns: Iterable[str]) -> Iterator[Breach]:
    names = [posixpath.basename(name).lower() for name in source.texts]
    for pattern in patterns:
        spellings = (*names, *map(original_name, names))
        if not any(fnmatchcase(name, pattern.lower()) for name in spellings):
            yield f"lacks the file {pattern}", None


def _missing_functions(source: Source, names: Iterable[str]) -> Iterator[Breach]:
    for name in dict.fromkeys(names):
        if not source.named(name):
            yield f"lacks the function {name}", None


def _wrong_calls(source: Source, calls: Mapping[str, list[str]], are_wanted: bool) -> Iterator[Breach]:
    for caller, callees in calls.items():
        for function in source.named(caller):
            reached = set(map(spelling, source.reach(function.uses)))
            for callee in callees:
                if (spelling(callee) in reached) != are_wanted:
                    yield f"{function.name} {'never calls' if are_wanted else 'calls'} {callee}", function.at
