"""Requirement 1, and where errors go. The program is compared only with itself."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from grader.c import CTRL_D, CannotTell, Program, Run, Wrong

from .answers import answers_to_a_board, keys_of, prompt_in, screens, typed, usual_start
from .effort import looks_at_its_arguments
from .ending import fault_in, is_in_freeing
from .loading import given_a_bad_file
from .rules import scores_file


def _start(
    program: Program, arguments: Sequence[str], files: Mapping[str, str], may_fail: bool = True
) -> Run:
    return program.talk(keys_of(usual_start(program).answers), arguments, files, may_fail=may_fail)


def _usual(program: Program) -> Run:
    looks_at_its_arguments(program)
    return _start(program, ["scores"], {"scores": scores_file()})


def _is_alike(run: Run, usual: Run) -> bool:
    return (run.stdout, bool(run.fault)) == (usual.stdout, bool(usual.fault))


def refuses_arguments(program: Program, arguments: list[str]) -> None:
    """Any number but one."""
    files = {"scores": scores_file()}
    usual, run = _usual(program), _start(program, arguments, files)
    asks_as_usual = run.typed and prompt_in(screens(run)[0]) == prompt_in(screens(usual)[0])
    if _is_alike(run, usual) or asks_as_usual:
        if run.fault and not usual.fault:
            _start(program, arguments, files, may_fail=False)
        raise Wrong(f"with {len(arguments)} arguments, the program goes on as it does with one")
    if run.typed:
        raise CannotTell(f"with {len(arguments)} arguments, it asks for something else")
    _start(program, arguments, files, may_fail=False)


def _crashes_so_at_every_end(program: Program, crash: Wrong) -> bool:
    """Requirement 12 charges for that."""
    if not is_in_freeing(program.source, crash):
        return False
    usual = fault_in(program, usual_start(program), [CTRL_D])
    if usual and usual.at == crash.at:
        return True
    _start(program, ["scores"], {})  # again, so that this run is the one that the student is shown
    return False


def refuses_a_missing_file(program: Program) -> None:
    """Before its set-up or after it."""
    usual, run = _usual(program), _start(program, ["scores"], {})
    if _is_alike(run, usual) and not usual.is_waiting:  # another fault stops it, perhaps before it loads
        if (given_a_bad_file(program, None) or {}).get("list"):
            raise Wrong("load_scores returns a list for a file that is missing")
        return
    if run.fault and usual.fault and screens(run)[0] != screens(usual)[0] and run.typed == usual.typed != ():
        raise Wrong("the program goes on to its set-up, though the file is missing")
    try:
        _start(program, ["scores"], {}, may_fail=False)
    except Wrong as wrong:
        if not _crashes_so_at_every_end(program, wrong):
            raise
    if run.is_waiting:
        if answers_to_a_board(run) or _is_alike(run, usual):
            raise Wrong("the program plays, though the file is missing")
        raise CannotTell("when the file is missing, it keeps asking for something")


def complains_on_stderr(program: Program, arguments: list[str]) -> None:
    """With one argument, the file is missing."""
    looks_at_its_arguments(program)
    if len(arguments) == 1:
        with suppress(Wrong, CannotTell):  # the whole program may never get as far
            if (given_a_bad_file(program, None) or {}).get("stderr"):
                return
    answers = typed(usual_start(program).answers)
    usual = program.run(answers, ["scores"], {"scores": scores_file()}, may_fail=True)
    run = program.run(answers, arguments, may_fail=True)
    is_always_refused = run.stderr and not usual.input_read
    if usual.stderr.startswith(run.stderr) and not is_always_refused:
        raise Wrong("the error must be reported on stderr, but nothing about it is there")


def takes_any_name(program: Program, name: str) -> None:
    """A valid file may have any suffix, and lie in any folder."""
    usual, run = _usual(program), _start(program, [name], {name: scores_file()})
    if usual.is_waiting and not run.is_waiting:
        _start(program, [name], {name: scores_file()}, may_fail=False)
    if len(run.typed) < len(usual.typed) or (usual.is_waiting and not run.is_waiting):
        raise Wrong(f"the program refuses the valid file {name}")
    if not usual.typed and run.stdout.replace(name, "scores") != usual.stdout:
        raise CannotTell(f"it asks for nothing, and behaves otherwise when the valid file is named {name}")
