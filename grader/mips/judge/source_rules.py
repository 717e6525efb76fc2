"""Checks what the student wrote, token by token, so that comments and strings never count."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from grader.mips.assembler.statement import Statement
from grader.mips.job import Unit
from grader.mips.machine import FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS
from grader.mips.names import label_of
from grader.mips.suite.model import SourceRule
from grader.mips.tokens import tokenize
from grader.results.finder import Finder
from grader.results.model import Finding, Kind
from grader.support.location import Location
from grader.support.text import count

_REGISTERS = {*REGISTER_NUMBERS, *FLOAT_REGISTER_NUMBERS}


def check_source_rules(
    unit: Unit,
    statements: Sequence[Statement],
    rules: Sequence[SourceRule],
    finding: Finder,
    is_own: Callable[[Location], bool],
) -> list[Finding]:
    """One finding for each broken rule, at its first line. Staff's lines do not count."""
    if not rules:
        return []
    lines = _without_unused_macros(list(_with_names_replaced(unit.lines)))
    # Most rules are about labels and directives, which few lines have.
    every = [(index, tokens) for index, tokens in enumerate(lines) if tokens]
    declaring = [(index, tokens) for index, tokens in every if tokens[0][0] == "." or ":" in tokens]
    findings = []
    for rule in rules:
        suspects = every if rule.registers or rule.base_registers else declaring
        by_line = {index: breach for index, tokens in suspects if (breach := _breach(rule, tokens))}
        for index, breach in _banned_instructions(rule, statements):
            by_line.setdefault(index, breach)
        breaches = [
            (unit.origins[index], breach)
            for index, breach in sorted(by_line.items())
            if is_own(unit.origins[index])
        ]
        if breaches:
            origin, breach = breaches[0]
            others = f" here and on {count(len(breaches) - 1, 'other line')}" if len(breaches) > 1 else ""
            findings.append(
                replace(finding(Kind.RULE, f"{breach}{others}. {rule.says}", origin), rule=rule.id)
            )
    return findings


def check_syscalls(
    public: Mapping[int, Location], hidden: Mapping[int, str], rules: Sequence[SourceRule], finding: Finder
) -> Iterator[Finding]:
    """Only a run shows which service a syscall asks for. For a hidden case, its line would tell too much."""
    for rule in rules:
        for service, location in sorted(public.items()):
            if service in rule.syscalls:
                yield replace(
                    finding(Kind.RULE, f"uses syscall {service}. {rule.says}", location), rule=rule.id
                )
        for service, case in sorted(hidden.items()):
            if service in rule.syscalls and service not in public:
                yield replace(
                    finding(Kind.RULE, f"uses syscall {service}. {rule.says}"), rule=rule.id, case=case
                )


def _banned_instructions(rule: SourceRule, statements: Sequence[Statement]) -> Iterator[tuple[int, str]]:
    """The index of each one's line, and what the line does wrong."""
    if not rule.instructions and not rule.pseudo_instructions:
        return
    for statement in statements:
        if statement.name in rule.instructions:
            yield statement.written_line, f"uses {statement.name}"
        elif statement.is_pseudo and statement.name in rule.pseudo_instructions:
            yield statement.written_line, f"uses {statement.name} as a pseudo-instruction"


def _with_names_replaced(lines: Sequence[str]) -> Iterator[list[str]]:
    """An .eqv name counts as what it stands for, where it is used."""
    names: dict[str, list[str]] = {}
    for line in lines:
        tokens = tokenize(line)
        if names:
            tokens = [part for token in tokens for part in names.get(token, (token,))]
        if len(tokens) > 2 and tokens[0].lower() == ".eqv":
            names[tokens[1]], tokens = tokens[2:10], []  # the cut keeps nested names from multiplying
        yield tokens


def _without_unused_macros(lines: list[list[str]]) -> list[list[str]]:
    """A macro that is never called, such as a leftover debugging aid, puts nothing in the program."""
    called = {token for tokens in lines if tokens and tokens[0].lower() != ".macro" for token in tokens[:3]}
    kept, is_unused = [], False
    for tokens in lines:
        if len(tokens) > 1 and tokens[0].lower() == ".macro":
            is_unused = tokens[1] not in called
        kept.append([] if is_unused else tokens)
        if is_unused and any(token.lower() == ".end_macro" for token in tokens):
            is_unused = False
    return kept


def _breach(rule: SourceRule, tokens: list[str]) -> str | None:
    label = label_of(tokens)
    if label and any(fnmatchcase(label, pattern) for pattern in rule.labels):
        return f"defines the label {label}"
    statement = tokens[2:] if label else tokens
    if statement and statement[0][0] == "." and statement[0].lower() in rule.directives:
        return f"uses {statement[0]}"
    if rule.registers:
        for token in statement:
            if token in _REGISTERS and token in rule.registers:
                return f"uses {token}"
    if statement[-3:-2] == ["("] and statement[-2] in rule.base_registers:
        return f"addresses memory from {statement[-2]}"
    return None
