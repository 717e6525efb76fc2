# The finished game of Concentration, after a project of the University at Albany's ICSI 333.
format: 1
name: concentration
title: Concentration
language: c
reference: concentration
submission: concentration.c
model: submissions/concentration/model-solution
libraries: [-lm]
total_points: 100
limits: {seconds: 1, output_bytes: 2000000}  # a whole game by guessing prints much
unbuilt_cap: 0%  # only source that builds gets credit

parts:
  - {id: initialization, points: 10, cases: initialization.yaml}
  - {id: teardown, points: 10, cases: teardown.yaml}
  # The hand-out gives AcceptInput 10. The half that no script can see is accept_input_refusals.
  - {id: accept_input, points: 5, cases: accept_input.yaml}

rubric:
  - id: comments
    says: Anything that is not obvious has its reasoning. Comments say why, not what.
    levels: {Poor: 0, OK: 5, Good: 7, Great: 10}
    evidence: [comments]
  - id: naming
    says: Variables and functions have full, descriptive words for names.
    levels: {Poor: 0, OK: 5, Good: 8, Great: 10}
    evidence: [names]
  - id: structure
    says: The indentation is right, there are helper functions, and globals are few.
    levels: {Poor: 0, Good: 7, Great: 10}
    evidence: [functions, global_variables]
  - id: accept_input_refusals
    says: It refuses the same card twice, a card that is out of range, and one that is already matched.
    levels: {Poor: 0, Great: 5}
    evidence: [bad_picks]
  - id: update_world
    says: It validates matches, and detects the end of the game. One of the two is OK.
    levels: {Poor: 0, OK: 5, Great: 10}
    evidence: [faults, roles, a_game, a_whole_game]
  - id: display_world
    says: It shows the remaining cards, and offers a new game at the end. One of the two is OK.
    levels: {Poor: 0, OK: 5, Great: 10}
    evidence: [faults, a_game, a_whole_game]
  - id: string_setup
    says: There is an array of strings, with at least one for every two cards.
    levels: {Poor: 0, Great: 10}
    evidence: [strings, constants]
  - id: card_randomization
    says: A function gives each string to two random cards, at the start of each game.
    levels: {Poor: 0, Great: 10}
    evidence: [faults, randomness]
