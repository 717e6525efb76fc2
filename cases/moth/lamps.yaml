cases:
  - id: first-lamp
    about: A lamp goes out when the moth reaches it, with one note.
    given: {keys: dddsdq}
    expect: {output: "Lamps: 1\n"}
  - id: same-lamp-twice
    given: {keys: dddswsq}
  - id: caught
    about: The moth waits in the bat's row.
    given: {keys: ssssss, stop: 5s}
    expect: {output: "Caught!\nLamps: 0\n"}
  - id: whole-game
    about: A whole game, in which the moth waits for the bat to pass.
    given:
      keys: {50ms: ddds, 550ms: dddddddss, 1950ms: sssssssaaaaaaaa}
    expect: {output: "You win!\nLamps: 3\n"}
  - id: other-order
    hidden: true
    given: {keys: dssssssssssddddddddddq}
