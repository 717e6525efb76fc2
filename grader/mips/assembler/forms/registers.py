"""The forms of the instructions that work on registers and constants, or branch."""

from functools import partial

from grader.mips.assembler.forms.table import (
    AT,
    SKIP_ONE,
    Basic,
    Form,
    constant_to_at,
    define,
    following,
    is_short,
    is_unsigned_short,
    load_constant,
    load_in_halves,
    within,
)
from grader.support.words import signed


def _as_written(name: str, *operands: int) -> list[Basic]:
    return [Basic(name, *operands)]


def _short(value: int) -> int:
    return within(value, -0x8000, 0x7FFF)


def _both_precisions(stems: str) -> str:
    return " ".join(f"{stem}.{precision}" for stem in stems.split() for precision in "sd")


# Basic instructions. An optional operand gets its default.
define("nop syscall eret break", "", _as_written)
define("break", "i", lambda name, code: [Basic(name, within(code, 0, 0xFFFF))])
define("jr mfhi mflo mthi mtlo", "r", _as_written)
define("jalr", "r", lambda name, target: [Basic(name, 31, target)])
define("jalr clo clz mfc0 mtc0 mult multu div divu madd maddu msub msubu", "rr", _as_written)
define("teq tne tge tgeu tlt tltu", "rr", _as_written)
define("add addu sub subu mul and or xor nor slt sltu sllv srlv srav movn movz", "rrr", _as_written)
define("sll srl sra", "rri", lambda name, d, s, amount: [Basic(name, d, s, within(amount, 0, 31))])
define("slti sltiu", "rri", lambda name, d, s, value: [Basic(name, d, s, _short(value))])
define("teqi tnei tgei tgeiu tlti tltiu", "ri", lambda name, s, value: [Basic(name, s, _short(value))])
define("lui", "ri", lambda name, d, value: [Basic(name, d, within(value, 0, 0xFFFF))])
define("j jal", "n", _as_written)
define("bgez bgtz blez bltz bgezal bltzal", "rn", _as_written)
define("beq bne", "rrn", _as_written)

define("mfc1 mtc1", "rf", _as_written)
define(_both_precisions("add sub mul div"), "fff", _as_written)
define(_both_precisions("abs neg mov sqrt ceil.w floor.w round.w trunc.w cvt.w"), "ff", _as_written)
define("cvt.d.s cvt.d.w cvt.s.d cvt.s.w", "ff", _as_written)
define(_both_precisions("movn movz"), "ffr", _as_written)
for _names, _shape in ((_both_precisions("c.eq c.le c.lt"), "ff"), ("bc1f bc1t", "n")):
    define(_names, _shape, lambda name, *rest: [Basic(name, 0, *rest)])
    define(_names, f"i{_shape}", lambda name, flag, *rest: [Basic(name, within(flag, 0, 31), *rest)])
for _names, _shape in ((_both_precisions("movf movt"), "ff"), ("movf movt", "rr")):
    define(_names, _shape, lambda name, d, s: [Basic(name, d, s, 0)])
    define(_names, f"{_shape}i", lambda name, d, s, flag: [Basic(name, d, s, within(flag, 0, 31))])


def _absolute(_: str, d: int, s: int) -> list[Basic]:
    return [Basic("sra", AT, s, 31), Basic("xor", d, AT, s), Basic("subu", d, d, AT)]


def _move_pair(name: str, r: int, f: int) -> list[Basic]:
    single = name.removesuffix(".d")
    return [Basic(single, r, f), Basic(single, following(r), following(f))]


# Moves.
define("li", "ri", lambda _, d, value: load_constant(d, value))
define("move", "rr", lambda _, d, s: [Basic("addu", d, 0, s)])
define("not", "rr", lambda _, d, s: [Basic("nor", d, s, 0)])
define("neg negu", "rr", lambda name, d, s: [Basic(name.replace("neg", "sub"), d, 0, s)])
define("abs", "rr", _absolute)
define("mfc1.d mtc1.d", "rf", _move_pair)


def _add_constant(name: str, d: int, s: int, value: int) -> list[Basic]:
    if is_short(value):
        return [Basic("addi" if name == "add" else name, d, s, value)]
    return [*load_in_halves(AT, value), Basic(name.replace("i", ""), d, s, AT)]


def _combine_bits(name: str, d: int, s: int, value: int) -> list[Basic]:
    stem = name.removesuffix("i")
    if name == stem or is_unsigned_short(value):
        return [Basic(f"{stem}i", d, s, within(value, 0, 0xFFFF))]
    return [*load_in_halves(AT, value), Basic(stem, d, s, AT)]


define("add addi addiu", "rri", _add_constant)
define(
    "addu subu subiu",
    "rri",
    lambda name, d, s, n: [*load_in_halves(AT, n), Basic(name.replace("i", ""), d, s, AT)],
)
define(
    "sub subi mul", "rri", lambda name, d, s, n: [*constant_to_at(n), Basic(name.removesuffix("i"), d, s, AT)]
)
define("and andi or ori xor xori", "rri", _combine_bits)
define("and andi or ori xor xori", "ri", lambda name, d, value: _combine_bits(name, d, d, value))


