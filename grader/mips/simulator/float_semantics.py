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
    stem, *middle, form = mnemonic.split(".")
    if stem == "c":
        registers = [(number, form) for number in operands[1:]]
    elif middle:
        registers = [(operands[0], middle[0]), (operands[1], form)]
    else:
        registers = [(number, form) for number in operands[: 2 if stem.startswith("mov") else 3]]
    if any(kind == "d" and number % 2 for number, kind in registers):
        return "odd_register()"

    first, *sources = (_value(*register) for register in registers)
    if stem == "c":
        return (
            f"{flag(operands[0])} = {first} {_OPERATORS[middle[0]]} {sources[0]}"
            if operands[0] < FLAGS
            else "pass"
        )
    if middle == ["w"]:
        return f"{first} = {stem}_to_word({sources[0]})"
    if stem in _OPERATORS:
        result = f"{sources[0]} {_OPERATORS[stem]} {sources[1]}"
    elif stem == "div":
        result = f"{sources[0]} / a if (a := {sources[1]}) else divide_by_zero({sources[0]}, a)"
    elif stem in ("sqrt", "cvt"):
        result = f"square_root({sources[0]})" if stem == "sqrt" else sources[0]
    else:
        return _move(stem, 2 if form == "d" else 1, *operands)
    return f"{first} = t if (t := {result}) == t else NaN"  # Java stores every NaN as the same bits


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
