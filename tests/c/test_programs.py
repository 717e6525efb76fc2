"""Whole programs: a model's answers, several in a hand-in, Makefiles, conversations and allocations."""

import pytest

from grader.app.assignments import load_assignment, version_of
from grader.support.errors import AssignmentError
from tests.c.course import TOTAL, in_main, machine_with, verdicts
from tests.helpers import edited, write

ONE = "submission: a.c\nparts: [{id: a, points: 4, cases: a.yaml}]"
GREETER = in_main(r"""char name[20];
while (printf("Name? "), scanf("%19s", name) == 1) printf("Hello, %s\n", name);
puts("Bye");""")
TALK = """cases:
  - id: talk
    given:
      conversation:
        - wait: Name?
        - type: Ada
        - wait: Hello,   Ada
        - press: ctrl-d
        - wait: Bye
    expect: {exit_code: 0}
"""


def shown(result, name):
    return [" ".join(cell.text for cell in line) for line in result.parts[0].cases[0].actual[name].groups]


def test_the_model_says_what_is_printed_written_and_a_failure(lab):
    model = edited(TOTAL, "    return 0;", '    fputs("done", fopen("log.txt", "w"));\n    return 0;')
    cases = "cases: [{id: sum, given: {stdin: {file: in.txt}}}, {id: usage, given: {arguments: a 'b c'}}]"
    course = lab(ONE, {"a.c": model}, a_yaml=cases, in_txt="1\r\n2\r\n")
    assert course.faults(edited(model, "return 2;", "return 1;")) == {}
    assert course.faults(edited(model, "return 2;", "return 0;")) == {
        "usage": "expected an exit status for failure, not 0"
    }
    assert course.faults(TOTAL) == {"sum": "the file log.txt was not written"}
    assert list(course.faults(edited(model, "total += number", "total = number"))) == ["sum"]


def test_the_model_is_run_once_and_its_answers_are_in_the_version(lab, monkeypatch):
    course = lab(ONE, {"a.c": TOTAL}, a_yaml="cases: [{id: sum, given: {stdin: 1 2}}]")
    with machine_with(monkeypatch, gcc="exit 1"):
        assert version_of(load_assignment(course.home)) == version_of(course.assignment)
    write(course.folder / "model/a.c", f"/* A comment. */\n{TOTAL}")
    assert version_of(load_assignment(course.home)) == version_of(course.assignment)
    write(course.folder / "model/a.c", edited(TOTAL, "total = 0", "total = 1"))
    assert version_of(load_assignment(course.home)) != version_of(course.assignment)


@pytest.mark.parametrize(
    ("model", "case", "said"),
    [
        (
            TOTAL,
            "given: {stdin: 1 2}, expect: {output: '4'}",
            "a.yaml:1: the model solution fails 'x': in stdout",
        ),
        (in_main('printf("%d", getpid());'), "given: {}", "prints something else each time"),
        (in_main("x;"), "given: {}", r"fails 'x': a.c:7: 'x' undeclared"),
        (TOTAL, "expect: {outptu: ''}", "Did you mean 'output'"),
        (TOTAL, "given: {stdin: {file: none.in}}", "there is no data file 'none.in'"),
        (TOTAL, "given: {fail_allocation: 0}", "counted from 1"),
        (TOTAL, "given: {conversation: [{pres: ctrl-d}]}", "Did you mean 'press'"),
        (TOTAL, "given: {conversation: [{type: a}], stdin: b}", "no stdin or stderr"),
        (TOTAL, "given: {compare: [exact, case]}", "cannot be combined"),
    ],
)
def test_a_mistake_is_refused_with_its_line(lab, model, case, said):
    with pytest.raises(AssignmentError, match=said):
        lab(ONE, {"a.c": model}, a_yaml=f"cases: [{{id: x, {case}}}]")


def test_a_conversation_is_judged_at_each_key_and_shown_as_it_went(lab):
    course = lab(ONE, None, a_yaml=TALK)
    assert course.faults(GREETER) == {}
    late = in_main(
        r'char n[20]; scanf("%19s", n); printf("Name? Hello, %s\n", n); scanf("%19s", n); puts("Bye");'
    )
    assert course.faults(late) == {"talk": "expected 'Name?' at the start, but it printed nothing"}
    assert course.faults(edited(GREETER, "while", "if")) == {
        "talk": "the program ended before it read Ctrl-D"
    }
    result = course.grade(edited(GREETER, 'puts("Bye");', 'puts("Bye"); clearerr(stdin); getchar();'))
    assert "but it waits for more input" in result.parts[0].cases[0].findings[0].message
    assert shown(result, "transcript") == ["Name?  <Ada>", "Hello, Ada", "Name?  <Ctrl-D>", "Bye"]


