"""Which operands each of SPIM's mnemonics takes, and the basic instructions that it becomes.

The lengths of the expansions, and what they leave in $at, are those of SPIM. A label that is already
defined has become a number by the time that a form is chosen, so `n` in a constant is one that comes later.
"""

import struct
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from grader.mips.assembler.forms import table
from grader.mips.assembler.forms.table import (
    AT,
    SKIP_ONE,
    SKIP_TWO,
    Basic,
    Form,
    OutOfRangeError,
    following,
    is_short,
    is_unsigned_short,
    load_in_halves,
    within,
)
from grader.mips.dialects.spim.numbers import as_single
from grader.support.words import signed

FORMS: dict[str, dict[str, Form]] = {}
"""By mnemonic, then by shape."""
TAKE_NO_SUMS = frozenset(("sll", "srl", "sra", "sllv", "srlv", "srav", "break"))
EXPECTED_RANGES = {
    **dict.fromkeys(("addi", "addiu", "slti", "sltiu"), range(-0x8000, 0x8000)),
    **dict.fromkeys(("andi", "ori", "xori", "lui"), range(0x10000)),
    **dict.fromkeys(("sll", "srl", "sra", "rol", "ror"), range(32)),
}
"""SPIM warns of a constant outside its range, and assembles it all the same."""
COMPARISONS = (
    *("f", "un", "eq", "ueq", "olt", "ult", "ole", "ule"),
    *("sf", "ngle", "seq", "ngl", "lt", "nge", "le", "ngt"),
)
"""Of floats. The place of each is the number that MIPS gives to its condition."""

_define = partial(table.define, table=FORMS)


class _Number(NamedTuple):
    value: int
    is_known: bool = True
    """One that is not always gets the longest expansion."""

    @property
    def is_zero(self) -> bool:
        return self.is_known and not self.value

    def plus(self, more: int) -> "_Number":
        return _Number(signed(self.value + more), self.is_known)


def _define_with_number(mnemonics: str, shape: str, form: Form) -> None:
    """The shape has one `i`, which the form gets as a _Number."""
    at = shape.index("i")

    def known(name: str, *values: int) -> list[Basic]:
        return form(name, *values[:at], _Number(values[at]), *values[at + 1 :])

    def later(name: str, *values: int) -> list[Basic]:
        number = _Number(signed(values[at] + values[at + 1]), is_known=False)
        return form(name, *values[:at], number, *values[at + 2 :])

    _define(mnemonics, shape, known)
    _define(mnemonics, shape.replace("i", "n+i"), later)


def _define_with_short_form(mnemonics: str, form: Form) -> None:
    """`addi $t0, 1` means `addi $t0, $t0, 1`."""
    _define_with_number(mnemonics, "rri", form)
    _define_with_number(mnemonics, "ri", lambda name, d, number: form(name, d, d, number))


def _as_written(name: str, *operands: int) -> list[Basic]:
    return [Basic(name, *operands)]


def _both(stems: str) -> str:
    return " ".join(f"{stem}.s {stem}.d" for stem in stems.split())


def _known(number: _Number) -> int:
    if not number.is_known:
        raise OutOfRangeError("a constant, or a label that an earlier line defines")
    return number.value


def _load(d: int, number: _Number) -> list[Basic]:
    if number.is_known and is_unsigned_short(number.value):
        return [Basic("ori", d, 0, number.value)]
    if number.is_known and not number.value & 0xFFFF:
        return [Basic("lui", d, number.value >> 16 & 0xFFFF)]
    return load_in_halves(d, number.value)


def _with_constant(name: str, d: int, s: int, number: _Number) -> list[Basic]:
    """For `addi` and its like. A constant that does not fit goes through $at."""
    fits = is_unsigned_short if name in ("andi", "ori", "xori") else is_short
    if number.is_known and fits(number.value):
        return [Basic(name, d, s, number.value)]
    if s == 0 and name in ("ori", "addi", "addiu"):
        return _load(d, number)
    return [*_load(AT, number), Basic(name.replace("i", ""), d, s, AT)]


def _immediate_name(name: str) -> str:
    return f"{name[:-1]}iu" if name.endswith("u") else f"{name}i"


def _on_register(form: Form, name: str, d: int, s: int, number: _Number) -> list[Basic]:
    """The form for a register, with the constant in $zero or in $at."""
    if number.is_zero:
        return form(name, d, s, 0)
    return [*_load(AT, number), *form(name, d, s, AT)]


