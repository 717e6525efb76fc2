cases:
  - id: origin
    given: {name: hello}
    expect: {point: {x: 1, y: 5}, v0: 104}
