cases:
  - {id: corner-1, given: {grid: [1 2 3, 4 5 6]}}
