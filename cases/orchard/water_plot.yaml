defaults:
  soil:
    - 10 20 30 40 50
    - 60 250 80 90 100
    - 110 120 245 140 150
    - 160 170 180 190 244
  rows: 4
  columns: 5
  amount: 10
cases:
  - id: water-example
    given: {row: 1, column: 2}
    expect: {v0: 2}
  - {id: water-top-left, given: {row: 0, column: 0}}
  - {id: water-top-right, given: {row: 0, column: 4}}
  - {id: water-bottom-left, given: {row: 3, column: 0}}
  - {id: water-bottom-right, given: {row: 3, column: 4}}
  - {id: water-flood, given: {row: 2, column: 3, amount: 1000}}
  - {id: water-nothing, given: {soil: [255 254], rows: 1, columns: 2, row: 0, column: 1, amount: 0}}
  - {id: water-one-cell, given: {soil: [7], rows: 1, columns: 1, row: 0, column: 0}}
  - {id: water-above, given: {row: -1, column: 2}}
  - {id: water-below, given: {row: 4, column: 2}}
  - {id: water-left-of, given: {row: 1, column: -1}}
  - {id: water-right-of, given: {row: 1, column: 5}}
