"""32-bit words."""

WORD_MASK = 0xFFFFFFFF


def signed(word: int) -> int:
    """The number that the low 32 bits stand for in two's complement."""
    return ((word & WORD_MASK) ^ 0x80000000) - 0x80000000
