# A move is its word, column, row and direction, counted from 0. A size is a width and a height.
# Any one slip leaves the part Good. Refusing every crossing, or never looking for one, leaves it OK.
cases:
  - {id: move-attempted, weight: 9, check: is_attempted, given: {function: validate_move}}
  - {id: move-first-across, check: judges_moves, given: {moves: [CAT 0 0 across]}}
  - {id: move-first-down, check: judges_moves, given: {moves: [CAT 6 1 down]}}
  - {id: move-across-is-along-a-row, check: lays_across_along_a_row}
  - {id: move-to-the-right-edge, check: judges_moves, given: {size: [8, 6], moves: [CRATE 3 5 across]}}
  - {id: move-to-the-bottom-edge, check: judges_moves, given: {size: [8, 6], moves: [CAT 7 3 down]}}
  - {id: move-past-the-right-edge, check: judges_moves, given: {size: [8, 6], moves: [CAT 6 2 across], valgrind: true}}
  - {id: move-past-the-bottom-edge, check: judges_moves, given: {size: [8, 6], moves: [CAT 2 4 down]}}
  - id: move-crosses-a-letter
    about: Whose the letter then is does not matter here.
    weight: 5
    check: judges_moves
    given: {moves: [CAT 2 2 across, BAD 3 1 down], owners: false}
  - id: move-claims-the-letter-that-it-crosses
    weight: 2
    check: judges_moves
    given: {moves: [CAT 2 2 across, BAD 3 1 down]}
  - {id: move-ends-on-a-letter, weight: 2, check: judges_moves, given: {moves: [CAT 4 1 down, SEA 2 2 across]}}
  - {id: move-crosses-nothing, weight: 5, check: judges_moves, given: {moves: [CAT 0 0 across, DOG 4 3 across]}}
  - {id: move-crosses-another-letter, weight: 4, check: judges_moves, given: {moves: [CAT 2 2 across, DOG 3 1 down]}}
