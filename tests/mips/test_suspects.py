"""The lines that are named as wrong, and the advice that rests on them."""

import json

import pytest

from benchmarks.suspects import best_rank, files_in, planted
from grader import api
from grader.report.causes import blamed_parts, causes_of
from tests.helpers import MODEL, edited, findings_of, grader, write
from tests.lab import EXIT, PRINT_V0, READ

TOTAL = """total: li $v0, 0
loop: blez $a1, done
lw $t0, 0($a0)
add $v0, $v0, $t0
addi $a0, $a0, 4
addi $a1, $a1, -1
j loop
done: jr $ra"""
SUMS = ["values: 5 7, count: 2", "values: 1 2 4, count: 3", "values: 9, count: 1", "values: 9, count: 0"]


@pytest.fixture
def total(lab):
    def grade_with(old, new, keys=""):
        lab.make(TOTAL, "id: total", SUMS, "int total(int values[], int count);", keys)
        return lab.grade(edited(TOTAL, old, new)).parts[0]

    return grade_with


@pytest.mark.parametrize(
    ("old", "new", "lines", "said"),
    [
        ("blez", "bltz", [2], "with a small change to this line, all 4 failing cases pass"),
        ("addi $a0, $a0, 4\n", "", [4, 5, 6], "something is missing just"),
        ("lw $t0, 0($a0)", "move $t0, $a0", [3], "with a small change to this line, all 3 failing"),
        ("$v0, $v0, $t0", "$v0, $v0, $a1", [4], "with a small change"),
        ("li $v0, 0", "nop", [1, 2], "something is missing"),
    ],
)
def test_the_first_suspect_is_at_the_fix(total, old, new, lines, said):
    first = total(old, new).suspects[0]
    assert (first.file, first.line in lines, said in first.why) == ("a.asm", True, True), first


def test_the_edit_itself_is_never_shown(total):
    assert "blez" not in repr(total("blez", "bltz").suspects)


def test_an_assignment_can_turn_them_down_or_off(total):
    full, brief, off = (total("blez", "bltz", f"suspects: {level}") for level in ("full", "brief", "off"))
    assert [(one.line, one.why) for one in brief.suspects] == [(2, "this is the likeliest place")]
    assert (off.suspects, off.score, off.cases) == ((), full.score, full.cases)


def test_a_hidden_case_gives_nothing_away(lab):
    lab.make(
        TOTAL,
        "id: total",
        ["values: 9, count: 1", "given: {values: 5 7, count: 2}, hidden: true"],
        "int total(int values[], int count);",
    )
    (part,) = lab.grade(edited(TOTAL, "addi $a0, $a0, 4", "nop")).parts
    assert (part.score, part.suspects, part.trace) == (6, (), None)


def test_a_whole_program_has_suspects(lab):
    model = f"{READ} ; addi $v0, $v0, 1 ; {PRINT_V0} ; {EXIT}"
    lab.make(model, "id: p, program: a.asm", ["stdin: '4'", "stdin: '9'"])
    assert lab.grade(edited(model, "$v0, $v0, 1", "$v0, $v0, 2")).parts[0].suspects[0].line == 3


def line_of(text, source):
    return next(number for number, line in enumerate(source.split("\n"), start=1) if text in line)


def test_an_address_that_is_compared_with_a_size_is_named(spider, grade):
    source = edited(MODEL, "bge $a1, $t0, get_invalid", "bge $a1, $a0, get_invalid")
    first = grade(spider, source, "get_card", suspects=True).parts[0].suspects[0]
    assert first.line == line_of("bge $a1, $a0", source)
    assert "the address of card_list.size" in first.why
    assert "$a1 is the argument index" in first.why


