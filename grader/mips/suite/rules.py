"""Reads an assignment's source rules."""

from collections.abc import Iterable

from grader.mips.machine import FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS
from grader.mips.suite.model import Ban, SourceRule
from grader.mips.suite.schema import RuleSection
from grader.support.document import Document


def read_rule(document: Document, index: int, rule: RuleSection) -> SourceRule:
    """A register is banned in all of its spellings. An allowed list always has $zero and $ra too."""
    allow = rule.allow
    bans = {
        "directives": _ban(rule.directives, None),
        "registers": _ban(
            _spellings(rule.registers),
            None if allow.registers is None else _spellings([*allow.registers, "$zero", "$ra"]),
        ),
        "base_registers": _ban(_spellings(rule.base_registers), None),
        "instructions": _ban(rule.instructions, allow.instructions),
        "pseudo_instructions": _ban(rule.pseudo_instructions, allow.pseudo_instructions),
        "syscalls": _ban(rule.syscalls, allow.syscalls),
    }
    if not rule.labels and not any(bans.values()):
        message = f"this rule bans nothing. Give it {', '.join(bans)}, labels or allow"
        raise document.error(["rules", index], message)
    return SourceRule(id=rule.id, says=rule.says, labels=tuple(rule.labels), **bans)


def _ban(listed: Iterable[str | int], only: Iterable[str | int] | None) -> Ban:
    return Ban(frozenset(listed), None if only is None else frozenset(only))


def _spellings(registers: Iterable[str]) -> list[str]:
    names = set(registers)
    numbers = {REGISTER_NUMBERS.get(name) for name in names}
    names |= {name for name, number in REGISTER_NUMBERS.items() if number in numbers}
    return list(names | set(FLOAT_REGISTER_NUMBERS) if "$f*" in names else names)
