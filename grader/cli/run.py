"""`grader run`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from grader.app.options import EngineName
from grader.cli import common
from grader.mips.settings import DialectName, MemoryLayout, ReadChar, Settings


def _setting(*names: str, **details: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Settings", **details)


def _device(*names: str, **details: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Devices", **details)


def run(
    files: Annotated[
        list[Path], typer.Argument(help="The program. It starts at the first file's first instruction.")
    ],
    engine_name: common.EngineOption = EngineName.BUILTIN,
    count: Annotated[
        bool, typer.Option("--count", help="End stderr with the number of instructions.")
    ] = False,
    dialect: Annotated[DialectName, _setting(help="Whose assembly language it is.")] = DialectName.MARS,
    start: Annotated[
        str | None, _setting(metavar="LABEL", help="Call this label, such as main. It may return.")
    ] = None,
    main_may_return: Annotated[bool, _setting("--main-may-return", help="It may end with jr $ra.")] = False,
    assemble_all: Annotated[
        bool, _setting("--assemble-all", help="Add every source in the first file's folder.")
    ] = False,
    delayed_branching: Annotated[
        bool, _setting("--delayed-branching", help="The instruction after a branch always runs.")
    ] = False,
    memory: Annotated[
        MemoryLayout,
        _setting(metavar="LAYOUT", help="default, compact-data-at-zero or compact-text-at-zero."),
    ] = MemoryLayout.DEFAULT,
    read_char: Annotated[ReadChar, _setting(help="What syscall 12 takes from the input.")] = ReadChar.LINE,
    keys: Annotated[
        str | None, _device(metavar="TEXT", help="Type this on the memory-mapped keyboard, a key a frame.")
    ] = None,
    keys_at: Annotated[
        list[str] | None, _device(metavar="WHEN=TEXT", help="Type more later, as in 2s=dd. Can be repeated.")
    ] = None,
    stop: Annotated[str | None, _device(metavar="WHEN", help="Such as 10s, or 'frame 30'.")] = None,
    bitmap: Annotated[
        str | None,
        _device(metavar="WxH@BASE", help="Such as 32x32@0x10008000. Default: as its comments say."),
    ] = None,
    screenshot: Annotated[Path | None, _device(metavar="PNG", help="Save the last picture.")] = None,
    animation: Annotated[Path | None, _device(metavar="GIF", help="Save all of the pictures.")] = None,
    notes: Annotated[bool, _device("--notes", help="List the MIDI notes on stderr.")] = False,
    verbose: common.VerboseOption = False,
) -> None:
    """Run a whole program, as MARS does. Exits with the program's code, or 1 after an error."""
    from grader.app.run import Pictures
    from grader.cli.running import read_setup, run_in_terminal

    settings = Settings(
        dialect=dialect,
        main_may_return=main_may_return,
        assemble_all=assemble_all,
        delayed_branching=delayed_branching,
        memory=memory,
        read_char=read_char,
    )
    setup = read_setup(settings, start, keys, keys_at or [], stop, bitmap)
    raise typer.Exit(
        run_in_terminal(files, engine_name, setup, Pictures(screenshot, animation), count, notes)
    )
