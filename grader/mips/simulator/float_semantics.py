"""What each dotted instruction, such as `add.s` or `cvt.w.d`, does, in Python. See semantics.py."""

from grader.mips.simulator.floats import FLAGS

_OPERATORS = {"add": "+", "sub": "-", "mul": "*", "eq": "==", "le": "<=", "lt": "<"}
_SIGN_CHANGES = {"abs": f" & {2**31 - 1}", "neg": f" ^ {2**31 - 1} ^ -1"}


def flag(number: int) -> str:
    """MARS reads flag 0 in place of one that does not exist."""
    return f"flags[{number if number < FLAGS else 0}]"


def _value(number: int, form: str) -> str:
    return {"w": f"F[{number}]", "s": f"Fs[{number}]", "d": f"Fd[{number // 2}]"}[form]


def float_statement(mnemonic: str, operands: tuple[int, ...]) -> str:
    """One line of Python. A double in an odd register assembles, and faults only when it runs."""
    stem, *middle, form = mnemonic.split(".")
    registers = _float_registers(stem, middle, form, operands)
    if any(kind == "d" and number % 2 for number, kind in registers):
        return "odd_register()"

    first, *sources = (_value(*register) for register in registers)
    if stem == "c":
        if operands[0] >= FLAGS:
            return "pass"
        return f"{flag(operands[0])} = {first} {_OPERATORS[middle[0]]} {sources[0]}"
    if middle == ["w"]:
        return f"{first} = {stem}_to_word({sources[0]})"
    if result := _arithmetic(stem, sources):
        return f"{first} = t if (t := {result}) == t else NaN"  # Java stores every NaN as the same bits
    return _move(stem, 2 if form == "d" else 1, *operands)


def _float_registers(
    stem: str, middle: list[str], form: str, operands: tuple[int, ...]
) -> list[tuple[int, str]]:
    """The operands that are float registers, each with the form that it is seen in: w, s or d."""
    if stem == "c":  # the first operand is a flag
        return [(number, form) for number in operands[1:]]
    if middle:  # a conversion, from `form` to the form in the middle
        return [(operands[0], middle[0]), (operands[1], form)]
    if stem.startswith("mov"):  # a third operand is the condition
        return [(number, form) for number in operands[:2]]
    return [(number, form) for number in operands]


def _arithmetic(stem: str, sources: list[str]) -> str | None:
    """The expression for the result. None for an instruction that works on bits."""
    if stem in _OPERATORS:
        return f"{sources[0]} {_OPERATORS[stem]} {sources[1]}"
    if stem == "div":
        return f"{sources[0]} / a if (a := {sources[1]}) else divide_by_zero({sources[0]}, a)"
    if stem == "sqrt":
        return f"square_root({sources[0]})"
    if stem == "cvt":
        return sources[0]
    return None


def _move(stem: str, width: int, target: int, source: int, condition: int = 0) -> str:
    """These copy bits, so even a NaN stays as it is. The sign is in the last word."""
    copies = "; ".join(f"F[{target + word}] = F[{source + word}]" for word in range(width))
    tests = {
        "movt": f"if {flag(condition)}: ",
        "movf": f"if not {flag(condition)}: ",
        "movn": f"if R[{condition}]: ",
        "movz": f"if not R[{condition}]: ",
    }
    return tests.get(stem, "") + copies + _SIGN_CHANGES.get(stem, "")
