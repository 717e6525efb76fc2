"""Wuzzle: functions.py calls five functions through drivers, and game.py runs the whole program."""

from . import functions, game

CHECKS = [
    functions.makes_a_board,
    functions.loads_scores,
    functions.refuses_scores,
    functions.deals,
    functions.deals_at_random,
    functions.judges_moves,
    functions.adds_up,
    game.refuses_arguments,
    game.complains_on_stderr,
    game.takes_any_name,
    game.quits_at_the_end_of_input,
    game.frees_everything,
]
EVIDENCE = [game.a_game, game.long_lines_typed, game.faults, game.design, game.player_init, game.readme]
