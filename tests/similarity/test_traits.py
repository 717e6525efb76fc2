"""Ways of writing one thing have the same traits, and no text is too broken to have any."""

from functools import partial
from itertools import pairwise
from random import Random

import pytest

from benchmarks.made_up_work import made_up
from grader.app.similar.describing import traits_in
from grader.similarity.traits import MEANING, VARIABLES

MIPS = (
    "f: li $t0, 0 ; top: bge $t0, $a1, out ; sll $t1, $t0, 2 ; add $t1, $t1, $a0 ; sw $t0, 4($t1) ; "
    "addi $t0, $t0, 1 ; j top ; out: jr $ra"
)
C = "void f(int *a, int n) { int i; for (i = 0; i < n; i++) { if (a[i] > 4 && n) a[i] = 2 * i; else g(i); } }"


def keys(view, file, text):
    return {
        trait.key for trait in traits_in({file: text.replace(" ; ", "\n") if file == "a.s" else text})[view]
    }


meaning, variables = partial(keys, MEANING), partial(keys, VARIABLES)


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("$t1", "$s5", True),
        ("li $t0, 0", "add $t0, $zero, $0", True),
        ("sll $t1, $t0, 2", "li $t5, 4 ; mult $t5, $t0 ; mflo $t1", True),
        ("sll $t1, $t0, 2", "add $t1, $t0, $t0 ; add $t1, $t1, $t1", True),
        ("bge $t0, $a1, out", "sge $t7, $t0, $a1 ; bgtz $t7, out", True),
        ("bge $t0, $a1, out", "slt $t7, $t0, $a1 ; xori $t7, $t7, 1 ; bnez $t7, out", True),
        ("li $t0, 0", "xor $t0, $t6, $t6", True),
        ("addi $t0, $t0, 1", "li $t4, 1 ; neg $t4, $t4 ; sub $t0, $t0, $t4", True),
        ("top:", "li $t1, 9 ; top: move $t9, $t1 ;", True),
        ("addi $t0, $t0, 1", "sub $t0, $t0, -1", True),
        ("bge $t0, $a1, out", "slt $t7, $t0, $a1 ; beqz $t7, out", True),
        ("bge $t0, $a1, out", "bgt $a1, $t0, on ; j out ; on: nop", True),
        ("sw $t0, 4($t1)", "addi $t2, $t1, 4 ; move $t3, $t0 ; sw $t3, ($t2)", True),
        ("sw $t0, 4($t1)", "sw $t1, -8($sp) ; li $t1, 77 ; lw $t4, -8($sp) ; sw $t0, 4($t4)", True),
        (
            "sll $t1, $t0, 2",
            ".eqv BY 2 ; .macro up(%a, %b) ; sll %a, %b, BY ; .end_macro ; up($t1, $t0)",
            True,
        ),
        ("4($t1)", "8($t1)", False),
        ("sw $t0", "sw $a1", False),
    ],
)
def test_mips(old, new, is_same):
    assert (meaning("a.s", MIPS) == meaning("a.s", MIPS.replace(old, new))) == is_same


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("a[i]", "*(i + a)", True),
        ("i++", "i = 1 + i", True),
        ("2 * i", "(int) (i << 1)", True),
        ("> 4", ">= 5", True),
        ("int i;", "int i, spare = n * 7; if (0) h(spare);", True),
        ("(a[i] > 4 && n) a[i] = 2 * i; else g(i);", "(a[i] <= 4 || n == 0) g(i); else a[i] = 2 * i;", True),
        ("for (i = 0; i < n; i++) { if", "i = 0; for (; !(n <= i); i += 1) { if", True),
        ("a[i] = 2 * i;", "\n#define TWICE(x) ((x) * TWO)\n#define TWO 2\na[i] = TWICE(i);", True),
        ("int i;", "int i, spare = 3; if (spare < 0) spare = 0;", True),
        ("> 4", "> 5", False),
        ("g(i)", "h(i)", False),
    ],
)
def test_c(old, new, is_same):
    assert (meaning("a.c", C) == meaning("a.c", C.replace(old, new))) == is_same


