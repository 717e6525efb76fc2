cases:
  - id: quit-during-set-up
    about: Ctrl-D at any prompt ends the game.
    check: quits_at_the_end_of_input
    given: {during: set-up}
  - id: quit-during-a-turn
    about: Ctrl-D at any prompt ends the game.
    weight: 2
    check: quits_at_the_end_of_input
    given: {during: turns}