def _define_on_register_or_constant(mnemonics: str, form: Form) -> None:
    define(mnemonics, "rrr", form)
    define(mnemonics, "rri", lambda name, d, s, value: [*constant_to_at(value), *form(name, d, s, AT)])


def _multiply(name: str, d: int, s: int, t: int) -> list[Basic]:
    if name == "mulu":
        return [Basic("multu", s, t), Basic("mflo", d)]
    # The product fits if its upper word is only the sign of its lower word, or 0 if it is unsigned.
    if name == "mulo":
        product = [Basic("mult", s, t), Basic("mfhi", AT), Basic("mflo", d), Basic("sra", d, d, 31)]
        fits = Basic("beq", AT, d, SKIP_ONE)
    else:
        product = [Basic("multu", s, t), Basic("mfhi", AT)]
        fits = Basic("beq", AT, 0, SKIP_ONE)
    return [*product, fits, Basic("break"), Basic("mflo", d)]


def _divide(name: str, d: int, s: int, t: int) -> list[Basic]:
    return [Basic(name.replace("rem", "div"), s, t), Basic("mfhi" if name.startswith("rem") else "mflo", d)]


def _set_on_equality(name: str, d: int, s: int, t: int) -> list[Basic]:
    difference = Basic("subu", d, s, t)
    if name == "seq":
        return [difference, Basic("ori", AT, 0, 1), Basic("sltu", d, d, AT)]
    return [difference, Basic("sltu", d, 0, d)]


def _as_less_than(name: str, d: int, left: int, right: int) -> tuple[Basic, bool]:
    """An ordering such as `sgt` or `bleu` as an slt that sets `d`, and whether its answer is negated."""
    relation = name[1:3]
    if relation in ("gt", "le"):
        left, right = right, left
    return Basic(f"slt{name[3:]}", d, left, right), relation in ("ge", "le")


def _set_on_order(name: str, d: int, s: int, t: int) -> list[Basic]:
    test, is_negated = _as_less_than(name, d, s, t)
    if is_negated:
        return [test, Basic("ori", AT, 0, 1), Basic("subu", d, AT, d)]
    return [test]


def _rotate(name: str, d: int, s: int, amount: int, *, by_register: bool) -> list[Basic]:
    shift, back = ("sll", "srl") if name == "rol" else ("srl", "sll")
    if by_register:
        return [
            Basic("subu", AT, 0, amount),
            Basic(f"{back}v", AT, s, AT),
            Basic(f"{shift}v", d, s, amount),
            Basic("or", d, d, AT),
        ]
    return [
        Basic(back, AT, s, -within(amount, 0, 31) % 32),
        Basic(shift, d, s, amount),
        Basic("or", d, d, AT),
    ]


_define_on_register_or_constant("mulu mulo mulou", _multiply)
_define_on_register_or_constant("div divu rem remu", _divide)
# Only a divisor in a register is checked for zero.
define(
    "div divu rem remu",
    "rrr",
    lambda name, d, s, t: [Basic("bne", t, 0, SKIP_ONE), Basic("break"), *_divide(name, d, s, t)],
)
_define_on_register_or_constant("seq sne", _set_on_equality)
_define_on_register_or_constant("sge sgeu sgt sgtu sle sleu", _set_on_order)
define("rol ror", "rrr", partial(_rotate, by_register=True))
define("rol ror", "rri", partial(_rotate, by_register=False))


def _branch_on_order(name: str, s: int, t: int, target: int) -> list[Basic]:
    test, is_negated = _as_less_than(name, AT, s, t)
    return [test, Basic("beq" if is_negated else "bne", AT, 0, target)]


def _branch_on_constant(name: str, s: int, value: int, target: int) -> list[Basic]:
    if is_short(value) and name[1:3] in ("ge", "lt"):
        branch = "beq" if name[1:3] == "ge" else "bne"
        return [Basic(f"slti{name[3:]}", AT, s, value), Basic(branch, AT, 0, target)]
    # The next two are MARS's faulty shortcuts: s - 1 can overflow, and value + 1 can wrap.
    if is_short(value) and name == "ble":
        return [Basic("addi", AT, s, -1), Basic("slti", AT, AT, value), Basic("bne", AT, 0, target)]
    if not is_short(value) and name in ("bgt", "ble"):
        test = _branch_on_order("bge" if name == "bgt" else "blt", s, AT, target)
        return [*load_in_halves(AT, signed(value + 1)), *test]
    return [*constant_to_at(value), *_branch_on_order(name, s, AT, target)]


define("b", "n", lambda _, target: [Basic("bgez", 0, target)])
define("beqz bnez", "rn", lambda name, s, target: [Basic(name[:3], s, 0, target)])
define("beq bne", "rin", lambda name, s, value, target: [*constant_to_at(value), Basic(name, AT, s, target)])
define("bge bgeu bgt bgtu ble bleu blt bltu", "rrn", _branch_on_order)
define("bge bgeu bgt bgtu ble bleu blt bltu", "rin", _branch_on_constant)
