# The first stage of Concentration, after a project of the University at Albany's ICSI 333.
format: 1
name: concentration-1
title: "Concentration, stage 1: the game loop"
language: c
reference: concentration
submission: concentration.c
model: submissions/concentration-1/model-solution
libraries: [-lm]
total_points: 100
limits: {seconds: 1}
unbuilt_cap: 0%  # only source that builds gets credit

parts:
  - {id: initialization, points: 5, cases: initialization.yaml}
  - {id: teardown, points: 5, cases: teardown.yaml}
  - {id: game_loop_exit, points: 10, cases: game_loop_exit.yaml}
  - {id: game_loop_design, points: 10, cases: game_loop_design.yaml}
  - {id: input_handling, points: 15, cases: input_handling.yaml}
  - {id: update_world, points: 10, cases: update_world.yaml}
  - {id: main, points: 5, cases: main.yaml}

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
    says: The indentation is right, there are helper functions, globals are few, and the board's size is a constant.
    levels: {Poor: 0, Good: 7, Great: 10}
    evidence: [functions, global_variables, constants]
  - id: display
    says: It prints the result. That is OK through a global, and Great when it is passed between functions.
    levels: {Poor: 0, OK: 5, Great: 10}
    evidence: [roles, a_game]
