"""Programs made from a seed. Each ends by printing its registers and its data, so output shows all of it."""

import re
from random import Random

from grader.mips.dialects.spim.forms import FORMS

FEATURES = [(name, shape) for name, shapes in FORMS.items() for shape in shapes]
_REGISTERS = ["$t0", "$t1", "$t2", "$t3", "$8", "$s8", "$zero"]
_NUMBERS = [0, 0, 1, 1, -1, 2, 3, 5, -7, 31, 32, 100, 32767, 32768, -32768, -32769, 65535, 65536, 0x12345678]
_NUMBERS += [0x7FFFFFFF, -0x80000000, -65536]
_REALS = ["0.0", "-0.0", "1.0", "-1.5", "2.5", "0.1", "-2.7", "3.e9", "-3.0e9", "1.0e-40", "1.0e39", "+7.25"]
_SPACE = "li $v0, 11; li $a0, 32; syscall"
_INPUT = [b"12", b"-7", b" +3 4", b"", b"abc", b"4294967297", b"9" * 25, b"1.5e3x", b"-.5", b"inf", b"nan"]
_INPUT += [b"0x1.8p1", b"1e999", b"caf\xc3\xa9", b"5\r", b"007", b"a long line of several words"]


def _print(register):
    return f"move $a0, {register}; li $v0, 1; syscall; {_SPACE}"


def _show_memory(start, words):
    return [
        f"la $s0, {start}; li $s1, {words}",
        f"show: lw $s2, ($s0); {_print('$s2')}",
        "addiu $s0, 4; sub $s1, 1; bgtz $s1, show",
    ]


def _number(random):
    value = random.choice(_NUMBERS)
    spellings = [str(value)] * 5 + [hex(value), "SIZE", "'a'", "SIZE+1", "SIZE-9", "(64)>>2", "010"]
    return random.choice(spellings)


def _address(random, shape):
    label, offset = random.choice(["first", "early", "late"]), random.choice([0, 4, 8, 8, 16, 16, 1, 2])
    return {
        "i": hex(0x10010000 + offset),
        "i(r)": random.choice([f"{offset}($s7)", f"{offset - 16}($s7)", "SIZE($s7)", "0x10010000($s6)"]),
        "(r)": "($s7)",
        "n": label,
        "n(r)": f"{label}($s6)",
        "n+i": random.choice([f"{label}+{offset}", f"{label} - 0", "late - 8"]),
        "n+i(r)": f"{label} + {offset}($s6)",
    }[shape]


def _statement(random, name, shape, target):
    if shape[:1] + "(r)" in FORMS[name]:
        first = random.choice(["$f2", "$f4"]) if shape[0] == "f" else random.choice(_REGISTERS[:3:2])
        return f"{name} {first}, {_address(random, shape[1:])}"
    if name in ("j", "jr", "jal", "jalr") and shape != "n":
        return f"la $t3, {target}; {name} {random.choice(['$t2', '$t3']) if shape == 'rr' else ''} $t3"
    operands = []
    for kind in re.findall(r"n\+i|.", shape):
        if kind == "r":
            operands.append(random.choice(_REGISTERS))
        elif kind == "f":
            operands.append(random.choice(["$f0", "$f2", "$f4"]))
        elif kind == "i" and name.startswith(("c.", "bc1", "movf", "movt", "t")):
            operands.append(random.choice("00014"))
        elif kind == "i":
            operands.append(_number(random))
        else:
            labelled = f"{random.choice(['first', 'early', 'late'])}+{random.choice('04')}"
            operands.append({"x": random.choice(_REALS), "n": target, "n+i": labelled}[kind])
    if name in ("mfc0", "mtc0"):
        operands[1] = "$14"
    return f"{name} {random.choice([', ', ',', ' ']).join(operands)}"


def instructions(random, featured):
    """The featured form and a few others, on values at the edges. The addresses show each one's length."""
    lines = [
        "SIZE = 8",
        ".data",
        "first: .word 1, -2, 0x80402010, 4, 5, 6",
        "early: .word 0x01020304:8",
        ".text",
    ]
    lines += ["main: la $s7, early; li $s6, 8"]
    lines += [f"li {register}, {random.choice(_NUMBERS)}" for register in _REGISTERS[:4]]
    lines += [f"li.{random.choice('sd')} $f{number}, {random.choice(_REALS)}" for number in (0, 2, 4)]
    chosen = [featured, *random.choices(FEATURES, k=2), featured]
    for index, (name, shape) in enumerate(chosen):
        if name not in ("syscall", "eret"):
            lines += [
                _statement(random, name, shape, f"next{index}"),
                "xori $s5, 1",
                f"next{index}: sll $s5, $s5, 1",
            ]
    lines += [".set noat; move $s4, $at; .set at", "mfhi $s2; mflo $s3; la $s1, end"]
    lines += map(_print, [*_REGISTERS, "$ra", "$s1", "$s2", "$s3", "$s4", "$s5"])
    for flag in (0, 4):
        lines += [f"li $s1, 0; movt $s1, $s6, {flag}", _print("$s1")]
    for number in (0, 2, 4):
        # A NaN is shown only as such, since its sign and its other bits depend on the host's processor.
        for kind, service in (("s", 2), ("d", 3)):
            lines += [f"c.un.{kind} $f{number}, $f{number}; mov.{kind} $f12, $f{number}"]
            lines += [f"movt.{kind} $f12, $f30, 0; li $v0, {service}; syscall; {_SPACE}"]
    lines += [*_show_memory("first", 24), "end: li $v0, 10; syscall", ".data; late: .word 7:8"]
    return lines


