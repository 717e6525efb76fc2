# The first two need no game. So where a crash keeps it from being played, the cap settles the part.
cases:
  - {id: quit-attempted, check: quitting_is_attempted}
  - {id: quit-is-acted-on, check: quitting_is_acted_on}
  - {id: quit-during-set-up, about: Ctrl-D must end the program or make it ask again., check: quits_in_the_set_up}
  - {id: quit-during-a-turn, about: Ctrl-D at any prompt ends the game., check: quits_in_a_turn}
