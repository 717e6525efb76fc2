defaults: {stop: 750ms}
cases:
  - id: right-and-down
    given: {keys: dds}
  - id: into-the-wall
    about: The wall stops the moth, and stays whole.
    given: {keys: aaaww}
    region: {x: 0, y: 0, width: 16, height: 8}
  - id: other-keys
    about: Any other key does nothing.
    given: {keys: xd1}
  - id: quit
    given: {keys: {250ms: q}}
    expect: {output: "Lamps: 0\n"}
  - id: far-wall
    hidden: true
    given: {keys: wddddddddddddddd, stop: 1950ms}
