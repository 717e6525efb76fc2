cases:
  - {id: teardown-is-called, weight: 3, check: is_called, given: {role: Teardown}}
  - {id: teardown-frees, weight: 3, check: frees}
  - {id: teardown-leaves-no-leak, about: It is quit after two turns., weight: 2, check: frees_on_quitting}
  - id: teardown-leaves-no-leak-after-a-replay
    about: It is left after a whole game, and in a second game.
    weight: 2
    check: frees_after_a_replay