def test_prompts_may_differ_and_piped_input_is_shown_where_it_was_read(lab):
    settings = edited(ONE, "a.yaml", "a.yaml, compare: prompts")
    course = lab(settings, {"a.c": GREETER}, a_yaml='cases: [{id: x, given: {stdin: "Ada\\nBen\\n"}}]')
    assert course.faults(edited(GREETER, "Name? ", "Who are you: ")) == {}
    result = course.grade(edited(GREETER, "Hello", "Hi"))
    assert shown(result, "transcript")[:3] == ["Name?  <Ada>", "Hi, Ada", "Name?  <Ben>"]


@pytest.mark.long
def test_the_nth_allocation_fails_or_else_the_last(lab):
    model = in_main('char *a = malloc(1), *b = strdup("b");\nif (!a || !b) return 3;\n*a = *b;')
    course = lab(ONE, {"a.c": model}, a_yaml="cases: [{id: x, given: {fail_allocation: 2}}]")
    assert course.faults(in_main("if (!calloc(1, 1)) return 1;")) == {}
    assert course.faults(edited(model, " || !b", ""))["x"].startswith("when allocation 2 returns NULL")
    assert verdicts(course.grade(in_main(""))) == {"x": "for-marker"}


def test_each_of_several_programs_stands_by_itself(lab):
    settings = (
        "submission: [a.c, b.c]\nparts: [{id: a, points: 1, program: a.c}, {id: b, points: 2, program: b.c}]"
    )
    a, b = in_main('puts("a");'), in_main('puts("b");')
    course = lab(settings, {"a.c": a, "b.c": b})
    split = {"b/b.c": in_main("void say(void); say();"), "b/say.c": 'void say(void) { puts("b"); }'}
    assert course.grade({"a/A-1.c": a, "a/say.c": "void say(void) { oops }", **split}).score == 3
    assert course.faults({"a.c": a}) == {"b": "there is no b.c"}
    assert course.grade({"a.c": a, "second.c": b}).score == 3
    assert set(verdicts(course.grade({"x.c": a, "y.c": b})).values()) == {"for-marker"}
    broken = course.grade({"a.c": in_main("oops"), "b.c": b})
    assert (broken.score, broken.build_errors, broken.parts[0].findings[0].file) == (2, [], "a.c")
    assert "cannot tell which file" in course.grade({"a.c": a, "a (1).c": b}).reason


@pytest.mark.long
def test_the_students_makefile_builds_it(lab):
    files = {
        "src/a.c": in_main("puts(WORD);"),
        "Makefile": "hello: src/a.c\r\n\t$(CC) -DWORD='\"hi\"' -o $@ $<\r\n",
    }
    course = lab(
        "submission: a.c\nmake: hello\nparts: [{id: a, points: 1, program: a.c, valgrind: true}]", files
    )
    assert course.faults(files) == {}
    assert course.faults({"a.c": in_main('puts("hi");')}) == {
        "a": "there is no Makefile. Hand it in with the rest"
    }
    assert (
        "does not make a program called hello" in course.faults(files | {"Makefile": "all:\n\ttrue\n"})["a"]
    )
    assert "missing separator" in course.faults(files | {"Makefile": "all:\n    true\n"})["a"]
    overrun = course.grade(files | {"src/a.c": in_main("char few[1]; few[argc] = 0; puts(WORD);")})
    assert verdicts(overrun) == {"a": "invalid-access"}


@pytest.mark.long
def test_a_makefile_decides_which_program_is_meant_and_has_the_files_that_it_names(lab):
    model = {"hello.c": in_main('puts("hi");'), "Makefile": "hello: hello.c\n"}
    course = lab(
        """
        submission: hello.c
        make: hello
        parts: [{id: a, points: 1, program: hello.c}]
        rules: [{id: narrow, says: Keep it narrow., longest_line: 60, cost: 50%}]
        """,
        model,
    )
    work = {
        "Makefile": "include sources.txt\nhello: $(SOURCES) word.h\n\t$(CC) -I. -o $@ $(SOURCES)\n"
        "word.h:\n\t./tools/word.sh > $@\n",
        "sources.txt": f"SOURCES = src/main.c\n# {'wide ' * 20}\n",
        "tools/word.sh": "#!/bin/sh\necho '#define WORD \"hi\"'\n",
        "src/main.c": '#include "word.h"\n' + in_main("puts(WORD);"),
        "checker/main.c": in_main('puts("other");'),
        "checker/Makefile": "checker: main.c\n",
    }
    result = course.grade(work)
    assert (verdicts(result), result.findings) == ({}, ())


def test_code_for_another_compiler_is_told_what_gcc_needs(lab):
    course = lab("submission: a.c\nparts: [{id: a, points: 1, program: a.c}]", {"a.c": in_main("")})
    for code, advice in {
        "const int N = 3; int table[N];": "Use #define or an enum",
        "struct s { uint32_t n; }; uint32_t number;": "Add #include <stdint.h>",
    }.items():
        assert course.faults(f"{code}\nint main(void) {{ return 0; }}")["a"].endswith(advice)
