"""Programs that try the syscalls, the directives, macros and several files, and mutants of any program."""

import re

from tests.mips.differential import instructions
from tests.mips.differential.instructions import HANDLER, PLACES, REALS, any_word, spell

STRINGS = ['"abc"', '""', '"a b, #c"', r'"\n\t\0\\ \"\q\x41"', '"é€"', r'"end\\"', '"open']
CHARACTERS = ["'a'", "'z'", "' '", "'#'", r"'\n'", r"'\''", r"'\101'", "'é'"]
INPUT_LINES = [
    "12",
    " -7 ",
    "+3",
    "007",
    "2147483648",
    "0x10",
    "1 2",
    "",
    "1.5",
    "1e3f",
    "NaN",
    " Yes",
    "n",
    "[cancel]",
    "é😀 text",
    "a" * 20,
]
NOISE = [
    *"(),:+-#'\"\\$%._ \t0189exXfb",
    "$t10",
    "“",
    "\u00a0",
    ".data",
    ".text",
    ".word",
    "main:",
    "%a",
    "1.5",
    "08",
]


def syscall_program(random):
    def call(service, *arguments):
        setup = [
            f"{'li' if isinstance(value, int) else 'la'} $a{n}, {value}" for n, value in enumerate(arguments)
        ]
        results = [
            "sw $v0, 0($s6)",
            "sw $a0, 4($s6)",
            "sw $a1, 8($s6)",
            "sdc1 $f0, 16($s6)",
            "addiu $s6, $s6, 24",
        ]
        return [*setup, f"li $v0, {service}", "syscall", *results]

    def place(*labels):
        return random.choice(labels) if random.random() < 0.9 else random.choice([*PLACES, 0, 0x103FFFFE])

    def print_reals():
        words = instructions.real_number_bits(random)
        loads = [
            f"li $t0, {word} ; mtc1 $t0, $f{number}" for word, number in zip(words, (12, 12, 13), strict=True)
        ]
        return [loads[0], *call(2), *call(11, 32), *loads[1:], *call(3)]

    def descriptor():
        return random.choice([0, 1, 2, 3, 3, 3, 4, 5, -1, 32])

    def size():
        return random.choice([0, 1, 2, 3, 5, 8, 100, 100, -1])

    actions = [
        lambda: call(random.choice([1, 11, 34, 35, 36]), any_word(random)),
        print_reals,
        lambda: call(4, place("text")),
        lambda: call(random.choice([5, 6, 7, 12])),
        lambda: call(8, place("buffer"), size()),
        lambda: call(9, random.choice([0, 1, 4, 7, 100, -1, 0x3BFFFC, 0x3C0000, 2**31 - 1])),
        lambda: call(
            13, place("given", "given", "dotted", "fresh", "nested"), random.choice([0, 0, 1, 1, 9, 2])
        ),
        lambda: call(14, descriptor(), place("buffer"), size()),
        lambda: call(15, descriptor(), place("text", "buffer"), size()),
        lambda: call(16, descriptor()),
        lambda: call(random.choice([30, 32]), random.choice([0, 5, 1000, -1])),
        lambda: call(40, random.choice([0, 1]), any_word(random)),
        lambda: call(
            random.randint(41, 44), random.choice([0, 1, -5]), random.choice([100, 16, 0, -1, 2**30 + 1])
        ),
        lambda: call(random.choice([10, 17, 0, 18, 99, -1]), any_word(random)),
        lambda: call(random.randint(50, 59), place("text"), place("text", "buffer"), size()),
        lambda: call(random.choice([31, 33]), *random.choices([0, 60, 127, 128, 250, -1], k=4)),
    ]
    lines = [".data", f"text: .asciiz {random.choice(STRINGS)}", "buffer: .space 128"]
    lines += [
        'given: .asciiz "in"',
        'dotted: .asciiz "./in"',
        'fresh: .asciiz "out"',
        'nested: .asciiz "a/b"',
    ]
    lines += [".text", "f:"]
    favourites = random.sample(actions, 3) + (actions[6:9] if random.random() < 0.4 else [])
    for _ in range(random.randint(1, 14)):
        lines += random.choice(favourites)()
    return "\n".join([*lines, "jr $fp", HANDLER if random.random() < 0.6 else ""])


def standard_input(random):
    ends = random.choice([["\n"], ["\r\n"], ["\n", "\r", "\r\n"]])
    text = "".join(
        line + random.choice(ends) for line in random.choices(INPUT_LINES, k=random.randint(0, 12))
    )
    return (text + random.choice(["", "9"])).encode()


def directive(random, labels):
    def several(choose):
        return random.choice([" ", ", ", "\n"]).join(choose() for _ in range(random.randint(1, 3)))

    def integer():
        return random.choice([spell(random, any_word(random)), "5", "010", random.choice(CHARACTERS)])

    whole = random.choice([".word", ".half", ".byte", ".WORD"])
    real = random.choice([".float", ".double"])
    return random.choice(
        [
            lambda: f"{whole} {several(integer)}",
            lambda: f"{whole} {integer()}:{random.randint(1, 3)}",
            lambda: f"{whole} {random.choice(labels)}",
            lambda: f"{real} {several(lambda: random.choice(REALS))}",
            lambda: f"{real} {random.choice(REALS)} : 2",
            lambda: f"{random.choice(['.ascii', '.asciiz'])} {random.choice(STRINGS)}",
            lambda: f".space {random.randint(0, 9)}",
            lambda: f".align {random.randint(0, 4)}",
            lambda: random.choice(["", ".data", ".kdata", ".data 0x10010041", "nop", ".set noat", ".ent f"]),
            lambda: f".extern shared{random.randint(0, 1)} {random.randint(0, 6)}",
        ]
    )()


