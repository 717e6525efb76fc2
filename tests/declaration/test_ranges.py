"""Valid ranges refuse cases, and make up inputs for audits and searches."""

from itertools import pairwise

import pytest

from grader import api
from grader.mips.authoring.inputs import draw_inputs, make_case, strategies_of
from tests.helpers import edited

ANY = "f: li $v0, 1 ; jr $ra"
POINTS = "struct point { int x; char tag; };\n"
LARGEST = (
    "f: lw $v0, ($a0) ; next: lw $t0, ($a0) ; ble $t0, $v0, skip ; move $v0, $t0"
    " ; skip: addiu $a0, $a0, 4 ; addiu $a1, $a1, -1 ; bgtz $a1, next ; jr $ra"
)


def drawn(lab, declare, cases, ranges=""):
    assignment = lab.make(ANY, f"id: f, ranges: {{{ranges}}}", cases, declare)
    inputs = draw_inputs(strategies_of(assignment)["f"], 40, "seed")
    assert len(inputs) > 5
    assert all(make_case(assignment.parts[0].oracle, lab.beside, "drawn", given) for given in inputs)
    return inputs


def test_inputs_keep_to_what_is_stated(lab):
    declare = POINTS + "int f(int n, struct point p[n], char word[6], float x, int m[n][2]);"
    ranges = "n: 1..3, p.x: -2..2, p.tag: '[xy]', word: '[a-c]+', x: 0.5..1, m: 7..7"
    for given in drawn(lab, declare, ["n: 1, p: [{x: 0, tag: x}], word: a, x: 1, m: [7 7]"], ranges):
        assert given["m"] == [["7", "7"]] * int(given["n"])
        assert len(given["p"]) == int(given["n"]) in (1, 2, 3)
        assert all(abs(int(point["x"])) <= 2 and point["tag"] in "xy" for point in given["p"])
        assert set(given["word"]) <= set("abc") and 0.5 <= float(given["x"]) <= 1


def test_without_ranges_inputs_keep_to_what_the_public_cases_show(lab):
    cases = ["a: 1 3 5 9, n: 4, s: ab", "a: 2, n: 1, s: ''", "given: {a: 900 0, n: 2, s: z}, hidden: true"]
    for given in drawn(lab, "int f(int *a, int n, char *s);", cases):
        numbers = list(map(int, given["a"]))
        assert len(numbers) == int(given["n"])
        assert all(1 <= low <= high <= 9 for low, high in pairwise(numbers))
        assert set(given["s"]) <= set("ab")


def test_a_tree_in_order_is_a_search_tree(lab):
    def keys(node):
        return [] if node == "null" else [*keys(node["left"]), int(node["key"]), *keys(node["right"])]

    declare = "struct t { int key; struct t *left, *right; };\nint f(struct t *root);"
    for given in drawn(lab, declare, ["root: 1"], "root: {each: 0..9, length: 0..6, order: increasing}"):
        assert keys(given["root"]) == sorted(set(keys(given["root"])))


def test_increasing_items_keep_the_length_that_a_count_gives(lab):
    ranges = "n: 0..6, a: {each: 0..7, order: increasing}"
    for given in drawn(lab, "int f(int a[n], int n);", ["a: 1, n: 1"], ranges):
        assert len(set(given["a"])) == len(given["a"]) == int(given["n"])


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ("n: 3..9", "cases.yaml:2: 'c0' is not a fair case: n must be from 3 to 9"),
        ("a: {length: 3..4}", "a must have a length from 3 to 4"),
        ("a: {order: ascending}", "a must have items that are ascending"),
        ("s: '[0-9]*'", "s must fit [0-9]*, and not be 'hi'"),
        ("m: 0..1", "assignment.yaml:8: ranges: there is no input 'm'"),
        ("n: 9..3", "9..3 is empty"),
        ("n: 1-5", "a range is written LOW..HIGH"),
        ("n: {length: 1..2}", "n has no items"),
        ("s: '['", "the range of text is a regular expression"),
        ("a: {lenght: 1}", "Did you mean 'length'?"),
    ],
)
def test_mistakes_with_ranges(lab, ranges, message):
    assert message in lab.refusal(
        ANY, f"id: f, ranges: {{{ranges}}}", ["a: 2 1, n: 2, s: hi"], "int f(int a[], int n, char *s);"
    )


def test_exploring_needs_no_strategy(lab):
    lab.make(LARGEST, "id: f, ranges: {a: -9..9, n: 1..5}", ["a: 1 5 2, n: 3"], "int f(int a[n], int n);")
    from_zero = lab.hand_in(edited(LARGEST, "lw $v0, ($a0)", "li $v0, 0"))
    assert api.check(from_zero, lab.beside).submissions[0].score == 12
    (case,) = api.check(from_zero, lab.beside, explore=True).submissions[0].parts[0].cases
    assert case.findings[0].message == "expected $v0 to be -1, not 0"
    assert not api.check(lab.hand_in(LARGEST), lab.beside, explore=True).submissions[0].parts
