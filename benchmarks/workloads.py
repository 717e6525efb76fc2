"""The classes and programs that are timed."""

import re
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "submissions" / "spider"
MODEL = SAMPLES / "model-solution" / "hwk5.asm"
_ORIGINALS = [*sorted(SAMPLES.glob("*/hwk5.asm")), *[ROOT / "tests/data/copying_solution.asm"] * 2]

HOT_LOOPS = {
    name: source.replace(" ; ", "\n")
    for name, source in {
        "arithmetic": "f: addiu $t0, $t0, 1 ; xor $t1, $t1, $t0 ; sll $t2, $t1, 3 ; addu $t3, $t3, $t2 ; j f",
        "memory and calls": """f: andi $t1, $t0, 0xfc ; addu $a0, $gp, $t1 ; jal bump ; addiu $t0, $t0, 4
            j f ; bump: addiu $sp, $sp, -4 ; sw $ra, 0($sp) ; lw $t2, 0($a0) ; andi $t3, $t2, 1
            beqz $t3, even ; addiu $t2, $t2, 2 ; even: addiu $t2, $t2, 1 ; sw $t2, 0($a0)
            lw $ra, 0($sp) ; addiu $sp, $sp, 4 ; jr $ra""",
        "bytes": """f: andi $t1, $t0, 0xff ; addu $a0, $gp, $t1 ; lbu $t2, 0($a0) ; addiu $t2, $t2, 1
            sb $t2, 256($a0) ; addiu $t0, $t0, 1 ; j f""",
        "floats": """f: addiu $t0, $t0, 1 ; mtc1 $t0, $f0 ; cvt.d.w $f2, $f0 ; mul.d $f4, $f2, $f2
            div.d $f4, $f2, $f4 ; add.d $f6, $f6, $f4 ; j f""",
    }.items()
}


def write_class(folder: Path, size: int) -> Path:
    """The samples in turn, each with its own labels and with no-ops of its own scattered through it."""
    folder.mkdir()
    for number in range(size):
        random = Random(number)
        text = _ORIGINALS[number % len(_ORIGINALS)].read_text(encoding="utf-8")
        text = re.sub(r"\b(\w+_(?:done|next|walk))\b", rf"\1_{number}", text)
        lines = [f"# student {number}"]
        for line in text.splitlines():
            lines.append(line)
            if re.match(r"\s+(lw|move|addiu) ", line) and random.random() < 0.05:
                lines.append("    nop")
        (folder / f"student{number:04}.asm").write_text("\n".join(lines), encoding="utf-8")
    return folder


def endless_source(functions: tuple[str, ...]) -> str:
    return "".join(f"{name}: addiu $t0, $t0, 1\nj {name}\n" for name in functions)
