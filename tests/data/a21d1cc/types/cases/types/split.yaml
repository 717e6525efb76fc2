cases:
  - {id: split-1, given: {items: [{tag: a, count: 1}, {tag: b, count: 2}]}}