def test_callers_are_sent_to_a_helper_only_if_mending_it_mends_them(spider, grade):
    source = edited(MODEL, "    sw $a1, 0($v0)\n", "    sh $a1, 0($v0)\n")
    parts = ("append_card", "create_deck", "deal_move")
    result = grade(spider, source, *parts, suspects=True)
    assert [blamed_parts(part) for part in result.parts] == [[], ["append_card"], ["append_card"]]
    assert causes_of(result)[0].parts == list(parts)

    twice = edited(source, "create_next:\n", "create_next:\n    addiu $s1, $s1, 1\n    xori $s1, $s1, 5\n")
    assert blamed_parts(grade(spider, twice, *parts, suspects=True).parts[1]) == []
    assert blamed_parts(grade(spider, source, *parts).parts[1]) == []


STORE = "put: sw $a1, 0($a0) ; jr $ra"
CALLERS = "NAME: move $t9, $ra ; BODY ; jal put ; jr $t9"


def test_two_faults_that_show_in_one_right_helper_are_two_causes(lab):
    def work(double, square):
        return " ; ".join(
            [
                STORE,
                *(
                    CALLERS.replace("NAME", name).replace("BODY", body)
                    for name, body in (("twice", double), ("square", square))
                ),
            ]
        )

    declare = " ".join(f"void {name}(int *to, int n);" for name in ("put", "twice", "square"))
    parts = [f"id: {name}, changes: [to], cases: {name}.yaml" for name in ("put", "twice", "square")]
    cases = {
        f"{name}.yaml": f"cases: [{{id: {name}3, given: {{n: 3}}}}]" for name in ("put", "twice", "square")
    }
    lab.make(work("add $a1, $a1, $a1", "mul $a1, $a1, $a1"), parts, (), declare, beside=cases)
    causes = causes_of(lab.grade(work("addi $a1, $a1, 77", "xori $a1, $a1, 99")))
    assert [(cause.parts, cause.suspects[0].line) for cause in causes] == [(["twice"], 4), (["square"], 8)]


def test_a_fault_that_only_a_callers_case_reaches_is_found_in_the_helper(lab):
    model = "sign: li $v0, 1 ; bgez $a0, done ; li $v0, -1 ; done: jr $ra ; "
    model += "flip: move $t9, $ra ; neg $a0, $a0 ; jal sign ; jr $t9"
    cases = {f"{name}.yaml": f"cases: [{{id: {name}5, given: {{n: 5}}}}]" for name in ("sign", "flip")}
    lab.make(
        model,
        ["id: sign, cases: sign.yaml", "id: flip, cases: flip.yaml"],
        (),
        "int sign(int n); int flip(int n);",
        beside=cases,
    )
    sign, flip = lab.grade(edited(model, "li $v0, -1", "li $v0, -2")).parts
    assert (sign.suspects, flip.suspects[0].line) == ((), 3)
    assert "sign is called rightly on line 7, but answers wrongly" in flip.suspects[0].why


def test_a_call_that_a_failure_keeps_from_being_reached_is_not_charged(lab):
    model = "f: move $t9, $ra ; li $v0, 1 ; beqz $a0, done ; jal g ; done: jr $t9 ; g: li $v0, 2 ; jr $ra"
    lab.make(model, "id: f, calls: [g]", ["a0: 0", "a0: 1"])
    assert lab.grade(edited(model, "jal g", "stuck: j stuck ; jal g")).score == 6
    assert lab.grade(edited(model, "jal g", "stuck: j stuck")).score == 3


def test_endless_recursion_is_named_with_its_calls(lab):
    model = "f: li $v0, 7 ; beqz $a0, done ; addi $sp, $sp, -4 ; sw $ra, ($sp) ; addi $a0, $a0, -1 ; jal f ; "
    model += "lw $ra, ($sp) ; addi $sp, $sp, 4 ; done: jr $ra"
    lab.make(model, "id: f", ["n: 3"], "int f(int n);")
    for size in (4, 400):  # the second fills the stack before the limit comes
        work = edited(edited(model, "$a0, $a0, -1", "$a0, $a0, -2"), "$sp, -4", f"$sp, -{size}")
        (finding,) = [found for found in findings_of(lab.grade(work)) if found.kind != "hint"]
        assert (finding.line, "an endless recursion" in finding.message) == (6, True)
        assert "f(3), f(1), f(-1), f(-3)" in finding.notes[0].message


