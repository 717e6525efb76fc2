"""What each basic instruction does, in Python.

R is the registers, F the float registers' bits, and M the words of memory, all signed. Fs and Fd are F seen
as floats and as doubles, and S has the last store to each word. Only numbers that the assembler decoded are
ever put into this code, never source text.
"""

from grader.mips.assembler.forms import Basic
from grader.mips.machine import HI, LO, RA, STACK_END
from grader.mips.simulator.float_semantics import flag, float_statement
from grader.support.words import signed

DISCARD = 34
"""The extra register that takes writes to $zero."""

_MAX, _MIN, _SPAN = 2**31 - 1, -(2**31), 2**32


def _wrapped(value: str) -> str:
    return f"t if {_MIN} <= (t := {value}) <= {_MAX} else (t + {-_MIN} & {_SPAN - 1}) - {-_MIN}"


def _checked(value: str) -> str:
    return f"t if {_MIN} <= (t := {value}) <= {_MAX} else overflow()"


def _unsigned(value: str) -> str:
    return f"({value} & {_SPAN - 1})"


def _sign_extended(value: str, bits: int) -> str:
    return f"({value} ^ {1 << bits - 1}) - {1 << bits - 1}"


# In a template, {0} to {2} are the operands as numbers, and {r0} or {flag0} what they name.
_ADDRESS = "{r2} + {1}"
_LOAD_WORD = f"M[a] if (a := {_ADDRESS}) in M else load_word(a)"
_STORE_WORD = f"a = a if (a := {_ADDRESS}) in M else touch(a, 4, True); S[a] = {{here}}; M[a] = "
# Some bytes of the stack's last word, and of kernel space, fault although their word exists.
_BYTE_IS_AT_HAND = f"(w := (a := {_ADDRESS}) & -4) in M and 0 < a < {STACK_END - 4}"
_LOAD_BYTE = f"(M[w] >> (a & 3) * 8 & 255 if {_BYTE_IS_AT_HAND} else load_unsigned(a, 1))"
_STORE_BYTE = (
    f"if {_BYTE_IS_AT_HAND}: S[w] = {{here}}; a = (a & 3) * 8; "
    f"M[w] = {_wrapped('M[w] ^ ((M[w] >> a ^ {r0}) & 255) << a')}\n"
    "else: store_part(a, 1, {r0}, {here})"
)
_PRODUCTS = {"": "{r0} * {r1}", "u": f"{_unsigned('{r0}')} * {_unsigned('{r1}')}"}

