cases:
  - {id: duplicate-1, given: {source: pears}}
