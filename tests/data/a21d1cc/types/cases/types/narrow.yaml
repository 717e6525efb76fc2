cases:
  - {id: narrow-1, given: {record: {small: -100, half: -30000, count: 200, total: 1}}}