def test_saving_a_register_is_no_use_of_it(lab):
    lab.make("f: li $v0, 1 ; jr $ra", "id: f", [""])
    result = lab.grade("f: sw $s0, -4($sp) ; lw $t0, -4($sp) ; addu $v0, $t0, $t0 ; jr $ra")
    assert [found.line for found in result.findings if "before it is set" in found.message] == [3]


@pytest.mark.long
def test_they_are_the_same_however_a_class_is_shared_out(tmp_path):
    text, _ = planted(*list(files_in("seen", is_alone=False))[2])
    write(tmp_path / "in/ada/hwk5.asm", text)
    write(tmp_path / "in/ben/hwk5.asm", MODEL)
    alone = api.check(tmp_path / "in/ada", "spider", part="move_card").submissions[0].parts[0]
    grader(
        "grade",
        tmp_path / "in",
        "--assignment",
        "spider",
        "--engine",
        "builtin",
        "--out",
        tmp_path / "out",
        "--jobs",
        2,
    )
    stored = json.loads((tmp_path / "out/results.json").read_bytes())["submissions"][0]["parts"][8]
    assert [(one["file"], one["line"], one["why"]) for one in stored["suspects"]] == [
        (one.file, one.line, one.why) for one in alone.suspects
    ]
    assert alone.suspects

    without = api.grade(tmp_path / "in", "spider", tmp_path / "out", "builtin", no_suspects=True).submissions[
        0
    ]
    assert (without.parts[8].score, without.parts[8].suspects) == (stored["score"], ())


@pytest.mark.long
def test_most_of_the_planted_bugs_are_named(spider, grade):
    ranks = []
    for solution, bugs in files_in("seen", is_alone=False):
        text, fixes = planted(solution, bugs)
        result = grade(spider, text, suspects=True)
        ranks += [best_rank(result, fix) for fix in fixes.values()]
    assert (sum(map(bool, ranks)) >= 17, ranks.count(1) >= 15) == (True, True)


SIGN = f"""{READ}
bltz $v0, below
li $v0, 1
j show
below: li $v0, 2
show: {PRINT_V0}
{EXIT}"""
SWAP = f""".data
pair: .space 8
.text
la $s0, pair
{READ}
sw $v0, 0($s0)
{READ}
sw $v0, 4($s0)
lw $t0, 0($s0)
lw $t1, 4($s0)
sw $t1, 0($s0)
sw $t0, 4($s0)
lw $v0, pair
{PRINT_V0}
lw $v0, pair+4
{PRINT_V0}
{EXIT}"""


@pytest.mark.parametrize(
    ("model", "missing"), [(SIGN, "j show"), (SWAP, "sw $t0, 4($s0)")], ids=["jump", "store"]
)
def test_what_a_whole_program_leaves_out_is_placed(lab, model, missing):
    inputs = [f'stdin: "{first}\\n{first + 7}\\n"' for first in (3, 5, -4, -9)]
    lab.make(model, "id: p, program: a.asm", inputs)
    place = (lab.folder / "model/a.asm").read_text().split("\n").index(missing) + 1
    first = lab.grade(edited(model, missing, "")).parts[0].suspects[0]
    assert (abs(first.line - place) <= 2, "something is missing" in first.why) == (True, True), first


def test_an_edit_that_mends_one_case_by_chance_proves_nothing(lab):
    cases = ["n: 2", "n: 5", "n: 9", "n: 30"]
    lab.make("f: mul $v0, $a0, $a0\nmul $v0, $v0, $a0\njr $ra", "id: f", cases, "int f(int n);")
    # Adding 6 would be right for n = 2 alone.
    result = lab.grade("f: addi $v0, $a0, 5\njr $ra")
    assert [one.cases for one in result.parts[0].suspects if one.cases] == []
    assert len(causes_of(result)) == 1