# These give the value of the first operand's register.
_VALUES = {
    "add": _checked("{r1} + {r2}"),
    "addi": _checked("{r1} + {2}"),
    "sub": _checked("{r1} - {r2}"),
    "addu": _wrapped("{r1} + {r2}"),
    "addiu": _wrapped("{r1} + {2}"),
    "subu": _wrapped("{r1} - {r2}"),
    "mul": "set_product({r1} * {r2})",
    "and": "{r1} & {r2}",
    "andi": "{r1} & {2}",
    "or": "{r1} | {r2}",
    "ori": "{r1} | {2}",
    "xor": "{r1} ^ {r2}",
    "xori": "{r1} ^ {2}",
    "nor": "~({r1} | {r2})",
    "lui": f"{_sign_extended('{1}', 16)} << 16",
    "slt": "1 if {r1} < {r2} else 0",
    "slti": "1 if {r1} < {2} else 0",
    "sltu": f"1 if {_unsigned('{r1}')} < {_unsigned('{r2}')} else 0",
    "sltiu": f"1 if {_unsigned('{r1}')} < {_unsigned('{2}')} else 0",
    "sll": _wrapped("{r1} << {2}"),
    "sllv": _wrapped("{r1} << ({r2} & 31)"),
    "srl": f"{_unsigned('{r1}')} >> {{2}} if {{2}} else {{r1}}",
    "srlv": f"{_unsigned('{r1}')} >> t if (t := {{r2}} & 31) else {{r1}}",
    "sra": "{r1} >> {2}",
    "srav": "{r1} >> ({r2} & 31)",
    "clz": f"32 - {_unsigned('{r1}')}.bit_length()",
    "clo": f"32 - {_unsigned('~{r1}')}.bit_length()",
    "movn": "{r1} if {r2} else {r0}",
    "movz": "{r0} if {r2} else {r1}",
    "movt": "{r1} if {flag2} else {r0}",
    "movf": "{r0} if {flag2} else {r1}",
    "mfhi": f"R[{HI}]",
    "mflo": f"R[{LO}]",
    "mfc0": "C0.get({1}, 0)",
    "mfc1": "F[{1}]",
    "lw": _LOAD_WORD,
    "ll": _LOAD_WORD,
    "lbu": _LOAD_BYTE,
    "lhu": f"load_unsigned({_ADDRESS}, 2)",
    "lb": _sign_extended(_LOAD_BYTE, 8),
    "lh": _sign_extended(f"load_unsigned({_ADDRESS}, 2)", 16),
    "lwl": f"load_left({_ADDRESS}, {{r0}})",
    "lwr": f"load_right({_ADDRESS}, {{r0}})",
}
_TRAP_TESTS = {
    "eq": "{r0} == X",
    "ne": "{r0} != X",
    "ge": "{r0} >= X",
    "lt": "{r0} < X",
    "geu": f"{_unsigned('{r0}')} >= {_unsigned('X')}",
    "ltu": f"{_unsigned('{r0}')} < {_unsigned('X')}",
}
_STATEMENTS = {
    **{name: f"{{d}} = {value}" for name, value in _VALUES.items()},
    **{f"t{test}": f"if {text.replace('X', '{r1}')}: trap()" for test, text in _TRAP_TESTS.items()},
    **{
        f"t{test[:2]}i{test[2:]}": f"if {text.replace('X', '{1}')}: trap()"
        for test, text in _TRAP_TESTS.items()
    },
    **{f"mult{sign}": f"set_product({product})" for sign, product in _PRODUCTS.items()},
    **{f"madd{sign}": f"set_product(accumulator() + {product})" for sign, product in _PRODUCTS.items()},
    **{f"msub{sign}": f"set_product(accumulator() - {product})" for sign, product in _PRODUCTS.items()},
    "div": "divide({r0}, {r1})",
    "divu": f"divide({_unsigned('{r0}')}, {_unsigned('{r1}')})",
    "mthi": f"R[{HI}] = {{r0}}",
    "mtlo": f"R[{LO}] = {{r0}}",
    "mtc0": "if {1} in C0: C0[{1}] = {r0}",
    "mtc1": "F[{1}] = {r0}",
    "sw": _STORE_WORD + "{r0}",
    "sc": _STORE_WORD + "{r0}; {d} = 1",
    "sb": _STORE_BYTE,
    "sh": f"store_part({_ADDRESS}, 2, {{r0}}, {{here}})",
    "swl": f"store_left({_ADDRESS}, {{r0}}, {{here}})",
    "swr": f"store_right({_ADDRESS}, {{r0}}, {{here}})",
    "lwc1": f"F[{{0}}] = {_LOAD_WORD}",
    "swc1": _STORE_WORD + "F[{0}]",
    "ldc1": f"load_double({{0}}, {_ADDRESS})",
    "sdc1": f"store_double({{0}}, {_ADDRESS}, {{here}})",
    "nop": "pass",
    "break": "breakpoint_trap()",
    "syscall": "syscall({here})",
}
# A branch's last operand is its target.
BRANCH_TESTS = {
    "beq": "{r0} == {r1}",
    "bne": "{r0} != {r1}",
    "bgez": "{r0} >= 0",
    "bgtz": "{r0} > 0",
    "blez": "{r0} <= 0",
    "bltz": "{r0} < 0",
    "bgezal": "{r0} >= 0",
    "bltzal": "{r0} < 0",
    "bc1t": "{flag0}",
    "bc1f": "not {flag0}",
    "j": "True",
    "jal": "True",
}
_LINKING = ("jal", "bgezal", "bltzal")
# What these do first, and where they then go.
_COMPUTED_JUMPS = {
    "jr": ("", "{r0}"),
    "jalr": ("{d} = {back}; ", "{r1}"),  # it links first, so `jalr $ra, $ra` falls through
    "eret": ("C0[12] &= ~2; ", "C0[14]"),
}


def _fill(template: str, instruction: Basic, address: int) -> str:
    operands = instruction.operands
    registers = {f"r{index}": f"R[{operand}]" if operand else "0" for index, operand in enumerate(operands)}
    if "{flag" in template:
        registers |= {f"flag{index}": flag(operand) for index, operand in enumerate(operands)}
    destination = f"R[{operands[0] or DISCARD}]" if operands else ""
    return template.format(*operands, **registers, d=destination, here=address, back=signed(address + 4))


def statement(instruction: Basic, address: int) -> str:
    """The Python, of one line or more, for an instruction that neither branches nor jumps."""
    name = instruction.name
    if "." in name:
        return float_statement(name, instruction.operands)
    # `li` and `move` are so common that skipping their overflow test pays.
    if name in ("addu", "addiu", "addi") and instruction.operands[1] == 0:
        return _fill("{d} = {r2}" if name == "addu" else "{d} = {2}", instruction, address)
    return _fill(_STATEMENTS[name], instruction, address)


def branch(instruction: Basic, address: int) -> tuple[str, str]:
    """The test, and what happens before the jump when it holds."""
    is_certain = instruction.name == "bgez" and instruction.operands[0] == 0
    test = "True" if is_certain else _fill(BRANCH_TESTS[instruction.name], instruction, address)
    link = f"R[{RA}] = {signed(address + 4)}; " if instruction.name in _LINKING else ""
    return test, link


def computed_jump(instruction: Basic, address: int) -> tuple[str, str] | None:
    """What happens before the jump, and the target."""
    if instruction.name not in _COMPUTED_JUMPS:
        return None
    before, target = _COMPUTED_JUMPS[instruction.name]
    return _fill(before, instruction, address), _unsigned(_fill(target, instruction, address))
