cases:
  - {id: scale-1, given: {values: 0.1 -2.5 1e6, length: 3, factor: 0.3}}
