defaults:
  least: 5
cases:
  - id: ripe-example
    given: {branch: {weight: 7, left: {weight: 2, right: 5}, right: 9}}
    expect: {v0: 3, v1: 3}
  - {id: ripe-no-tree, given: {branch: null}}
  - {id: ripe-just-enough, given: {branch: 5}}
  - {id: ripe-just-too-light, given: {branch: 4}}
  - {id: ripe-leaning-left, given: {branch: {weight: 1, left: {weight: 6, left: {weight: 8, left: 3}}}}}
  - id: ripe-leaning-right
    given: {branch: {weight: 6, left: 7, right: {weight: 1, right: {weight: 5, left: 9}}}}
  - {id: ripe-negative-weights, given: {branch: {weight: -1, left: -3, right: 0}, least: -1}}
  - id: ripe-full-tree
    given:
      least: 4
      branch:
        weight: 4
        left: {weight: 2, left: 1, right: 3}
        right: {weight: 6, left: 5, right: 7}
