"""The whole program. Its prompts are the student's own, so it is compared only with itself."""

from collections.abc import Iterator

from grader.c import CannotTell, Program, Run, Wrong

from .rules import scores_file

# A program asks again after an answer that it cannot use, so these get through most prompts.
_SET_UP = ["Ann", "Bob", "7", "7", "7,7", "7x7", "7 7", "Ann", "Bob", "7", "7"]
_TURNS = ["", "A", "1,1", "h", "", "E", "2", "2", "v"]
_ANSWERS = [*_SET_UP, *_TURNS]
_FILES = {"scores": scores_file()}
_DESIGN = ("init_game", "game_init", "player_init", "play_game", "player_turn", "player_move")


def _typed(answers: list[str]) -> str:
    return "".join(f"{answer}\n" for answer in answers)


def _play(program: Program, arguments: list[str], files: dict[str, str] = _FILES) -> Run:
    """A program that cannot stop at the end of the input is charged for that elsewhere."""
    run = program.run(_typed(_ANSWERS), arguments, files, may_fail=True)
    return program.run(_typed(_ANSWERS), arguments, files) if run.fault and run.fault.kind == "crash" else run


def _usual(program: Program) -> Run:
    """With a valid file. A crash here, too, is charged elsewhere."""
    run = program.run(_typed(_ANSWERS), ["scores"], _FILES, may_fail=True)
    if not run.has_read_input:
        raise run.fault or Wrong("given a valid file, the program asks for nothing")
    return run


def _refusal(program: Program, arguments: list[str], files: dict[str, str]) -> tuple[Run, Run]:
    usual = _usual(program)
    run = program.run(_typed(_ANSWERS), arguments, files, may_fail=True)
    if (run.stdout, run.stderr) != (usual.stdout, usual.stderr) or bool(run.fault) != bool(usual.fault):
        return usual, _play(program, arguments, files)
    if len(arguments) != 1:
        raise Wrong(f"with {len(arguments)} arguments, the program plays as it does with one")
    raise CannotTell(
        "it does the same with and without a valid file, so it may not have got as far as loading"
    )


def refuses_arguments(program: Program, arguments: list[str]) -> None:
    _, run = _refusal(program, arguments, _FILES if len(arguments) != 1 else {})
    if run.fault:
        raise CannotTell(f"it may have gone on to play: {run.fault}")
    if len(arguments) != 1 and run.has_read_input:
        raise CannotTell(f"with {len(arguments)} arguments, it goes on to read input")


def complains_on_stderr(program: Program, arguments: list[str], text: str | None = None) -> None:
    usual, run = _refusal(
        program, arguments, _FILES if len(arguments) != 1 else {} if text is None else {"scores": text}
    )
    if usual.stderr.startswith(run.stderr):
        raise Wrong("the error must be reported on stderr, but nothing about it is there")


def takes_any_name(program: Program, name: str) -> None:
    usual = _usual(program)
    run = program.run(_typed(_ANSWERS), [name], {name: scores_file()}, may_fail=True)
    if (run.stdout.replace(name, "scores"), run.stderr.replace(name, "scores")) != (
        usual.stdout,
        usual.stderr,
    ):
        if not run.has_read_input:
            raise Wrong(f"the program refuses the valid file {name}")
        if not run.fault or not usual.fault:
            raise CannotTell(f"it behaves otherwise when the valid file is named {name}")


def quits_at_the_end_of_input(program: Program, during: str) -> None:
    """Ctrl-D after each number of answers, and so at each prompt that they reach."""
    _usual(program)
    for length in (
        range(len(_SET_UP) // 2) if during == "set-up" else range(len(_SET_UP) // 2, len(_ANSWERS) + 1)
    ):
        program.run(_typed(_ANSWERS[:length]), ["scores"], _FILES)


def frees_everything(program: Program, answers: int = len(_ANSWERS)) -> None:
    _usual(program)
    if program.source.reach(["main"]).isdisjoint({"malloc", "calloc", "realloc"}):
        raise Wrong("the game allocates nothing, so there is nothing to free")
    # If it cannot quit at that prompt, r11 has charged for it, and a whole game shows its freeing.
    for typed in (_typed(_ANSWERS[:answers]), _typed(_ANSWERS)):
        if not (fault := program.run(typed, ["scores"], _FILES, may_fail=True).fault):
            program.run(typed, ["scores"], _FILES, leaks=True)
            return
    raise CannotTell("the game crashes or does not stop, so its freeing cannot be tried", fault=fault)


def _transcript(program: Program, answers: list[str]) -> Iterator[str]:
    run = program.run(_typed(answers), ["scores"], _FILES, may_fail=True)
    yield f"Typed: {' | '.join(answer[:12] for answer in answers)} | Ctrl-D"
    yield from filter(
        None, (run.stdout[:1400], run.stdout[1400:][-300:], run.stderr and f"On stderr: {run.stderr}")
    )
    yield from [str(run.fault)] if run.fault else []


def a_game(program: Program) -> Iterator[str]:
    return _transcript(program, ["Ann", "Bob", "7", "7", *_TURNS])


def long_lines_typed(program: Program) -> Iterator[str]:
    return _transcript(program, ["x" * 500, "Ann", "Bob", "9" * 500, "4", "seven", "7", "7"])


def design(program: Program) -> Iterator[str]:
    source = program.source
    notable = {function.name for function in source.functions} | {"rand", "srand", "strtok"}
    for function in (function for name in _DESIGN for function in source.named(name)):
        called = ", ".join(sorted(source.reach(function.uses) & notable)) or "none of the student's functions"
        yield f"{function.name} ({function.at.file}:{function.at.line}) reaches {called}"


def readme(program: Program) -> Iterator[str]:
    found = [(name, text) for name, text in program.source.texts.items() if not name.endswith((".c", ".h"))]
    yield from (f"{name}, of {len(text.split())} words:\n{text}" for name, text in found)
    yield from [] if found else ["There is no README in plain text"]
