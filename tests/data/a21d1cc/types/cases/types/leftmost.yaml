cases:
  - {id: leftmost-1, given: {root: {key: 5, left: {key: 2, right: 3}}}}
  - {id: leftmost-2, given: {root: null}}
