cases:
  - {id: score-attempted, weight: 4, check: is_attempted, given: {function: calculate_score}}
  - {id: score-one-word, check: adds_up, given: {moves: [CAT 0 0 across]}}
  - {id: score-a-claimed-letter, check: adds_up, given: {moves: [QUIZ 2 2 across, BUD 3 1 down]}}
  - id: score-in-the-far-corner
    weight: 2
    check: adds_up
    given: {size: [8, 6], moves: [JAZZY 3 5 across, SKY 7 3 down], valgrind: true}
  - id: score-from-a-file-in-another-order
    about: The list is in the order in which your load_scores leaves a file that starts with Q, W and E.
    weight: 2
    check: adds_up
    given: {moves: [CAT 0 0 across], order: QWERTYUIOPASDFGHJKLZXCVBNM}
  - {id: score-is-returned-and-stored, weight: 3, check: adds_up, given: {moves: [CAT 0 0 across], in_both_places: true}}
  - {id: score-replaces-the-earlier-one, weight: 3, check: adds_up, given: {moves: [CAT 0 0 across], earlier: 99}}
