cases:
  - {id: insert-1, given: {root: {key: 5, left: 2, right: 9}, key: 3}}
  - {id: insert-2, given: {root: null, key: 1}}
