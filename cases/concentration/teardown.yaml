cases:
  - {id: teardown-frees, check: role_calls, given: {role: Teardown, any_of: [free], to: free the cards}}
  - id: teardown-leaves-no-leak
    about: It quits at once, after a whole game, and in a second game.
    check: frees_everything
