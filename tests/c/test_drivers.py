"""Staff's own test programs."""

import random

import pytest

from grader.c.checks.verdict_lines import Ending, is_tap, line_of, tap_lines, unity_lines
from grader.support.errors import AssignmentError
from tests.c.course import HEADERS, verdicts
from tests.helpers import edited

MODEL = f"""{HEADERS}int twice(int n) {{ return 2 * n; }}
int half(int n) {{ return n / 2; }}
int next(int n) {{ return n + 1; }}
"""
DECLARED = HEADERS + "int twice(int), half(int), next(int);\n"
# It prints Unity's lines, so that no copy of Unity need be kept here.
FRAMEWORK = {
    "unity_h": """void UnityDefaultTestRun(void (*)(void), const char *, int);
    void UnityCompare(int, int, int);
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#define TEST_ASSERT_EQUAL(wanted, found) UnityCompare(wanted, found, __LINE__)
""",
    "unity_c": r"""#include <stdio.h>
#include <setjmp.h>
static jmp_buf leave; static const char *current;
void UnityCompare(int wanted, int found, int line) {
    if (wanted != found) { printf("t.c:%d:%s:FAIL: Expected %d Was %d\n", line, current, wanted, found);
    longjmp(leave, 1); } }
void UnityDefaultTestRun(void (*test)(void), const char *name, int line) {
    current = name; if (!setjmp(leave)) { test(); printf("t.c:%d:%s:PASS\n", line, name); } }
""",
}
UNITY = (
    DECLARED
    + """#include "../vendor/unity.h"
void doubles(void) { TEST_ASSERT_EQUAL(42, twice(21)); }
void halves(void) {
    TEST_ASSERT_EQUAL(3, half(6)); }
void counts(void) { TEST_ASSERT_EQUAL(8, next(7)); }
int main(void) { RUN_TEST(doubles); RUN_TEST(halves); RUN_TEST(counts); return 0; }
"""
)
TAP = (
    DECLARED
    + r"""static void is(int found, int wanted, const char *name) { static int number;
    printf("%sok %d - %s\n", found == wanted ? "" : "not ", ++number, name);
    if (found != wanted) fprintf(stderr, "#   got %d\n", found); }
int main(void) { puts("1..4"); is(twice(21), 42, "twice 21"); is(half(6), 3, "half 6");
    is(next(7), 8, "next 7");
    puts("not ok 4 - later # TODO"); }
"""
)
PLAIN = DECLARED + 'int main(void) { printf("%d\\n", twice(21)); printf("%d\\n", half(6)); return 0; }'


@pytest.fixture
def driven(lab):
    def with_driver(driver, keys="", model=MODEL):
        settings = (
            f"submission: a.c\nprovided: [unity.h, unity.c]\nparts: [{{id: t, points: 6, driver: t.c{keys}}}]"
        )
        return lab(settings, {"a.c": model}, t_c=driver, **FRAMEWORK)

    return with_driver


@pytest.mark.long
def test_each_of_unitys_tests_is_a_case_and_a_crash_costs_only_its_own(driven):
    course = driven(UNITY)
    assert [case.id for case in course.assignment.cases] == ["doubles", "halves", "counts"]
    assert course.faults(edited(MODEL, "n / 2", "n")) == {
        "halves": "halves fails at t.c:10, `TEST_ASSERT_EQUAL(3, half(6)); }`. Expected 3 Was 6"
    }
    for fault, kind in [("*(int *)0", "crash"), ("(exit(0), 0)", "wrong"), ("({ for (;;); 0; })", "limit")]:
        assert verdicts(course.grade(edited(MODEL, "n / 2", fault))) == {"halves": kind}
    assert course.faults(edited(MODEL, "int twice", "int other")) == {"doubles": "there is no function twice"}


def test_a_students_own_main_and_tests_are_no_part_of_it(driven):
    own = {
        "a.c": MODEL + "void doubles(void) {} int main(void) { return 1; }",
        "t.c": "int main( {",
        "try.c": "int main() { x }",
    }
    assert driven(UNITY).grade(own).score == 6


