"""Each layout type and each kind of source rule, on a right program and on a wrong one."""

import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.app.assignments import load_assignment
from grader.intake.folder import own_submission
from grader.layout import LINK, Array, Buffer, Byte, Chain, Double, Half, Matrix, Pointer, Struct, Tree, Word
from grader.layout.saving import Saver, restore
from grader.mips.engines.builtin import BuiltinWorker
from grader.mips.job import Dump, Ending
from grader.mips.suite.call import prepare_call
from grader.mips.suite.model import MipsCase
from grader.mips.suite.signature import Signature
from grader.support.errors import AssignmentError
from tests.helpers import ROOT, TINY, edited, findings_of, grade_submission, grader, program, write

COURSE = ROOT / "tests/course_types"
SOLUTION = (COURSE / "types.asm").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def types():
    return load_assignment(COURSE / "cases/types")


def test_a_right_program_passes_with_every_type_on_every_engine(types, worker):
    result = grade_submission(types, own_submission(COURSE / "types.asm"), worker)
    assert (result.score, findings_of(result)) == (19, [])


@pytest.mark.parametrize(
    ("part", "old", "new", "message"),
    [
        ("narrow", "lh $t1", "lhu $t1", "expected record.total to be -29900, not 35636"),
        (
            "narrow",
            "sb $t0, 0($a0)\n    jr",
            "sw $t0, 0($a0)\n    jr",
            "expected record.half to be -30000, not 0",
        ),
        (
            "copy_text",
            "jr $ra  # copied",
            "sb $zero, 0($a0)\njr $ra",
            "changed the byte just past the end of target",
        ),
        (
            "copy_text",
            "jr $ra  # copied",
            "addiu $v0, $v0, 1\njr $ra",
            "the address of target, not the address of target[1]",
        ),
        ("duplicate", "li $a0, 6", "li $a0, 4", "points to only 4 allocated bytes, where 6 are needed"),
        ("duplicate", "duplicate:", "duplicate: move $v0, $a0\njr $ra", "neither from sbrk"),
        ("find", "li $v0, 0\nfound", "found", "expected $v0 to be null, not the address of text[6]"),
        ("scale", "add.s $f0", "sub.s $f0", "expected $f0 to be 299999.28, not -299999.28"),
        ("scale", "mtc1 $zero, $f0", "nop", "expected $f0 to be"),
        ("halve", "div.d $f0", "div.d $f4", "The function never sets it"),
        ("corner", "8($a0)\n    jr $ra\n\nrev", "4($a0)\n    jr $ra\n\nrev", "expected $v0 to be 2, not 4"),
        ("reverse", "sw $v0, 4($a0)", "nop", "expected $v0 to have 2 nodes, not 1: $v0[0].next is null"),
        ("insert", "blt $a1", "bgt $a1", "$v0.left.right is null"),
        ("insert", "sw $v0, 0($t0)", "sw $t1, 0($t0)\nlw $t1, -4($sp)\nsw $t1, 0($t0)", "uses too"),
        ("leftmost", "lw $a0, 4($v0)", "li $a0, 0", "the address of root.left, not the address of root.key"),
        ("fifth", "sw $zero, 16($sp)", "sw $zero, 20($sp)", "the caller's stack at 20($sp)"),
        ("save", "li $a2, 3", "li $a2, 2", "in the file out.txt, expected line 1 to be 'abc', not 'ab'"),
        ("swap", "jr $ra  # swapped", "move $v0, $t5\njr $ra", "root.right, not the address of root.left"),
        ("split", "sw $zero, 4($a0)", "nop", "uses too"),
        (
            "first_byte",
            "lbu $v0, -4($sp)",
            "move $a0, $t6\nli $a1, 1\nli $v0, 13\nsyscall\nli $v0, 'x'",
            "may only read",
        ),
        ("save", "save:", "save: jr $ra", "the file out.txt was not written"),
        ("echo", "li $a0, '\\n'", "li $a0, ' '", "expected line 1 to be '2 and two\\n', not '2 and two '"),
        ("echo", "li $v0, 10\n    syscall", "jr $ra", "ends by returning"),
        ("fits", "lw $a0, 0($s0)", "lw $a0, 4($sp)", "does not fit the pattern"),
        ("checked", "li $v0, 4", "li $v0, 1", "the last argument is missing"),
    ],
)
def test_a_fault_is_named(types, grade, part, old, new, message):
    result = grade(types, edited(SOLUTION, old, new), part)
    assert result.score < 1
    assert any(message in finding.message for finding in findings_of(result)), findings_of(result)


