cases:
  - {id: score-one-word, check: adds_up, given: {moves: [CAT 0 0 across]}}
  - {id: score-a-claimed-letter, check: adds_up, given: {moves: [QUIZ 2 2 across, BUD 3 1 down]}}
  - {id: score-in-the-far-corner, check: adds_up, given: {moves: [JAZZY 3 5 across, SKY 7 3 down], valgrind: true}}
  - id: score-from-a-file-in-another-order
    about: The list is in the order in which your load_scores leaves a file that starts with Q, W and E.
    check: adds_up
    given: {moves: [CAT 0 0 across], order: QWERTYUIOPASDFGHJKLZXCVBNM}
