"""A student's program, as a check in Python sees it."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from grader.c.building.builder import Driver, Recipe
from grader.c.launcher import Launcher
from grader.c.memory.tools import Scrutiny
from grader.c.outline import spelling
from grader.c.run import Inputs, Run
from grader.c.source import Source
from grader.c.verdicts import CannotTell, Wrong
from grader.results.model import Kind

# A driver that disagrees with the student's declarations must not run, or its crash would be blamed on them.
_STRICT = [
    f"-Werror={name}"
    for name in ("implicit-function-declaration", "incompatible-pointer-types", "int-conversion")
]
_FREEING = re.compile(r"^(free|destroy|dispose)|(free|destroy|dispose)$")


class Program:
    """One student's program, which the grader builds and gives to each check. `source` is its parsed code.

    Each run starts in a fresh folder. A run with the same inputs as an earlier one is not made again.
    """

    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self.source = launcher.builder.source

    @property
    def last_run(self) -> Run | None:
        """The run that is shown if the case fails. A check may set it to an earlier one."""
        return self._launcher.last_run

    @last_run.setter
    def last_run(self, run: Run | None) -> None:
        self._launcher.last_run = run

    def run(
        self,
        stdin: str = "",
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        valgrind: bool = False,
        leaks: bool = False,
        may_fail: bool = False,
    ) -> Run:
        """Run the student's own main, under the assignment's limits. Any exit status is accepted.

        :param stdin: all of its standard input, which then ends.
        :param arguments: those after the program's name.
        :param files: texts by name, to put in its folder.
        :param valgrind: also fail an invalid access, an index outside any array, a wrong free, or a use of
            a value that was never set.
        :param leaks: also fail a leak, a wrong free, or a use of freed memory.
        :param may_fail: return a crash or a limit as the run's `fault`, and do not raise it.
        :raises Wrong: if it does not build, crashes or reaches a limit, or has such a fault. If no tool
            can check its memory, a case that is otherwise right goes to the marker.
        :raises ValueError: if `stdin` is too long, or a file is named `program` or lies outside the folder.

        Example::

            run = program.run("1 2 39", leaks=True)
            if run.stdout != "42\\n":
                raise Wrong(f"expected 42, not {run.stdout!r}")
        """
        inputs = Inputs(stdin, tuple(arguments), files or {})
        return self._run(inputs, Scrutiny(valgrind, leaks), may_fail)

    def talk(
        self,
        keys: Sequence[str],
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        valgrind: bool = False,
        leaks: bool = False,
        may_fail: bool = False,
    ) -> Run:
        """Run the student's own main at a terminal. The run's `stdout` is the screen, without any echo.

        The other parameters, and what it raises, are as for `run`.

        :param keys: each is typed when the program waits for input: a line with its line end, or `CTRL_D`.
            If it waits for more, it is stopped, and the run `is_waiting`.

        Example::

            if program.talk(["Ada\n", CTRL_D]).is_waiting:
                raise Wrong("it goes on after Ctrl-D")
        """
        inputs = Inputs("", tuple(arguments), files or {}, tuple(keys))
        return self._run(inputs, Scrutiny(valgrind, leaks), may_fail)

    def call(
        self,
        driver: str,
        functions: Sequence[str],
        stdin: str = "",
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        valgrind: bool = False,
        leaks: bool | None = None,
    ) -> Run:
        """Run a driver's main in place of any that the student has, to call their functions directly.

        The other parameters are as for `run`.

        :param driver: C source with a main. It writes values, never a verdict, to the file `report`.
        :param functions: those that it calls. The student's may differ in letter case and underscores.
        :param leaks: if it is not given, `valgrind` also fails a block that is lost, provided that the driver
            cleans up with one of the `functions`, such as `list_free`.
        :raises Wrong: as `run` does, or if one of the functions is absent.
        :raises CannotTell: if the driver does not build with the student's code, or if a function has only
            a similar name.
        :raises ValueError: as `run` does.

        Example::

            DRIVER = r'''
            #include <stdio.h>
            int twice(int number);
            int main(void) { return fprintf(fopen("report", "w"), "%d", twice(21)) < 0; }
            '''
            found = program.call(DRIVER, ["twice"]).report
            if found != "42":
                raise Wrong(f"expected twice(21) to be 42, not {found}")
        """
        launcher = self._launcher
        launcher.require_built()
        names = {name: own_name(self.source, name) for name in functions}
        renames = [f"-D{ours}={theirs}" for ours, theirs in names.items() if ours != theirs]
        recipe = Recipe(Driver({"grader-driver.c": driver}, options=(*_STRICT, *renames)))
        if errors := launcher.builder.build(recipe).errors:
            raise CannotTell(
                f"the test of {functions[0]} does not build with these headers: {errors[0].text}"
            )
        launch = launcher.launch(recipe, Inputs(stdin, tuple(arguments), files or {}))
        self.last_run = replace(launch.run, arguments=(), stdin="")  # they mean something only to the driver
        scrutiny = Scrutiny(valgrind, bool(leaks))
        if leaks is None and valgrind and _cleans_up(driver, self.source, names.values()):
            scrutiny = Scrutiny(accesses=True, leaks=True, kept_blocks=False)
        launcher.examine(launch, scrutiny)
        return launch.run

    def _run(self, inputs: Inputs, scrutiny: Scrutiny, may_fail: bool) -> Run:
        launch = self._launcher.launch(Recipe(), inputs)
        if not (may_fail and launch.run.fault):
            self._launcher.examine(launch, scrutiny)
        return launch.run


def _cleans_up(driver: str, source: Source, called: Collection[str]) -> bool:
    """A driver that is handed text or untyped memory must call `free` itself too."""
    functions = [function for function in source.functions if function.name in called]
    is_handed_memory = any(one.returns_a_value and one.returns in ("char", "void") for one in functions)
    if is_handed_memory and not re.search(r"\bfree\s*\(", driver):
        return False
    return any(_FREEING.search(function.spelling) for function in functions)


def own_name(source: Source, name: str, apart_from: Collection[str] = ()) -> str:
    """The student's spelling of a function. Raises Wrong if it is absent, or CannotTell if one is like it."""
    if found := source.named(name):
        return name if name in (function.name for function in found) else found[0].name
    own = {function.spelling: function for function in source.functions if function.name not in apart_from}
    if close := difflib.get_close_matches(spelling(name), own, n=1, cutoff=0.75):
        near = own[close[0]]
        raise CannotTell(f"there is no function {name}, but {near.name} may be meant", near.at)
    raise Wrong(f"there is no function {name}", kind=Kind.MISSING_FUNCTION)