def test_a_types_own_drawing_is_used_and_cannot_spoil_a_verdict(types, grade):
    for new, drawn in (("sw $t2, 8($a0)", "<total 200>"), ("sw $zero, 8($a0)", "total=0")):
        (case,) = grade(types, edited(SOLUTION, "sw $t1, 8($a0)", new), "narrow").parts[0].cases
        assert case.actual["record"].cells()[-1].text == drawn


def test_a_tree_is_drawn_with_its_difference(tmp_path):
    source = write(tmp_path / "types.asm", edited(SOLUTION, "sw $a1, 0($v0)", "sw $zero, 0($v0)"))
    shown = grader(
        "check", source, "--assignment", COURSE, "--case", "insert-1", "--html", tmp_path / "p.html"
    ).stdout
    assert "actual $v0\n  root: 5\n    left: 2\n      right: 0*\n    right: 9\n" in shown
    assert 'class="plain differs">0<' in (tmp_path / "p.html").read_text(encoding="utf-8")


@pytest.mark.long
@pytest.mark.parametrize(
    ("case", "said"), [("fifth-1", "$v0 is 5, and should be 5"), ("halve-1", "$f0 is 0.05, and")]
)
def test_stack_and_float_arguments_export_to_stock_mars(case, said, jar, mars_engine, tmp_path):
    source = write(tmp_path / "types.asm", SOLUTION)
    grader("check", source, "--assignment", COURSE, "--case", case, "--export", tmp_path / "out")
    assert (
        said
        in subprocess.run(
            ["java", "-jar", jar.path, "nc", tmp_path / "out/main.asm"], capture_output=True, text=True
        ).stdout
    )


def test_program_arguments_lie_where_stock_mars_puts_them(types, jar, mars_engine, tmp_path):
    show = "li $v0, 34 ; syscall ; "
    source = f"move $s0, $a1 ; {show}move $a0, $sp ; {show}" + "".join(
        f"lw $a0, {4 * n}($s0) ; {show}" for n in range(3)
    )
    stock = subprocess.run(
        [
            "java",
            "-jar",
            jar.path,
            "nc",
            write(tmp_path / "a.asm", source.replace(" ; ", "\n")),
            "pa",
            "one",
            "and two",
        ],
        capture_output=True,
    )
    worker = BuiltinWorker()
    worker.assemble(program(source))
    (dump,) = worker.run([prepare_call(types.select(["echo"], ()).parts[0].cases[0], types.conditions).job])
    assert dump.stdout == stock.stdout.strip()


def with_values(layout, values):
    return st.tuples(st.just(layout), values)


def _struct(fields):
    names = [f"f{index}" for index in range(len(fields))]
    return Struct(**{name: field[0] for name, field in zip(names, fields, strict=True)}), {
        name: field[1] for name, field in zip(names, fields, strict=True)
    }


def _containers(inner):
    return st.one_of(
        st.lists(inner, min_size=1, max_size=3).map(_struct),
        inner.map(lambda one: (Array(one[0], 3), [one[1]] * 3)),
        inner.map(lambda one: (Pointer(one[0]), one[1])),
        inner.map(lambda one: (Pointer(Matrix(one[0], column_major=True)), [[one[1]] * 2] * 3)),
        inner.map(lambda one: (Chain({"item": one[0], "next": LINK}), [one[1]] * 2)),
        inner.map(
            lambda one: (
                Tree({"a": LINK, "item": one[0]}),
                {"item": one[1], "a": {"item": one[1], "a": None}},
            )
        ),
    )


LEAVES = st.one_of(
    with_values(Byte(), st.integers(-128, 127)),
    with_values(Half(signed=False), st.integers(0, 65535)),
    with_values(Word(), st.integers(-(2**31), 2**31 - 1)),
    with_values(Double(), st.floats()),
    with_values(Buffer(5), st.text("ab", max_size=4).map(lambda text: bytearray(text.encode()))),
)


@given(st.recursive(LEAVES, _containers, max_leaves=5))
def test_any_nesting_reads_back_from_memory_also_once_saved(types, drawn):
    layout = Pointer(drawn[0])
    raw = layout.encode(drawn[1])
    call = prepare_call(
        MipsCase(
            id="c",
            part="f",
            signature=Signature("f", {"x": layout}, {}),
            given={"x": raw},
            returns={},
            leaves={"x": raw},
        ),
        types.conditions,
    )
    for reader in (layout, restore(Saver(()).save(layout), [])):
        memory = call.inspection(Dump(Ending.RETURNED))
        assert reader.inspect_word(memory, call.arguments["x"], None, raw, "x") == raw
        assert (memory.take_problems(), reader.draw(raw)) == ([], layout.draw(raw))
    assert all(block.address % block.alignment == 0 for block in call.image.blocks)


