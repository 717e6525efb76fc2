"""Wuzzle: five functions are called through drivers, and the whole program is played at a terminal."""

from . import arguments, board, dealing, effort, evidence, freeing, loading, moving, quitting, scoring

CHECKS = [
    effort.is_attempted,
    effort.looks_at_its_arguments,
    arguments.refuses_arguments,
    arguments.refuses_a_missing_file,
    arguments.complains_on_stderr,
    arguments.takes_any_name,
    board.makes_a_board,
    board.puts_the_row_first,
    board.blanks_the_cells,
    loading.loads_scores,
    loading.counts_scores,
    loading.refuses_scores,
    dealing.deals,
    dealing.takes_from_the_deck,
    dealing.lowers_the_total,
    dealing.deals_at_random,
    moving.judges_moves,
    moving.lays_across_along_a_row,
    scoring.adds_up,
    quitting.quitting_is_attempted,
    quitting.quitting_is_acted_on,
    quitting.quits_in_the_set_up,
    quitting.quits_in_a_turn,
    freeing.freeing_is_attempted,
    freeing.frees_at_the_end,
    freeing.frees_the_rows,
    freeing.frees_everything,
    freeing.frees_after_the_set_up,
]
EVIDENCE = [
    evidence.a_game,
    evidence.long_lines_typed,
    evidence.error_stream,
    evidence.faults,
    evidence.design,
    evidence.player_init,
    evidence.own_globals,
    evidence.readme,
]