def show_data(labels):
    """Code that copies the labels' addresses, and the start of each data segment, into the dump."""
    lines = [f"la $t0, {label} ; sw $t0, {-4 - 4 * index}($s6)" for index, label in enumerate(labels)]
    lines += ["li $t1, 0 ; copy_word: lw $t0, 0x10010000($t1) ; addu $t2, $t1, $s6 ; sw $t0, 0($t2)"]
    lines += ["lw $t0, 0x90000000($t1) ; sw $t0, 256($t2) ; addiu $t1, $t1, 4 ; blt $t1, 128, copy_word"]
    return "\n".join(lines)


def data_program(random):
    labels = [f"d{index}" for index in range(random.randint(1, 7))]
    gap = [" ", "\n", " "]
    lines = [f"{label}:{random.choice(gap)}{directive(random, [*labels, 'f'])}" for label in labels]
    return "\n".join([".data", *lines, ".text", "f:", show_data(labels), "jr $fp"])


def macro_program(random):
    label = random.choice(["again", "again", "loop", "l", "add"])
    first, second = random.choice([("%a", "%b"), ("$x", "$y"), ("%reg", "%n"), ("%a", "%ab")])
    lines = [
        f".eqv COUNT {random.choice(['3', '2 # two', '0x2', 'STEP'])}",
        f".eqv STEP {random.choice(['4', '1', *CHARACTERS[:2]])}",
        f".eqv SLOT {random.choice(['8($s6)', '($s6)', 'STEP($s6)'])}",
        f".macro {random.choice(['repeat(', 'repeat ('])}{first}, {second})",
        *(f"li $t9, {second}", f"{label}:", f"addiu {first}, {first}, STEP", "addiu $t9, $t9, -1"),
        *(f"bgtz $t9, {label}", ".end_macro"),
        *(
            ".macro say %text",
            ".data",
            "words: .asciiz %text",
            ".text",
            "la $a0, words",
            "li $v0, 4",
            "syscall",
        ),
        *(".end_macro", ".macro repeat %r", "repeat(%r, COUNT)", 'say("x")', ".end_macro", "f:"),
    ]
    uses = [
        "repeat($t0, 2)",
        "repeat $t1 COUNT",
        "repeat($t2)",
        "sw $t0, SLOT",
        "li $t3, -STEP",
        ".eqv COUNT 3",
    ]
    uses += [f"say({text})" for text in STRINGS[:4]]
    uses += [
        ".macro say %t ; li $s0, 1 ; .end_macro",
        f"b {label}_M0 ; nop" if random.random() < 0.2 else "nop",
    ]
    return "\n".join([*lines, *random.choices(uses, k=random.randint(1, 6)), "jr $fp"])


def several_files(random):
    def part(own, other):
        lines = [f".globl {own}, {own}_cell" if random.random() < 0.95 else "", ".data", "mine:"]
        lines += [directive(random, ["mine", f"{other}_cell"]), f"{own}_cell: {directive(random, [other])}"]
        return [*lines, ".text", f"{own}: la $t{random.randint(3, 7)}, mine"]

    main = [*part("f", "g"), "jal g", show_data(["f_cell", "g_cell", "mine"]), "jr $fp"]
    other = [*part("g", "f"), "la $s0, f_cell", "jr $ra"]
    endings = ["", "", ".data", ".kdata", ".ktext", ".data ; .align 0", ".data ; .byte 1"]
    other.insert(0, random.choice(["", "", "nop", "f_cell:", ".data ; 7"]))
    return ["\n".join([*main, random.choice(endings)]), "\n".join(other)]


def misfit(random):
    """A mnemonic with another one's operands, which is usually refused."""
    name, pattern = random.choice(instructions.FORMS)[0], random.choice(instructions.FORMS)[1]
    if random.random() < 0.5:
        name, pattern = random.choice(instructions.FORMS)
        pattern = re.sub("[su5c]", "i", pattern)
    line = instructions.instruction(random, ["end"], (name, pattern))
    return f".data ; data: .word 1 2 3 ; .text ; f: {line} ; end:"


def mutate(random, text):
    """One slip of the kind that people make."""
    lines = text.replace(" ; ", "\n").split("\n")
    index = random.choice([number for number, line in enumerate(lines) if line.split("#")[0].strip()])
    line = lines[index]
    position = random.randint(0, len(line))
    words = re.findall(r"[$%.\w]+", line) or [line]
    lines[index] = random.choice(
        [
            lambda: "",
            lambda: f"{line}\n{line}",
            lambda: line[:position] + random.choice(NOISE) + line[position:],
            lambda: line[:position] + line[position + 1 :],
            lambda: line.replace(random.choice(words), random.choice(re.findall(r"[$%.\w]+", text)), 1),
            lambda: re.sub(
                r"\$\w+", random.choice(["$t0", "$s1", "$a0", "$sp", "$v0", "$ra"]), line, count=1
            ),
            lambda: re.sub(r"(?<![\w$])-?\d+", str(random.choice([0, 1, -1, 2, 8, 40000])), line, count=1),
            lambda: random.choice(lines),
        ]
    )()
    return "\n".join(lines)
