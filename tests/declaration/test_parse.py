"""Declarations in C's syntax become layouts."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.declaration.layouts import lay_out
from grader.declaration.model import DeclarationError
from grader.declaration.parse import parse_declarations
from grader.layout import (
    BACK,
    LINK,
    Array,
    Buffer,
    Byte,
    Chain,
    Char,
    Double,
    FixedText,
    Float,
    Half,
    Matrix,
    Pointer,
    Struct,
    Tree,
    Word,
)
from grader.layout.saving import Saver

NODES = (
    "struct node { int value; struct node *next; }; typedef struct { short x, y; } Point; enum { SIX = 6 };\n"
)


def layouts(text):
    return lay_out(parse_declarations(text), ["v0"])


def plain(layout):
    return Saver(()).save(layout)


@pytest.mark.parametrize(
    ("declared", "layout"),
    [
        ("long int x", Word()),
        ("unsigned x", Word(signed=False)),
        ("short unsigned int x", Half(signed=False)),
        ("signed char x", Byte()),
        ("const uint8_t x", Byte(signed=False)),
        ("char x", Char()),
        ("[[tolerance(0.01)]] float x", Float(0.01)),
        ("double x", Double()),
        ("enum { NO = -1, YES } x", Word({-1: "NO", 0: "YES"})),
        ("char x[SIX * 2 + 1]", Pointer(Buffer(13))),
        ("[[fixed]] char x[4]", Pointer(FixedText(4))),
        ("string x", Pointer(Buffer(), nullable=True)),
        ("int[] x", Pointer(Array(Word()))),
        ("float *x", Pointer(Array(Float()), nullable=True)),
        ("char **x", Pointer(Array(Pointer(Buffer(), nullable=True)), nullable=True)),
        ("int x[2][3]", Pointer(Matrix(Word(), rows=2, columns=3))),
        ("[[column_major]] int x[][3]", Pointer(Matrix(Word(), column_major=True, columns=3))),
        ("char x[2][3]", Pointer(Array(FixedText(3), 2))),
        ("Point *x", Pointer(Struct(x=Half(), y=Half()), nullable=True)),
        ("Point x[]", Pointer(Array(Struct(x=Half(), y=Half())))),
        ("struct { char a[2]; [[text]] char b[2]; } *x", Pointer(Struct(a=FixedText(2), b=Buffer(2)), True)),
        ("node *x", Chain({"value": Word(), "next": LINK})),
        ("struct d { struct d *prev, *next; int n; } *x", Chain({"prev": BACK, "next": LINK, "n": Word()})),
        ("struct t { int key; struct t *low, *high; } *x", Tree({"key": Word(), "low": LINK, "high": LINK})),
    ],
)
def test_an_argument(declared, layout):
    assert plain(layouts(f"{NODES}void f({declared});").functions["f"].arguments["x"]) == plain(layout)


def test_as_hand_outs_print_them():
    found = layouts(
        """
        #include <stdint.h>
        #define N 3  // readings
        # and a comment as in assembly
        extern int a[N], b;  /* two
        variables */
        (int, char *) pair(int n)
        int double(int n)
        struct result { int q; float r; } divide();
        """
    )
    assert {name: layout.target.size(None) for name, layout in found.variables.items()} == {"a": 12, "b": 4}
    assert {name: len(declared.results) for name, declared in found.functions.items()} == {
        "pair": 2,
        "double": 1,
        "divide": 2,
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("int f(int a,, int b);", "is not C"),
        ("int x", "`;` is missing"),
        ("itn x;", "there is no type 'itn'. Did you mean 'int'?"),
        ("long long x;", "does not fit in a register"),
        ("int f(int);", "needs both a type and a name"),
        ("int f(int a, int a);", "'a' is declared twice"),
        ("int f(void *p);", "Give its real type"),
        ("int f(int (*g)(int));", "Test this with a `driver`"),
        ("int f(Point p);", "Pass its address"),
        ("int f(int a) { return a; }", "Put `;` in place of its body"),
        ("int x = 3;", "cases give the values"),
        ("int x[SIZE];", "uses 'SIZE', which is not declared"),
        ("int x[0];", "a size is from 1"),
        ("int x[1000][1000];", "over the limit"),
        ("int x[010];", "expected a whole number"),
        ("struct s { int a : 3; };", "bit-fields"),
        ("struct s { char a[]; int b; } x;", "a needs a fixed size"),
        ("struct s *x;", "struct s has no fields"),
        ("struct s { int a; struct s *b[2]; } *x;", "may refer to itself only by plain pointers"),
        ("union u { int a; } x;", "a union cannot be compared"),
        ("[[lenght(3)]] int *x;", "Did you mean 'length'?"),
        ("#define HALF 0.5", "HALF must be a whole number"),
        ("int f(int\u200b a);", "U+200B"),
    ],
)
def test_a_mistake_has_its_line_and_its_cause(line, message):
    with pytest.raises(DeclarationError) as raised:
        layouts(f"{NODES}\n{line}\n")
    assert (raised.value.line, message in str(raised.value)) == (3, True), raised.value


WORDS = [
    "int",
    "char",
    "struct",
    "s",
    "t",
    "enum",
    "typedef",
    "unsigned",
    "void",
    "x",
    "f",
    "*",
    "[",
    "]",
    "[[",
    "]]",
    "(",
    ")",
    "{",
    "}",
    ";",
    ",",
    "3",
    "-",
    "/",
    "=",
    ":",
    "length",
    "at",
    "#define",
    "\n",
]


@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_any_text_is_read_or_refused_at_one_of_its_lines(words):
    text = " ".join(words)
    try:
        found = layouts(text)
    except DeclarationError as error:
        assert 1 <= error.line <= text.count("\n") + 2
    else:
        assert {*found.functions, *found.variables} <= set(words)


def test_structs_lie_as_gcc_lays_them(local_c, tmp_path):
    kinds = ["char", "short", "int", "float", "double", "char [3]", "short [3]", "int [2][2]"]
    structs = [(first, second, third) for first in kinds for second in kinds for third in kinds[:3]]
    text, checks = "", ""
    for number, fields in enumerate(structs):
        members = (
            f"{kind} f{index}{size};"
            for index, (kind, _, size) in enumerate(f.partition(" ") for f in fields)
        )
        text += f"struct s{number} {{ {' '.join(members)} }} v{number};\n"
    for name, variable in layouts(text).variables.items():
        facts = [
            f"__builtin_offsetof(struct s{name[1:]}, {field}) == {at}"
            for field, _, at in variable.target.offsets()
        ]
        checks += (
            f'_Static_assert(sizeof {name} == {variable.target.size(None)} && {" && ".join(facts)}, "");\n'
        )
    done = subprocess.run(
        ["gcc", "-fsyntax-only", "-xc", "-"], input=text + checks, text=True, capture_output=True
    )
    assert (done.stderr, checks.count("\n")) == ("", 192)
