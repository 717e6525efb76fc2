"""The forms of the instructions that take an address."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from grader.mips.assembler.forms.table import (
    AT,
    COMPACT_FORMS,
    Basic,
    OutOfRangeError,
    define,
    following,
    is_short,
    is_unsigned_short,
    load_constant,
    load_in_halves,
)
from grader.support.words import signed

_ADDRESS_SHAPES = ("i", "i(r)", "(r)", "n", "n(r)", "n+i", "n+i(r)")
_FLOAT_ACCESSES = {"l.s": "lwc1", "l.d": "ldc1", "s.s": "swc1", "s.d": "sdc1"}


class Address(NamedTuple):
    """An operand such as `label+4($t0)`. The offset includes the label's address."""

    shape: str
    offset: int
    base: int | None

    @property
    def is_constant(self) -> bool:
        """A label's address always counts as large, whatever it turns out to be."""
        return self.shape[0] != "n"

    @property
    def is_near(self) -> bool:
        """Whether the offset is a constant that fits in the instruction itself."""
        return self.is_constant and is_short(self.offset)

    def add_base(self) -> list[Basic]:
        """Adds the base register to $at. It is empty for an address without one."""
        return [] if self.base is None else [Basic("addu", AT, AT, self.base)]

    def directly(self, name: str, register: int, further: int = 0) -> list[Basic]:
        """One instruction, which reaches `further` bytes past the address."""
        return [Basic(name, register, self.offset + further, self.base or 0)]

    def through_at(self, name: str, register: int, further: int = 0) -> list[Basic]:
        """Builds the upper half in $at, rounded so that the signed lower half makes up the rest."""
        upper, lower = divmod(self.offset + further + 0x8000, 0x10000)
        return [Basic("lui", AT, upper & 0xFFFF), *self.add_base(), Basic(name, register, lower - 0x8000, AT)]

    def piece(self, name: str, register: int, further: int) -> list[Basic]:
        """One of the two accesses of a doubleword or an unaligned value."""
        is_direct = self.shape == "(r)" or (self.shape == "i(r)" and self.is_near and not further)
        if is_direct:
            return self.directly(name, register, further)
        return self.through_at(name, register, further)


AddressForm = Callable[[str, int, Address], list[Basic]]


def _with_address(form: AddressForm, shape: str, name: str, register: int, *values: int) -> list[Basic]:
    if shape.endswith(")"):
        address = Address(shape, signed(sum(values[:-1])), values[-1])
    else:
        address = Address(shape, signed(sum(values)), None)
    return form(name, register, address)


def _define(mnemonics: str, register_kind: str, form: AddressForm) -> None:
    for shape in _ADDRESS_SHAPES:
        define(mnemonics, register_kind + shape, partial(_with_address, form, shape))


def _define_compact(mnemonics: str, register_kind: str) -> None:
    for name in mnemonics.split():
        for shape in ("n", "n(r)"):
            COMPACT_FORMS[name, register_kind + shape] = partial(_with_address, _compact, shape, name)


def _compact(name: str, register: int, address: Address) -> list[Basic]:
    """MARS keeps only the lower half of the label's address."""
    offset, base = (address.offset + 0x8000) % 0x10000 - 0x8000, address.base or 0
    if name == "la":
        return [Basic("addi", register, base, offset)]
    return [Basic(_FLOAT_ACCESSES.get(name, name), register, offset, base)]


def _load_address(_: str, d: int, address: Address) -> list[Basic]:
    offset, base = address.offset, address.base
    if base is None:
        return load_constant(d, offset) if address.is_constant else load_in_halves(d, offset)
    if address.shape == "(r)":
        return [Basic("addi", d, base, 0)]
    if address.is_constant and is_unsigned_short(offset):
        return [Basic("ori", AT, 0, offset), Basic("add", d, base, AT)]
    return [*load_in_halves(AT, offset), Basic("add", d, base, AT)]


def _integer_access(name: str, register: int, address: Address) -> list[Basic]:
    if address.is_near:
        return address.directly(name, register)
    if address.is_constant and is_unsigned_short(address.offset):
        if name == "swr" and address.base is None:
            raise OutOfRangeError("an address outside 32768 to 65535, which MARS cannot expand for it")
        return [Basic("ori", AT, 0, address.offset), *address.add_base(), Basic(name, register, 0, AT)]
    return address.through_at(name, register)


def _float_access(name: str, register: int, address: Address) -> list[Basic]:
    basic_name = _FLOAT_ACCESSES.get(name, name)
    if address.is_near and (basic_name == name or address.shape != "i(r)"):
        return address.directly(basic_name, register)
    return address.through_at(basic_name, register)


def _doubleword(name: str, register: int, address: Address) -> list[Basic]:
    word = f"{name[0]}w"
    return [*address.piece(word, register, 0), *address.piece(word, following(register), 4)]


def _unaligned_word(name: str, register: int, address: Address) -> list[Basic]:
    return [*address.piece(f"{name[1:]}l", register, 3), *address.piece(f"{name[1:]}r", register, 0)]


def _unaligned_half_load(name: str, d: int, address: Address) -> list[Basic]:
    upper = address.piece("lb" if name == "ulh" else "lbu", d, 1)
    return [*upper, *address.piece("lbu", AT, 0), Basic("sll", d, d, 8), Basic("or", d, d, AT)]


def _unaligned_half_store(_: str, s: int, address: Address) -> list[Basic]:
    rotate_right = [Basic("sll", AT, s, 24), Basic("srl", s, s, 8), Basic("or", s, s, AT)]
    rotate_back = [Basic("srl", AT, s, 24), Basic("sll", s, s, 8), Basic("or", s, s, AT)]
    return [*address.piece("sb", s, 0), *rotate_right, *address.piece("sb", s, 1), *rotate_back]


_define("la", "r", _load_address)
_define("lb lbu lh lhu lw lwl lwr ll sb sh sw swl swr sc", "r", _integer_access)
_define("lwc1 ldc1 swc1 sdc1 l.s l.d s.s s.d", "f", _float_access)
_define("ld sd", "r", _doubleword)
_define("ulw usw", "r", _unaligned_word)
_define("ulh ulhu", "r", _unaligned_half_load)
_define("ush", "r", _unaligned_half_store)
_define_compact("la lb lbu lh lhu lw lwl lwr ll sb sh sw swl swr sc", "r")
_define_compact("lwc1 ldc1 swc1 sdc1 l.s l.d s.s s.d", "f")