@pytest.mark.parametrize(
    ("file", "old", "new", "is_same"),
    [
        ("a.s", "$t1", "$t7", True),
        ("a.s", "j top", "li $t9, 3 ; j top", True),
        ("a.s", "$t1", "$s1", False),
        ("a.s", "add $t1, $t1, $a0 ; sw $t0, 4($t1)", "add $t2, $t1, $a0 ; sw $t0, 4($t2)", False),
        ("a.c", "int i;", "int spare, i;", True),
        ("a.c", "int i;", "long i;", False),
    ],
)
def test_how_variables_are_used_outlasts_renaming_and_tells_apart_what_does_the_same(file, old, new, is_same):
    text = MIPS if file == "a.s" else C
    assert meaning(file, text) == meaning(file, text.replace(old, new))
    assert (variables(file, text) == variables(file, text.replace(old, new))) == is_same


def test_a_condition_that_is_given_a_name_loses_no_trait():
    named = C.replace("if (a[i] > 4 && n)", "int is_big = a[i] > 4 && n; if (is_big)")
    assert meaning("a.c", C) <= meaning("a.c", named)


@pytest.mark.parametrize("call", ['puts("x");', 'fprintf(stdout, "x");'])
def test_ways_of_printing_are_one(call):
    assert meaning("a.c", C.replace("g(i);", call)) == meaning("a.c", C.replace("g(i);", 'printf("x");'))


@pytest.mark.parametrize("seed", range(20))
def test_code_that_is_cut_into_pieces_and_shuffled_is_the_same(seed):
    chance = Random(seed)
    lines = made_up(seed, ".asm", 1).partition("task0:\n")[2].splitlines()
    places = [place for place in range(1, len(lines)) if not lines[place - 1].startswith("    j")]
    cuts = [0, *sorted(chance.sample(places, 5)), len(lines)]
    pieces = [[f"cut{start}:", *lines[start:end]] for start, end in pairwise(cuts)]
    for piece, following in zip(pieces, cuts[1:-1], strict=False):
        piece.append(f"{chance.choice(['j', 'b', 'beq $0, $0,'])} cut{following}")
    shuffled = [line for piece in [pieces[0], *chance.sample(pieces[1:], len(pieces) - 1)] for line in piece]
    for view in (MEANING, VARIABLES):
        assert keys(view, "a.asm", "\n".join(shuffled)) == keys(view, "a.asm", "\n".join(lines))


def test_a_slot_on_the_stack_is_followed_past_an_early_return():
    start = "f: addi $sp, $sp, -8 ; add $t0, $a0, $a1 ; sw $t0, 4($sp) ; beqz $a2, late"
    early = "addi $sp, $sp, 8 ; jr $ra"
    from_the_stack = meaning("a.s", f"{start} ; {early} ; late: lw $t1, 4($sp) ; sw $t1, ($a3) ; {early}")
    assert from_the_stack == meaning("a.s", f"{start} ; {early} ; late: sw $t0, ($a3) ; {early}")


def test_a_calls_arguments_do_not_depend_on_the_block_above():
    call, other = "go: li $a0, 7 ; jal g ; jr $ra", "skip: li $a2, 1 ; jr $ra"
    start = "f: beqz $a1, skip ; j go"
    assert meaning("a.s", f"{start} ; {call} ; {other}") == meaning("a.s", f"{start} ; {other} ; {call}")


@pytest.mark.parametrize("suffix", [".asm", ".c"])
@pytest.mark.parametrize("seed", range(25))
def test_damaged_work_is_still_read(suffix, seed):
    chance, text = Random(seed), made_up(seed, suffix, 3)
    junk = [
        "",
        "(",
        ")",
        "{",
        "}",
        ":",
        '"',
        "'",
        "$",
        ",",
        "\n",
        " ",
        "\n.macro m\n",
        "\n#define ",
        "\n.eqv ",
        "goto",
        "?",
        "é",
    ]
    for _ in range(8):
        start = chance.randrange(len(text) // 2, len(text))
        text = text[:start] + chance.choice(junk) + text[start + chance.randrange(12) :]
    for traits in traits_in({f"a{suffix}": text}):
        assert traits
        assert all(1 <= trait.at.line <= text.count("\n") + 1 for trait in traits)


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.s", ".macro m\n" + "m\n" * 30 + ".end_macro\nm\n"),
        ("a.s", ".eqv A A A A\nli $t0, A\n"),
        ("a.c", "#define A A A A A A A A A A A A A A A A A A A A\nint f() { A; }"),
        ("a.c", "int f(int x) { return " + "(" * 3000 + "x" + ")" * 3000 + "; }"),
    ],
    ids=["macro", "eqv", "define", "brackets"],
)
def test_what_would_never_end_is_cut_short(file, text):
    assert len(traits_in({file: text})[0]) < 1_000_000
