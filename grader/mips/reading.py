"""What can be told from a text of assembly, whether or not it assembles."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import pairwise

from grader.language import Reading
from grader.mips.assembler.lexer import INTEGER, MNEMONIC, REGISTER, classify
from grader.mips.lowering.instructions import FREE_REGISTERS, steps_of
from grader.mips.tokens import tokenize
from grader.similarity.steps import Step

_PROSE = re.compile(r'#.*|"[^"\n]*"')
_SECTIONS = {".text": True, ".ktext": True, ".data": False, ".kdata": False}


class MipsReading(Reading):
    """Which `$t` or `$s` register holds a value is as much a name as a label is."""

    suffixes = (".asm", ".s")
    highlighter = "mips"

    def functions(self, text: str, wanted: Collection[str]) -> dict[str, range]:
        """Each runs from its label to the next that is called or wanted, without that one's heading."""
        lines = list(map(tokenize, text.split("\n")))
        names = {"main", *wanted, *(words[-1] for words in lines if words[-2:-1] == ["jal"])}
        starts, is_code = {}, True
        for number, words in enumerate(lines, start=1):
            is_code = _SECTIONS.get(words[0].lower(), is_code) if words else is_code
            if is_code and words[1:2] == [":"] and words[0] in names:
                starts[number] = words[0]
        functions = {}
        for start, end in pairwise([*starts, len(lines) + 1]):
            while not lines[end - 2]:
                end -= 1
            functions[starts[start]] = range(start, end)
        return functions

    def skeleton(self, text: str) -> list[str]:
        """Its own labels and its registers are numbered as they first appear."""
        words = [word for line in text.split("\n") for word in tokenize(line)]
        labels = {word for word, following in pairwise(words) if following == ":"}
        numbers, counts = dict[object, str](), Counter[str]()

        def numbered(key: object, family: str) -> str:
            if key not in numbers:
                counts[family] += 1
                numbers[key] = f"{family}@{counts[family]}"
            return numbers[key]

        tokens = []
        for token in map(classify, words):
            if token.kind == REGISTER and token.value in FREE_REGISTERS:
                tokens.append(numbered(token.value, FREE_REGISTERS[token.value]))
            elif token.kind in (REGISTER, INTEGER):
                tokens.append(f"{token.kind}{token.value}")
            elif token.kind == MNEMONIC:
                tokens.append(token.text.lower())
            else:
                tokens.append(numbered(token.text, "label") if token.text in labels else token.text)
        return tokens

    def steps(self, sources: Mapping[str, str]) -> list[Step]:
        """With its macros written out."""
        return steps_of(sources)

    def prose(self, text: str) -> list[str]:
        """With their marks."""
        return _PROSE.findall(text)
