cases:
  - {id: board-square, check: makes_a_board, given: {width: 5, height: 5}}
  - {id: board-wide, check: makes_a_board, given: {width: 9, height: 5, valgrind: true}}
  - {id: board-tall, check: makes_a_board, given: {width: 6, height: 14, valgrind: true}}
