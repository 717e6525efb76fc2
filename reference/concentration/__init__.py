"""Both stages of Concentration. Prompts, layout and the cards' order are the student's own, so the checks
in play.py compare a program only with itself, and those in structure.py read its source."""

from . import play, structure

CHECKS = [
    structure.is_called,
    structure.role_calls,
    structure.reads_input,
    structure.has_game_loop,
    structure.loop_calls,
    structure.prompts,
    structure.update_takes_the_numbers,
    structure.update_is_silent,
    structure.main_returns,
    play.announces,
    play.quits_on_zero,
    play.quits_by_its_flag,
    play.refuses_bad_numbers,
    play.matches_doubles,
    play.survives,
    play.allocates_enough,
    play.frees_everything,
]
EVIDENCE = [
    structure.roles,
    structure.randomness,
    structure.strings,
    play.a_game,
    play.bad_picks,
    play.a_whole_game,
]
