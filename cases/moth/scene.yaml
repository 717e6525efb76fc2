# Each stop is in the middle of a sleep, so it does not matter how a solution waits.
cases:
  - id: first-frame
    about: The wall, the moth, three lamps, and the bat after its first step.
    given: {keys: "", stop: 50ms}
  - id: bat-turns
    about: The bat turns round at the right wall.
    given: {keys: "", stop: 1550ms}
    region: {x: 0, y: 8, width: 16, height: 1}
  - id: bat-comes-back
    hidden: true
    given: {keys: "", stop: 2950ms}
