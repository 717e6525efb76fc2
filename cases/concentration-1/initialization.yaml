cases:
  - {id: initialization-is-called, weight: 4, check: is_called, given: {role: Initialization}}
  - {id: initialization-message, check: announces, given: {role: Initialization, message: Setting up the game}}
