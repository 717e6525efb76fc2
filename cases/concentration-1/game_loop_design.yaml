cases:
  - {id: loop-calls-some, check: loop_calls, given: {at_least: 1}}
  - id: loop-calls-all-three
    about: The loop calls each of them. They do not call one another.
    check: loop_calls
    given: {at_least: 3}
