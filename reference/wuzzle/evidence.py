"""What the marker sees beside the criteria."""

from collections.abc import Iterator, Sequence

from grader.c import CTRL_D, Program

from .answers import COLOUR, TURNS, keys_of, screens, start_with_known_hands
from .ending import fault_in, with_line
from .rules import scores_file

_DESIGN = ("init_game", "game_init", "player_init", "play_game", "player_turn", "player_move")
_PIECE = 1400
_OF_A_KEY = 12
_OF_A_README = 10 * _PIECE


def _transcript(program: Program, answers: Sequence[str]) -> Iterator[str]:
    start = start_with_known_hands(program)._replace(answers=answers)
    run = start.play(program, [CTRL_D], may_fail=True)
    keys = [f"<{answer[:_OF_A_KEY]}{'...' * (len(answer) > _OF_A_KEY)}>\n" for answer in answers]
    shown = [*[*keys, "<Ctrl-D>\n"][: len(run.typed)], ""]
    screen = "".join(text + key for text, key in zip(screens(run), shown, strict=True))
    said = COLOUR.sub(lambda code: "]" if code[1] == "0" else f"[{code[1]}:", screen)
    yield "What was typed is shown as <text>." + " A colour is shown as [CODE:text]." * (said != screen)
    yield from filter(None, (said[:_PIECE], said[_PIECE:][-_PIECE:]))
    if run.fault:
        yield str(run.fault)


def a_game(program: Program) -> Iterator[str]:
    """The start and the end of one, with valid moves and others."""
    return _transcript(program, [*start_with_known_hands(program).answers, *TURNS])


def long_lines_typed(program: Program) -> Iterator[str]:
    """A set-up with answers that are too long, too small or no number."""
    return _transcript(program, ["x" * 500, "Ann", "Bob", "9" * 500, "4", "seven", "7", "7"])


def error_stream(program: Program) -> Iterator[str]:
    """A terminal does not show which stream an error came on."""
    run = program.run("Ann\nBob\nseven\n7\n7\n", ["scores"], {"scores": scores_file()}, may_fail=True)
    yield f"Given 'seven' as a size, it has on stderr: {run.stderr[:200] or 'nothing'}"


def faults(program: Program) -> Iterator[str]:
    """A game's first crash or invalid access, which may lie in a section that the marker scores."""
    start, keys = start_with_known_hands(program), [*keys_of(TURNS), CTRL_D]
    if fault := fault_in(program, start, keys):
        yield f"In a game, {with_line(fault)}."
        yield "The section at fault, and any that this keeps from being tried, earns at most 40%."
    elif fault := fault_in(program, start, keys, valgrind=True):
        yield f"In a game: {with_line(fault)}. It is deducted in the section that has that line."


def design(program: Program) -> Iterator[str]:
    """What each of the game's main functions calls."""
    source = program.source
    notable = {function.name for function in source.functions} | {"rand", "srand", "strtok"}
    for function in (function for name in _DESIGN for function in source.named(name)):
        called = ", ".join(sorted(source.reach(function.uses) & notable)) or "none of the student's functions"
        yield f"{function.name} ({function.at.file}:{function.at.line}) reaches {called}"


def player_init(program: Program) -> Iterator[str]:
    """Its source."""
    return map(program.source.text_of, program.source.named("player_init"))


def own_globals(program: Program) -> Iterator[str]:
    """The course's starter has color_strings."""
    own = [f"{name} ({at.file}:{at.line})" for name, at in program.source.globals if name != "color_strings"]
    yield f"Global variables, apart from the starter's: {', '.join(own) or 'none'}"


def readme(program: Program) -> Iterator[str]:
    """In pieces, since one fact is cut short, and a student's defence may come last."""
    source = program.source
    found = {name: text for name, text in source.texts.items() if name not in source.code}
    if not found:
        yield "There is no README in plain text. The class page names one of any other kind."
    for name, text in found.items():
        yield f"{name}, of {len(text.split())} words:"
        yield from (text[at : at + _PIECE] for at in range(0, min(len(text), _OF_A_README), _PIECE))
