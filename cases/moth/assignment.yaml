# A small game, graded by playing it. docs/games.md has its rules.
format: 1
name: moth
title: Moth
submission: moth.asm
model: model
bitmap: {width: 16, height: 16, base: 0x10008000}

parts:
  - {id: scene, points: 20, program: moth.asm, cases: scene.yaml, changes: [screen]}
  - {id: flight, points: 30, program: moth.asm, cases: flight.yaml, changes: [screen]}
  - {id: lamps, points: 40, program: moth.asm, cases: lamps.yaml, changes: [screen], notes: [pitch]}

rubric:
  - id: tidiness
    says: The game plays smoothly, and its drawing is kept apart from its rules.
    points: 10
    evidence: [whole-game]
