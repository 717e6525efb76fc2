"""What can be told from a text of C, whether or not it compiles."""

from collections.abc import Collection, Iterator, Mapping

from tree_sitter import Node

from grader.c.lowering.statements import steps_of
from grader.c.outline import COMMENT_OR_STRING, outline_of
from grader.c.syntax import parse, text_of, walk
from grader.language import Reading
from grader.similarity.steps import Step

_NAMES = ("identifier", "field_identifier", "type_identifier", "statement_identifier")
_NAMED_BY_A_FIELD = ("enumerator", "preproc_def", "preproc_function_def")


class CReading(Reading):
    """A name that the text only uses, such as `strcpy`, is part of the skeleton."""

    suffixes = (".c", ".h")
    highlighter = "c"

    def functions(self, text: str, wanted: Collection[str]) -> dict[str, range]:
        """Their definitions."""
        functions = outline_of("", text, {}).functions
        return {one.name: range(one.at.line, one.at.line + one.lines) for one in functions}

    def skeleton(self, text: str) -> list[str]:
        """Its own names are numbered as they first appear."""
        root = parse(text, {})
        own, numbers = set(_declared(root)), dict[str, str]()
        tokens = []
        for leaf in _leaves(root):
            word = text_of(leaf)
            if leaf.type in _NAMES and word in own:
                tokens.append(numbers.setdefault(word, f"@{len(numbers)}"))
            elif leaf.type != "comment" and (word.strip() or leaf.type == "string_content"):
                tokens.append(" ".join(word.split()) if leaf.type == "preproc_arg" else word)
        return tokens

    def steps(self, sources: Mapping[str, str]) -> list[Step]:
        """With its macros written out."""
        return steps_of(sources)

    def prose(self, text: str) -> list[str]:
        """With their marks, a line at a time."""
        return [line for found in COMMENT_OR_STRING.findall(text) for line in found.split("\n")]


def _declared(root: Node) -> Iterator[str]:
    for node in walk(root):
        names = node.children_by_field_name("name" if node.type in _NAMED_BY_A_FIELD else "declarator")
        yield from (text_of(name) for name in names if name.type in _NAMES)
        if node.type == "statement_identifier":
            yield text_of(node)


def _leaves(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        waiting += reversed(node.children)
        if not node.child_count:
            yield node