# Arithmetic, bits and moves.
_define("nop syscall eret", "", _as_written)
_define("ssnop sync", "", lambda _: [Basic("nop")])
_define("mfhi mflo mthi mtlo", "r", _as_written)
_define("clo clz mult multu madd maddu msub msubu div divu teq tne tge tgeu tlt tltu", "rr", _as_written)
_define("add addu sub subu mul and or xor nor slt sltu sllv srlv srav movn movz", "rrr", _as_written)
_define("sll srl sra sllv srlv srav", "rri", lambda name, d, s, n: [Basic(name[:3], d, s, n & 31)])
_define("sllv srlv srav", "ri", lambda name, d, n: [Basic(name[:3], d, d, n & 31)])
_define("sll srl sra", "rrr", lambda name, d, s, t: [Basic(f"{name}v", d, s, t)])
_define_with_short_form("addi addiu slti sltiu andi ori xori", _with_constant)
_define_with_short_form(
    "add addu and or xor slt sltu", lambda name, d, s, n: _with_constant(_immediate_name(name), d, s, n)
)
_define_with_short_form(
    "sub subu",
    lambda name, d, s, n: _with_constant(f"addi{name[3:]}", d, s, _Number(signed(-_known(n)))),
)
_define_with_short_form("nor", partial(_on_register, _as_written))
_define_with_number("li", "ri", lambda _, d, number: _load(d, number))
_define("move", "rr", lambda _, d, s: [Basic("addu", d, 0, s)])
_define("not", "rr", lambda _, d, s: [Basic("nor", d, s, 0)])
_define("neg negu", "rr", lambda name, d, s: [Basic(f"sub{name[3:]}", d, 0, s)])
_define(
    "teqi tnei tgei tgeiu tlti tltiu",
    "ri",
    lambda name, s, n: [Basic(name, s, _sign_extended(within(n, 0, 0xFFFF)))],
)


def _sign_extended(half: int) -> int:
    return (half + 0x8000) % 0x10000 - 0x8000


def _break(name: str, code: int) -> list[Basic]:
    if code == 1:
        raise OutOfRangeError("another code than 1, which SPIM keeps for its debugger")
    return [Basic(name, code & 0xFFFF)]


def _load_upper(name: str, d: int, number: _Number) -> list[Basic]:
    """A constant that is too large is loaded whole, and not shifted."""
    if number.is_known and is_unsigned_short(number.value):
        return [Basic(name, d, number.value)]
    return _load(d, number)


def _absolute(_: str, d: int, s: int) -> list[Basic]:
    copy = [] if d == s else [Basic("addu", d, 0, s)]
    return [*copy, Basic("bgez", s, SKIP_ONE), Basic("sub", d, 0, s)]


def _rotate(name: str, d: int, s: int, t: int) -> list[Basic]:
    shift, back = ("sllv", "srlv") if name == "rol" else ("srlv", "sllv")
    return [Basic("subu", AT, 0, t), Basic(back, AT, s, AT), Basic(shift, d, s, t), Basic("or", d, d, AT)]


def _rotate_by_constant(name: str, d: int, s: int, number: _Number) -> list[Basic]:
    shift, back = ("sll", "srl") if name == "rol" else ("srl", "sll")
    amount = _known(number)
    return [Basic(back, AT, s, -amount & 31), Basic(shift, d, s, amount & 31), Basic("or", d, d, AT)]


_define("break", "i", _break)
_define_with_number("lui", "ri", _load_upper)
_define("abs", "rr", _absolute)
_define("rol ror", "rrr", _rotate)
_define_with_number("rol ror", "rri", _rotate_by_constant)


# Multiplying and dividing. With $zero as its destination, a statement only sets HI and LO.
def _quotient(name: str, d: int, s: int, t: int) -> list[Basic]:
    division = Basic(f"div{name[3:]}", s, t)
    if d == 0:
        return [division]
    return [division, Basic("mfhi" if name.startswith("rem") else "mflo", d)]


def _divide(name: str, d: int, s: int, t: int) -> list[Basic]:
    check = [] if d == 0 else [Basic("bne", t, 0, SKIP_ONE), Basic("break")]
    return [*check, *_quotient(name, d, s, t)]


def _divide_by_constant(name: str, d: int, s: int, number: _Number) -> list[Basic]:
    if number.is_zero:
        raise OutOfRangeError("a divisor that is not 0")
    return _on_register(_quotient, name, d, s, number)


def _checked_product(name: str, d: int, s: int, t: int) -> list[Basic]:
    product = Basic("mult" if name == "mulo" else "multu", s, t)
    if d == 0:
        return [product]
    check = [Basic("beq", AT, 0, SKIP_ONE)]
    if name == "mulo":
        check = [Basic("mflo", d), Basic("sra", d, d, 31), Basic("beq", AT, d, SKIP_ONE)]
    return [product, Basic("mfhi", AT), *check, Basic("break"), Basic("mflo", d)]


def _checked_product_with_constant(name: str, d: int, s: int, number: _Number) -> list[Basic]:
    return _load(d, number) if number.is_zero else _on_register(_checked_product, name, d, s, number)


