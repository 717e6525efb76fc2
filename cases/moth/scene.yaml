cases:
  - id: first-frame
    about: The wall, the moth, three lamps, and the bat after its first step.
    given: {keys: "", stop: frame 1}
  - id: bat-turns
    about: The bat turns round at the right wall.
    given: {keys: "", stop: frame 16}
    region: {x: 0, y: 8, width: 16, height: 1}
  - id: bat-comes-back
    hidden: true
    given: {keys: "", stop: frame 30}
