# The first two need no game. So where a crash keeps it from being played, the cap settles the part.
cases:
  - {id: free-attempted, weight: 2, check: freeing_is_attempted}
  - {id: free-at-the-end, weight: 2, check: frees_at_the_end}
  - {id: free-the-rows, weight: 2, about: Each of the board's rows is freed., check: frees_the_rows}
  - {id: free-after-a-game, check: frees_everything}
  - {id: free-after-quitting-the-set-up, check: frees_after_the_set_up}
