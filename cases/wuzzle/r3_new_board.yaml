cases:
  - {id: board-attempted, weight: 2, check: is_attempted, given: {function: new_board}}
  - {id: board-square, weight: 2, check: makes_a_board, given: {width: 5, height: 5}}
  - {id: board-wide, check: makes_a_board, given: {width: 9, height: 5, valgrind: true}}
  - {id: board-tall, check: makes_a_board, given: {width: 6, height: 14, valgrind: true}}
  - {id: board-has-the-row-first, check: puts_the_row_first}
  - {id: board-is-blank, check: blanks_the_cells}
