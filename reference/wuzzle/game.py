"""The whole program. Its prompts are the student's own, so it is compared only with itself."""

import re
from collections.abc import Iterator, Sequence

from grader.c import CannotTell, Program, Run, Wrong

from .rules import scores_file, scores_file_of_one_letter

# A program asks again after an answer that it cannot use, so these get through most prompts.
_SET_UP = ["Ann", "Bob", "7", "7", "7,7", "7x7", "7 7", "Ann", "Bob", "7", "7"]
_TURNS = ["", "AAAA", "1,1", "h", "AA", "1,1", "v", "E", "9,9", "h", "", "AA", "1", "1", "h"]
_ANSWERS = [*_SET_UP, *_TURNS]
_SET_UP_PROMPTS = 5
_DESIGN = ("init_game", "game_init", "player_init", "play_game", "player_turn", "player_move")


def _typed(answers: Sequence[str]) -> str:
    return "".join(f"{answer}\n" for answer in answers)


def _start(program: Program, arguments: list[str], files: dict[str, str], may_fail: bool = True) -> Run:
    return program.run(_typed(_ANSWERS), arguments, files, may_fail=may_fail)


def _usual(program: Program) -> Run:
    run = _start(program, ["scores"], {"scores": scores_file()})
    if not run.input_read and not run.fault:
        raise Wrong("given a valid file, the program asks for nothing")
    return run


def _play(program: Program, answers: Sequence[str], **options: bool) -> Run:
    """With known letters in the hands, so that moves are made, unless the program cannot take that file."""
    usual, known = _usual(program), {"scores": scores_file_of_one_letter()}
    trial = _start(program, ["scores"], known)
    is_taken = trial.input_read and (usual.fault or not (trial.fault or trial.has_input_left))
    return program.run(
        _typed(answers), ["scores"], known if is_taken else {"scores": scores_file()}, **options
    )


def _seen(run: Run) -> tuple[str, str, bool]:
    return run.stdout, run.stderr, bool(run.fault)


def _refusal(program: Program, arguments: list[str], text: str | None = None) -> tuple[Run, Run]:
    """The usual run, and one to be refused for its arguments, or for a file that is `text` or missing."""
    has_one = len(arguments) == 1
    files = {"scores": scores_file()} if not has_one else {} if text is None else {"scores": text}
    usual, run = _usual(program), _start(program, arguments, files)
    crashes = run.fault and run.fault.kind == "crash"
    if crashes and usual.fault:
        raise CannotTell("it crashes here, but goes wrong with a valid file too")
    if crashes:
        _start(program, arguments, files, may_fail=False)
    if _seen(run) != _seen(usual):
        return usual, run
    if has_one or not usual.input_read:
        raise CannotTell("it does the same as with a valid file, so it may not have got as far as loading")
    raise Wrong(f"with {len(arguments)} arguments, the program plays as it does with one")


def refuses_arguments(program: Program, arguments: list[str]) -> None:
    _, run = _refusal(program, arguments)
    if run.fault:
        raise CannotTell(f"it may have gone on to play: {run.fault}")
    if len(arguments) != 1 and run.input_read:
        raise CannotTell(f"with {len(arguments)} arguments, it goes on to read input")


def complains_on_stderr(program: Program, arguments: list[str], text: str | None = None) -> None:
    usual, run = _refusal(program, arguments, text)
    if usual.stderr.startswith(run.stderr):
        raise Wrong("the error must be reported on stderr, but nothing about it is there")


def takes_any_name(program: Program, name: str) -> None:
    usual, run = _usual(program), _start(program, [name], {name: scores_file()})
    if not usual.input_read:
        raise CannotTell(f"it never asks for anything, whatever the file's name: {usual.fault}")
    if (run.stdout.replace(name, "scores"), run.stderr.replace(name, "scores")) != _seen(usual)[:2]:
        if not run.input_read:
            raise Wrong(f"the program refuses the valid file {name}")
        if not run.fault or not usual.fault:
            raise CannotTell(f"it behaves otherwise when the valid file is named {name}")


