"""The classes and programs that are timed."""

import re
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "submissions" / "spider"
MODEL = SAMPLES / "model-solution" / "hwk5.asm"
_COPYING = ROOT / "tests/data/copying_solution.asm"
_ENDLESS = {
    "bne $v1, $s2, clear_done": "bne $v1, $s2, clear_next",
    "bne $a2, $t0, check_done": "bne $a2, $t0, check_move",
}
_OFF_BY_ONE = {"bge $a1, $t0, get_invalid": "bgt $a1, $t0, get_invalid"}
_FAULTY = ("ada-example", "ben-sample", "cleo-madeup", "dev-placeholder", "fay-invented")
_ORIGINALS: list[tuple[Path, dict[str, str]]] = [
    *((path, {}) for path in (MODEL, _COPYING, _COPYING)),
    *((SAMPLES / name / "hwk5.asm", {}) for name in _FAULTY),
    (MODEL, _OFF_BY_ONE),
    (MODEL, _ENDLESS),
]
"""Ten students: each one's source, and the slips to put in it."""
_SHORTEST, _LONGEST = 600, 1700
_TEMPORARIES = [f"$t{number}" for number in range(10)]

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
    """The originals in turn, each as another student would write it."""
    folder.mkdir()
    for number in range(size):
        path, slips = _ORIGINALS[number % len(_ORIGINALS)]
        text = path.read_text(encoding="utf-8")
        for right, wrong in slips.items():
            assert right in text
            text = text.replace(right, wrong)
        (folder / f"student{number:04}.asm").write_text(_as_written_by(number, text), encoding="utf-8")
    return folder


def _as_written_by(student: int, text: str) -> str:
    """With labels, registers, no-ops and comments of its own, and old attempts that are never run."""
    random = Random(student)
    registers = dict(zip(_TEMPORARIES, random.sample(_TEMPORARIES, len(_TEMPORARIES)), strict=True))
    text = re.sub(r"\$t\d", lambda found: registers[found[0]], text)
    text = re.sub(r"\b(\w+_(?:done|next|walk))\b", rf"\1_{student}", text)
    lines = []
    for line in text.splitlines():
        lines.append(line)
        if re.match(r"\s+(lw|move|addiu) ", line) and random.random() < 0.05:
            lines.append("    nop")
    instructions = [line for line in lines if re.match(r"\s+[a-z][^%]*$", line)]
    missing = max(random.randint(_SHORTEST, _LONGEST) - len(lines), 0)
    lines += [".text", *random.choices(instructions, k=missing * 2 // 3)]
    for note in range(missing // 3):
        lines.insert(random.randrange(len(lines)), f"    # note {note} of student {student}")
    return "\n".join(f"{line}  # {student}" if random.random() < 0.3 else line for line in lines)


def endless_source(functions: tuple[str, ...]) -> str:
    return "".join(f"{name}: addiu $t0, $t0, 1\nj {name}\n" for name in functions)