_define("div divu rem remu", "rrr", _divide)
_define_with_number("div divu rem remu", "rri", _divide_by_constant)
_define("mulo mulou", "rrr", _checked_product)
_define_with_number("mulo mulou", "rri", _checked_product_with_constant)
_define_with_number("mul", "rri", lambda name, d, s, number: [*_load(AT, number), Basic(name, d, s, AT)])


# Comparing and branching.
def _set_on(name: str, d: int, s: int, t: int) -> list[Basic]:
    relation, less_than = name[1:3], f"slt{name[3:]}"
    onwards = Basic("beq", 0, 0, SKIP_ONE)
    if relation == "gt":
        return [Basic(less_than, d, t, s)]
    if relation in ("eq", "ne"):
        if_equal = int(relation == "eq")
        unequal, equal = Basic("ori", d, 0, 1 - if_equal), Basic("ori", d, 0, if_equal)
        return [Basic("beq", s, t, SKIP_TWO), unequal, onwards, equal]
    strictly = Basic(less_than, d, s, t) if relation == "le" else Basic(less_than, d, t, s)
    return [Basic("bne", s, t, SKIP_TWO), Basic("ori", d, 0, 1), onwards, strictly]


def _branch_on_order(name: str, s: int, t: int, target: int) -> list[Basic]:
    relation = name[1:3]
    left, right = (t, s) if relation in ("gt", "le") else (s, t)
    branch = "bne" if relation in ("gt", "lt") else "beq"
    return [Basic(f"slt{name[3:]}", AT, left, right), Basic(branch, AT, 0, target)]


def _branch_on_constant(name: str, s: int, number: _Number, target: int) -> list[Basic]:
    """`bgt` and `ble` add 1 to the constant, which wraps for the largest."""
    branch = Basic("beq" if name[1] == "g" else "bne", AT, 0, target)
    if name in ("bgtu", "bleu"):
        if_equal = Basic("beq", s, AT, SKIP_TWO if name == "bgtu" else target)
        return [*_load(AT, number), if_equal, Basic("sltu", AT, s, AT), branch]
    bound = number.plus(1) if name in ("bgt", "ble") else number
    return [*_with_constant(f"slti{name[3:]}", AT, s, bound), branch]


def _branch_on_equal_constant(name: str, s: int, number: _Number, target: int) -> list[Basic]:
    if number.is_zero:
        return [Basic(name, 0, s, target)]
    return [*_load(AT, number), Basic(name, AT, s, target)]


_define("seq sne sge sgeu sgt sgtu sle sleu", "rrr", _set_on)
_define_with_number("seq sne sge sgeu sgt sgtu sle sleu", "rri", partial(_on_register, _set_on))
_define("beq bne beql bnel", "rrn", _as_written)
_define_with_number("beq bne beql bnel", "rin", _branch_on_equal_constant)
_define("bgez bgtz blez bltz bgezal bltzal bgezl bgtzl blezl bltzl bgezall bltzall", "rn", _as_written)
_define("beqz bnez", "rn", lambda name, s, target: [Basic(name[:3], s, 0, target)])
_define("bge bgeu bgt bgtu ble bleu blt bltu", "rrn", _branch_on_order)
_define_with_number("bge bgeu bgt bgtu ble bleu blt bltu", "rin", _branch_on_constant)
_define("b bal", "n", lambda name, target: [Basic(f"bgez{name[1:]}", 0, target)])
_define("j jr", "n", lambda _, target: [Basic("j", target)])
_define("j jr", "r rr", lambda _, *registers: [Basic("jr", registers[-1])])
_define("jal jalr", "n", lambda _, target: [Basic("jal", target)])
_define("jal jalr", "r", lambda _, s: [Basic("jalr", 31, s)])
_define("jal jalr", "rr", lambda _, d, s: [Basic("jalr", d, s)])


# Floats, and the coprocessors' registers.
def _flag(number: int) -> int:
    return within(number, 0, 7)


def _compare(name: str, flag: int, left: int, right: int) -> list[Basic]:
    """SPIM 8.0 sets the flag whose number is four times the one that was asked for."""
    _, condition, precision = name.split(".")
    flag = 4 * _flag(flag)
    if condition in ("eq", "lt", "le"):
        return [Basic(name, flag, left, right)]
    return [Basic(f"compare.{precision}", flag, left, right, COMPARISONS.index(condition))]


def _load_real(name: str, f: int, bits: int) -> list[Basic]:
    data = bits.to_bytes(8, "little")
    if name == "li.s":
        data = struct.pack("<f", as_single(struct.unpack("<d", data)[0]))
    registers = (f,) if name == "li.s" else (f, following(f))
    expansion = []
    for register, (word,) in zip(registers, struct.iter_unpack("<i", data), strict=True):
        expansion += [*_load(AT, _Number(word)), Basic("mtc1", AT, register)]
    return expansion


