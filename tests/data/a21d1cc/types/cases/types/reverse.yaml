cases:
  - {id: reverse-1, given: {items: [{tag: a, count: -1}, {tag: b, count: 2}]}}
  - {id: reverse-2, given: {items: []}}
