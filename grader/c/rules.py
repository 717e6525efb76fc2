"""Source rules, on the parsed program."""

import posixpath
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

from grader.c.program import Program
from grader.c.schema import RuleSection
from grader.c.source import Source, spelling
from grader.intake.choice import original_name
from grader.support.location import Location

Breach = tuple[str, Location | None]
_TAB = 8


def breaches_of(rule: RuleSection, program: Program, originals: Mapping[str, bytes]) -> Iterator[Breach]:
    source = program.source
    if rule.no_warnings:
        yield from ((f"gcc warns: {warning.text}", warning.at) for warning in program.warnings)
    if rule.no_goto:
        yield from (("uses goto", at) for at in source.gotos)
    if rule.no_globals:
        yield from ((f"has the global variable {name}", at) for name, at in source.globals)
    for name, text in source.code.items():
        if rule.no_dos_line_ends and b"\r\n" in originals[name].replace(b"\0", b""):
            yield f"{name} has DOS line ends", Location(name, 1)
        for number, line in enumerate(text.split("\n") if rule.longest_line else (), start=1):
            if (length := len(line.expandtabs(_TAB).rstrip())) > (rule.longest_line or 0):
                yield f"has a line of {length} characters", Location(name, number)
    yield from ((f"calls {name}", at) for name, at in source.calls_to(rule.banned_calls))
    names = [posixpath.basename(name).lower() for name in source.texts]
    for pattern in rule.required_files:
        if not any(
            fnmatchcase(one, pattern.lower()) for name in names for one in (name, original_name(name))
        ):
            yield f"lacks the file {pattern}", None
    for name in dict.fromkeys([*rule.required_functions, *rule.required_calls]):
        if not source.named(name):
            yield f"lacks the function {name}", None
    yield from _wrong_calls(source, rule.required_calls, are_wanted=True)
    yield from _wrong_calls(source, rule.forbidden_calls, are_wanted=False)


def _wrong_calls(source: Source, calls: Mapping[str, list[str]], are_wanted: bool) -> Iterator[Breach]:
    for caller, callees in calls.items():
        for function in source.named(caller):
            reached = set(map(spelling, source.reach(function.uses)))
            for callee in callees:
                if (spelling(callee) in reached) != are_wanted:
                    yield f"{function.name} {'never calls' if are_wanted else 'calls'} {callee}", function.at
