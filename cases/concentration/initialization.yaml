cases:
  - id: initialization-allocates
    weight: 4
    check: role_calls
    given: {role: Initialization, any_of: [malloc, calloc, realloc], to: allocate the cards}
  - {id: initialization-stays-in-its-memory, check: allocates_enough}