def quits_at_the_end_of_input(program: Program, during: str) -> None:
    """Ctrl-D after each number of answers, and so at each prompt that they reach."""
    lengths = range(_SET_UP_PROMPTS) if during == "set-up" else range(_SET_UP_PROMPTS, len(_ANSWERS) + 1)
    for length in lengths:
        run = _play(program, _ANSWERS[:length], may_fail=True)
        _allow_asking_again(program, run)
        if run.fault and run.has_input_left:
            said = _with_line(_fault_in(program, length))
            raise CannotTell(f"it goes wrong before Ctrl-D: {said}", fault=run.fault)
        if run.fault and not _usual(program).input_read:
            raise CannotTell(f"it never asks for anything: {_with_line(_fault_in(program))}", fault=run.fault)
        if run.fault:
            _play(program, _ANSWERS[:length])


def _allow_asking_again(program: Program, run: Run) -> None:
    """After clearerr, a terminal takes more input. The grader's input stays at its end."""
    if run.fault and run.fault.kind == "limit" and program.source.calls_to({"clearerr"}):
        raise CannotTell("it asks again after Ctrl-D, which can be tried only at a terminal")


def _fault_in(program: Program, length: int = len(_ANSWERS), valgrind: bool = False) -> Wrong | None:
    try:
        _play(program, _ANSWERS[:length], valgrind=valgrind)
    except Wrong as wrong:
        return wrong
    return None


def _with_line(fault: Wrong | None) -> str:
    if fault is None:
        return ""
    return f"{fault} ({fault.at.file}:{fault.at.line})" if fault.at else str(fault)


def frees_everything(program: Program, answers: int = len(_ANSWERS)) -> None:
    _usual(program)
    if program.source.reach(["main"]).isdisjoint({"malloc", "calloc", "realloc"}):
        raise Wrong("the game allocates nothing, so there is nothing to free")
    # If it cannot quit at that prompt, r11 has charged for it, and a whole game shows its freeing.
    for length in (answers, len(_ANSWERS)):
        if not (run := _play(program, _ANSWERS[:length], may_fail=True)).fault:
            _play(program, _ANSWERS[:length], leaks=True)
            return
    _allow_asking_again(program, run)
    if (fault := _fault_in(program)) and fault.is_invalid_free:
        raise fault
    raise CannotTell("the game crashes or does not stop, so its freeing cannot be tried", fault=run.fault)


def _transcript(program: Program, answers: list[str]) -> Iterator[str]:
    run = _play(program, answers, may_fail=True)
    said = re.sub(
        r"\x1b\[(\d+(?:;\d+)*)m", lambda code: "]" if code[1] == "0" else f"[{code[1]}:", run.stdout
    )
    yield f"Typed: {' | '.join(answer[:12] for answer in answers)} | Ctrl-D"
    yield from ["A colour is shown as [CODE:text]."] * (said != run.stdout)
    yield from filter(None, (said[:1400], said[1400:][-1400:]))
    yield f"On stderr: {run.stderr or 'nothing'}"
    yield from [str(run.fault)] if run.fault else []


def a_game(program: Program) -> Iterator[str]:
    return _transcript(program, [*_SET_UP[:4], *_TURNS])


def long_lines_typed(program: Program) -> Iterator[str]:
    return _transcript(program, ["x" * 500, "Ann", "Bob", "9" * 500, "4", "seven", "7", "7"])


def faults(program: Program) -> Iterator[str]:
    if fault := _fault_in(program):
        yield f"In a game, {_with_line(fault)}."
        yield "The section at fault, and any that this keeps from being tried, earns at most 40%."
    elif fault := _fault_in(program, valgrind=True):
        said = _with_line(fault)
        yield f"In a game, valgrind finds: {said}. It is deducted in the section that has that line."


def design(program: Program) -> Iterator[str]:
    source = program.source
    notable = {function.name for function in source.functions} | {"rand", "srand", "strtok"}
    for function in (function for name in _DESIGN for function in source.named(name)):
        called = ", ".join(sorted(source.reach(function.uses) & notable)) or "none of the student's functions"
        yield f"{function.name} ({function.at.file}:{function.at.line}) reaches {called}"


def player_init(program: Program) -> Iterator[str]:
    return map(program.source.text_of, program.source.named("player_init"))


def readme(program: Program) -> Iterator[str]:
    found = [(name, text) for name, text in program.source.texts.items() if name not in program.source.code]
    yield from (f"{name}, of {len(text.split())} words:\n{text}" for name, text in found)
    yield from (
        [] if found else ["There is no README in plain text. The class page names one of any other kind."]
    )
