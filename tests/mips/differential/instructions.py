"""Programs of random instructions with edge operands. The vocabulary is kept apart from the engine's own."""

import struct

EDGES = [0, 1, -1, 2, 3, 4, 7, 8, 31, 32, 33, 127, 128, 255, 256, 32766, 32767, 32768, 65535, 65536, 65537]
EDGES += [-2, -128, -32767, -32768, -32769, -65536, 2**31 - 1, 2**31 - 2, -(2**31), 1 - 2**31, 0x12345678]
PLACES = [0x10010000, 0x10010002, 0x103FFFFC, 0x10400000, 0x7FFFFFFC, 0x7FC00000, 0x90000000, 0x00400000, -4]
REALS = (
    "0 -0.0 1 -1 0.5 1.5 2.5 -2.5 -0.5 3.5 0.1 1e-3 1e7 1e10 -1e10 1e-40 1e-45 3e38 NaN 2147483647 16777217"
)
REALS = [
    *REALS.split(),
    "-2147483648",
    "2147483648.0",
    "-2147483648.5",
    "2147483647.5",
    "2147483646.5",
    "-7.49",
]
REGISTERS = ["$t0", "$t1", "$t2", "$t3", "$s0", "$v0", "$a0", "$9", "$zero", "$at", "$ra"]

# In a pattern: r and f are registers, i is any constant, s a short one, u an unsigned short one, 5 a shift,
# c a condition flag, l a label in the code and a an address.
PATTERNS = {
    "rrr": "add addu sub subu mul mulu mulo mulou div divu rem remu and or xor nor slt sltu sllv srlv srav "
    "movn movz rol ror seq sne sge sgeu sgt sgtu sle sleu",
    "rri": "add addi addiu addu sub subi subiu subu mul mulu mulo mulou div divu rem remu andi ori xori "
    "seq sne sge sgeu sgt sgtu sle sleu",
    "rrs": "slti sltiu",
    "rru": "and or xor",
    "rr5": "sll srl sra rol ror",
    "rrc": "movf movt",
    "rr": "move not neg negu abs clo clz mult multu div divu madd maddu msub msubu movf movt "
    "teq tne tge tgeu tlt tltu jalr",
    "ri": "li andi ori xori",
    "rs": "teqi tnei tgei tgeiu tlti tltiu",
    "ru": "lui and or xor",
    "r": "mfhi mflo mthi mtlo jr jalr",
    "r0": "mfc0 mtc0",
    "": "nop break eret",
    "u": "break",
    "l": "b j jal bc1t bc1f",
    "cl": "bc1t bc1f",
    "rl": "beqz bnez bgez bgtz blez bltz bgezal bltzal",
    "rrl": "beq bne bge bgeu bgt bgtu ble bleu blt bltu",
    "ril": "beq bne bge bgeu bgt bgtu ble bleu blt bltu",
    "ra": "la lb lbu lh lhu lw lwl lwr ll ld ulw ulh ulhu sb sh sw swl swr sc sd usw ush",
    "fa": "lwc1 ldc1 swc1 sdc1 l.s l.d s.s s.d",
    "rf": "mfc1 mtc1 mfc1.d mtc1.d",
    "fff": "add.* sub.* mul.* div.*",
    "ff": "abs.* neg.* mov.* sqrt.* ceil.w.* floor.w.* round.w.* trunc.w.* cvt.w.* movf.* movt.* "
    "cvt.d.s cvt.d.w cvt.s.d cvt.s.w c.eq.* c.le.* c.lt.*",
    "cff": "c.eq.* c.le.* c.lt.*",
    "ffc": "movf.* movt.*",
    "ffr": "movn.* movz.*",
}
FORMS = [
    (spelled, pattern)
    for pattern, names in PATTERNS.items()
    for name in names.split()
    for spelled in dict.fromkeys([name.replace("*", "s"), name.replace("*", "d")])
]

# It logs each fault and goes on after it, so that one program tries many instructions.
HANDLER = """.ktext 0x80000180
mfc0 $k0, $13 ; sw $k0, 0($s7) ; mfc0 $k0, $8 ; sw $k0, 4($s7) ; mfc0 $k0, $12 ; sw $k0, 8($s7)
addiu $s7, $s7, 12 ; mfc0 $k0, $14 ; addiu $k0, $k0, 4 ; mtc0 $k0, $14 ; eret"""


def any_word(random):
    return random.choice([random.choice(EDGES), random.choice(EDGES), random.getrandbits(32) - 2**31])


def spell(random, value):
    return random.choice([str(value), str(value), hex(value), hex(value & 0xFFFFFFFF)])


