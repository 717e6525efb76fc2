cases:
  - {id: first_byte-1, given: {one: {text: x}, other: {text: y}}}
