format: 1
name: types
reference: types
submission: types.asm
model: types.asm
limits: {instructions: 5000}
parts:
  - {id: narrow, points: 1, cases: narrow.yaml, changes: [record]}
  - {id: copy_text, points: 1, cases: copy_text.yaml, changes: [target]}
  - {id: duplicate, points: 1, cases: duplicate.yaml}
  - {id: find, points: 1, cases: find.yaml}
  - {id: scale, points: 1, cases: scale.yaml, changes: [values]}
  - {id: halve, points: 1, cases: halve.yaml}
  - {id: corner, points: 1, cases: corner.yaml}
  - {id: reverse, points: 1, cases: reverse.yaml, changes: [items]}
  - {id: insert, points: 1, cases: insert.yaml, changes: [root]}
  - {id: leftmost, points: 1, cases: leftmost.yaml}
  - {id: fifth, points: 1, cases: fifth.yaml}
  - {id: peek, points: 1, cases: peek.yaml}
  - {id: save, points: 1, cases: save.yaml, changes: [file]}
  - {id: echo, points: 1, cases: echo.yaml}
  - {id: fits, points: 1, cases: fits.yaml}
  - {id: checked, points: 1, cases: checked.yaml}
  - {id: swap, points: 1, cases: swap.yaml, changes: [root]}
  - {id: split, points: 1, cases: split.yaml, changes: [items]}
  - {id: first_byte, points: 1, cases: first_byte.yaml}
