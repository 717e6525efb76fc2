cases:
  - {id: initialization-is-called, weight: 3, check: is_called, given: {role: Initialization}}
  - {id: initialization-allocates, weight: 2, check: allocates}
  - {id: initialization-uses-what-it-allocates, weight: 3, check: uses_what_it_allocates}
  - id: initialization-stays-in-its-memory
    about: Nothing crashes, loops for ever or overruns an array before the first turn.
    weight: 2
    check: stays_in_its_memory