def _move_pair(name: str, r: int, f: int) -> list[Basic]:
    return [Basic(name[:4], r, f), Basic(name[:4], following(r), following(f))]


_define("mfc0 mtc0 mfc1 mtc1", "rf rr", _as_written)
_define("mfc1.d mtc1.d", "rf rr", _move_pair)
_define("li.s li.d", "fx", _load_real)
_define(_both("add sub mul div"), "fff", _as_written)
_define(_both("abs neg mov sqrt ceil.w floor.w round.w trunc.w cvt.w"), "ff", _as_written)
_define("cvt.d.s cvt.d.w cvt.s.d cvt.s.w", "ff", _as_written)
_define(_both("movn movz"), "ffr", _as_written)
_define(_both("movf movt"), "ffi", lambda name, d, s, flag: [Basic(name, d, s, _flag(flag))])
_define("movf movt", "rri", lambda name, d, s, flag: [Basic(name, d, s, _flag(flag))])
_define("bc1f bc1t bc1fl bc1tl", "n", lambda name, target: [Basic(name, 0, target)])
_define("bc1f bc1t bc1fl bc1tl", "in", lambda name, flag, target: [Basic(name, _flag(flag), target)])
for _condition in COMPARISONS:
    _define(_both(f"c.{_condition}"), "ff", lambda name, left, right: _compare(name, 0, left, right))
    _define(_both(f"c.{_condition}"), "iff", _compare)


# Loads and stores.
_AddressForm = Callable[[str, int, _Number, int], list[Basic]]
"""Takes the mnemonic, its register, the offset and the base."""
_FLOAT_ACCESSES = {"l.s": "lwc1", "l.d": "ldc1", "s.s": "swc1", "s.d": "sdc1"}


def _with_address(form: _AddressForm, shape: str, name: str, register: int, *values: int) -> list[Basic]:
    *terms, base = values if shape.endswith(")") else (*values, 0)
    return form(name, register, _Number(signed(sum(terms)), is_known=shape[0] != "n"), base)


def _define_with_address(mnemonics: str, kind: str, form: _AddressForm) -> None:
    for shape in ("i", "i(r)", "(r)", "n", "n(r)", "n+i", "n+i(r)"):
        _define(mnemonics, kind + shape, partial(_with_address, form, shape))


def _access(name: str, register: int, offset: _Number, base: int) -> list[Basic]:
    """SPIM takes an offset from 32768 to 65535 to fit, and so it counts as negative."""
    name, lower = _FLOAT_ACCESSES.get(name, name), _sign_extended(offset.value)
    if offset.is_known and -0x8000 <= offset.value <= 0xFFFF:
        return [Basic(name, register, lower, base)]
    upper = Basic("lui", AT, offset.value - lower >> 16 & 0xFFFF)
    with_base = [Basic("addu", AT, AT, base)] if base else []
    return [upper, *with_base, Basic(name, register, lower, AT)]


def _doubleword(name: str, r: int, offset: _Number, base: int) -> list[Basic]:
    word = f"{name[0]}w"
    return [*_access(word, r, offset, base), *_access(word, following(r), offset.plus(4), base)]


def _unaligned_word(name: str, r: int, offset: _Number, base: int) -> list[Basic]:
    return [*_access(f"{name[1:]}l", r, offset.plus(3), base), *_access(f"{name[1:]}r", r, offset, base)]


def _unaligned_half_load(name: str, d: int, offset: _Number, base: int) -> list[Basic]:
    upper = _access(f"lb{name[3:]}", d, offset.plus(1), base)
    return [*upper, *_access("lbu", AT, offset, base), Basic("sll", d, d, 8), Basic("or", d, d, AT)]


def _unaligned_half_store(_: str, s: int, offset: _Number, base: int) -> list[Basic]:
    lower, upper = _access("sb", s, offset, base), _access("sb", s, offset.plus(1), base)
    there, back = (_rotate_by_constant(way, s, s, _Number(8)) for way in ("ror", "rol"))
    return [*lower, *there, *upper, *back]


_define_with_address(
    "la", "r", lambda _, d, offset, base: _with_constant("addi" if base else "ori", d, base, offset)
)
_define_with_address("lb lbu lh lhu lw lwl lwr ll sb sh sw swl swr sc", "r", _access)
_define_with_address("lwc1 ldc1 swc1 sdc1 l.s l.d s.s s.d", "f", _access)
_define_with_address("s.s s.d", "r", _access)  # any register's name stands for its number there
_define_with_address("ld sd", "r", _doubleword)
_define_with_address("ulw usw", "r", _unaligned_word)
_define_with_address("ulh ulhu", "r", _unaligned_half_load)
_define_with_address("ush", "r", _unaligned_half_store)
