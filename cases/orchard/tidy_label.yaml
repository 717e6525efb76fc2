cases:
  - id: label-example
    given: {label: "  granny   SMITH "}
    expect: {v0: 12, label: Granny Smith}
  - {id: label-already-tidy, given: {label: Cox}}
  - {id: label-empty, given: {label: ""}}
  - {id: label-only-spaces, given: {label: "   "}}
  - {id: label-one-letter-words, given: {label: a b Y z}}
  - {id: label-ends-of-the-alphabet, given: {label: aAZz zZAa AaZ Zz}}
  - id: label-beside-the-letters
    about: These signs lie just before and after the letters in ASCII, and stay as they are.
    given: {label: "@@ [[ `` {{ x@[`{"}
  - {id: label-starts-with-a-digit, given: {label: 2ND row!}}
  - {id: label-long, given: {label: "the  OLD tree by   the gate, planted in 1962 "}}
