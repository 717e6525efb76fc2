defaults:
  limit: 10
cases:
  - id: nothing-too-large
    given: {values: 1 2 3, length: 3}
  - id: one-too-large
    given: {values: [4, 11], length: 2}
    expect: {values: 4 10}
  - id: secret-name
    about: Secret words.
    hidden: true
    given: {values: 987654 -3, length: 2, limit: 54321}
