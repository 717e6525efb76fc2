# docs/orchard.md is the hand-out.
format: 1
name: orchard
title: Orchard
reference: orchard
submission: orchard.asm
model: submissions/orchard/model-solution/orchard.asm
starter: submissions/orchard/blank-starter/orchard.asm
total_points: 100

limits:
  instructions: 100000

rules:
  - id: console-only
    says: Use only the syscalls that read and print numbers, characters and strings, and those that exit.
    allow: {syscalls: [1, 4, 5, 10, 11, 17]}
    cost: 5%
  - id: no-division
    says: Nothing here needs division.
    instructions: [div, divu, rem, remu]
    cost: 5%

parts:
  - {id: tidy_label, points: 20, cases: tidy_label.yaml, changes: [label]}
  - {id: best_column, points: 20, cases: best_column.yaml}
  - {id: count_ripe, points: 20, cases: count_ripe.yaml}
  - {id: water_plot, points: 25, cases: water_plot.yaml, changes: [soil]}
  - {id: harvest, points: 15, cases: harvest.yaml}
