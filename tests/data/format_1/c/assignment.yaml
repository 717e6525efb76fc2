format: 1
name: total
language: c
submission: total.c
flags: [-std=c99, -Wall]
parts:
  - {id: adding, points: 10, cases: adding.yaml}
rules:
  - {id: tidy, says: It must compile without warnings., no_warnings: true, cost: 10%}
