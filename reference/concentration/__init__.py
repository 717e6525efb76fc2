"""Both stages of Concentration. Prompts, layout and the cards' order are the student's own, so a check either
reads the source, or plays the program at a terminal and compares it only with itself."""

from . import evidence, memory, picks, structure

CHECKS = [
    structure.is_called,
    structure.reads_input,
    structure.has_game_loop,
    structure.loop_calls,
    structure.prompts,
    structure.update_takes_the_numbers,
    structure.update_is_silent,
    structure.main_returns,
    picks.announces,
    picks.quits_on_zero,
    picks.quits_cleanly,
    picks.quits_by_its_flag,
    picks.refuses,
    picks.matches_doubles,
    picks.survives,
    memory.allocates,
    memory.uses_what_it_allocates,
    memory.stays_in_its_memory,
    memory.frees,
    memory.frees_on_quitting,
    memory.frees_after_a_replay,
]
EVIDENCE = [
    evidence.roles,
    evidence.randomness,
    evidence.strings,
    evidence.a_game,
    evidence.bad_picks,
    evidence.a_whole_game,
    evidence.faults,
]
