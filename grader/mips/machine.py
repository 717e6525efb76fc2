"""Register names and the memory map of MARS's default configuration."""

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
TEXT_START, TEXT_END = 0x00400000, 0x00800000
EXTERN_START = 0x10000000
GLOBAL_POINTER = 0x10008000
STATIC_START = 0x10010000
HEAP_START = 0x10040000
DATA_END = 0x10400000
STACK_START = 0x7FC00000
STACK_POINTER = 0x7FFFEFFC
STACK_END = 0x80000000

# A call is over when it jumps here: a valid text address that no real program's code reaches.
RETURN_ADDRESS = 0x007FFFF0
