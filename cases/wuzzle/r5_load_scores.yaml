cases:
  - {id: scores-attempted, weight: 8, check: is_attempted, given: {function: load_scores}}
  - {id: scores-valid, weight: 8, check: loads_scores}
  - {id: scores-without-a-memory-error, weight: 2, check: loads_scores, given: {valgrind: true}}
  - {id: scores-in-another-order, weight: 2, check: loads_scores, given: {order: QWERTYUIOPASDFGHJKLZXCVBNM}}
  - {id: scores-totals, weight: 2, check: counts_scores}
  # A `line` takes the place of M's.
  - {id: scores-one-comma, check: refuses_scores, given: {line: "M,3"}}
  - {id: scores-three-commas, check: refuses_scores, given: {line: "M,3,2,1"}}
  - {id: scores-word-for-a-score, check: refuses_scores, given: {line: "M,three,2"}}
  - {id: scores-score-with-a-tail, check: refuses_scores, given: {line: "M,3x,2"}}
  - {id: scores-count-with-a-tail, check: refuses_scores, given: {line: "M,3,2x"}}
  - {id: scores-not-a-letter, check: refuses_scores, given: {line: "7,3,2"}}
  - {id: scores-two-letters, check: refuses_scores, given: {line: "MM,3,2"}}
  - {id: scores-repeated-letter, check: refuses_scores, given: {line: "A,3,2"}}
  - {id: scores-missing-letter, check: refuses_scores, given: {line: ""}}
  - {id: scores-empty-file, check: refuses_scores, given: {whole: ""}}
