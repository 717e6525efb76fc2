# yaml-language-server: $schema=../../.schemas/cases.schema.json
# A case gives only inputs. The reference works out what is expected.
cases:
  - id: one-too-large
    given: {values: 4 10 11, length: 3, limit: 10}
    expect: {v0: 1, values: 4 10 10}  # optional; it is checked against the reference

  - id: no-values
    about: An empty array has nothing to change.
    given: {values: [], length: 0, limit: 10}

  - id: negative-values
    hidden: true
    given: {values: 7 -9 -2 -3, length: 4, limit: -3}
