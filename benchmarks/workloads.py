"""The classes and programs that are timed."""

import re
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "submissions" / "spider"
MODEL = SAMPLES / "model-solution" / "hwk5.asm"
_ORIGINALS = [*sorted(SAMPLES.glob("*/hwk5.asm")), *[ROOT / "tests/data/copying_solution.asm"] * 2]

HOT_LOOPS = {
    "arithmetic": "again: addiu $t0, $t0, 1\nxor $t1, $t1, $t0\nsll $t2, $t1, 3\naddu $t3, $t3, $t2\nj again",
    "memory and calls": """again: andi $t1, $t0, 0xfc\naddu $a0, $gp, $t1\njal bump\naddiu $t0, $t0, 4\nj again
        bump: addiu $sp, $sp, -4\nsw $ra, 0($sp)\nlw $t2, 0($a0)\nandi $t3, $t2, 1\nbeqz $t3, even
        addiu $t2, $t2, 2\neven: addiu $t2, $t2, 1\nsw $t2, 0($a0)\nlw $ra, 0($sp)\naddiu $sp, $sp, 4\njr $ra""",
    "bytes": """again: andi $t1, $t0, 0xff\naddu $a0, $gp, $t1\nlbu $t2, 0($a0)\naddiu $t2, $t2, 1
        sb $t2, 256($a0)\naddiu $t0, $t0, 1\nj again""",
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
