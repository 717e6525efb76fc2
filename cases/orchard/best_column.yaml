cases:
  - id: column-example
    given: {yields: [3 9 4, 5 1 7], rows: 2, columns: 3}
    expect: {v0: 2, v1: 11}
  - {id: column-one-cell, given: {yields: [6], rows: 1, columns: 1}}
  - {id: column-one-row, given: {yields: [2 8 5 1], rows: 1, columns: 4}}
  - {id: column-one-column, given: {yields: [2, 8, 5], rows: 3, columns: 1}}
  - {id: column-first-is-best, given: {yields: [9 1, 9 2, 9 3], rows: 3, columns: 2}}
  - id: column-tie
    about: The leftmost of the best columns wins.
    given: {yields: [1 4 2 5, 1 3 5 2], rows: 2, columns: 4}
  - id: column-all-losses
    about: Yields are signed.
    given: {yields: [-5 -2 -9, -1 -1 -1], rows: 2, columns: 3}
  - id: column-total-beyond-a-half
    given: {yields: [-32768 32767, -32768 32767, 5 32767], rows: 3, columns: 2}
