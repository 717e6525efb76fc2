cases:
  - {id: halve-1, given: {number: 0.1}}
