cases:
  - id: a-mild-week
    given: {readings: 12 15 9 21 18 14 16, limit: 14}
    expect: {v0: 4}  # optional; the model solution must agree
  - id: a-cold-week
    hidden: true
    given: {readings: 3 -8 -2 0 -5 -9 -4, limit: -5}
