cases:
  - {id: teardown-is-called, weight: 4, check: is_called, given: {role: Teardown}}
  - {id: teardown-message, check: announces, given: {role: Teardown, message: Destroying the game}}
