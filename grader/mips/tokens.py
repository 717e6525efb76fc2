"""Splits a line of source where MARS splits it."""

import re

DIRECTIVES = frozenset(
    (
        *(".align", ".ascii", ".asciiz", ".byte", ".double", ".float", ".half", ".space", ".word"),
        *(".data", ".kdata", ".ktext", ".text"),
        *(".end_macro", ".eqv", ".extern", ".globl", ".include", ".macro", ".set"),
    )
)

TOKEN = re.compile(
    r"""
      \#.*                                  # a comment
    | " (?: [^"] | (?<=\\)" )* "?           # a string; any backslash hides the quote after it
    | ' (?: [^\\]' | \\.' | \\\d{3}' )      # a character
    | [:()]
    | [+-](?!\d)                            # a sign that belongs to no number
    | [+-]? [^ \t,:()\#"'+-] (?: [^ \t,:()\#"'+-] | (?<=[eE])[+-](?=\d) )*
    | '.*                                   # a broken character literal
    """,
    re.VERBOSE | re.ASCII,
)


def tokenize(line: str) -> list[str]:
    """The tokens of one line, without its comment. Commas only separate."""
    tokens: list[str] = TOKEN.findall(line)
    if tokens and tokens[-1][0] == "#":
        tokens.pop()
    return tokens
