cases:
  - id: initialization-allocates
    weight: 9
    check: role_calls
    given: {role: Initialization, any_of: [malloc, calloc, realloc], to: allocate the cards}
  - {id: initialization-message, check: announces, given: {role: Initialization, message: Setting up the game}}