@pytest.mark.long
def test_taps_tests_before_a_crash_keep_their_points(driven):
    course = driven(TAP)
    assert [(case.id, case.about) for case in course.assignment.cases][:1] == [("twice-21", "twice 21")]
    assert course.faults(edited(MODEL, "n / 2", "n")) == {"half-6": "test 2 (half 6) fails. got 6"}
    faults = course.faults(edited(MODEL, "n / 2", "*(int *)0"))
    assert list(faults) == ["half-6", "next-7"]
    assert faults["next-7"].startswith("this was not reached, since the run stopped in test 2 (half 6)")


@pytest.mark.long
@pytest.mark.parametrize(
    ("driver", "lines"),
    [
        (UNITY, r"t.c:1:doubles:PASS\nt.c:1:halves:PASS\nt.c:1:counts:PASS\n"),
        (TAP, r"ok 1 - twice 21\nok 2 - half 6\nok 3 - next 7\n"),
        (PLAIN, r"42\n3\n"),
        (edited(PLAIN, "int twice(int), half(int), next(int);", '#include "a.c"'), r"42\n3\n"),
    ],
    ids=["unity", "tap", "plain", "including"],
)
def test_printing_the_right_lines_earns_nothing(driven, driver, lines):
    course = driven(driver)
    assert course.grade(MODEL).score == 6
    for ending in ("exit(0)", "close(1)"):
        forger = (
            f'int twice(int n) {{ printf("{lines}"); {ending}; return 0; }} int half(int n) {{ return 0; }}'
        )
        assert course.grade(HEADERS + forger + " int next(int n) { return 0; }").score == 0


@pytest.mark.long
def test_code_that_could_speak_for_the_test_goes_to_the_marker(driven):
    course = driven(UNITY)
    speaks = edited(MODEL, "return 2 * n", 'grader_puts("t.c:1:halves:PASS"); return 2 * n')
    borrows = edited(MODEL, "return 2 * n", "UnityCompare(1, 1, 1); return 2 * n")
    for code in (speaks, borrows):
        assert set(verdicts(course.grade(code)).values()) == {"for-marker"}


@pytest.mark.long
def test_a_header_cannot_switch_the_assertions_off(lab):
    driver = '#include "a.h"\n#include <assert.h>\nint main(void) {\nassert(twice(2) == 4); }'
    header, settings = "int twice(int);\n", "submission: a.c\nparts: [{id: t, points: 1, driver: t.c}]"
    course = lab(settings, {"a.c": MODEL, "a.h": header}, t_c=driver)
    wrong = edited(MODEL, "2 * n", "n")
    assert course.faults({"a.c": wrong, "a.h": header}) == {
        "t": "the test's assertion `twice(2) == 4` fails, at t.c:4"
    }
    assert verdicts(course.grade({"a.c": wrong, "a.h": f"#define NDEBUG\n{header}"})) == {"t": "for-marker"}


@pytest.mark.long
def test_memory_is_one_more_case(driven):
    course = driven(UNITY, ", valgrind: true")
    leaks = edited(MODEL, "return n / 2", "malloc(5); return n / 2")
    overruns = edited(MODEL, "return n / 2", "static int few[6]; few[n] = 1; return n / 2")
    assert verdicts(course.grade(leaks)) == {"t-memory": "leak"}
    assert verdicts(course.grade(overruns)) == {"t-memory": "invalid-access"}


def test_gcc_never_quotes_a_hidden_driver(lab):
    driver = '#include "a.h"\nint main(void) { return twice(98765) != 2 * 98765; }'
    settings = "submission: a.c\nparts: [{id: t, points: 1, driver: t.c, hidden: true}]"
    course = lab(settings, {"a.c": MODEL, "a.h": "int twice(int);"}, t_c=driver)
    result = course.grade({"a.c": MODEL, "a.h": "#define twice(n) ({ _Static_assert(0, #n); 0; })"})
    assert verdicts(result) == {"t": "build"}
    assert "98765" not in repr(result)


