"""Source rules, and the choice of a C program's files."""

import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.c import Source
from grader.c.files import WantedProject
from grader.c.rules import breaches_of
from grader.c.suite.schema import RuleSection
from grader.intake.entries import NotGradableError
from grader.intake.folder import find_sources, find_submissions, own_submission
from tests.helpers import write

MAIN = "int main(void) { return 0; }\n"
HELPER = "int helper(void) { return 1; }\n"


def breaches(text, **asked):
    rule = RuleSection(id="rule", says="", cost="1%", **asked)
    source = Source({"a.c": text.replace("\r", "")})
    return [
        (message, at and at.line) for message, at in breaches_of(rule, source, [], {"a.c": text.encode()})
    ]


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        ({"no_goto": True}, "void f() {\nend: goto end; }", [("uses goto", 2)]),
        ({"no_globals": True}, "static int n, f(void);", [("has the global variable n", 1)]),
        ({"no_globals": True}, "int (*hook)(void);", [("has the global variable hook", 1)]),
        (
            {"no_globals": True},
            "const int n = 1; extern int m; typedef int t; void f() { static int k; }",
            [],
        ),
        ({"banned_calls": ["system"]}, '#define CLS system("cls")\nvoid f() { CLS; }', [("calls system", 2)]),
        ({"banned_calls": ["gets"]}, "#define ASK(s) gets(s)\nvoid f() { ASK(0); }", [("calls gets", 2)]),
        ({"banned_calls": ["system"]}, "void f(int system) { g(system); }", []),
        ({"no_goto": True}, "#define ON 1\nvoid f() {\n#ifdef ON\ngoto a;\n#endif\n}", [("uses goto", 4)]),
        (
            {"no_goto": True},
            "void f() {\n#ifdef _WIN32\ngoto a;\n#else\ngoto b;\n#endif\n}",
            [("uses goto", 5)],
        ),
        ({"no_goto": True}, "#define ON 0\nvoid f() { if (ON) goto a;\nelse goto b; }", [("uses goto", 3)]),
        ({"longest_line": "12"}, "int abcdefg;\r\n\tint a;\n", [("has a line of 14 characters", 2)]),
        ({"no_dos_line_ends": True}, "int a;\r\n", [("a.c has DOS line ends", 1)]),
        ({"required_files": ["*.C", "a.h"]}, "", [("lacks the file a.h", None)]),
        (
            {"required_functions": ["TearDown", "g"]},
            "void tear_down() {} void g();",
            [("lacks the function g", None)],
        ),
        (
            {"required_calls": {"f": ["h", "k"]}},
            "void g() { h(); }\nvoid f() { g(); }",
            [("f never calls k", 2)],
        ),
        ({"forbidden_calls": {"f": ["h", "k"]}}, "void g() { h(); }\nvoid f() { g(); }", [("f calls h", 2)]),
    ],
)
def test_rules(asked, text, expected):
    assert breaches(text, **asked) == expected


BAD_CODE = st.sampled_from(["goto end;", "system(0);", "int global;"])
DISGUISES = st.sampled_from(
    [
        "/* {} */",
        "// {}\n",
        'puts("{}");',
        "\n#if 0\n{}\n#endif\n",
        "\n#ifdef DEBUG\n{}\n#endif\n",
        "if (0) {{ {} }}",
    ]
)


@given(st.lists(st.tuples(DISGUISES, BAD_CODE)))
def test_only_code_breaks_a_rule(pieces):
    hidden = " ".join(disguise.format(code) for disguise, code in pieces)
    asked = {"no_goto": True, "no_globals": True, "banned_calls": ["system"]}
    found = breaches(f"void f() {{ {hidden} goto end; }}", **asked)
    assert [message for message, _ in found] == ["uses goto"]


@given(st.lists(st.sampled_from([*"(){};*,=\n\"'é", "int ", "f", "while", "#define ", "#if 0\n", "/*"])))
def test_any_text_parses_to_lines_that_exist(pieces):
    source = Source({"a.c": (text := "".join(pieces))})
    found = (*source.functions, *source.globals, *source.variables, *source.comments)
    assert all(1 <= one.at.line <= text.count("\n") + 1 for one in found)


def chosen(folder, files):
    for name, content in files.items():
        write(folder / name, content)
    return sorted(find_sources(own_submission(folder), WantedProject("game.c")).originals)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"hw/Main.C": MAIN, "hw/a.out": b"\x7fELF\0", "hw/.vscode/x.c": HELPER}, ["Main.c"]),
        (
            {"game.c": MAIN, "test.c": MAIN + "\n;", "lib/a.c": HELPER, "README": ""},
            ["README", "game.c", "lib/a.c"],
        ),
        ({"main.c": MAIN, "cmake-build-debug/CMakeFiles/Id.c": MAIN + ";"}, ["main.c"]),
        ({"game.c": f'#include "a.inc"\n{MAIN}', "a.inc": "", "b.inc": ""}, ["a.inc", "game.c"]),
        (
            {"app/game.c": "int main() { helper(); }", "src/a.c": HELPER, "lab/b.c": ""},
            ["app/game.c", "src/a.c"],
        ),
        ({"src/game.c": MAIN, "include/a.h": ""}, ["include/a.h", "src/game.c"]),
        ({"game.c": MAIN, "a.c": HELPER, "old/try.c": MAIN, "old/b.c": HELPER}, ["a.c", "game.c"]),
        ({"game.c": '#include "io.h"\n' + MAIN, "IO.h": ""}, ["IO.h", "game.c", "io.h"]),
        ({"game.c": HELPER, "game_bonus.c": HELPER, "more_bonus.c": ""}, ["game.c", "more_bonus.c"]),
        ({"game.c": MAIN, "a.c": HELPER, "a_bonus.c": HELPER, "b_bonus.c": ""}, ["a.c", "game.c"]),
        ({"game.c": MAIN, "a_bonus.c": HELPER}, ["a_bonus.c", "game.c"]),
    ],
)
def test_the_files_of_a_program(tmp_path, files, expected):
    assert chosen(tmp_path, files) == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"one.c": MAIN, "two.c": MAIN + HELPER}, "which file is meant"),
        ({"game.c": MAIN, "a.c": HELPER, "a_old.c": HELPER + "\n"}, "both a.c and a_old.c define helper"),
        ({"v1/game.c": MAIN, "v1/a.c": HELPER, "v2/game.c": MAIN, "v2/a.c": ""}, "which folder is meant"),
    ],
)
def test_a_person_decides_between_rivals(tmp_path, files, message):
    with pytest.raises(NotGradableError, match=message):
        chosen(tmp_path, files)


def test_a_readme_that_cannot_be_read_costs_only_its_author(tmp_path):
    for name, method in (("ada", zipfile.ZIP_BZIP2), ("ben", zipfile.ZIP_DEFLATED)):
        with zipfile.ZipFile(write(tmp_path / f"{name}.zip", b""), "w") as archive:
            archive.writestr("game.c", "int main(void) { return 0; }")
            archive.writestr("README", "How to play.", method)
    ada, ben = find_submissions(tmp_path, WantedProject("game.c"), tmp_path / "out").submissions
    assert (ada.work.status, "cannot read README" in str(ada.work)) == ("needs-review", True)
    assert list(ben.work.originals) == ["game.c", "README"]
