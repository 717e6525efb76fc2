"""Builds a program with the student's own Makefile."""

import posixpath
import re
from functools import cached_property
from pathlib import Path

from grader.c.building import harness
from grader.c.building.builder import Built, Recipe
from grader.c.building.compiler import MEMORY, OUTPUT, SECONDS, Compiler
from grader.c.building.messages import Message, build_errors
from grader.c.building.program import ProgramBuilder
from grader.c.memory import sanitizers
from grader.c.runner.worker import Command, Outcome
from grader.c.source import Source, is_makefile
from grader.support.errors import EngineError

_COMPILERS = ("gcc", "cc", "clang")
_MADE = "grader-made"
_NOT_FOUND = 127
# $0 is the Makefile's folder, and $1 the program's name. Make may fail after it has made that.
_SCRIPT = f"""
export PATH="$PWD/grader-tools:$PATH" TMPDIR="$PWD"
export GRADER_AFTER="-I$PWD/grader-tools $GRADER_AFTER"
for object in "$PWD"/grader-*.o; do export GRADER_OBJECTS="$GRADER_OBJECTS $object"; done
make --keep-going --no-print-directory --directory "./$0"
status=$?
find . -type f -name "$1" -exec cp {{}} {_MADE} ';'
exit $status
"""


class MakeBuilder(ProgramBuilder):
    """`make`, with no target, must make a file called `product`."""

    def __init__(self, source: Source, compiler: Compiler, tree: dict[str, str], product: str) -> None:
        """`source` has this program's own files, and `tree` all that was handed in."""
        super().__init__(source, compiler)
        self._tree, self._product = tree, product
        self._outcomes: dict[Recipe, Outcome] = {}

    @cached_property
    def errors(self) -> list[Message]:
        """The compiler's, or else make's."""
        return self.build(Recipe()).errors

    @property
    def warnings(self) -> list[Message]:
        """Under the Makefile's options, and the assignment's."""
        return [] if self.errors else self._warnings_in(self._outcomes[Recipe()])

    def _build(self, recipe: Recipe) -> Built:
        if recipe.driver:
            return super()._build(recipe)
        makefiles = [name for name in self._tree if is_makefile(name) and not name.endswith(".mk")]
        if not makefiles:
            return Built(None, [Message("there is no Makefile. Hand it in with the rest")])
        outcome = self._outcomes[recipe] = self._make(min(makefiles, key=self._distance), recipe)
        if program := outcome.files.get(_MADE):
            return Built(program, [])
        if outcome.has_succeeded:
            return Built(None, [Message(f"`make` does not make a program called {self._product}")])
        return Built(None, build_errors(outcome, self.locate))

    def _distance(self, makefile: str) -> tuple[bool, bool, int]:
        """Of those above a main, the nearest that names the program comes first."""
        folder = Path(makefile).parent
        is_above = any(Path(main.at.file).is_relative_to(folder) for main in self.source.named("main"))
        names_it = self._product in re.findall(r"[\w.+-]+", self._tree[makefile])
        return not is_above, not names_it, -len(folder.parts) if is_above and names_it else len(folder.parts)

    def _make(self, makefile: str, recipe: Recipe) -> Outcome:
        compiler, folder = self._compiler, posixpath.dirname(makefile)
        files = {posixpath.join(folder, name): text.encode() for name, text in self._provided.items()}
        files |= {name: text.encode() for name, text in self._tree.items()} | self._files
        script = Path(__file__).with_name("gcc.sh").read_text(encoding="utf-8").encode()
        files |= {f"grader-tools/{name}": script for name in _COMPILERS} | dict(compiler.steady().files)
        after = list(sanitizers.LINK_FLAGS if recipe.is_sanitized else ())
        if recipe.fails_allocations:
            files |= {f"grader-tools/{name}": text for name, text in self._allocations_header.items()}
            files |= compiler.harness().files
            after += ["-w", "-include", harness.ALLOCATIONS_HEADER]
        environment = {"GRADER_BEFORE": " ".join(compiler.flags), "GRADER_AFTER": " ".join(after)}
        words = ["sh", "-c", _SCRIPT, folder, self._product]
        outcome = compiler.worker.run(
            Command(words, files, b"", 3 * SECONDS, MEMORY, OUTPUT, [_MADE], environment)
        )
        if outcome.ending == "exited" and outcome.code == _NOT_FOUND:
            raise EngineError("this assignment is built with make, which is not installed here")
        return outcome
