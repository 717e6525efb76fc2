cases:
  - id: input-quits-on-zero
    about: Another key will do, if the prompt names it.
    check: quits_on_zero
    given: {or_as_offered: true}
  - id: input-out-of-range
    weight: 2
    check: survives
    given: {picks: [3, 9999999, 9999999, 2, 3, 41, 101, 4, -1, 5, 6, -7]}
  - {id: input-repeated, check: survives, given: {picks: [4, 4, 4, 4, 1, 3, 1, 3]}}
  - {id: input-at-the-end-of-the-board, check: survives}