def _data_statement(random):
    def several(choices):
        return random.choice([", ", " "]).join(random.choices(choices, k=random.randint(1, 3)))

    numbers = ["1", "-2", "300", "0x1234", "70000", "'x'", "SIZE", "SIZE-1", "4294967295", "'#'", "';'"]
    strings = ['"ab"', '""', '"a\\n\\t\\"b"', '"\\101\\X41\\q"', '"#;,="', '"a\\\\n"', '"x":3', '"a\nb"']
    return random.choice(
        [
            f".byte {several(numbers)}",
            ".byte 1, '\\n', 2",
            f".half {several(numbers)}",
            f".word {several([*numbers, 'main', 'last', 'LATER'])}",
            f".{random.choice(['byte', 'half', 'word'])} {random.choice(numbers[:7])}:{random.randint(0, 3)}",
            f".float {several(_REALS)}",
            f".double {several(_REALS)}",
            f".ascii {several(strings)}",
            f".asciiz {several(strings)}",
            f".space {random.choice(['0', '1', '3', 'SIZE'])}",
            f".align {random.randint(0, 4)}",
            random.choice([".data", ".rdata", ".sdata", ".globl main", ".text; .align 2; .data", ""]),
        ]
    )


def data(random):
    lines, labels = ["SIZE = 8", ".data"], []
    for index in range(random.randint(3, 9)):
        labels.append(f"{random.choice(['v', '$L', '_v.', 'ADD'])}{index}")
        if random.random() < 0.1:
            lines.append(
                f"{random.choice(['.extern', '.comm', '.lcomm'])} {labels[-1]} {random.choice('48')}"
            )
        else:
            lines.append(f"{labels[-1]}:{random.choice([' ', '', chr(10)])}{_data_statement(random)}")
    lines += ["last: .byte 9", "LATER = 77", ".text", "main:"]
    lines += [f"la $t0, {label}; {_print('$t0')}" for label in [*labels, "last"]]
    return [*lines, *_show_memory("0x10010000", 32), "jr $ra"]


def syscalls(random):
    lines = [
        ".data",
        "buffer: .byte 42:31; .byte 0",
        'old: .asciiz "old"',
        'new: .asciiz "new"',
        ".text",
        "main:",
    ]
    for _ in range(random.randint(2, 9)):
        flags = random.choice([0, 0, 1, 2, 9, 0x41, 0x42, 0xC1, 0x241, 0x401, 0x442])
        descriptor, size = random.choice([3, 3, 3, 4, 40]), random.choice([0, 1, 2, 5, 20])
        opening = f"la $a0, {random.choice(['old', 'new'])}; li $a1, {flags}; li $a2, 420; li $v0, 13"
        call = random.choice(
            [
                "li $v0, 5",
                "li $v0, 12",
                "li $v0, 6; syscall; mov.s $f12, $f0; li $v0, 2",
                "li $v0, 7; syscall; mov.d $f12, $f0; li $v0, 3",
                f"la $a0, buffer; li $a1, {size}; li $v0, 8; syscall; li $v0, 4",
                f"li $a0, {random.choice([0, 1, 8, 4097, 500_000, 917_504, -4])}; li $v0, 9",
                f"li $a0, 6; li $v0, 9; syscall; lw $v0, {random.choice([4, 4, 8])}($v0); li $v0, 1",
                f"li $a0, {random.choice([65, 200, 0, 321])}; li $v0, 11",
                opening,
                opening,
                f"li $a0, {random.choice([0, descriptor])}; la $a1, buffer; li $a2, {size}; li $v0, 14",
                f"li $a0, {random.choice([1, descriptor])}; la $a1, buffer; li $a2, {size}; li $v0, 15",
                f"li $a0, {descriptor}; li $v0, 16",
                f"li $a0, 3; li $v0, {random.choice([1, 1, 1, 1, 10, 17, 0, 18, 30, 34, 42])}",
            ]
        )
        lines += [f"{call}; syscall", _print("$v0")]
    return [*lines, *_show_memory("buffer", 8), random.choice(["jr $ra", "j $31", ""])]


def misfit(random):
    """A statement with operands that it may not take. It is never run."""
    operands = [
        "$t0",
        "$t0",
        "$t1",
        "$f2",
        "4",
        "4",
        "-4",
        "main",
        "later",
        "4($t0)",
        "1.5",
        "SIZE",
        "main+4",
    ]
    name = random.choice(list(FORMS))
    chosen = random.choices(operands, k=random.choice([0, 1, 2, 2, 2, 3, 3, 3]))
    if name.startswith("t") and chosen[1:]:  # spim itself crashes on a trap with a large constant
        chosen[1:] = [random.choice(["$t0", "4", "$f2"])]
    return ["SIZE = 8", "main: jr $ra", f"{name} {', '.join(chosen)}", "later: nop"]


def trial(number):
    """Its text, its input and its files."""
    random, kind = Random(number), number % 10
    if kind < 5:
        lines = instructions(random, FEATURES[(number // 10 * 5 + kind) % len(FEATURES)])
    else:
        lines = (data, syscalls, syscalls, misfit, misfit)[kind - 5](random)
    stdin = b"\n".join(random.choices(_INPUT, k=random.randint(0, 6)))
    return "\n".join(lines), stdin, {"old": b"one\ntwo\xff"}
