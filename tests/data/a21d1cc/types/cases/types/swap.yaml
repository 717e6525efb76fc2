cases:
  - {id: swap-1, given: {root: {key: 5, left: 2, right: 9}}}