@pytest.mark.parametrize(
    ("rule", "added", "message"),
    [
        ("instructions: [mul]", "# mul\nmul_free: mult $t0, $t0", None),
        ("instructions: [mul]", ".macro m\nMUL $t0, $t0, $t0\n.end_macro\nm", "uses mul"),
        ("allow: {instructions: [beqz, lw, ble, sw, addiu, j, jr, li, lbu, bnez]}", "nop", "uses nop"),
        ("pseudo_instructions: [addi]", "addi $t0, $t0, 1", None),
        ("pseudo_instructions: [addi]", "addi $t0, $t0, 99999", "uses addi as a pseudo-instruction"),
        ("allow: {pseudo_instructions: [beqz, bnez, ble, li]}", "addu $t0, $t0, $t0", None),
        (
            "allow: {pseudo_instructions: []}",
            "",
            "uses beqz as a pseudo-instruction here and on 4 other lines",
        ),
        ("allow: {registers: [$a0, $a1, $a2, $t0, $t1, $v0, $ra]}", "move $8, $9", None),
        ("allow: {registers: [$a0, $a1, $a2, $t0, $t1, $v0, $ra]}", "move $s0, $9", "uses $s0"),
    ],
)
def test_rules_ban_and_allow(course, grade, rule, added, message):
    file = course / "cases/tiny/assignment.yaml"
    write(file, edited(file.read_text(), "directives: [.data]", rule))
    result = grade(load_assignment(file.parent), TINY + added)
    assert [finding.message for finding in result.findings if finding.rule] == [
        f"{message}. No data."
    ] * bool(message)
    assert result.score == (9 if message else 10)


def test_a_banned_syscall_is_seen_however_its_number_is_made(course, worker, tmp_path):
    file = course / "cases/tiny/assignment.yaml"
    write(file, edited(file.read_text(), "directives: [.data]", "allow: {syscalls: [9]}"))
    sly = "clamp: move $t9, $a0\nmove $t8, $a1\nli $v0, 15\nsll $v0, $v0, 1\nsyscall\n"
    sly += "move $a0, $t9\nmove $a1, $t8\nagain:"
    source = write(tmp_path / "tiny.asm", edited(edited(TINY, "j clamp\n", "j again\n"), "clamp:", sly))
    result = grade_submission(load_assignment(file.parent), own_submission(source), worker)
    assert (result.score, result.findings[0].message, result.findings[0].line) == (
        9,
        "uses syscall 30. No data.",
        5,
    )


def test_a_banned_syscall_tells_nothing_of_a_hidden_case(course, tmp_path):
    file = course / "cases/tiny/assignment.yaml"
    write(file, edited(file.read_text(), "directives: [.data]", "syscalls: [32]"))
    guess = "clamp:\nbne $a2, 54321, other\nli $v0, 32\nsyscall\nother:"
    source = write(tmp_path / "tiny.asm", edited(TINY, "clamp:", guess))
    shown = grader("check", source, "--assignment", course).stdout
    assert ("Score: 9/10" in shown, "tiny.asm:" in shown, "syscall 32" in shown) == (True, False, False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('return rf"', 'return rf"(', r"missing \)"),
        (
            "return None if arguments",
            "return True if arguments",
            "must return None for the rule's own output",
        ),
        ("Output(Buffer())", "Output(Word())", r"Use Output\(Array"),
        ("FUNCTIONS = [", "FUNCTIONS = [Function(lambda: 0, returns=[Word()] * 3),", "at most two results"),
    ],
)
def test_a_mistake_in_a_reference_shows_at_load(tmp_path, old, new, message):
    file = shutil.copytree(COURSE, tmp_path / "course") / "reference/types/__init__.py"
    write(file, edited(file.read_text(), old, new))
    with pytest.raises(AssignmentError, match=message):
        load_assignment(tmp_path / "course/cases/types")


@pytest.mark.long_in_docker
def test_the_orchard_class(engine, tmp_path):
    done = grader(
        "grade",
        "submissions/orchard",
        "--assignment",
        "orchard",
        "--engine",
        engine.info.name,
        "--out",
        tmp_path,
        "--jobs",
        1,
    )
    totals = {line.split()[0]: line.split()[-1] for line in done.stdout.splitlines() if "-" in line[:10]}
    assert totals == {"ada-example": "75.21", "blank-starter": "0", "model-solution": "100"}
