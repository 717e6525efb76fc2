"""Register names, and what else is the same in every memory map."""

REGISTER_NAMES = (
    *("$zero", "$at", "$v0", "$v1", "$a0", "$a1", "$a2", "$a3"),
    *(f"$t{number}" for number in range(8)),
    *(f"$s{number}" for number in range(8)),
    *("$t8", "$t9", "$k0", "$k1", "$gp", "$sp", "$fp", "$ra"),
)
REGISTER_NUMBERS = {
    spelling: number for number, name in enumerate(REGISTER_NAMES) for spelling in (name, f"${number}")
}
FLOAT_REGISTER_NUMBERS = {f"$f{number}": number for number in range(32)}
V0, A0, GP, SP, RA = 2, 4, 28, 29, 31
HI, LO = 32, 33
REGISTER_COUNT = 34

PAGE_BYTES = 4096

# A call is over when it jumps here: an address that no real program's code reaches.
RETURN_ADDRESS = 0x007FFFF0