def address(random):
    near = random.choice([0, 0, 4, 8, 16, -8, 1, 2, 3, 6])
    far = random.choice([32760, 32765, 32767, 32768, 40000, 65532, 65536, -32768, -32776, 100000])
    base = random.choice(["$s1", "$s1", "$s1", "$sp", random.choice(REGISTERS)])
    return random.choice(
        [
            *(f"({base})", f"{near}({base})", f"{near}({base})", f"{far}({base})"),
            *("data", f"data+{near}", f"data + {far}", "data($s2)", f"data+{near}($s2)"),
            *(str(random.choice(PLACES) + near), f"{random.choice(PLACES) + near}($s2)", str(near), str(far)),
        ]
    )


def operand(random, kind, labels):
    return {
        "r": lambda: random.choice(REGISTERS),
        "f": lambda: f"$f{random.choice([0, 2, 4, 6, 8, 10] * 4 + [1, 3, 5])}",
        "0": lambda: random.choice(["$8", "$12", "$13", "$14", "$3"]),
        "i": lambda: spell(random, any_word(random)),
        "s": lambda: spell(random, random.choice([edge for edge in EDGES if -32768 <= edge < 32768])),
        "u": lambda: spell(random, random.choice([edge for edge in EDGES if 0 <= edge < 65536])),
        "5": lambda: str(random.choice([0, 1, 8, 16, 31])),
        "c": lambda: str(random.choice([0, 0, 1, 1, 7, 8, 31])),
        "l": lambda: random.choice(labels),
        "a": lambda: address(random),
    }[kind]()


def instruction(random, labels, form=None):
    name, pattern = form or random.choice(FORMS)
    return f"{name} {', '.join(operand(random, kind, labels) for kind in pattern)}"


def program(random, featured):
    """Random instructions, with several of the featured form. Each one's effect is saved before the next."""
    lines = [".data", f"data: .word {', '.join(str(any_word(random)) for _ in range(8))}"]
    lines += [f"singles: .float {' '.join(random.choices(REALS, k=4))}"]
    lines += [f"doubles: .double {' '.join(random.choices([*REALS, '1e300', '5e-324', 'Infinity'], k=3))}"]
    lines += [
        ".text",
        "f:",
        *(f"l.s $f{number}, singles + {4 * index}" for index, number in enumerate((0, 1, 2, 3))),
    ]
    lines += [f"l.d $f{number}, doubles + {8 * index}" for index, number in enumerate((4, 6, 8))]
    lines += [f"c.lt.s {random.choice('017')} $f0 $f2", "mtc1 $t0, $f10"]
    length = random.randint(2, 10)
    for index in range(length):
        labels = [f"at{later}" for later in range(index + 1, length + 1)] * 6 + [f"at{index}", "at0"]
        lines.append(f"at{index}: {instruction(random, labels, featured if random.random() < 0.6 else None)}")
        saved = random.sample(REGISTERS, 4)
        lines += [f"sw {name}, {16 * index + 4 * slot}($s6)" for slot, name in enumerate(saved)]
    lines += [f"at{length}:", *(f"swc1 $f{number}, {-4 - 4 * number}($s6)" for number in range(12))]
    lines += [f"movt $s{3 + slot}, $sp, {flag}" for slot, flag in enumerate((0, 1, 7))]
    lines += [
        random.choice(["jr $fp"] * 6 + ["li $v0, 10 ; syscall", ""]),
        HANDLER if random.random() < 0.7 else "",
    ]
    return "\n".join(lines)


def registers(random):
    values = {
        name: any_word(random) for name in ("$t0", "$t1", "$t2", "$t3", "$s0", "$v0", "$a0", "$at", "$ra")
    }
    values[random.choice(["$t2", "$t3"])] = random.choice(PLACES)
    values |= {"$s1": 0x10010008, "$s2": random.choice([0, 4, 8, 1]), "$s6": 0x10020100, "$s7": 0x10030000}
    return {name: value & 0xFFFFFFFF for name, value in {**values, "$fp": 0x007FFFF0}.items()}


def real_number_bits(random):
    """A float's bits and a double's, as three words."""
    value = random.choice(
        [
            float(random.choice(REALS)),
            random.randint(-(10**6), 10**6) / random.choice([1, 3, 10, 100, 4096]),
            random.randint(1, 99) * 10.0 ** random.randint(-37, 36),
            2.0 ** random.randint(-126, 127),
            float(random.getrandbits(random.randint(20, 70))),
        ]
    )
    exact = struct.unpack("<3I", struct.pack("<fd", value, value))
    return exact if random.random() < 0.7 else [random.getrandbits(32) for _ in range(3)]
