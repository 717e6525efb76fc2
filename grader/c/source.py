"""A program's files, parsed."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from grader.c.outline import Function, Named, outline_of, spelling
from grader.c.syntax import definitions


def is_readme(name: str) -> bool:
    """Whether it is named as a README in plain text is: with .txt, .md or no suffix."""
    return bool(re.fullmatch(r"read.?me[^.]*(\.txt|\.md)?", posixpath.basename(name).lower()))


def is_makefile(name: str) -> bool:
    """Whether make reads it, by itself or when it is included."""
    return posixpath.basename(name).lower() in ("makefile", "gnumakefile") or name.endswith(".mk")


class Source:
    """A program's files, parsed. Code that does not compile is read as far as it can be, and raises nothing.

    :param texts: each file's text, by name. `code` is the same without any README or Makefile.
    :param flags: gcc's, of which each `-D` helps to decide what code is switched off.
    """

    def __init__(self, texts: Mapping[str, str], flags: Iterable[str] = ()) -> None:
        self.texts = texts
        """Each file that was handed in, by name, with LF line ends."""
        self.code = {
            name: text for name, text in texts.items() if not is_readme(name) and not is_makefile(name)
        }
        macros = definitions(self.code.values(), flags)
        files = [outline_of(name, text, macros) for name, text in self.code.items()]
        self.functions = [one for file in files for one in file.functions]
        self.globals = [one for file in files for one in file.globals]
        """Those that can change."""
        self.constants = [one for file in files for one in file.constants]
        """Macros with a value, enumerators, and `const` variables outside functions."""
        self.variables = [one for file in files for one in file.variables]
        self.gotos = [one for file in files for one in file.gotos]
        self.comments = [one for file in files for one in file.comments]
        self.includes = [one for file in files for one in file.includes]
        self._structs = [one for file in files for one in file.structs]
        self._uses: dict[str, set[str]] = defaultdict(set)
        """By function or macro."""
        for file in files:
            for name, used in (*file.macros.items(), *((one.name, one.uses) for one in file.functions)):
                self._uses[name].update(used)

    def named(self, name: str) -> list[Function]:
        """The functions called `name`, in any letter case, and with or without underscores."""
        return [function for function in self.functions if function.spelling == spelling(name)]

    def fields_beside(self, names: Collection[str]) -> Named | None:
        """The first other field of a struct that has all of those, unless another struct has just those."""
        having = [fields for fields in self._structs if set(names) <= {field.name for field in fields}]
        extras = [[field for field in fields if field.name not in names] for fields in having]
        return extras[0][0] if extras and all(extras) else None

    def text_of(self, function: Function) -> str:
        """The whole lines of the function's definition as written, comments included."""
        return "\n".join(self.code[function.at.file].split("\n")[function.at.line - 1 :][: function.lines])

    def reach(self, names: Iterable[str], without: Collection[str] = ()) -> set[str]:
        """The names, and all that they use in turn, through functions and macros.

        :param names: where to start, spelled exactly as the student does.
        :param without: functions that count when they are reached, but are not looked into.
        """
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                if name not in without:
                    waiting += self._uses.get(name, ())
        return found

    @property
    def definitions(self) -> list[Named]:
        """Everything that is defined outside a function."""
        return [*(Named(one.name, one.at) for one in self.functions), *self.globals, *self.constants]

    def reached_functions(self, names: Iterable[str], without: Collection[str] = ()) -> list[Function]:
        """The student's functions among `reach(names, without)`, except for those in `without`."""
        reached = self.reach(names, without).difference(without)
        return [function for function in self.functions if function.name in reached]

    def calls_to(self, names: Collection[str]) -> list[Named]:
        """Each place where a function uses one of `names`: directly, or through a macro or a pointer."""
        own = {function.name for function in self.functions}
        wanted = set(names).difference(name for name, _ in self.globals)
        return [
            Named(name, mention.at)
            for function in self.functions
            for mention in function.mentions
            for name in sorted(self.reach([mention.name], without=own) & wanted)
        ]
