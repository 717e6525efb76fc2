"""Random programs that stand for independent work, where real work is too scarce."""

from collections.abc import Iterator
from itertools import count
from random import Random

_REGISTERS = [f"$t{number}" for number in range(6)] + ["$s0", "$s1", "$a0", "$a1"]
_VARIABLES = ["size", "index", "total", "best", "step"]


def made_up(seed: object, suffix: str, functions: int = 6) -> str:
    """Each function has about 45 lines of MIPS, or 25 of C."""
    chance, labels = Random(str(seed)), count()
    if suffix == ".c":
        return "".join(_c_function(chance, number) for number in range(functions))
    lines = [
        ".text",
        "main:",
        *(f"    jal task{number}" for number in range(functions)),
        "    li $v0, 10",
        "    syscall",
    ]
    for number in range(functions):
        lines += f"task{number}:", "    addi $sp, $sp, -4", "    sw $ra, 0($sp)"
        lines += _mips_block(chance, labels, 10, depth=0)
        lines += "    move $v0, $t0", "    lw $ra, 0($sp)", "    addi $sp, $sp, 4", "    jr $ra"
    return "\n".join(lines) + "\n"


def _mips_block(chance: Random, labels: Iterator[int], size: int, depth: int) -> Iterator[str]:
    for _ in range(size):
        one, two, three = chance.sample(_REGISTERS, 3)
        if depth < 2 and chance.random() < 0.3:
            start, end, is_loop = f"part{next(labels)}", f"part{next(labels)}", chance.random() < 0.5
            yield f"{start}:"
            yield f"    {chance.choice(['beq', 'bne', 'blt', 'bge'])} {one}, {two}, {end}"
            yield from _mips_block(chance, labels, 3, depth + 1)
            yield from (f"    addi {one}, {one}, 1", f"    j {start}") if is_loop else ()
            yield f"{end}:"
            continue
        offset = 4 * chance.randrange(4)
        yield "    " + chance.choice(
            [
                f"lw {one}, {offset}({two})",
                f"sw {one}, {offset}({two})",
                f"{chance.choice(['add', 'sub', 'and', 'mul'])} {one}, {two}, {three}",
                f"addi {one}, {two}, {chance.choice([1, -1, 4, 8])}",
                f"sll {one}, {two}, 2",
            ]
        )


def _c_function(chance: Random, number: int) -> str:
    body = "\n".join(_c_block(chance, 6, depth=1))
    head = f"int task{number}(int *items, int size)\n{{\n    int index = 0, total = 0, best = 1, step = 2;\n"
    return f"{head}{body}\n    return total + best;\n}}\n\n"


def _c_block(chance: Random, size: int, depth: int) -> Iterator[str]:
    indent = "    " * depth
    for _ in range(size):
        one, two, three = chance.sample(_VARIABLES, 3)
        value = chance.choice(
            [f"items[{two}]", f"{two} {chance.choice('+-*%')} {three}", f"{two} + {chance.randrange(9)}"]
        )
        if depth < 3 and chance.random() < 0.35:
            test = f"{one} {chance.choice(['<', '!=', '>='])} {value}"
            yield indent + chance.choice([f"if ({test}) {{", f"for ({one} = 0; {test}; {one}++) {{"])
            yield from _c_block(chance, 2, depth + 1)
            yield indent + "}"
        else:
            yield indent + chance.choice(
                [f"{one} = {value};", f"{one} += {value};", f"items[{one}] = {value};"]
            )
