cases:
  - {id: free-after-a-game, weight: 3, check: frees_everything}
  - {id: free-after-quitting-the-set-up, check: frees_everything, given: {answers: 3}}