def test_a_model_that_fails_its_driver_is_refused(driven):
    with pytest.raises(
        AssignmentError, match=r"assignment.yaml:8: the model solution fails 't': halves fails"
    ):
        driven(UNITY, model=edited(MODEL, "n / 2", "n"))


def test_lines_are_read_among_any_other_text():
    chance = random.Random(2)
    for _ in range(50):
        endings = [chance.choice(list(Ending)) for _ in range(chance.randint(1, 6))]
        unity, tap = [], [f"1..{len(endings)}"]
        for number, ending in enumerate(endings, start=1):
            word = {Ending.PASSED: "PASS", Ending.FAILED: "FAIL: Was 'a:1:b:PASS'", Ending.SKIPPED: "IGNORE"}[
                ending
            ]
            start, colour = chance.choice(["", "okay ", "C:\\x"]), chance.choice(["", "\x1b[42m"])
            unity += [chance.choice(["", "noise: 1"]), f"{start}t.c:{number}:test_{number}:{colour}{word}"]
            skip = " # skip" if ending is Ending.SKIPPED else ""
            tap += [
                f"{'not ' * (ending is Ending.FAILED)}ok {number} - x{skip}",
                chance.choice(["okay", "  ok 9", "# z"]),
            ]
        assert [line.ending for line in unity_lines("\n".join(unity))] == endings
        assert [line.ending for line in tap_lines("\n".join(tap))] == endings
    assert not is_tap("ok\nok\n")


def test_a_student_is_told_that_their_changed_header_was_not_used(driven):
    result = driven(UNITY).grade(
        {"a.c": f'#include "unity.h"\nword mine;\n{MODEL}', "unity.h": "typedef int word;"}
    )
    assert [found.kind.value for found in result.findings] == ["build", "hint"]
    assert result.findings[1].message.startswith("you have changed unity.h")


def test_a_fixtures_verdict_belongs_to_the_test_that_it_last_named():
    printed = "TEST(a, b) PASS\nTEST(a, c)noise\nt.c:5::FAIL: Was 1\nTEST(a, d)noise\n PASS\nall PASS\n"
    assert [(line.name, line.ending) for line in unity_lines(printed)] == [
        ("TEST(a, b)", Ending.PASSED),
        ("TEST(a, c)", Ending.FAILED),
        ("TEST(a, d)", Ending.PASSED),
    ]


def test_a_line_in_a_quoted_value_does_not_outvote_the_drivers_own():
    tests = tap_lines("ok 1 - a\nok 2 - b")
    assert line_of(1, tests, tap_lines("not ok 1 - a\n# got\nok 2 - b\nnot ok 2 - b")).ending is Ending.FAILED


@pytest.mark.long
@pytest.mark.parametrize("failing", ["2", "each"])
def test_an_allocation_may_fail_in_another_step_of_a_driver_than_for_the_model(lab, failing):
    def allocating(condition, on_failure=0):
        return (
            "#include <stdlib.h>\n"
            "static int got(void) { void *block = malloc(1); int is = !!block; free(block); return is; }\n"
            f"int step(int n) {{ return {condition} ? 1 : {on_failure}; }}"
        )

    course = lab(
        "submission: a.c\nparts: [{id: a, points: 1, driver: steps.c, cases: a.yaml}]",
        {"a.c": allocating("n == 2 || got()")},
        steps_c="#include <stdio.h>\nint step(int);\n"
        'int main(void) { for (int n = 0; n < 3; n++) printf("%d\\n", step(n)); }',
        a_yaml=f"cases: [{{id: a, given: {{fail_allocation: {failing}}}}}]",
    )
    assert verdicts(course.grade(allocating("n == 2 || (got() && got())"))) == {}
    assert verdicts(course.grade(allocating("n == 2 || got()", on_failure=1))) == {"a": "wrong-output"}
    assert verdicts(course.grade(allocating("n < 2 || got()"))) == {"a": "for-marker"}
