# Wuzzle, after assignment 2 of RMIT's COSC2138, Programming in C.
# A line that ends in "ours" has a figure that the hand-out does not state. Change those to suit.
format: 1
name: wuzzle
title: Wuzzle
language: c
reference: wuzzle
submission: wuzzle.c
model: submissions/wuzzle/model-solution
starter: submissions/wuzzle/blank-starter
flags: [-ansi, -Wall, -pedantic]
total_points: 100
limits: {seconds: 1}

crash_cap: 40%
unbuilt_cap: 40%
late_per_day: 10%
scale:
  No effort: 0%
  Poor: 25%  # ours
  OK: 50%
  Good: 75%
  Excellent: 100%
parts_on_scale: true

# In each part, a first case gives an attempt a quarter of the points, which is the level Poor.
# Minor faults weigh at most another quarter each, so that one of them leaves the part Good.
parts:
  - {id: r1_arguments, points: 3, cases: r1_arguments.yaml}
  - {id: r3_new_board, points: 4, cases: r3_new_board.yaml}
  - {id: r5_load_scores, points: 6, cases: r5_load_scores.yaml}
  - {id: r6_deal_letters, points: 4, cases: r6_deal_letters.yaml}
  - {id: r9_validate_move, points: 6, cases: r9_validate_move.yaml}
  - {id: r10_calculate_score, points: 7, cases: r10_calculate_score.yaml}
  - {id: r11_quit, points: 3, cases: r11_quit.yaml}  # of its 5, with r11_winner; the split is ours
  - {id: r12_free_memory, points: 5, cases: r12_free_memory.yaml}

rubric:
  - id: part_a_debugging
    points: 10
    says: The debugging assessment, which is handed in apart from this.
  - id: r2_init_game
    points: 8
    says: It asks for the names and the size, picks colours and a first player at random, loads and deals.
    evidence: [faults, design, a_game]
  - id: r4_player_init
    points: 5
    says: It copies the name, and sets the colour and the game pointer.
    evidence: [faults, player_init]
  - id: r7_play_game
    points: 6
    says: It sets the game up, gives turns until someone quits or the board is full, and updates the scores.
    evidence: [faults, design]
  - id: r8_game_move
    points: 6
    says: It shows the board in colour, skips on Enter, quits on Ctrl-D, and uses and refills the hand.
    evidence: [faults, a_game]
    code: [player_turn]
  - id: r11_winner
    points: 2
    says: On quitting, it declares the player with the highest score the winner.
    evidence: [faults, a_game]
    code: [game.c]
  - id: r13_readme
    points: 5
    says: The README says how to use the program, and defends its design.
    evidence: [readme]
  - id: g1_abstraction
    points: 6
    says: The work is broken into functions, in sensible places.
    evidence: [functions]
  - id: g2_buffers
    points: 5
    says: A line that is too long gives an error and one new prompt.
    evidence: [long_lines_typed]
  - id: g3_validation
    points: 5  # ours
    says: The length, range and type of input are checked, with strtok and without scanf. Its errors go to stderr.
    evidence: [no-scanf, uses-strtok, long_lines_typed, error_stream]
  - id: g4_conventions
    points: 4  # ours
    says: No globals, goto or magic numbers; steady indentation, short lines, comments, good names, and the author's in every file.
    evidence: [own_globals, no-goto, short-lines, portable, comments, names]

rules:
  - {id: no-warnings, says: It must compile without warnings., no_warnings: true, cost: 5%}  # ours
  - {id: unix-line-ends, says: Convert it with dos2unix., no_dos_line_ends: true, cost: 1%}  # ours
  - id: all-files
    says: Hand in the starter's files under their own names.
    required_files: [board.c, game.c, "player*.c", "rules*.c", score_list.c]  # the hand-out spells two in two ways
    cost: 2%  # ours
  # These cost nothing by themselves, because the marker weighs them under g3 and g4.
  - {id: no-scanf, says: Use fgets and strtok., banned_calls: [scanf, fscanf, sscanf, gets], cost: 0%}
  - {id: uses-strtok, says: Split lines with it., required_calls: {load_scores: [strtok]}, cost: 0%}
  - {id: no-goto, says: Use a loop or a function., no_goto: true, cost: 0%}
  - {id: short-lines, says: Keep lines within 80 columns., longest_line: 80, cost: 0%}
  - {id: portable, says: It works on only some systems., banned_calls: [system], cost: 0%}
